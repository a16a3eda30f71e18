// All the data of a factory, and who uses each piece.
#pragma once

#include "factory/data/jobs.h"

typedef struct {
    size_t index; // in the map's items
    DataName data;
    uint32_t access; // of all its uses together
    DataUses uses;   // those with exactly this name
} DataItem;

typedef VEC(const DataItem *) DataItems;

typedef struct {
    DataJobs jobs;         // by resource
    DataItems items;       // by name
    Map by_key;            // see data_key
    Map by_stem;           // to DataItems, by what comes before the first wildcard or unknown part
    uint64_t stem_lengths; // a bit for each length of those, modulo 64
    bool is_partial;       // a file or a script of the factory could not be read
} DataMap;

const DataMap *analysis_data_map(const Analysis *analysis);

// The same for a command, whose other threads are idle. A rule or a study must not call it.
const DataMap *data_map_on_all_cores(const Analysis *analysis);

// Parts of that, which take far less work: one has every use of files, the other every use by a
// data flow. Both have some other uses too.
const DataMap *analysis_file_map(const Analysis *analysis);
const DataMap *analysis_flow_map(const Analysis *analysis);

// A map of only these. It has no jobs.
DataMap data_map_of(Arena *arena, DataUses uses);

// Those for which data_overlaps does not say no. `data` need not be on the map.
DataItems data_map_overlapping(Arena *arena, const DataMap *map, DataName data);
// Only those that something uses in one of these ways.
DataItems data_map_overlapping_with(Arena *arena, const DataMap *map, DataName data,
                                    uint32_t access);

// The uses, with one of the `access` bits, for which uses_overlap does not say no.
DataUses data_map_meeting(Arena *arena, const DataMap *map, const DataUse *use, uint32_t access);

// The same for a rule, which asks it of every use. False, with none found, past MAX_COMPARED_USES.
bool data_map_meeting_few(Arena *arena, const DataMap *map, const DataUse *use, uint32_t access,
                          DataUses *found);

// The lines of many places, for which each file is read through once.
#pragma once

#include "base/map.h"
#include "rule/place.h"

// Set the arena, and zero the rest.
typedef struct {
    Arena *arena;
    Map positions; // by path
} PlaceLines;

uint32_t line_of_place(PlaceLines *lines, Place place);

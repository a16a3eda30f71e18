// What running a flow showed. It points into no factory, since trying a fix analyses that anew.
#pragma once

#include "rule/finding.h"
#include "syntax/position.h"

// The column that holds a row's alter-row mark, in previews and in expected rows.
#define MARK_COLUMN "@mark"

typedef struct {
    Str path;
    Position at;
    Str step; // empty for the flow as a whole
} Spot;

typedef struct {
    Spot spot;
    const char *message;
} Remark;

typedef VEC(Remark) Remarks;

typedef struct {
    Str name;
    Str type;          // as Spark spells it
    const char *doubt; // why Azure may give other values, or NULL
} ResultColumn;

typedef VEC(ResultColumn) ResultColumns;

typedef struct {
    StrVec cells; // a null has no `bytes`
    int64_t copies;
} ResultRow;

typedef VEC(ResultRow) ResultRows;

// The rows that only one side has: how many, and the first of them.
typedef struct {
    int64_t count;
    ResultRows first;
} Surplus;

typedef struct {
    ResultColumns compared;
    ResultColumns left_out; // for their doubt
    StrVec lost_columns;    // only the expected rows have them
    StrVec new_columns;
    Surplus lost;
    Surplus added;
} Difference;

static inline bool differs(const Difference *difference) {
    return difference->lost_columns.count || difference->new_columns.count ||
           difference->lost.count || difference->added.count;
}

typedef struct {
    Str name;
    bool is_sink;
    ResultColumns columns;
    const char *row_doubt;
    int64_t row_count;
    ResultRows first;
    Str expected_path; // empty without a test
    Difference difference;
    Str written_path;
} Preview;

typedef struct {
    Str step;
    Str key; // the columns that were tried in place of the step's own; otherwise empty
    VEC(double) rows;
    const char *doubt;
} PartitionRows;

// From Spark's event log, over all the sinks of a flow.
typedef struct {
    bool is_logged;
    int64_t shuffle_bytes;
    int64_t files;
    int64_t largest_task;  // in rows read
    int64_t largest_stage; // the same
} Work;

typedef struct {
    Str name;
    Difference difference;
    const char *row_doubt;
} SinkChange;

typedef struct {
    const char *rule;
    const char *title;
    bool is_safe;
    Spot spot;
    Remarks failures;
    VEC(SinkChange) sinks;
    Work *before;
    Work *after;
} FixTrial;

bool fix_keeps_rows(const FixTrial *fix);

typedef struct {
    Str name;
    Str path;
    Remarks failures;
    Remarks notes;
    VEC(Preview) previews;
    VEC(PartitionRows) partitions;
    VEC(FixTrial) fixes;
} FlowResult;

typedef VEC(FlowResult *) FlowResults;

// A test failed, or a fix changed rows.
bool flow_result_differs(const FlowResult *result);
bool flow_result_failed(const FlowResult *result);

// A copy that outlives the translation. NULL for NULL.
const char *doubt_copy(Arena *arena, const char *doubt);

Spot spot_of(Arena *arena, Place place);
void remark(Arena *arena, Remarks *remarks, Place place, const char *format, ...) PRINTF_LIKE(4);

// Users' names and text as Spark SQL. spark-sql cuts its input at ";" and fills in "${...}" before
// it parses anything, and it does not know backticks, so none of those may come from a user.
// Each result ends in a NUL.
#pragma once

#include "flow/columns/type.h"

// A quoted string, on one line.
Str sql_string(Arena *arena, Str text);

// Whether the name can stand between backticks.
bool sql_can_name(Str name);

// Any name between backticks.
Str sql_backticks(Arena *arena, Str name);

// The name, between backticks unless it is a bare word that Spark does not reserve.
// It must be one that sql_can_name accepts.
Str sql_name(Arena *arena, Str name);

// As in CAST(x AS ...). Empty when the type is not exact, or has a field that cannot be named.
Str sql_type(Arena *arena, const Type *type);

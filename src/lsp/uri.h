// The editor's URIs and our paths.
#pragma once

#include "base/arena.h"

// Empty unless it is a file: URI. "file:///c%3A/a%20b" gives "c:/a b" on Windows.
Str uri_to_path(Arena *arena, Str uri);

// A relative path starts at the current folder.
Str uri_of_path(Arena *arena, Str path);

// The last part of any URI's path, decoded.
Str uri_file_name(Arena *arena, Str uri);

// What the two files for Windows share.
#pragma once

#include "base/buffer.h"
#include "base/vec.h"

#include <stdio.h>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

wchar_t *widen(Arena *arena, Str text);
Str narrow(Arena *arena, const wchar_t *wide);
const char *windows_error(void);
wchar_t *system_path(Arena *arena, const char *path);
bool wait_for_lock(DWORD *pause);
HANDLE handle_of(FILE *stream);
Str full_path(Arena *arena, const char *path);

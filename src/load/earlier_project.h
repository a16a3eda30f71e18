// An earlier version of a loaded root. The files that have not changed are not parsed again.
#pragma once

#include "load/project.h"

// Whether every file of `earlier` is as `present` has it, and there is no other.
bool project_is_same_as(const Project *present, const Root *earlier);

// Loads `root` into `earlier`, which may not be used once `present` is released.
void project_load_earlier(Project *earlier, const Root *root, const Project *present);

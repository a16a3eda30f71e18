// Which run a page reports.
#pragma once

#include "base/own_json.h"
#include "engine/engine.h"

// The base, and the choice of rules on the command line.
json_t *options_json(const EngineOptions *options);

// {commit, branch, base} of the root's Git work tree and {has_edits} of its own files, or null.
// `known` keeps the answer for each work tree, and is an object.
json_t *revision_json(json_t *known, const Root *root, Str base);

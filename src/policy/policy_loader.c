// Finds a root's config and baseline, and works out the rules for each of its files.
#include "base/path.h"
#include "policy/policy.h"

static const char *read_config(PolicyLoader *loader, Str path, Str contents, const Config **found) {
    Config *config = ARENA_NEW(&loader->arena, Config);
    VEC_PUSH(&loader->arena, loader->configs, config);
    *found = config;
    return config_read(&loader->arena, path, contents, config);
}

StrVec config_candidates(Arena *arena, const Root *root) {
    Str folder = root->real_path;
    if (!path_is_absolute(folder))
        file_real_path(arena, ".", &folder);
    StrVec paths = {0};
    for (Str below = {0};
         !below.length || (folder.length < below.length && path_is_absolute(folder));
         below = folder, folder = path_parent(arena, folder))
        VEC_PUSH(arena, paths, path_join(arena, folder, str(CONFIG_FILE_NAME)));
    return paths;
}

// Each path remembers its answer, also when there is no file.
static const char *find_config(PolicyLoader *loader, const Root *root, const Config **found) {
    static const Config none;
    loader->configs_by_path.match_case = true;
    StrVec paths = config_candidates(&loader->arena, root);
    VEC_EACH (Str, path, paths) {
        const Config *config = map_get(&loader->configs_by_path, path);
        const char *problem = NULL;
        FileKind kind = FILE_REGULAR;
        bool is_link = false;
        if (!config && (!file_kind(path.bytes, &kind, &is_link) || is_link))
            problem = read_config(loader, path, (Str){0}, &config);
        map_add(&loader->arena, &loader->configs_by_path, path, config ? config : &none);
        if (config && config != &none) {
            *found = config;
            return problem;
        }
    }
    return NULL;
}

static const char *choose_config(PolicyLoader *loader, const Root *root, const Config **config) {
    const Flags *flags = loader->flags;
    if (!flags->config_path.length && !flags->config_text.bytes)
        return flags->is_isolated ? NULL : find_config(loader, root, config);
    *config = loader->configs.count ? loader->configs.items[0] : NULL;
    Str path = flags->config_path.length ? flags->config_path : str(CONFIG_FILE_NAME);
    return *config ? NULL : read_config(loader, path, flags->config_text, config);
}

static void apply_choices(const RuleChoices *choices, Levels *levels) {
    selection_apply(&choices->selection, &levels->rules);
    for (size_t i = 0; i < rule_count; i++) {
        levels->rules.contains[i] = (levels->rules.contains[i] || choices->turned_on.contains[i]) &&
                                    !choices->turned_off.contains[i];
        levels->severities[i] =
            choices->severities[i] ? choices->severities[i] : levels->severities[i];
    }
}

typedef VEC(const Override *) Overrides;

static const Levels *make_levels(PolicyLoader *loader, Policy *policy, Overrides overrides) {
    Levels *levels = ARENA_NEW(&loader->arena, Levels);
    levels->rules = default_rules();
    if (policy->config)
        apply_choices(&policy->config->choices, levels);
    VEC_EACH (const Override *, override, overrides)
        apply_choices(&override->choices, levels);
    selection_apply(&loader->flags->selection, &levels->rules);
    for (size_t i = 0; i < rule_count; i++)
        policy->rules.contains[i] |= levels->rules.contains[i];
    return levels;
}

static void assign_levels(PolicyLoader *loader, const Root *root, Policy *policy) {
    Arena *arena = &loader->arena;
    const Config *config = policy->config;
    const Levels *plain = make_levels(loader, policy, (Overrides){0});
    bool has_globs = config && (config->exclude.count || config->overrides.count);
    Str folder = has_globs ? path_between(arena, config->folder, root->real_path) : (Str){0};
    // Against a config that lives elsewhere, patterns start at the factory.
    if (path_is_within(folder, str("..")) || path_is_absolute(folder))
        folder = str(".");
    policy->levels = ARENA_ARRAY(arena, const Levels *, root->files.count);
    policy->is_checked = ARENA_ARRAY(arena, bool, root->files.count);
    VEC_EACH (const InputFile *, file, root->files) {
        policy->levels[file_index] = plain;
        policy->is_checked[file_index] = file->is_selected;
        if (!has_globs)
            continue;
        Str path = path_join(arena, folder, file->path_in_root);
        Overrides overrides = {0};
        VEC_EACH (const Override *, override, config->overrides)
            if (globs_match(override->files, path))
                VEC_PUSH(arena, overrides, override);
        if (globs_match(config->exclude, path)) {
            policy->levels[file_index] = NULL;
            policy->is_checked[file_index] = false;
        } else if (overrides.count) {
            policy->levels[file_index] = make_levels(loader, policy, overrides);
        }
    }
}

static const char *load_baseline(PolicyLoader *loader, const Root *root, Policy *policy) {
    Arena *arena = &loader->arena;
    Str path = loader->flags->baseline_path.length || !policy->config ? loader->flags->baseline_path
                                                                      : policy->config->baseline;
    if (!path.length || loader->flags->skips_baseline)
        return NULL;
    loader->baselines.match_case = true;
    Baseline *baseline = map_get(&loader->baselines, path);
    if (!baseline) {
        baseline = ARENA_NEW(arena, Baseline);
        const char *problem = baseline_read(arena, path, baseline);
        if (problem)
            return problem;
        map_add(arena, &loader->baselines, path, baseline);
    }
    policy->baseline = baseline;
    policy->entries = baseline_entries(arena, baseline, root);
    VEC_EACH (BaselineEntry, entry, policy->entries)
        known_record(arena, &policy->recorded, entry.accepts);
    return NULL;
}

const char *policy_load(PolicyLoader *loader, const Root *root, Policy *policy) {
    *policy = (Policy){.fail_on = loader->flags->fail_on};
    const char *problem = choose_config(loader, root, &policy->config);
    if (problem)
        return problem;
    if (!policy->fail_on)
        policy->fail_on =
            policy->config && policy->config->fail_on ? policy->config->fail_on : SEVERITY_WARNING;
    VEC_EACH (Str, name, loader->flags->selection.select)
        if (rule_named(name))
            policy->named.contains[rule_named(name) - rule_registry] = true;
    assign_levels(loader, root, policy);
    return load_baseline(loader, root, policy);
}

void policy_loader_release(PolicyLoader *loader) {
    VEC_EACH (Config *, config, loader->configs)
        config_release(config);
    arena_release(&loader->arena);
    *loader = (PolicyLoader){.flags = loader->flags};
}

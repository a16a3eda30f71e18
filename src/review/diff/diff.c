#include "review/diff/diff.h"

#include "base/parallel.h"
#include "base/path.h"
#include "engine/copies.h"
#include "load/reader.h"
#include "review/diff/files.h"
#include "review/diff/parts.h"
#include "review/diff/project.h"

// One root's share of the comparison.
typedef struct {
    const Root *roots[2];
    Policy policies[2];
    bool is_one_file;
    Diff diff;
} Share;

// The files are dealt out to this many readers, each with an arena of its own.
enum { READERS = 8 };

typedef struct {
    const Root *root;
    const Root *other; // already read; may be NULL
    Arena *arenas;
    const char **failures; // by file index
} Reading;

// Most files are the same on both sides, and their bytes are kept once.
static const char *read_file(Arena *arena, InputFile *file, const Root *other) {
    const InputFile *counterpart =
        other ? map_get(&other->files_by_path, file->path_in_root) : NULL;
    Str known = counterpart ? counterpart->contents : (Str){0};
    if (known.bytes && str_equal(counterpart->path, file->path)) {
        file->contents = known;
        return NULL;
    }
    Arena mark = *arena;
    const char *failure = file_read(arena, file->path.bytes, &file->contents);
    if (failure) {
        file->contents = (Str){0};
    } else if (known.bytes && str_equal(known, file->contents)) {
        arena_rewind(arena, mark);
        file->contents = known;
    }
    return failure;
}

static void read_some_files(void *context, size_t reader) {
    const Reading *reading = context;
    for (size_t i = reader; i < reading->root->files.count; i += READERS) {
        InputFile *file = reading->root->files.items[i];
        if (!file->contents.bytes)
            reading->failures[i] = read_file(&reading->arenas[reader], file, reading->other);
    }
}

// Keeps the bytes, so that no file is read twice: it may be a pipe.
static void read_files(Arena arenas[READERS], Outcome *outcome, const Root *root, const Root *other,
                       const Policy *policy) {
    Reading reading = {root, other, arenas, ARENA_ARRAY(arenas, const char *, root->files.count)};
    parallel_for(READERS, read_some_files, &reading);
    VEC_EACH (const InputFile *, file, root->files)
        if (reading.failures[file_index] && policy->is_checked[file_index])
            outcome_notice(outcome, true, "could not read %s: %s", file->path.bytes,
                           reading.failures[file_index]);
}

static bool have_same_files(const Root *old_root, const Root *new_root) {
    if (old_root->files.count != new_root->files.count)
        return false;
    VEC_EACH (const InputFile *, file, new_root->files) {
        const InputFile *old_file = old_root->files.items[file_index];
        if (!str_equal(old_file->path_in_root, file->path_in_root) ||
            old_file->is_selected != file->is_selected ||
            !is_same_text(old_file->contents, file->contents))
            return false;
    }
    return true;
}

// Even without a difference, it matters whether there was anything to compare. One file settles it.
static void tally_same_files(Outcome *outcome, const Root *root, const Policy *policy) {
    for (size_t i = 0; i < root->files.count && !outcome->tally.files; i++) {
        const InputFile *file = root->files.items[i];
        if (!file->is_selected || (!policy->is_checked[i] && outcome->is_all_excluded))
            continue;
        Document *document = document_load(file);
        if (claim_file(root, document)) {
            outcome->tally.files += policy->is_checked[i];
            outcome->is_all_excluded |= !policy->is_checked[i];
        }
        document_free(document);
    }
}

static void compare_share(void *context, size_t index) {
    Share *share = ((Share **)context)[index];
    Outcome *outcome = &share->diff.outcome;
    Arena contents[READERS] = {0};
    if (share->roots[NEW])
        read_files(contents, outcome, share->roots[NEW], NULL, &share->policies[NEW]);
    if (share->roots[OLD])
        read_files(contents, outcome, share->roots[OLD], share->roots[NEW], &share->policies[OLD]);
    if (share->roots[OLD] && share->roots[NEW] &&
        have_same_files(share->roots[OLD], share->roots[NEW]))
        tally_same_files(outcome, share->roots[NEW], &share->policies[NEW]);
    else if (!outcome_has_failure(outcome))
        diff_roots(&share->diff, share->roots, share->policies, share->is_one_file);
    for (size_t i = 0; i < READERS; i++)
        arena_release(&contents[i]);
}

// The old files are judged as if they lay where the new ones do.
static const char *load_policies(PolicyLoader *loader, Share *share) {
    const char *problem = NULL;
    for (size_t i = OLD; i <= NEW && !problem; i++) {
        if (!share->roots[i])
            continue;
        Root placed = *share->roots[share->roots[NEW] ? NEW : OLD];
        placed.files = share->roots[i]->files;
        problem = policy_load(loader, &placed, &share->policies[i]);
    }
    return problem;
}

enum { RANK_ORDINARY = RISK_KIND_COUNT, RANK_FINDINGS_ONLY, RANK_COSMETIC, RANK_COUNT };

static size_t rank_of(const ResourceDiff *resource) {
    size_t rank = resource->is_cosmetic && !resource->introduced.count ? RANK_COSMETIC
                  : resource->mark                                     ? RANK_ORDINARY
                                                                       : RANK_FINDINGS_ONLY;
    VEC_EACH (Risk, risk, resource->risks)
        rank = risk.kind < rank ? risk.kind : rank;
    return rank;
}

typedef VEC(Share *) Shares;

static Diagnostics *findings_of(const ResourceDiff *resource, size_t side) {
    return (Diagnostics *)(side == OLD ? &resource->resolved : &resource->introduced);
}

// As in `check`, a finding that a copy repeats is listed only under its original.
static void drop_repeated_findings(Arena *scratch, Shares shares, size_t side) {
    Sightings sightings = {0};
    VEC(Diagnostics *) lists = {0};
    VEC_EACH (const Share *, share, shares) {
        VEC_EACH (Sighting, sighting, share->diff.sightings[side])
            VEC_PUSH(scratch, sightings, sighting);
        VEC_EACH (const ResourceDiff *, resource, share->diff.resources)
            VEC_PUSH(scratch, lists, findings_of(resource, side));
    }
    Diagnostics all = {0};
    VEC_EACH (const Diagnostics *, list, lists)
        VEC_EACH (Diagnostic *, diagnostic, *list) {
            // No fix is shown, and a safe one would hide a finding that only the copy has.
            diagnostic->fix = NULL;
            VEC_PUSH(scratch, all, diagnostic);
        }
    Copies copies = find_copies(scratch, sightings, &(Tally){0});
    drop_findings_in_copies(&copies, &all);
    size_t next = 0;
    VEC_EACH (Diagnostics *, list, lists) {
        Diagnostics before = *list;
        list->count = 0;
        VEC_EACH (Diagnostic *, diagnostic, before)
            if (next < all.count && all.items[next] == diagnostic)
                list->items[list->count++] = all.items[next++];
    }
}

static void gather_results(Diff *diff, Shares shares) {
    Outcome *outcome = &diff->outcome;
    for (size_t rank = 0; rank < RANK_COUNT; rank++)
        VEC_EACH (const Share *, share, shares)
            VEC_EACH (const ResourceDiff *, resource, share->diff.resources)
                if (rank_of(resource) == rank &&
                    (resource->mark || resource->introduced.count || resource->resolved.count))
                    VEC_PUSH(&outcome->arena, diff->resources, resource);
    VEC_EACH (Share *, share, shares) {
        for (size_t i = OLD; i <= NEW; i++) {
            diff->hours[i].started += share->diff.hours[i].started;
            diff->hours[i].dormant += share->diff.hours[i].dormant;
        }
        diff->excluded_files += share->diff.excluded_files;
        outcome->is_all_excluded |= share->diff.outcome.is_all_excluded;
        outcome_absorb(outcome, &share->diff.outcome);
    }
    outcome->is_all_excluded &= !outcome->tally.files;
}

void diff_workspaces(Diff *diff, DiffSide old_side, DiffSide new_side, const Flags *flags) {
    *diff = (Diff){0};
    Outcome *outcome = &diff->outcome;
    PolicyLoader loader = {.flags = flags};
    Arena *scratch = &loader.arena;
    Shares shares = {0};
    Map shares_by_path = {.match_case = true};
    const DiffSide sides[2] = {old_side, new_side};
    for (size_t i = OLD; i <= NEW; i++) {
        VEC_EACH (Notice, notice, sides[i].workspace->notices)
            VEC_PUSH(&outcome->arena, outcome->notices, notice);
        Str folder = sides[i].folder;
        VEC_EACH (const Root *, root, sides[i].workspace->roots) {
            Str key = folder.length ? path_between(scratch, folder, root->real_path) : str(".");
            void **slot = map_slot(scratch, &shares_by_path, key);
            if (!*slot) {
                *slot = ARENA_NEW(scratch, Share);
                VEC_PUSH(scratch, shares, *slot);
            }
            ((Share *)*slot)->roots[i] = root;
            ((Share *)*slot)->is_one_file = !folder.length;
        }
    }
    for (size_t i = 0; i < shares.count && !outcome_has_failure(outcome); i++) {
        const char *problem = load_policies(&loader, shares.items[i]);
        if (problem)
            outcome_notice(outcome, true, "%s", problem);
    }
    if (!outcome_has_failure(outcome))
        parallel_for(shares.count, compare_share, (void *)shares.items);
    for (size_t i = OLD; i <= NEW; i++)
        drop_repeated_findings(scratch, shares, i);
    gather_results(diff, shares);
    policy_loader_release(&loader);
}

#include "load/git/revision.h"

#include "base/path.h"
#include "load/git/index.h"
#include "load/git/objects.h"

// A line of a listing: a file, a link, a folder or a submodule's commit.
typedef struct {
    Str mode;
    Str object;
    Str path;        // real
    Str source;      // the folder in which git was run
    Str store;       // see Version
    bool is_skipped; // by a sparse checkout
    bool is_on_disk; // just as it is here
} Entry;

typedef VEC(Entry) Entries;

typedef struct {
    Arena *arena;
    RevisionQuery query;
    Entries past;
    Entries absent;
} RevisionReader;

// A commit, and a folder of the repository that holds it.
typedef struct {
    Str folder;
    Str commit;       // empty when what we look for did not exist then
    bool is_recorded; // by a superproject, and not given by the user
    Str store;        // the Git folder of a submodule whose work tree is gone; otherwise empty
} Version;

static bool is_file(Entry entry) {
    return str_starts_with(entry.mode, "100");
}

static bool is_submodule(Entry entry) {
    return name_is(entry.mode, "160000");
}

// "MODE TYPE OBJECT" from ls-tree or "TAG MODE OBJECT STAGE" from ls-files, a tab, then the path.
static Entry next_entry(Arena *arena, Str folder, Str *listing) {
    Str path = str_next_field(listing, '\0');
    Str details = str_next_field(&path, '\t');
    Str first = str_next_field(&details, ' ');
    Str second = str_next_field(&details, ' ');
    Entry entry = {first.length == 1 ? second : first, str_next_field(&details, ' '),
                   path_join(arena, folder, path), folder, .is_skipped = name_is(first, "S")};
    // A submodule that is not checked out lists itself from within, as "./".
    if (is_submodule(entry))
        entry.path = path_tidy(arena, entry.path);
    return entry;
}

static const char *explain_failure(RevisionReader *reader, Version version, const char *failure) {
    Arena *arena = reader->arena;
    Str current = version.folder;
    file_real_path(arena, ".", &current);
    Str shown = path_between(arena, current, version.folder);
    Str revision = reader->query.revision;
    if (version.store.length)
        return arena_format(
            arena,
            "could not read the removed submodule %.*s at commit %.*s, which \"%.*s\" records; "
            "check that revision out with its submodules once, or name another folder (%s)",
            STR_ARG(shown), STR_ARG(version.commit), STR_ARG(revision), failure);
    if (version.is_recorded)
        return arena_format(
            arena,
            "could not read %.*s at commit %.*s, which \"%.*s\" records for its submodule; "
            "fetch that commit in the submodule first (%s)",
            STR_ARG(shown), STR_ARG(version.commit), STR_ARG(revision), failure);
    return arena_format(
        arena, "could not read revision \"%.*s\" in %.*s; %s%s", STR_ARG(revision), STR_ARG(shown),
        failure, strstr(failure, "object") ? " (a shallow clone may lack it; fetch it first)" : "");
}

// Lists `path` itself or, with `is_deep`, what is below it.
static const char *list_tree(RevisionReader *reader, Version version, Str path, bool is_deep,
                             Str *listing) {
    Arena *arena = reader->arena;
    const char *const *words =
        GIT_WORDS("--literal-pathspecs", "ls-tree", is_deep ? "-rz" : "-z",
                  arena_copy(arena, version.commit).bytes, "--",
                  arena_copy(arena, path_within(path, version.folder)).bytes);
    const char *failure =
        git_run_in(arena, version.folder, version.store, words, (Str){0}, listing);
    return failure ? explain_failure(reader, version, failure) : NULL;
}

// What the index of the repository around it has for `top`, if that is a submodule. A clone that
// merely lies in a work tree is none.
static Entry indexed_submodule(Arena *arena, Str top) {
    Str outer = repository_around(arena, path_parent(arena, top)).top;
    Str listing = {0};
    if (!outer.length || outer.length == top.length ||
        git_run(arena, outer,
                GIT_WORDS("--literal-pathspecs", "ls-files", "-stz", "--",
                          arena_copy(arena, path_within(top, outer)).bytes),
                (Str){0}, &listing))
        return (Entry){0};
    Entry entry = next_entry(arena, outer, &listing);
    return is_submodule(entry) && entry.path.length == top.length ? entry : (Entry){0};
}

// The tops of the folder's repository and of its superprojects, up to the one that the revision is
// of.
static StrVec repositories_above(Arena *arena, RevisionQuery query) {
    Str last = current_repository(arena).top;
    if (!last.length || !path_is_within(query.folder, last))
        last = repository_around(arena, query.named_folder).top;
    StrVec tops = {0};
    for (Str top = repository_around(arena, query.folder).top; top.length;) {
        VEC_PUSH(arena, tops, top);
        top = top.length > last.length ? indexed_submodule(arena, top).source : (Str){0};
    }
    return tops;
}

static bool is_commit_id(Str revision) {
    enum { SHORTEST_ID = 7 };
    for (size_t i = 0; i < revision.length; i++)
        if (!strchr("0123456789abcdef", revision.bytes[i]))
            return false;
    return revision.length >= SHORTEST_ID;
}

// Follows the revision down through the submodules that hold the folder.
static const char *find_version(RevisionReader *reader, Version *version) {
    RevisionQuery query = reader->query;
    if (!query.revision.length || str_starts_with(query.revision, "-"))
        return arena_format(reader->arena, "\"%.*s\" is not a Git revision",
                            STR_ARG(query.revision));
    const Version own = {query.folder, query.revision};
    StrVec tops = repositories_above(reader->arena, query);
    *version = tops.count > 1 ? (Version){VEC_LAST(tops), query.revision} : own;
    for (size_t inner = tops.count; inner-- > 1 && version->commit.length;) {
        Str top = tops.items[inner - 1];
        Str listing = {0};
        const char *failure = list_tree(reader, *version, top, false, &listing);
        // An ID means the same everywhere, so it may be one of the submodule's own.
        if (failure && !version->is_recorded && is_commit_id(query.revision)) {
            *version = own;
            return NULL;
        }
        if (failure)
            return failure;
        Entry entry = next_entry(reader->arena, version->folder, &listing);
        // What was a plain folder then is still read from the superproject.
        if (is_submodule(entry))
            *version = (Version){top, entry.object, true};
        else if (!name_is(entry.mode, "040000"))
            version->commit = (Str){0};
    }
    return NULL;
}

// The same choice as a walk of the disk makes.
static bool is_wanted(Arena *arena, RevisionQuery query, Entry entry) {
    bool is_ours = str_equal(entry.path, query.wanted) ? file_format(entry.path) != FORMAT_OTHER
                                                       : file_is_walked(path_name(entry.path));
    if (!path_is_within(entry.path, query.folder) ||
        !(is_submodule(entry) || (is_file(entry) && is_ours)))
        return false;
    if (is_submodule(entry) && query.wanted.length && !path_is_within(entry.path, query.wanted) &&
        !path_is_within(query.wanted, entry.path))
        return false;
    if (str_equal(entry.path, query.folder))
        return true;
    Str rest = path_within(entry.path, query.folder);
    rest.length -= is_submodule(entry) ? 0 : path_name(rest).length;
    for (size_t depth = 0; rest.length; depth++) {
        Str folder = str_next_field(&rest, '/');
        if (!folder_is_walked(folder) ||
            (!query.is_recursive &&
             (depth || !folder_is_in_root(arena, path_join(arena, query.folder, folder)))))
            return false;
    }
    return true;
}

static const char *list_absent(RevisionReader *reader, Str folder) {
    Arena *arena = reader->arena;
    Str git_folder = repository_around(arena, folder).git_folder;
    if (!git_folder.length ||
        !file_exists(path_join(arena, git_folder, str("info/sparse-checkout"))))
        return NULL;
    Str listing = {0};
    const char *failure = git_run(arena, folder, GIT_WORDS("ls-files", "-stz"), (Str){0}, &listing);
    while (listing.length && !failure) {
        Entry entry = next_entry(arena, folder, &listing);
        if (entry.is_skipped && is_file(entry) && is_wanted(reader->arena, reader->query, entry) &&
            !file_exists(entry.path))
            VEC_PUSH(arena, reader->absent, entry);
    }
    return failure;
}

// Of a submodule in the index. One whose folder was deleted is removed, as Git sees it too.
static bool is_unseen(Arena *arena, Entry entry) {
    return is_submodule(entry) && (entry.is_skipped || file_exists(entry.path)) &&
           !repository_at(arena, entry.path, &(Repository){0});
}

// The name under which the version's .gitmodules has the submodule at the real `path`.
static Str submodule_name(Arena *arena, Version version, Str top, Str path) {
    const char *blob = arena_format(arena, "--blob=%.*s:.gitmodules", STR_ARG(version.commit));
    Str listing = {0};
    git_run_in(arena, top, version.store,
               GIT_WORDS("config", blob, "-z", "--get-regexp", "^submodule\\..*\\.path$"), (Str){0},
               &listing);
    path = path_within(path, top);
    while (listing.length) {
        Str value = str_next_field(&listing, '\0');
        Str key = str_next_field(&value, '\n');
        // Git too refuses a name that could lead out of its folder.
        if (str_equal(value, path) && key.length > strlen("submodule..path") &&
            !str_contains(key, ".."))
            return str_slice(key, strlen("submodule."), key.length - strlen(".path"));
    }
    return path;
}

// "git rm" leaves a submodule's commits in the Git folder of its superproject.
static Str store_of_removed(Arena *arena, Version superproject, Str path) {
    Repository around = {superproject.folder, superproject.store, superproject.store};
    if (!superproject.store.length)
        around = repository_around(arena, superproject.folder);
    Str name =
        ARENA_JOIN(arena, str("modules/"), submodule_name(arena, superproject, around.top, path));
    Str own = path_join(arena, around.git_folder, name);
    return file_exists(own) ? own : path_join(arena, around.common_folder, name);
}

static const char *list_version(RevisionReader *reader, Version version, Str folder) {
    Arena *arena = reader->arena;
    Str listing = {0};
    const char *failure =
        version.commit.length ? list_tree(reader, version, folder, true, &listing) : NULL;
    if (!failure && !version.store.length)
        failure = list_absent(reader, folder);
    Entries submodules = {0};
    while (listing.length && !failure) {
        Entry entry = next_entry(arena, version.folder, &listing);
        entry.store = version.store;
        Entries *list = is_submodule(entry) ? &submodules : &reader->past;
        if (is_wanted(reader->arena, reader->query, entry))
            VEC_PUSH(arena, *list, entry);
    }
    for (size_t i = 0; i < submodules.count && !failure; i++) {
        Entry entry = submodules.items[i];
        Version inner = {entry.path, entry.object, true};
        if (!repository_at(arena, entry.path, &(Repository){0})) {
            if (is_unseen(arena, indexed_submodule(arena, entry.path)))
                continue;
            inner.store = store_of_removed(arena, version, entry.path);
        }
        failure = list_version(reader, inner, entry.path);
    }
    return failure;
}

UnseenSubmodules revision_unseen_submodules(Arena *arena, RevisionQuery query) {
    RevisionReader reader = {arena, query};
    UnseenSubmodules unseen = {0};
    Str listing = {0};
    git_run(arena, query.folder, GIT_WORDS("ls-files", "-stz"), (Str){0}, &listing);
    Version version = {0};
    bool has_version = false;
    while (listing.length) {
        Entry entry = next_entry(arena, query.folder, &listing);
        if (!is_submodule(entry) || !is_wanted(arena, query, entry) || !is_unseen(arena, entry))
            continue;
        if (!unseen.count)
            has_version = !find_version(&reader, &version) && version.commit.length;
        Str past = {0};
        bool is_unchanged =
            has_version && !list_tree(&reader, version, entry.path, false, &past) &&
            str_equal(next_entry(arena, version.folder, &past).object, entry.object);
        VEC_PUSH(arena, unseen,
                 (UnseenSubmodule){path_within(entry.path, query.folder), entry.is_skipped,
                                   is_unchanged});
    }
    return unseen;
}

static Map entries_by_path(Arena *arena, Entries entries) {
    Map map = {.match_case = true};
    VEC_EACH (Entry, entry, entries)
        map_add(arena, &map, entry.path, &entries.items[entry_index]);
    return map;
}

// Notes the roots that are on the disk, or that have an entry which `others` lack.
static void note_touched_roots(Arena *arena, Entries entries, Entries others, Map *touched) {
    Map by_path = entries_by_path(arena, others);
    VEC_EACH (Entry, entry, entries) {
        const Entry *other = map_get(&by_path, entry.path);
        Str root = root_folder_of(arena, entry.path);
        if (!map_get(touched, root) &&
            (!other || !str_equal(other->object, entry.object) || file_exists(root)))
            map_add(arena, touched, root, touched);
    }
}

static void keep_touched(Arena *arena, Entries *entries, const Map *touched) {
    uint32_t kept = 0;
    VEC_EACH (Entry, entry, *entries)
        if (map_get(touched, root_folder_of(arena, entry.path)))
            entries->items[kept++] = entry;
    entries->count = kept;
}

// A sparse checkout is often a partial clone, in which git would download each file that we read.
static void drop_needless_entries(RevisionReader *reader) {
    Arena *arena = reader->arena;
    if (!reader->query.reads_absent) {
        Map absent = entries_by_path(arena, reader->absent);
        uint32_t kept = 0;
        VEC_EACH (Entry, entry, reader->past)
            if (!map_get(&absent, entry.path))
                reader->past.items[kept++] = entry;
        reader->past.count = kept;
        reader->absent.count = 0;
    } else if (reader->absent.count && !reader->query.keeps_untouched) {
        Map touched = {.match_case = true};
        note_touched_roots(arena, reader->past, reader->absent, &touched);
        note_touched_roots(arena, reader->absent, reader->past, &touched);
        keep_touched(arena, &reader->past, &touched);
        keep_touched(arena, &reader->absent, &touched);
    }
}

static void mark_checked_out(RevisionReader *reader) {
    Arena *arena = reader->arena;
    Repository repository = repository_around(arena, reader->query.folder);
    CheckedOutFile *files = ARENA_ARRAY(arena, CheckedOutFile, reader->past.count);
    VEC_EACH (Entry, entry, reader->past)
        files[entry_index] = (CheckedOutFile){entry.path, entry.object};
    if (repository.top.length)
        git_find_checked_out(&repository, files, reader->past.count);
    for (size_t i = 0; i < reader->past.count; i++)
        reader->past.items[i].is_on_disk = files[i].is_on_disk;
}

// The entries of one repository stand together, and take one run of git.
static const char *read_entries(RevisionReader *reader, Entries entries, StoredFiles *files) {
    Arena *arena = reader->arena;
    for (size_t next = 0, end = 0; next < entries.count;) {
        Entry first = entries.items[next];
        StrVec objects = {0};
        for (; end < entries.count && str_equal(entries.items[end].source, first.source); end++)
            if (!entries.items[end].is_on_disk)
                VEC_PUSH(arena, objects, entries.items[end].object);
        StrVec contents = {0};
        const char *failure =
            git_read_objects(arena, first.source, first.store, objects, &contents);
        if (failure)
            return failure;
        for (size_t taken = 0; next < end; next++) {
            Entry entry = entries.items[next];
            VEC_PUSH(arena, *files,
                     (StoredFile){path_within(entry.path, reader->query.folder),
                                  entry.is_on_disk ? (Str){0} : contents.items[taken++]});
        }
    }
    return NULL;
}

const char *revision_read(Arena *arena, RevisionQuery query, Revision *result) {
    *result = (Revision){0};
    RevisionReader reader = {arena, query};
    Version version = {0};
    const char *failure = find_version(&reader, &version);
    failure = failure ? failure : list_version(&reader, version, query.folder);
    if (failure)
        return failure;
    drop_needless_entries(&reader);
    if (query.spares_checked_out)
        mark_checked_out(&reader);
    failure = read_entries(&reader, reader.past, &result->past);
    return failure ? failure : read_entries(&reader, reader.absent, &result->absent);
}

static RevisionQuery query_of_root(Arena *arena, const Root *root, Str revision) {
    RevisionQuery query = {revision, root->real_path, root->named_folder,
                           .spares_checked_out = true};
    // A root of files in memory has no real path.
    if (!path_is_absolute(query.folder))
        file_real_path(arena, root->path.bytes, &query.folder);
    return query;
}

const char *revision_verify(Arena *arena, const Root *root, Str revision) {
    RevisionReader reader = {arena, query_of_root(arena, root, revision)};
    Version version = {0};
    const char *failure = find_version(&reader, &version);
    if (failure || !version.commit.length)
        return failure;
    return list_tree(&reader, version, reader.query.folder, false, &(Str){0});
}

const char *workspace_add_revision(Workspace *workspace, const Root *root, Str revision) {
    Arena *arena = &workspace->arena;
    Revision result;
    const char *failure = revision_read(arena, query_of_root(arena, root, revision), &result);
    VEC_EACH (StoredFile, file, result.past)
        workspace_add_memory(workspace, path_join(arena, root->path, file.path), file.contents);
    return failure;
}

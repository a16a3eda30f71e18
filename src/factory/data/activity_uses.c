// The data of activities other than data flows, and of storage event triggers.
#include "factory/data/job_builder.h"
#include "factory/data/jobs.h"

static Str text_at(const JobBuilder *builder, const Json *parent, const char *keys) {
    return scope_text(builder->arena, builder->scope, json_path(parent, keys));
}

static bool is_on(const JobBuilder *builder, const Json *parent, const char *keys) {
    return name_is(text_at(builder, parent, keys), "true");
}

static Site site_at(const JobBuilder *builder, ResourceKind kind, const Json *json) {
    Reference reference = reference_read(builder->arena, builder->job->resource, kind, json);
    return site_of(builder->arena, builder->analysis, reference,
                   (Caller){builder->scope, json_get(json, "parameters")}, (Caller){0});
}

static DataUse at_reference(const Json *reference) {
    const Json *name = json_get(reference, "referenceName");
    return (DataUse){.json = name ? name : reference, .is_main = true};
}

// A wildcard takes the place of the dataset's folder or file name.
static void add_files(const JobBuilder *builder, DataUse where, uint32_t access, Site site,
                      const Json *settings) {
    const Json *store = json_get(settings, "storeSettings");
    Str folder = text_at(builder, store, "wildcardFolderPath");
    Str file = text_at(builder, store, "wildcardFileName");
    Str prefix = text_at(builder, store, "prefix");
    site.folder = folder.length ? folder : site.folder;
    site.file = file.length ? file : site.file;
    if (prefix.length) {
        site.folder = (Str){0};
        site.file = ARENA_JOIN(builder->arena, prefix, str("**"));
    } else if (json_get(store, "fileListPath")) {
        site.file = str(UNKNOWN_TEXT);
    }
    bool is_deep = !prefix.length && !(access & DATA_INSPECTS) &&
                   (is_on(builder, store, "recursive") || is_on(builder, settings, "recursive"));
    add_use(builder, where,
            access | (is_on(builder, store, "deleteFilesAfterCompletion") ? DATA_EMPTIES : 0),
            &site, is_deep);
}

static bool add_procedure(const JobBuilder *builder, Site site, const Json *name) {
    if (!name)
        return false;
    site.schema = (Str){0};
    site_name_table(&site, scope_text(builder->arena, builder->scope, name));
    add_opaque(builder, (DataUse){.json = name, .is_main = true}, &site, (Str){0});
    return true;
}

static void add_source(const JobBuilder *builder, const Json *reference, const Json *source) {
    if (!reference)
        return;
    Site site = site_at(builder, RESOURCE_DATASET, reference);
    if (site.has_files) {
        add_files(builder, at_reference(reference), DATA_READS, site, source);
        return;
    }
    // Documents and entities have query languages of their own, which read the dataset's
    // collection.
    StoreKind kind = site.dataset ? store_kind_named(site.dataset->type) : STORE_UNKNOWN;
    bool takes_sql = kind < STORE_COSMOS &&
                     !(site.dataset &&
                       name_in(site.dataset->type, "ODataResource SharePointOnlineListResource"));
    JSON_EACH (setting, takes_sql ? source : NULL) {
        Str sql = name_in(json_key(setting), "sqlReaderQuery oracleReaderQuery query")
                      ? scope_text(builder->arena, builder->scope, setting)
                      : (Str){0};
        if (!str_trim(sql).length)
            continue;
        add_sql(builder, (DataUse){.json = setting, .is_main = true}, &site, sql);
        return;
    }
    if (!add_procedure(builder, site, json_get(source, "sqlReaderStoredProcedureName")))
        add_use(builder, at_reference(reference), DATA_READS, &site, false);
}

static void add_sink(const JobBuilder *builder, const Json *reference, const Json *sink) {
    if (!reference)
        return;
    Site site = site_at(builder, RESOURCE_DATASET, reference);
    // Files that are copied as they are keep their names.
    const DataUse *source = builder->job->uses.count ? builder->job->uses.items : NULL;
    if (site.has_files && site.dataset && !site.file.length && source && source->dataset &&
        name_is(source->dataset->type, "Binary") &&
        !name_in(text_at(builder, sink, "storeSettings.copyBehavior"),
                 "MergeFiles FlattenHierarchy") &&
        !json_get(source->dataset->settings, "compression") &&
        !json_get(site.dataset->settings, "compression"))
        site.file = data_file_name(source->data);
    add_sql(builder, (DataUse){.json = json_get(sink, "preCopyScript")}, &site,
            text_at(builder, sink, "preCopyScript"));
    if (!add_procedure(builder, site, json_get(sink, "sqlWriterStoredProcedureName")))
        add_use(builder, at_reference(reference), DATA_WRITES, &site, false);
}

static Site own_site(const JobBuilder *builder, const Activity *activity) {
    const Json *pool = json_path(activity->json, "sqlPool.referenceName");
    const Json *service = json_get(activity->json, "linkedServiceName");
    if (pool)
        return site_of_pool(builder->analysis, scope_text(builder->arena, builder->scope, pool));
    return service ? site_at(builder, RESOURCE_LINKED_SERVICE, service) : (Site){0};
}

static void add_code(const JobBuilder *builder, const Activity *activity) {
    static const char *const names[] = {"notebookPath",
                                        "notebook.referenceName",
                                        "sparkJob.referenceName",
                                        "pythonFile",
                                        "mainClassName",
                                        "entryFilePath",
                                        "scriptPath",
                                        "packageLocation.packagePath",
                                        "dataflow.referenceName"};
    Str name = activity->type;
    for (size_t i = 0; i < COUNT_OF(names); i++)
        name = json_path(activity->settings, names[i])
                   ? text_at(builder, activity->settings, names[i])
                   : name;
    // It can reach any store.
    add_opaque(builder, (DataUse){.json = json_get(activity->json, "name")},
               &(Site){.server = str(UNKNOWN_TEXT), .database = str(UNKNOWN_TEXT)}, name);
}

bool activity_may_use_files(const Analysis *analysis, const Activity *activity) {
    if (!activity_is(activity, ACTIVITY_COPY | ACTIVITY_LOOKUP | ACTIVITY_DELETE |
                                   ACTIVITY_GET_METADATA | ACTIVITY_VALIDATION))
        return activity_is(activity, ACTIVITY_RUN_FLOW);
    const Json *references[] = {json_get(activity->settings, "dataset"),
                                json_first(json_get(activity->json, "inputs")),
                                json_first(json_get(activity->json, "outputs"))};
    Arena scratch = {0};
    bool has_files = false;
    for (size_t i = 0; i < COUNT_OF(references) && !has_files; i++) {
        Reference reference =
            reference_read(&scratch, activity->pipeline->resource, RESOURCE_DATASET, references[i]);
        resource_depend_on(reference.target);
        has_files = reference_resource(reference) && dataset_has_files(analysis, reference.target);
    }
    arena_release(&scratch);
    return has_files;
}

void add_activity_uses(const JobBuilder *builder, const Activity *activity) {
    const Json *settings = activity->settings;
    const Json *dataset = json_get(settings, "dataset");
    Str type = activity->type;
    if (activity_is(activity, ACTIVITY_COPY)) {
        add_source(builder, json_first(json_get(activity->json, "inputs")),
                   json_get(settings, "source"));
        add_sink(builder, json_first(json_get(activity->json, "outputs")),
                 json_get(settings, "sink"));
    } else if (activity_is(activity, ACTIVITY_LOOKUP)) {
        add_source(builder, dataset, json_get(settings, "source"));
    } else if (dataset && activity_is(activity, ACTIVITY_DELETE | ACTIVITY_GET_METADATA |
                                                    ACTIVITY_VALIDATION)) {
        add_files(builder, at_reference(dataset),
                  activity_is(activity, ACTIVITY_DELETE) ? DATA_EMPTIES : DATA_INSPECTS,
                  site_at(builder, RESOURCE_DATASET, dataset), settings);
    } else if (activity_is(activity, ACTIVITY_SCRIPT)) {
        Site site = own_site(builder, activity);
        JSON_EACH (script, json_is(json_get(settings, "scripts"), VALUE_ARRAY)
                               ? json_get(settings, "scripts")
                               : NULL)
            add_sql(builder, (DataUse){.json = json_get(script, "text")}, &site,
                    text_at(builder, script, "text"));
    } else if (name_ends_with(type, "StoredProcedure")) {
        add_procedure(builder, own_site(builder, activity),
                      json_get(settings, "storedProcedureName"));
    } else if (name_starts_with(type, "Databricks") || name_starts_with(type, "HDInsight") ||
               name_in(
                   type,
                   "SynapseNotebook SparkJob Custom ExecuteSSISPackage ExecuteWranglingDataflow "
                   "ExecuteDataFlow DataLakeAnalyticsU-SQL AzureDataExplorerCommand")) {
        add_code(builder, activity);
    }
}

// blobPathBeginsWith is "/container/blobs/prefix", and the scope ends in the account's name.
void add_trigger_uses(const JobBuilder *builder, const Resource *trigger) {
    if (!name_is(trigger->type, "BlobEventsTrigger"))
        return;
    Str prefix = text_at(builder, trigger->settings, "blobPathBeginsWith");
    Str scope = text_at(builder, trigger->settings, "scope");
    Site site = {.has_files = true, .server = str(UNKNOWN_TEXT)};
    while (scope.length)
        site.service_name = site.server = str_next_field(&scope, '/');
    prefix = str_from(prefix, str_starts_with(prefix, "/"));
    site.container = str_next_field(&prefix, '/');
    if (name_starts_with(prefix, "blobs"))
        str_next_field(&prefix, '/');
    site.file = ARENA_JOIN(builder->arena, prefix, str("**"),
                           text_at(builder, trigger->settings, "blobPathEndsWith"));
    add_use(builder, (DataUse){.json = json_get(trigger->settings, "blobPathBeginsWith")},
            DATA_AWAITS, &site, false);
}

#include "factory/data/site.h"

#include "base/limits.h"

static const char default_server_suffix[] = "-WorkspaceDefaultSqlServer";

// Of the first of the space-separated settings that is there.
static const Json *first_setting(const Json *settings, const char *keys) {
    JSON_EACH (setting, settings)
        if (setting->kind != VALUE_NULL && name_in(json_key(setting), keys))
            return setting;
    return NULL;
}

static Str trimmed(Arena *arena, const Scope *scope, const Json *setting) {
    return setting ? str_trim(scope_text(arena, scope, setting)) : (Str){0};
}

static Str text_of(Arena *arena, const Scope *scope, const Json *settings, const char *keys) {
    return trimmed(arena, scope, first_setting(settings, keys));
}

// `keys` are written without their spaces.
static Str connection_part(Str connection, const char *keys) {
    while (connection.length) {
        Str value = str_next_field(&connection, ';');
        Str key = str_trim(str_next_field(&value, '='));
        Str first_word = str_next_field(&key, ' ');
        if (name_in(key.length ? key : first_word, keys) && !name_is(first_word, "user"))
            return str_trim(value);
    }
    return (Str){0};
}

// One storage account has a host for blobs and another for Data Lake.
static Str host_of(Str address, bool is_storage) {
    size_t scheme = str_find(address, str("://"));
    address = str_from(address, scheme != STR_NOT_FOUND             ? scheme + strlen("://")
                                : name_starts_with(address, "tcp:") ? strlen("tcp:")
                                                                    : 0);
    address = str_next_field(&address, '?');
    if (name_ends_with(address, ",1433"))
        address.length -= strlen(",1433");
    while (name_ends_with(address, "/"))
        address.length--;
    Str rest = address;
    Str account = str_next_field(&rest, '.');
    // A machine goes by its name alone, or with its local domain.
    return is_storage || !(str_contains(rest, ".") || str_contains(rest, "/") ||
                           str_contains(rest, "\\") || str_contains(rest, ","))
               ? account
               : address;
}

static void read_service(Arena *arena, Site *site, const Scope *scope) {
    const Resource *service = site->service;
    const Json *settings = service->settings;
    const Json *connection = scope_value(arena, scope, first_setting(settings, "connectionString"));
    Str text = json_text(connection);
    Str url =
        text_of(arena, scope, settings,
                "url serviceEndpoint sasUri serviceUri dataLakeStoreUri accountEndpoint endpoint");
    Str server = text_of(arena, scope, settings, "server host accountIdentifier");
    if (!server.length)
        server =
            str_contains(url, "://") || !text_is_known(url)
                ? url
                : connection_part(text, "source server host address AccountName AccountEndpoint");
    bool is_storage = name_in(service->type, "AzureBlobFS AzureBlobStorage AzureStorage");
    server = host_of(server, is_storage);
    // Linked services that take one secret from a vault reach the same store.
    const Json *secret = json_get(connection, "secretName");
    if (secret)
        server = ARENA_JOIN(arena, json_text(json_path(connection, "store.referenceName")),
                            str(" "), value_text(secret));
    // What only a deployment decides is the same for every use.
    bool varies = scope->formulas->parameters.count > 0;
    if (server.length && (varies || text_is_known(server)))
        site->server = server;
    else if (varies && !text_is_known(text))
        site->server = ARENA_JOIN(arena, site->server, str(" " UNKNOWN_TEXT));
    Str database = text_of(arena, scope, settings, "database");
    database = database.length ? database : connection_part(text, "catalog database db");
    site->database = varies || text_is_known(database) ? database : (Str){0};
    site->has_files = store_kind_named(service->type) == STORE_FILE;
}

static Scope *enter(Arena *arena, const Analysis *analysis, const Resource *callee, Caller first,
                    Caller second) {
    const Formulas *formulas = analysis_formulas(analysis, callee);
    Scope *scope = scope_enter(arena, first.scope, formulas, first.arguments);
    if (second.arguments && scope->takes_defaults)
        scope->otherwise = scope_enter(arena, second.scope, formulas, second.arguments);
    return scope;
}

static Str default_schema_of(Str type) {
    StoreKind kind = store_kind_named(type);
    return str(kind == STORE_SQL_SERVER || kind == STORE_SYNAPSE ? "dbo"
               : kind == STORE_SNOWFLAKE || name_find(type, str("Postgre")) != STR_NOT_FOUND
                   ? "public"
                   : "");
}

static void enter_service(Arena *arena, Site *site, const Scope *scope) {
    read_service(arena, site, scope);
    site->default_schema = default_schema_of(site->service->type);
}

// Without parameters, it is the same for every caller.
static const void *study_fixed_service(Arena *arena, const Analysis *analysis,
                                       const Resource *service) {
    Site *site = ARENA_NEW(arena, Site);
    *site = (Site){.service = service, .service_name = service->name, .server = service->name};
    enter_service(arena, site,
                  &(Scope){analysis_formulas(analysis, service), .takes_defaults = true});
    return site;
}

static Site site_of_service(Arena *arena, const Analysis *analysis, Reference reference,
                            Caller first, Caller second) {
    Site site = {.service = reference_resource(reference),
                 .service_name = reference.name,
                 .server = reference.name};
    if (!site.service && first.arguments)
        site.database = str(UNKNOWN_TEXT);
    if (!site.service && name_ends_with(reference.name, default_server_suffix)) {
        site.database = text_of(arena, first.scope, first.arguments, "DBName");
        site.default_schema = str("dbo");
    }
    if (site.service && !analysis_formulas(analysis, site.service)->parameters.count)
        return *(const Site *)analysis_study(analysis, site.service, study_fixed_service);
    if (site.service)
        enter_service(arena, &site, enter(arena, analysis, site.service, first, second));
    return site;
}

static const void *survey_workspace_server(Arena *arena, const Analysis *analysis) {
    Site *site = ARENA_NEW(arena, Site);
    VEC_EACH (const Resource *, resource, analysis_resources(analysis)) {
        if (resource->kind != RESOURCE_LINKED_SERVICE || resource->is_broken ||
            !name_ends_with(resource->name, default_server_suffix))
            continue;
        *site = (Site){.service = resource, .server = resource->name};
        read_service(arena, site, &(Scope){analysis_formulas(analysis, resource)});
    }
    return site;
}

Site site_of_pool(const Analysis *analysis, Str pool) {
    const Site *workspace = analysis_survey(analysis, survey_workspace_server);
    return (Site){.service_name = pool,
                  .server = workspace->server,
                  .database = pool,
                  .default_schema = str("dbo")};
}

static Str unquoted(Str name) {
    name = str_trim(name);
    return name.length >= 2 && strchr("[\"`", name.bytes[0]) ? str_slice(name, 1, name.length - 1)
                                                             : name;
}

void site_name_table(Site *site, Str qualified) {
    Str parts[3] = {0};
    bool is_quoted = false;
    size_t start = 0;
    for (size_t i = 0; i <= qualified.length; i++) {
        if (i < qualified.length && (qualified.bytes[i] != '.' || is_quoted)) {
            is_quoted ^= qualified.bytes[i] && strchr("[]\"`", qualified.bytes[i]);
            continue;
        }
        parts[0] = parts[1];
        parts[1] = parts[2];
        parts[2] = unquoted(str_slice(qualified, start, i));
        start = i + 1;
    }
    site->database = parts[0].length ? parts[0] : site->database;
    site->schema = parts[1].length ? parts[1] : site->schema;
    site->table = parts[2];
}

// Where a dataset has each part of its address.
typedef struct {
    Reference service;
    const Json *pool;
    bool has_files;
    const Json *container, *folder, *file;
    const Json *schema, *table, *qualified_table, *other_name;
    Str default_schema;
} Address;

static const void *study_address(Arena *arena, const Analysis *analysis, const Resource *dataset) {
    (void)analysis;
    const Json *settings = dataset->settings;
    const Json *location = json_get(settings, "location");
    Address *address = ARENA_NEW(arena, Address);
    address->service = reference_read(arena, dataset, RESOURCE_LINKED_SERVICE,
                                      json_get(dataset->properties, "linkedServiceName"));
    address->pool = json_path(dataset->properties, "sqlPool.referenceName");
    address->has_files = location || first_setting(settings, "folderPath fileName") ||
                         store_kind_named(dataset->type) == STORE_FILE;
    if (address->has_files) {
        location = location ? location : settings;
        address->container = first_setting(location, "container fileSystem bucketName");
        address->folder = json_get(location, "folderPath");
        address->file = first_setting(location, "fileName relativeUrl");
        return address;
    }
    address->schema = first_setting(settings, "schema database");
    address->table = json_get(settings, "table");
    address->qualified_table = json_get(settings, "tableName");
    address->other_name =
        first_setting(settings, "collectionName collection entityName objectApiName objectName "
                                "listName relativeUrl path");
    address->default_schema = default_schema_of(dataset->type);
    return address;
}

bool dataset_has_files(const Analysis *analysis, const Resource *dataset) {
    return ((const Address *)analysis_study(analysis, dataset, study_address))->has_files;
}

static void read_dataset(Arena *arena, Site *site, const Address *address) {
    const Scope *scope = site->in_dataset;
    site->has_files = address->has_files;
    if (site->has_files) {
        site->container = trimmed(arena, scope, address->container);
        site->folder = trimmed(arena, scope, address->folder);
        site->file = trimmed(arena, scope, address->file);
        return;
    }
    site->default_schema =
        site->default_schema.length ? site->default_schema : address->default_schema;
    site->schema = unquoted(trimmed(arena, scope, address->schema));
    Str table = trimmed(arena, scope, address->table);
    if (!table.length)
        table = trimmed(arena, scope, address->qualified_table);
    if (site->schema.length)
        site->table = unquoted(table);
    else
        site_name_table(site, table);
    if (!table.length)
        site->table = trimmed(arena, scope, address->other_name);
    if (!site->table.length && name_in(site->dataset->type, "RestResource WebTable HttpFile"))
        site->table = site->service_name;
}

Site site_of(Arena *arena, const Analysis *analysis, Reference reference, Caller first,
             Caller second) {
    if (reference.kind == RESOURCE_LINKED_SERVICE)
        return site_of_service(arena, analysis, reference, first, second);
    resource_depend_on(reference.target);
    const Resource *dataset = reference_resource(reference);
    if (!dataset)
        return (Site){
            .server = reference.name, .service_name = reference.name, .table = str(UNKNOWN_TEXT)};
    const Scope *scope = enter(arena, analysis, dataset, first, second);
    const Address *address = analysis_study(analysis, dataset, study_address);
    Site site =
        address->pool
            ? site_of_pool(analysis, scope_text(arena, scope, address->pool))
            : site_of_service(arena, analysis, address->service,
                              (Caller){scope, json_get(address->service.json, "parameters")},
                              (Caller){0});
    site.dataset = dataset;
    site.in_dataset = scope;
    read_dataset(arena, &site, address);
    return site;
}

DataName site_data(Arena *arena, const Site *site, bool has_subfolders) {
    DataName data = {site->has_files ? DATA_FILES : DATA_TABLE, site->server,
                     .service = site->service_name};
    if (site->has_files) {
        data.name = data_path(arena, site->container, site->folder, site->file, has_subfolders);
        return data;
    }
    Str table = site->table.length ? site->table : str(UNKNOWN_TEXT);
    // An unknown name may bring its own schema.
    Str schema = site->schema.length || str_starts_with(table, UNKNOWN_TEXT) ? site->schema
                                                                             : site->default_schema;
    data.store = ARENA_JOIN(arena, site->server, str("/"), site->database);
    data.name = schema.length ? ARENA_JOIN(arena, schema, str("."), table) : table;
    data.name = data.name.length > MAX_DATA_NAME_BYTES ? str(UNKNOWN_TEXT) : data.name;
    return data;
}

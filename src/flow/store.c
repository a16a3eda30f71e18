#include "flow/store.h"

#include "base/once.h"
#include "load/factory.h"

// The words for each store: dataset types, linked service types, and the script's `store`.
static const struct {
    StoreKind kind;
    const char *names;
} stores[] = {
    {STORE_FILE, "DelimitedText Parquet Json Avro Orc Excel Xml Binary AzureBlob AzureBlobFSFile "
                 "AzureDataLakeStoreFile AzureBlobStorage AzureBlobFS AzureDataLakeStore AmazonS3 "
                 "Sftp delimited cdm"},
    {STORE_SQL_SERVER, "AzureSqlTable AzureSqlMITable SqlServerTable AzureSqlDatabase AzureSqlMI "
                       "SqlServer"},
    {STORE_SYNAPSE, "AzureSqlDWTable SqlPoolTable AzureSqlDW synapseanalytics"},
    {STORE_CACHE, "cache"},
    {STORE_DELTA, "delta LakehouseTable"},
    {STORE_SNOWFLAKE, "SnowflakeTable SnowflakeV2Table Snowflake SnowflakeV2"},
    {STORE_OTHER_SQL, "AzurePostgreSqlTable AzureMySqlTable AzurePostgreSql AzureMySql postgres "
                      "mysql WarehouseTable Warehouse fabricdw"},
    {STORE_COSMOS, "CosmosDbSqlApiCollection DocumentDbCollection CosmosDb document"},
    {STORE_REST, "RestResource RestService rest"},
    {STORE_DYNAMICS, "DynamicsEntity DynamicsCrmEntity CommonDataServiceForAppsEntity Dynamics "
                     "DynamicsCrm CommonDataServiceForApps"},
    {STORE_SAP, "SapOdpResource SapOdp sapObject"},
    {STORE_DATA_EXPLORER, "AzureDataExplorerTable AzureDataExplorer"},
    {STORE_ADOBE, "AdobeIntegration"},
};

StoreKind store_kind_named(Str name) {
    static Once once;
    static Arena arena;
    static Map by_name;
    if (once_claim(&once)) {
        for (size_t i = 0; i < COUNT_OF(stores); i++)
            for (Str rest = str(stores[i].names); rest.length;)
                map_add(&arena, &by_name, str_next_field(&rest, ' '), &stores[i].kind);
        once_set(&once, &by_name);
    }
    const StoreKind *kind = map_get(&by_name, name);
    return kind ? *kind : STORE_UNKNOWN;
}

// From Microsoft's table of connectors, as of July 2024. A database's datasets are named after it.
#define COPY_ONLY_DATABASES                                                                        \
    "AmazonRdsForOracle AmazonRdsForSqlServer AmazonRedshift AzureMariaDB Cassandra Couchbase "    \
    "Db2 Drill Greenplum Informix MariaDB MicrosoftAccess MySql Netezza Odbc Oracle PostgreSql "   \
    "SapHana Sybase Teradata Vertica"
#define OTHER_COPY_ONLY_STORES                                                                     \
    "AmazonS3Compatible AzureFileStorage AzureSearch AzureTableStorage CosmosDbMongoDbApi "        \
    "DynamicsAX FileServer FtpServer GoogleBigQuery GoogleCloudStorage Hdfs HttpServer MongoDb "   \
    "MongoDbAtlas MongoDbV2 OData OracleCloudStorage Salesforce SalesforceServiceCloud SapEcc "    \
    "ServiceNow SharePointOnlineList Web"

FlowSupport flow_support(Str type) {
    if (name_in(type, "Excel Xml Hive Office365 GoogleSheets"))
        return FLOWS_ONLY_READ;
    Str database =
        name_ends_with(type, "Table") ? str_slice(type, 0, type.length - strlen("Table")) : type;
    return name_is(type, "Binary") || name_in(database, COPY_ONLY_DATABASES) ||
                   name_in(type, OTHER_COPY_ONLY_STORES)
               ? FLOWS_CANNOT_USE
               : FLOWS_MAY_USE;
}

bool store_is_relational(StoreKind kind) {
    return kind >= STORE_SQL_SERVER && kind <= STORE_OTHER_SQL;
}

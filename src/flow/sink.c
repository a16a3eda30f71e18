#include "flow/sink.h"

#include "load/factory.h"

const RowPolicy row_policies[ROW_POLICY_COUNT] = {
    {"update", "updateIf", "updateable"},
    {"upsert", "upsertIf", "upsertable"},
    {"delete", "deleteIf", "deletable"},
};

const RowPolicy *sink_first_policy(const Step *sink) {
    for (size_t i = 0; i < ROW_POLICY_COUNT; i++)
        if (step_flag(sink, row_policies[i].flag) == ANSWER_YES)
            return &row_policies[i];
    return NULL;
}

Answer sink_changes_rows(const Step *sink) {
    Answer answer = ANSWER_NO;
    for (size_t i = 0; i < ROW_POLICY_COUNT && answer != ANSWER_YES; i++) {
        Answer flag = step_flag(sink, row_policies[i].flag);
        answer = flag == ANSWER_NO ? answer : flag;
    }
    return answer;
}

bool sink_matches_by_keys(const Step *sink) {
    return store_is_relational(sink->store.kind) || sink->store.kind == STORE_DELTA;
}

bool sink_key_count(const Step *sink, size_t *count) {
    const Node *keys = step_property(sink, "keys");
    if (keys && !node_is(keys->first, NODE_ARRAY))
        return false;
    *count = keys ? node_child_count(keys->first) : 0;
    return true;
}

KeyColumns sink_key_columns(Arena *arena, const Step *sink) {
    const Node *keys = step_property(sink, "keys");
    KeyColumns columns = {0};
    NODE_EACH (key, keys && node_is(keys->first, NODE_ARRAY) ? keys->first : NULL) {
        Str name = {0};
        const Column *column =
            node_string(key, &name) ? columns_find(step_columns(sink), name) : NULL;
        if (!column || column_namesake(column))
            return (KeyColumns){0};
        VEC_PUSH(arena, columns, column);
    }
    return columns;
}

const RowPolicy *cosmos_finding_policy(const Step *sink) {
    for (size_t i = 0; i < ROW_POLICY_COUNT && sink->store.kind == STORE_COSMOS; i++)
        if (strcmp(row_policies[i].verb, "upsert") != 0 &&
            step_flag(sink, row_policies[i].flag) == ANSWER_YES)
            return &row_policies[i];
    return NULL;
}

const Node *sink_partition_key(const Step *sink) {
    const Node *property = step_property(sink, "partitionKey");
    const Node *value = property ? node_bare(property->first) : NULL;
    return node_is(value, NODE_ARRAY) ? node_bare(value->first) : value;
}

static bool has_any_property(const Step *step, const char *names) {
    NODE_EACH (item, step->body)
        if (item->kind == NODE_PROPERTY && name_in(item->text, names))
            return true;
    return false;
}

bool sink_only_appends(const Step *sink) {
    return sink_matches_by_keys(sink) && sink_changes_rows(sink) == ANSWER_NO &&
           !sink_may_empty(sink);
}

bool sink_may_empty(const Step *sink) {
    return step_flag(sink, "truncate") != ANSWER_NO || step_flag(sink, "recreate") != ANSWER_NO ||
           step_flag(sink, "overwrite") != ANSWER_NO || has_any_property(sink, "preSQLs postSQLs");
}

bool sink_names_files(const Step *sink) {
    return has_any_property(sink, "partitionFileNames filePattern rowUrlColumn rowFolderUrlColumn");
}

Str step_format(const Step *step) {
    if (!step->store.dataset.json)
        return step_text(step, "format");
    const Resource *dataset = reference_resource(step->store.dataset);
    return dataset ? dataset->type : (Str){0};
}

Setting step_dataset_setting(const Step *step, const char *keys) {
    const Resource *dataset = reference_resource(step->store.dataset);
    if (!dataset)
        return (Setting){step->store.dataset.json ? SETTING_DYNAMIC : SETTING_ABSENT};
    Setting all = resource_setting(dataset, dataset->settings == dataset->properties
                                                ? json_get(dataset->properties, "typeProperties")
                                                : NULL);
    return all.state == SETTING_DYNAMIC
               ? (Setting){SETTING_DYNAMIC}
               : resource_setting(dataset, json_path(dataset->settings, keys));
}

Setting step_format_setting(const Step *step, const char *name) {
    if (step->store.dataset.json)
        return step_dataset_setting(step, name);
    const Node *property = step_property(step, name);
    const Node *value = property ? node_bare(property->first) : NULL;
    if (node_is(value, NODE_STRING) || node_is(value, NODE_NUMBER))
        return (Setting){SETTING_LITERAL, NULL, value->text};
    return (Setting){value ? SETTING_DYNAMIC : SETTING_ABSENT};
}

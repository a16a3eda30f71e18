#include "review/graph/pipeline.h"

#include "base/limits.h"
#include "base/utf8.h"
#include "factory/data/jobs.h"
#include "load/document.h"
#include "pipeline/loops.h"
#include "pipeline/wiring.h"
#include "review/graph/wording.h"

typedef struct {
    Arena *arena;
    Arena scratch;
    Graph graph;
    DataJobs *jobs; // by activity, as is the next
    Links *links;
} Builder;

static void add_phrase(Builder *builder, GraphNode *node, const char *verb, Str object) {
    if (object.length)
        graph_add_detail(builder->arena, node,
                         ARENA_JOIN(&builder->scratch, str(verb), str(" "), object));
}

// Never a value that is set or sent, nor an address, since those may be credentials.
static void add_settings(Builder *builder, GraphNode *node, const Activity *activity) {
    static const char *const shown[][3] = {
        {"ForEach Filter", "items", "over"},
        {"IfCondition", "expression", "if"},
        {"Until", "expression", "until"},
        {"Switch", "on", "on"},
        {"SetVariable", "variableName", "sets"},
        {"AppendVariable", "variableName", "appends to"},
        {"WebActivity WebHook", "method", "sends"},
        {"AzureFunctionActivity", "functionName", "calls"},
    };
    const Secrets *secrets = &activity->pipeline->resource->document->secrets;
    for (size_t i = 0; i < COUNT_OF(shown); i++) {
        Setting setting = name_in(activity->type, shown[i][0])
                              ? activity_setting(activity, shown[i][1])
                              : (Setting){0};
        if (setting.json && !secrets_overlap(secrets, setting.json->span))
            add_phrase(builder, node, shown[i][2], abbreviate(&builder->scratch, setting.text));
    }
    if (loop_is_parallel(activity) == ANSWER_YES)
        graph_add_detail(builder->arena, node, str("several items at once"));
    if (activity_waits(activity) == ANSWER_NO)
        graph_add_detail(builder->arena, node, str("does not wait for it"));
}

static Str name_of_use(Arena *arena, const DataUse *use) {
    return use->dataset && use->data.kind != DATA_OPAQUE && data_is_vague(use->data)
               ? ARENA_JOIN(arena, str("dataset "), use->dataset->name)
               : drawn_name(arena, use->data);
}

static void add_data(Builder *builder, GraphNode *node, DataJobs jobs) {
    static const DataAccess accesses[] = {DATA_INSPECTS, DATA_READS, DATA_EMPTIES, DATA_WRITES,
                                          DATA_CALLS};
    Arena *scratch = &builder->scratch;
    for (size_t i = 0; i < COUNT_OF(accesses); i++) {
        NameSet names = {0};
        VEC_EACH (const DataJob *, job, jobs)
            VEC_EACH (DataUse, use, job->uses)
                if (use.access & accesses[i])
                    name_set_add(scratch, &names, name_of_use(scratch, &use));
        add_phrase(builder, node, data_access_name(accesses[i]),
                   name_set_summary(scratch, &names, MAX_NAMES_IN_A_LINE));
    }
}

static void add_activity(Builder *builder, const Activity *activity) {
    Arena *scratch = &builder->scratch;
    Str noun = ARENA_JOIN(scratch, activity->type, str(activity->is_inactive ? ", inactive" : ""));
    GraphNode *node = graph_add_node(builder->arena, &builder->graph, activity->name, noun);
    node->outline = activity->is_inactive ? OUTLINE_FADED : OUTLINE_PLAIN;
    NameSet datasets = {0};
    VEC_EACH (Link, link, builder->links[activity->index]) {
        Reference target = link.reference;
        if (target.kind == RESOURCE_FLOW || target.kind == RESOURCE_PIPELINE)
            add_phrase(builder, node, "runs", target.name);
        else if (target.kind == RESOURCE_DATASET)
            name_set_add(scratch, &datasets, target.name);
    }
    add_settings(builder, node, activity);
    DataJobs jobs = builder->jobs[activity->index];
    // A flow that cannot be read counts as code, and has been named.
    if (jobs.count && (jobs.items[0]->flow || !name_ends_with(activity->type, "DataFlow")))
        add_data(builder, node, jobs);
    if (!jobs.count)
        add_phrase(builder, node, "uses",
                   name_set_summary(scratch, &datasets, MAX_NAMES_IN_A_LINE));
}

static GraphEdge edge_of(Dependency dependency, size_t from, size_t to) {
    static const struct {
        const char *label;
        GraphEdgeKind kind;
    } conditions[] = {
        {"unknown condition", EDGE_UNCERTAIN},
        [ENDS_SUCCEEDED] = {"", EDGE_PLAIN},
        [ENDS_FAILED] = {"failed", EDGE_ON_FAILURE},
        [ENDS_SKIPPED] = {"skipped", EDGE_ON_SKIP},
        [ENDS_SUCCEEDED | ENDS_FAILED] = {"completed", EDGE_ON_COMPLETION},
        [ENDS_SUCCEEDED | ENDS_SKIPPED] = {"succeeded or skipped", EDGE_ON_SKIP},
        [ENDS_FAILED | ENDS_SKIPPED] = {"failed or skipped", EDGE_ON_FAILURE},
        [ENDS_ANYHOW] = {"completed or skipped", EDGE_ON_COMPLETION},
    };
    bool is_known = json_first(dependency.conditions);
    JSON_EACH (condition, dependency.conditions)
        is_known &= endings_named(json_text(condition)) != 0;
    Endings endings = is_known ? dependency.endings : 0;
    return (GraphEdge){from, to, str(conditions[endings].label), .kind = conditions[endings].kind};
}

static GraphNode *add_helper(Builder *builder, GraphGroup *group, Str name, const char *noun) {
    GraphNode *node = graph_add_node(builder->arena, &builder->graph, name, str(noun));
    VEC_PUSH(builder->arena, group->nodes, node);
    return node;
}

static void add_dependencies(Builder *builder, GraphGroup *group, Map *missing,
                             const Activity *activity, size_t to) {
    VEC_EACH (Dependency, dependency, activity->dependencies) {
        GraphNode *from = dependency.target ? builder->graph.nodes.items[dependency.target->index]
                                            : map_get(missing, dependency.name);
        if (!from) {
            from = add_helper(builder, group, dependency.name, "no such activity here");
            from->outline = OUTLINE_DASHED;
            map_add(&builder->scratch, missing, dependency.name, from);
        }
        VEC_PUSH(builder->arena, builder->graph.edges, edge_of(dependency, from->index, to));
    }
}

// Activities that all wait for the same ones.
typedef struct {
    size_t count;
    const GraphNode *junction;
} Waiters;

static Waiters *waiters_of(Arena *arena, Map *by_dependencies, const Activity *activity) {
    Buffer key = {0};
    VEC_EACH (Dependency, dependency, activity->dependencies) {
        buffer_format(&key, "%s:%zu:", edge_of(dependency, 0, 0).output.bytes,
                      dependency.name.length);
        buffer_add(&key, dependency.name);
    }
    void **slot = map_slot(arena, by_dependencies, buffer_finish(&key, arena));
    return *slot = *slot ? *slot : ARENA_NEW(arena, Waiters);
}

static GraphGroup group_of(Builder *builder, const Activities *list) {
    enum { MANY = 3 };
    Arena *arena = builder->arena;
    GraphGroup group = {arena_copy(arena, list->items[0]->branch)};
    Map missing = {0};
    Map by_dependencies = {0};
    VEC_EACH (const Activity *, activity, *list) {
        VEC_PUSH(arena, group.nodes, builder->graph.nodes.items[activity->index]);
        waiters_of(&builder->scratch, &by_dependencies, activity)->count++;
    }
    VEC_EACH (const Activity *, activity, *list) {
        Waiters *waiters = waiters_of(&builder->scratch, &by_dependencies, activity);
        if (waiters->count < MANY || activity->dependencies.count < MANY) {
            add_dependencies(builder, &group, &missing, activity, activity->index);
            continue;
        }
        // One junction spares a line from each to each.
        if (!waiters->junction) {
            waiters->junction = add_helper(
                builder, &group,
                str(arena_format(&builder->scratch, "after all %u", activity->dependencies.count)),
                "not an activity");
            add_dependencies(builder, &group, &missing, activity, waiters->junction->index);
        }
        VEC_PUSH(arena, builder->graph.edges,
                 (GraphEdge){waiters->junction->index, activity->index});
    }
    return group;
}

Graph graph_of_pipeline(Arena *arena, const Analysis *analysis, const Pipeline *pipeline) {
    Builder builder = {arena,
                       .graph = {arena_copy(arena, pipeline->resource->name), GRAPH_OF_PIPELINE}};
    Graph *graph = &builder.graph;
    builder.jobs = ARENA_ARRAY(&builder.scratch, DataJobs, pipeline->activities.count + 1);
    builder.links = ARENA_ARRAY(&builder.scratch, Links, pipeline->activities.count + 1);
    DataJobs jobs = resource_jobs(analysis, pipeline->resource);
    VEC_EACH (const DataJob *, job, jobs)
        VEC_PUSH(&builder.scratch, builder.jobs[job->activity->index], job);
    Links links = analysis_links(analysis, pipeline->resource);
    VEC_EACH (Link, link, links)
        if (link.activity)
            VEC_PUSH(&builder.scratch, builder.links[link.activity->index], link);
    VEC_EACH (const Activity *, activity, pipeline->activities)
        add_activity(&builder, activity);
    VEC_EACH (const Activity *, activity, pipeline->activities) {
        if (activity != activity->siblings->items[0])
            continue;
        GraphGroup group = group_of(&builder, activity->siblings);
        GraphGroups *groups = activity->parent
                                  ? &graph->nodes.items[activity->parent->index]->branches
                                  : &graph->parts;
        VEC_PUSH(arena, *groups, group);
        // Studio saves the other branch first.
        if (name_is(group.title, "if true")) {
            VEC_LAST(*groups) = groups->items[0];
            groups->items[0] = group;
        }
    }
    if (!graph->nodes.count)
        VEC_PUSH(arena, graph->notes, str("This pipeline has no activities."));
    arena_release(&builder.scratch);
    return builder.graph;
}

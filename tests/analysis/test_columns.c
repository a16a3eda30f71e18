// The columns and types that each kind of step leaves.
#include "support/lone_flow.h"
#include "support/test.h"

#define SOURCES                                                                                    \
    "parameters{p as integer}\n"                                                                   \
    "source(output(id as long, name as string, day as date)) ~> A\n"                               \
    "source(output(id as integer, price as decimal(10,2))) ~> B\n"                                 \
    "source(output(tags as string[], who as (age as short), rates as [string,double])) ~> N\n"     \
    "source(allowSchemaDrift: true) ~> Open\n"                                                     \
    "B sink(store: 'cache', keys:['id']) ~> Cache\n"

// The columns of the last step as "name:type", with "=" for a constant, "?" for one that may not
// be there, and a closing "..." when there may be more.
static const char *columns_after(Arena *arena, const char *steps) {
    LoneFlow lone;
    const Flow *flow = lone_flow_open(&lone, str(arena_format(arena, SOURCES "%s ~> Last", steps)));
    assert_true(flow->is_readable);
    Columns columns = step_columns(VEC_LAST(flow->steps));
    Buffer out = {0};
    for (size_t i = 0; i < columns.count; i++) {
        const Column *column = columns_at(columns, i);
        buffer_format(&out, "%s%.*s:%s%s%s", i ? " " : "", STR_ARG(column->name),
                      type_spelling(arena, column->type), column->is_constant ? "=" : "",
                      column->is_uncertain ? "?" : "");
    }
    buffer_print(&out, columns.is_partial ? "..." : "");
    lone_flow_close(&lone);
    return buffer_finish(&out, arena).bytes;
}

static void carries_columns_through_steps(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"A select(mapColumn(day, key = id))", "day:date key:long"},
        {"A derive(name = 1, more = id + 1L)", "id:long name:integer= day:date more:long"},
        {"A derive(x = 1) ~> D\nA derive(y = 2)", "id:long name:string day:date y:integer="},
        {"A cast(output(id as string))", "id:string name:string day:date"},
        {"A, B join(A@id == B@id, joinType:'inner')",
         "id:long name:string day:date id:integer price:decimal(10,2)"},
        {"B derive(k = 1) ~> K\nK select(mapColumn(k)) ~> S\nB, S join(id == k, joinType:'left')",
         "id:integer price:decimal(10,2) k:integer"},
        {"A, B exists(A@id == B@id)", "id:long name:string day:date"},
        {"A, B union(byName: true)", "id:number name:string day:date price:decimal(10,2)"},
        {"B, A union(byName: false)", "id:number price:any day:date"},
        {"A aggregate(groupBy(y = year(day)), n = count(), top = max(name))",
         "y:integer n:long top:string"},
        {"B window(over(id), r = rank())", "id:integer price:decimal(10,2) r:integer"},
        {"B keyGenerate(output(k as long), startAt: 1L)", "id:integer price:decimal(10,2) k:long"},
        {"A pivot(groupBy(id), pivotBy(name), n = count())", "id:long..."},
        {"A unpivot(output(k as string, v as string), ungroupBy(id))", "id:long k:string v:string"},
        {"N foldDown(unroll(tags), mapColumn(tag = tags, who.age))", "tag:any age:any"},
        {"B parse(j = toString(id) ? (a as long))", "id:integer price:decimal(10,2) j:(a as long)"},
        {"Open derive(x = byName('x'))", "x:any..."},
        {"A futureStep(x: 1)", "..."},
        {"A select(mapColumn(each(match(type == 'string' || name == 'id'))))",
         "id:long name:string"},
        {"A select(mapColumn(each(match(startsWith(name, 'na')), upper($$) = $$)))", "NAME:string"},
        {"A select(mapColumn(each(match(name == toString($p)))))",
         "id:long? name:string? day:date?"},
        {"B select(mapColumn(each(match(type == 'number'))))", "id:integer? price:decimal(10,2)?"},
        {"B derive(each(match(name == 'id'), $$ = toString($$)))", "id:string price:decimal(10,2)"},
        {"B derive(each(match(true()), toString($p) = 1))", "id:any price:any..."},
    };
    Arena arena = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(columns_after(&arena, cases[i][0]), cases[i][1]);
    arena_release(&arena);
}

static void types_expressions(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"tags[1]", "string"},
        {"who.age", "short"},
        {"rates['eur']", "double"},
        {"unfold(tags)", "string"},
        {"size(tags) / 2", "number"},
        {"$p", "integer"},
        {":local", "string[]"},
        {"iif(isNull(tags), null(), who.age)", "short"},
        {"case(isNull(tags), 1, 'a')", "any"},
        {"toDecimal(who.age, 18, 4)", "decimal(18,4)"},
        {"currentDate() - 1", "date"},
        {"@(n = who.age, tags)", "(n as short, tags as string[])"},
        {"byName('x') ? long[]", "long[]"},
        {"Cache#lookup(1).price", "decimal(10,2)"},
        {"\"a{1 + 1}\"", "string="},
        {"uuid()", "string"},
        {"mystery(1)", "any"},
    };
    Arena arena = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *steps = arena_format(
            &arena, "N derive(x = %s, local := tags) ~> D\nD select(mapColumn(x))", cases[i][0]);
        assert_string_equal(columns_after(&arena, steps),
                            arena_format(&arena, "x:%s", cases[i][1]));
    }
    arena_release(&arena);
}

static void a_column_replaced_again_and_again_keeps_a_short_history(void **state) {
    (void)state;
    Arena arena = {0};
    ColumnPool pool = {&arena, SIZE_MAX};
    Columns columns = {0};
    Node definition = {0};
    columns_put(&pool, &columns, (Column){.name = str("id"), .definition = &definition});
    Columns first = columns;
    const Column *original = columns_find(first, str("id"));
    for (size_t i = 0; i < 5000; i++)
        columns_put(&pool, &columns, (Column){.name = str("id"), .definition = &definition});
    size_t history = 0;
    for (const Column *column = columns_find(columns, str("id")); column; column = column->older)
        history++;
    assert_in_range(history, 1, 500);
    assert_int_equal(columns.count, 1);
    assert_ptr_equal(columns_find(first, str("id")), original);
    arena_release(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(carries_columns_through_steps),
        cmocka_unit_test(a_column_replaced_again_and_again_keeps_a_short_history),
        cmocka_unit_test(types_expressions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// Each kind of step, once: test_steps.c checks its SQL, and steps_on_spark.c its rows.
#pragma once

#define STEP_SOURCES                                                                               \
    "parameters{least as integer (2), names as string ('k,n')}\n"                                  \
    "source(output(k as string, n as integer), allowSchemaDrift: true) ~> S\n"                     \
    "source(output(k as string, v as string), allowSchemaDrift: false) ~> T\n"
#define S_ROWS "k,n\na,1\na,2\nb,3\n,4\n"
#define T_ROWS "k,v\na,x\na,y\nc,z\n"

// The called flowlet, Twice.
#define STEP_FLOWLET                                                                               \
    "input(output(m as integer), order: 0) ~> In\nIn derive(m = m * 2) ~> Doubled\n"               \
    "Doubled output() ~> Done"

typedef struct {
    const char *steps; // the last is L, which a sink writes
    const char *sql;   // a part of it
    const char *rows;
} StepCase;

static const StepCase step_cases[] = {
    {"S filter(n > $least) ~> L", "WHERE (n > 2)", "k,n\nb,3\n,4\n"},
    {"S derive(n = n + 1, k2 = k + '!') ~> L", "AS k2", "k,n,k2\na,2,a!\na,3,a!\nb,4,b!\n,5,\n"},
    {"S select(mapColumn({a;b} = k, {it's} = n)) ~> R R filter({a;b} == 'b') ~> L",
     "inline(array(named_struct(", "a;b,it's\nb,3\n"},
    {"S select(mapColumn(n, k)) ~> L", "L AS\nSELECT\n  n,\n  k\nFROM", "n,k\n1,a\n2,a\n3,b\n4,\n"},
    {"S derive(each(match(type == 'string'), $$ + '_up' = upper($$))) ~> D D filter(n == 3) ~> L",
     "upper(k) AS k_up", "k,n,k_up\nb,3,B\n"},
    {"S select(mapColumn(each(match(in(split($names, ','), name) && name != 'k')))) ~> L",
     "SELECT\n  n\nFROM S_read", "n\n1\n2\n3\n4\n"},
    {"S derive(x = toString(byName('k')), y = toString(byName('none'))) ~> D D filter(n == 3) ~> L",
     "AS y", "k,n,x,y\nb,3,b,\n"},
    {"S split(n < 3, k == 'a', disjoint: false) ~> P@(low, a, rest) P@a, P@rest union(byName: "
     "true) ~> L",
     "IS NOT TRUE", "k,n\nb,3\n,4\n"},
    {"S split(n < 2, k == 'a', disjoint: true) ~> P@(low, a) P@a filter(true()) ~> L",
     "WHERE (k = 'a');", "k,n\na,1\na,2\n"},
    {"S, T union(byName: true) ~> U U filter(k != 'a') ~> L", "NULL AS v", "k,n,v\nb,3,\nc,,z\n"},
    {"S aggregate(k = count() > 1, v = max(k)) ~> A A, T union(byName: true) ~> L",
     "string(k) AS k", "k,v\ntrue,b\na,x\na,y\nc,z\n"},
    {"S, T join(S@k == T@k, joinType: 'left', broadcast: 'right') ~> J J select(mapColumn(n, v)) "
     "~> L",
     "BROADCAST(T_read)", "n,v\n1,x\n1,y\n2,x\n2,y\n3,\n4,\n"},
    {"S, T lookup(S@k == T@k, multiple: false, pickup: 'last', asc(v, true)) ~> J J derive(hit = "
     "isMatch()) ~> D D select(mapColumn(n, v, hit)) ~> L",
     "ORDER BY T_read.v DESC", "n,v,hit\n1,y,true\n2,y,true\n3,,false\n4,,false\n"},
    {"S, T exists(S@k == T@k, negate: true) ~> L", "LEFT ANTI JOIN", "k,n\nb,3\n,4\n"},
    {"S aggregate(groupBy(k, big = n > 2), total = sum(n)) ~> L", "GROUP BY k, 2",
     "k,big,total\na,false,3\nb,true,3\n,true,4\n"},
    {"S window(over(k), asc(n, true), startRowOffset: -1L, endRowOffset: 0L, s = sum(n), r = "
     "rowNumber()) ~> L",
     "ROWS BETWEEN 1 PRECEDING AND CURRENT ROW", "k,n,s,r\na,1,1,1\na,2,3,2\nb,3,3,1\n,4,4,1\n"},
    {"S rank(desc(k, false), output(r as long), dense: true) ~> L", "dense_rank()",
     "k,n,r\nb,3,1\na,1,2\na,2,2\n,4,3\n"},
    {"S sort(desc(n, true)) ~> O O keyGenerate(output(id as long), startAt: 10L, stepValue: 5L) ~> "
     "L",
     "ORDER BY n DESC NULLS FIRST", "k,n,id\n,4,10\nb,3,15\na,2,20\na,1,25\n"},
    {"S pivot(pivotBy(k, ['a', 'b']), n_ = sum(n), columnNaming: '$N$V', lateral: true) ~> L",
     "AS n_a", "n_a,n_b\n3,3\n"},
    {"T filter(v == 'z') ~> F F unpivot(output(name as string, text as string), lateral: true, "
     "ignoreNullPivots: false) ~> L",
     "stack(2", "name,text\nk,c\nv,z\n"},
    // Columns with the names that the translation gives to its own.
    {"T filter(v == 'z') ~> F F select(mapColumn(_key = k, _VALUE = v)) ~> R R unpivot(output(name "
     "as string, text as string), ungroupBy(_key), lateral: true, ignoreNullPivots: true) ~> L",
     "AS _key_, _value_", "_key,name,text\nc,_VALUE,z\n"},
    {"S select(mapColumn(_row = k, _pick = n)) ~> R R, T lookup(_row == k, multiple: false, "
     "pickup: 'last', asc(v, true)) ~> J J filter(_pick == 1) ~> L",
     "WHERE _pick_ = 1", "_row,_pick,k,v\na,1,a,y\n"},
    {"T derive(parts = [@(p = k), @(p = v)]) ~> D D foldDown(unroll(parts), mapColumn(v, part = "
     "parts.p)) ~> F F filter(v == 'z') ~> L",
     "LATERAL VIEW OUTER explode(parts)", "v,part\nz,c\nz,z\n"},
    {"T filter(k == 'c') ~> F F derive(s = @(p = k, q = v)) ~> D D select(mapColumn(each(s, "
     "match(name != 'p')))) ~> L",
     "s['q'] AS q", "q\nz\n"},
    {"T filter(k == 'c') ~> F F derive(i = unfold([1, 2])) ~> L", "LATERAL VIEW explode(",
     "k,v,i\nc,z,1\nc,z,2\n"},
    {"S derive(j = '{\"m\": ' + toString(n) + '}') ~> D D parse(p = j ? (m as long), format: "
     "'json') ~> P P stringify(t = p ? string, format: 'json') ~> X "
     "X derive(m = p.m, size = length(t)) ~> E E select(mapColumn(m, size)) ~> L",
     "from_json(j", "m,size\n1,7\n2,7\n3,7\n4,7\n"},
    {"S assert(expectTrue(n > 1, false, 'small'), expectUnique(k, true, 'twice')) ~> A A "
     "filter(isError() && !hasError('small')) ~> L",
     "array_compact", "k,n\na,2\n"},
    {"S, T assert(expectExists(S@k == T@k, false, 'known')) ~> A A filter(isError()) ~> L",
     "NOT EXISTS (SELECT 1 FROM T_read", "k,n\nb,3\n,4\n"},
    {"T cast(output(v as integer), errors: true) ~> C C filter(isError() && k == 'c') ~> L",
     "CAST(v AS INT) AS v", "k,v\nc,\n"},
    {"S alterRow(deleteIf(n == 1), upsertIf(k == 'a')) ~> M M filter(isUpsert()) ~> F F "
     "aggregate(n = max(n)) ~> L",
     "THEN 'delete'", "n\n2\n"},
    {"S derive(v = Cache#lookup(k).v) ~> L T filter(v != 'y') ~> F F sink(store: 'cache', format: "
     "'inline', keys: ['k']) ~> Cache",
     "CROSS JOIN (SELECT collect_list(", "k,n,v\na,1,x\na,2,x\nb,3,\n,4,\n"},
    {"S compose(mapColumn(m = n), composition: 'Twice') ~> C@(Done) C@Done filter(m > 4) ~> L",
     "VIEW C_Doubled", "m\n6\n8\n"},
    {"S filter(n > 2, partitionBy('hash', 4, k)) ~> L", "REPARTITION(4, k)", "k,n\nb,3\n,4\n"},
    {"S select(mapColumn(n), partitionBy('dynamicRange', 2, upper(k))) ~> L",
     "REPARTITION_BY_RANGE(2, _key1)", "n\n1\n2\n3\n4\n"},
};

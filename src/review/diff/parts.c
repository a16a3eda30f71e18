#include "review/diff/parts.h"

PartReader part_reader(Arena *arena, const Flow *flow, const Map *renames) {
    const Script *script = flow->script;
    return (PartReader){
        arena,
        {arena, script, script->text, renames},
        {arena, script, secrets_mask_all(arena, &flow->text.secrets, script->text)}};
}

static void add_part(PartReader *reader, Parts *parts, const char *topic, Str key,
                     const Node *value) {
    FlatSetting setting = {key, layout_flat(&reader->compared, value),
                           layout_flat(&reader->shown, value)};
    VEC_PUSH(reader->arena, *parts, (Part){topic, setting, strcmp(topic, "property") != 0});
}

static void add_list(PartReader *reader, Parts *parts, const char *topic, const Node *first) {
    if (first)
        VEC_PUSH(reader->arena, *parts,
                 (Part){topic,
                        {str(""), layout_flat_list(&reader->compared, first),
                         layout_flat_list(&reader->shown, first)}});
}

static bool is_column_list(const Node *item) {
    return item->kind == NODE_CALL && name_in(item->text, "output input mapColumn groupBy");
}

static bool is_clause(const Step *step, const Node *item) {
    const StepKinds conditional = KIND(STEP_FILTER) | KIND(STEP_SPLIT) | JOIN_STEPS;
    return item->kind == NODE_CALL &&
           (!step_is(step, conditional) || name_in(item->text, "partitionBy asc desc pickup"));
}

// `list` is the clause that holds the item, or NULL.
static void add_item(PartReader *reader, Parts *parts, const Step *step, const Node *list,
                     const Node *item) {
    const char *topic = list ? arena_copy(reader->arena, list->text).bytes : "expression";
    if (item->kind == NODE_PROPERTY)
        add_part(reader, parts, "property", item->text, item->first);
    else if (item->kind == NODE_LOCAL)
        add_part(reader, parts, "local", item->text, item->first);
    else if (item->kind == NODE_DECLARATION)
        add_part(reader, parts, topic, item->text, item->first);
    else if (item->kind == NODE_ASSIGNMENT)
        add_part(reader, parts, topic, layout_flat(&reader->shown, item->first), item->first->next);
    else if (list)
        add_part(reader, parts, topic, item->text, item);
    else if (is_clause(step, item))
        add_part(reader, parts, "clause", item->text, item);
    else
        add_part(reader, parts, "condition", str(""), item);
}

static void add_source_text(PartReader *reader, Parts *parts, Span span) {
    VEC_PUSH(reader->arena, *parts,
             (Part){"script that does not parse",
                    {str(""), str_trim(str_span(reader->compared.text, span)),
                     str_trim(str_span(reader->shown.text, span))}});
}

Parts parts_of_step(PartReader *reader, const Step *step) {
    Parts parts = {0};
    if (step->kind == STEP_FUNCTION) {
        add_part(reader, &parts, "definition", str(""), step->body);
        return parts;
    }
    if (step->body)
        VEC_PUSH(reader->arena, parts,
                 (Part){"type", {str(""), step->body->text, step->body->text}});
    else
        add_source_text(reader, &parts, step->statement->span);
    add_list(reader, &parts, "inputs", step->statement->inputs);
    add_list(reader, &parts, "outputs", step->statement->outputs);
    NODE_EACH (item, step->body) {
        if (!is_column_list(item)) {
            add_item(reader, &parts, step, NULL, item);
            continue;
        }
        NODE_EACH (column, item)
            add_item(reader, &parts, step, item, column);
    }
    return parts;
}

Parts parts_of_flow(PartReader *reader, const Flow *flow) {
    Parts parts = {0};
    for (const Node *parameter = flow->script->parameters; parameter; parameter = parameter->next) {
        add_part(reader, &parts, "parameter", parameter->text, parameter->first);
        VEC_LAST(parts).is_ordered = false;
        const Node *initial = parameter->first->next;
        if (initial)
            add_part(reader, &parts, "default of parameter", parameter->text, initial);
        VEC_LAST(parts).is_ordered = false;
    }
    return parts;
}

Str numbered_key(Arena *arena, Map *seen, Str key) {
    void **slot = map_slot(arena, seen, key);
    if (!*slot)
        *slot = ARENA_NEW(arena, size_t);
    size_t count = ++*(size_t *)*slot;
    if (count == 1)
        return key;
    Buffer numbered = {0};
    buffer_add(&numbered, key);
    buffer_format(&numbered, "\n%zu", count);
    return buffer_finish(&numbered, arena);
}

static Str next_line(Str *rest, bool *is_ended) {
    size_t length = rest->length;
    Str line = str_next_field(rest, '\n');
    *is_ended = line.length < length;
    line.length -= *is_ended && line.length && line.bytes[line.length - 1] == '\r';
    return line;
}

bool is_same_text(Str a, Str b) {
    if (str_equal(a, b))
        return true;
    while (a.length && b.length) {
        bool is_ended[2];
        if (!str_equal(next_line(&a, &is_ended[0]), next_line(&b, &is_ended[1])) ||
            is_ended[0] != is_ended[1])
            return false;
    }
    return !a.length && !b.length;
}

Str without_space(Arena *arena, Str text) {
    Buffer dense = {0};
    for (size_t i = 0; i < text.length; i++)
        if (!is_space(text.bytes[i]))
            buffer_add_byte(&dense, text.bytes[i]);
    return buffer_finish(&dense, arena);
}

// The bytes that are masked. Escapes and renamed steps shift them, and then all of it counts.
static Str masked_bytes(Arena *arena, FlatSetting setting) {
    if (str_count(setting.shown, '*') == str_count(setting.value, '*'))
        return str("");
    if (setting.shown.length != setting.value.length)
        return setting.value;
    Buffer masked = {0};
    for (size_t i = 0; i < setting.value.length; i++)
        if (setting.shown.bytes[i] == '*')
            buffer_add_byte(&masked, setting.value.bytes[i]);
    return buffer_finish(&masked, arena);
}

Delta delta_of(Arena *arena, const char *topic, const FlatSetting *before,
               const FlatSetting *after) {
    return (Delta){arena_copy(arena, str(topic)).bytes,
                   arena_copy(arena, (after ? after : before)->key),
                   before ? arena_copy(arena, before->shown) : (Str){0},
                   after ? arena_copy(arena, after->shown) : (Str){0},
                   before && after &&
                       !is_same_text(masked_bytes(arena, *before), masked_bytes(arena, *after))};
}

// Pairs those that are still alone, and have the same key and, with `by_value`, the same value.
static void pair_parts(Arena *scratch, const Parts sides[2], const Part **partners[2],
                       bool by_value) {
    Map old_by_key = {.match_case = true};
    for (size_t side = 0; side < 2; side++) {
        Map seen = {.match_case = true};
        for (size_t i = 0; i < sides[side].count; i++) {
            const Part *part = &sides[side].items[i];
            if (partners[side][i])
                continue;
            Buffer text = {0};
            buffer_format(&text, "%s\n%zu\n", part->topic, part->setting.key.length);
            buffer_add(&text, part->setting.key);
            buffer_add(&text, by_value ? part->setting.value : str(""));
            Str key = numbered_key(scratch, &seen, buffer_finish(&text, scratch));
            const Part *partner = side ? map_get(&old_by_key, key) : NULL;
            if (!side)
                map_add(scratch, &old_by_key, key, part);
            if (partner) {
                partners[1][i] = partner;
                partners[0][partner - sides[0].items] = part;
            }
        }
    }
}

Pairing pair_up(Arena *scratch, Parts old_parts, Parts new_parts) {
    Pairing pairing = {{old_parts, new_parts},
                       {ARENA_ARRAY(scratch, const Part *, old_parts.count),
                        ARENA_ARRAY(scratch, const Part *, new_parts.count)}};
    if (old_parts.count && new_parts.count) {
        pair_parts(scratch, pairing.sides, pairing.partners, true);
        pair_parts(scratch, pairing.sides, pairing.partners, false);
    }
    return pairing;
}

PartOrder paired_order(Arena *scratch, const Pairing *pairing, size_t side) {
    PartOrder order = {0};
    for (size_t i = 0; i < pairing->sides[side].count; i++) {
        const Part *part = &pairing->sides[side].items[i];
        if (part->is_ordered && pairing->partners[side][i])
            VEC_PUSH(scratch, order, side == NEW ? pairing->partners[NEW][i] : part);
    }
    return order;
}

static Str order_text(Arena *arena, const Part *const *parts, size_t count) {
    Buffer text = {0};
    for (size_t i = 0; i < count; i++) {
        FlatSetting setting = parts[i]->setting;
        bool is_named = setting.key.length && strcmp(parts[i]->topic, "clause") != 0;
        buffer_print(&text, i ? ", " : "");
        buffer_add(&text, is_named ? setting.key : setting.shown);
    }
    return buffer_finish(&text, arena);
}

void compare_order(Arena *arena, Arena *scratch, Deltas *changes, Str key, const Pairing *pairing) {
    PartOrder orders[2] = {paired_order(scratch, pairing, OLD),
                           paired_order(scratch, pairing, NEW)};
    size_t start = 0;
    size_t end = orders[0].count < orders[1].count ? orders[0].count : orders[1].count;
    while (start < end && orders[0].items[start] == orders[1].items[start])
        start++;
    while (start < end && orders[0].items[end - 1] == orders[1].items[end - 1])
        end--;
    if (start < end)
        VEC_PUSH(arena, *changes,
                 (Delta){"order", arena_copy(arena, key),
                         order_text(arena, orders[0].items + start, end - start),
                         order_text(arena, orders[1].items + start, end - start)});
}

void compare_parts(Arena *arena, Deltas *changes, Parts old_parts, Parts new_parts) {
    Arena scratch = {0};
    Pairing pairing = pair_up(&scratch, old_parts, new_parts);
    VEC_EACH (Part, part, old_parts)
        if (!pairing.partners[OLD][part_index])
            VEC_PUSH(arena, *changes, delta_of(arena, part.topic, &part.setting, NULL));
    VEC_EACH (Part, part, new_parts) {
        const Part *old_part = pairing.partners[NEW][part_index];
        if (!old_part || !is_same_text(old_part->setting.value, part.setting.value))
            VEC_PUSH(
                arena, *changes,
                delta_of(arena, part.topic, old_part ? &old_part->setting : NULL, &part.setting));
    }
    compare_order(arena, &scratch, changes, str(""), &pairing);
    arena_release(&scratch);
}

static Str type_of(Arena *arena, const Column *column) {
    return column ? arena_copy(arena, str(type_spelling(arena, column->type))) : (Str){0};
}

static void add_column(Arena *arena, Deltas *changes, Str name, const Column *old_column,
                       const Column *new_column) {
    VEC_PUSH(arena, *changes,
             (Delta){"column", arena_copy(arena, name), type_of(arena, old_column),
                     type_of(arena, new_column)});
}

void compare_columns(Arena *arena, Deltas *changes, Columns old_columns, Columns new_columns) {
    for (size_t i = 0; i < old_columns.count && !new_columns.is_partial; i++) {
        const Column *column = columns_at(old_columns, i);
        if (!column->is_uncertain && !columns_find(new_columns, column->name))
            add_column(arena, changes, column->name, column, NULL);
    }
    for (size_t i = 0; i < new_columns.count; i++) {
        const Column *column = columns_at(new_columns, i);
        const Column *old_column = columns_find(old_columns, column->name);
        if (column->is_uncertain || columns_find(new_columns, column->name) != column)
            continue;
        bool is_retyped = old_column && type_is_exact(old_column->type) &&
                          type_is_exact(column->type) &&
                          !str_equal(type_of(arena, old_column), type_of(arena, column));
        if (is_retyped || (!old_column && !old_columns.is_partial))
            add_column(arena, changes, column->name, old_column, column);
    }
}

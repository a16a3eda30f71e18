#include "rewrite/renaming.h"

#include "rewrite/json_edit.h"
#include "rewrite/text_edit.h"

void renaming_refuse(Renaming *renaming, const char *format, ...) {
    if (renaming->refusal)
        return;
    va_list arguments;
    va_start(arguments, format);
    renaming->refusal = arena_vformat(renaming->arena, format, arguments);
    va_end(arguments);
}

Fix *renaming_fix(Renaming *renaming, const Document *document) {
    VEC_EACH (Fix *, fix, renaming->fixes)
        if (fix->document == document)
            return fix;
    Fix *fix = ARENA_NEW(renaming->arena, Fix);
    *fix = (Fix){.arena = renaming->arena, .document = document};
    VEC_PUSH(renaming->arena, renaming->fixes, fix);
    return fix;
}

void rename_text(Renaming *renaming, const EmbeddedText *text, Span span, Str spelled) {
    const Document *document = text->resource->document;
    VEC_PUSH(renaming->arena, renaming->occurrences,
             (Occurrence){document, text_map_to_file(&text->map, span)});
    text_replace(renaming_fix(renaming, document), text, span, spelled);
}

Span key_span(const Document *document, const Json *member) {
    size_t end = json_member_span(member).start + 1;
    while (document->source.text.bytes[end] != '"')
        json_next_character(document->source.text, &end);
    return span_of(json_member_span(member).start + 1, end);
}

Span string_span(const Json *string) {
    return span_of(string->span.start + 1, string->span.end - 1);
}

static void rename_in_json(Renaming *renaming, const Resource *resource, Span span, Str old) {
    Buffer escaped = {0};
    json_escape(&escaped, renaming->name, NULL);
    Fix *fix = renaming_fix(renaming, resource->document);
    fix->is_impossible |= resource->template && str_starts_with(old, "[");
    fix_edit(fix, span, buffer_finish(&escaped, renaming->arena));
    VEC_PUSH(renaming->arena, renaming->occurrences, (Occurrence){resource->document, span});
}

void rename_key(Renaming *renaming, const Resource *resource, const Json *member) {
    if (member)
        rename_in_json(renaming, resource, key_span(resource->document, member), json_key(member));
}

void rename_string(Renaming *renaming, const Resource *resource, const Json *string) {
    if (json_is(string, VALUE_STRING))
        rename_in_json(renaming, resource, string_span(string), json_text(string));
}

void renaming_mark_declaration(Renaming *renaming) {
    if (renaming->occurrences.count)
        VEC_LAST(renaming->occurrences).is_declaration = true;
}

Callers callers_of(Arena *arena, const Analysis *analysis, const Resource *resource) {
    Callers callers = {0};
    VEC_EACH (const Resource *, other, analysis_resources(analysis)) {
        Links links = analysis_links(analysis, other);
        VEC_EACH (Link, link, links)
            if (link.reference.target == resource)
                VEC_PUSH(arena, callers, (Caller){other, link});
    }
    return callers;
}

Callers callers_of_flow(Arena *arena, const Flow *flow) {
    return callers_of(arena, flow->analysis, flow->storage.owner);
}

void refuse_unreadable_callers(Renaming *renaming, const Analysis *analysis,
                               const Resource *resource) {
    VEC_EACH (const Resource *, other, analysis_resources(analysis))
        if (other->is_broken &&
            name_find(other->document->source.text, resource->name) != STR_NOT_FOUND)
            renaming_refuse(renaming, "Fix the JSON of %s first: it may use this name.",
                            other->document->file->path_in_root.bytes);
}

void refuse_unreadable_script(Renaming *renaming, const Flow *flow) {
    if (!flow->is_readable || flow->steps_by_name.count != flow->steps.count)
        renaming_refuse(renaming,
                        "Fix the script's errors first: not every use of the name can be found.");
}

static void refuse_computed_callers(Renaming *renaming, const Analysis *analysis,
                                    const Resource *callee, Str old) {
    VEC_EACH (const Resource *, other, analysis_resources(analysis)) {
        Links links = analysis_links(analysis, other);
        VEC_EACH (Link, link, links)
            if (link.reference.is_dynamic && link.reference.kind == callee->kind &&
                json_member(link.arguments, old))
                renaming_refuse(renaming,
                                "\"%.*s\" passes this parameter to a %s whose name is computed.",
                                STR_ARG(other->name), resource_kind_noun(callee->kind));
    }
}

void rename_arguments(Renaming *renaming, const Analysis *analysis, const Resource *callee,
                      Callers callers, Str old) {
    refuse_unreadable_callers(renaming, analysis, callee);
    refuse_computed_callers(renaming, analysis, callee, old);
    if (callee->has_namesake)
        renaming_refuse(renaming, "Another file also defines \"%.*s\", and its callers are shared.",
                        STR_ARG(callee->name));
    VEC_EACH (Caller, each, callers) {
        const Json *arguments = each.link.arguments;
        if (resource_setting(each.caller, arguments).state == SETTING_DYNAMIC)
            renaming_refuse(renaming, "\"%.*s\" computes the names of the parameters that it sets.",
                            STR_ARG(each.caller->name));
        JSON_EACH (argument, json_is(arguments, VALUE_OBJECT) ? arguments : NULL) {
            if (name_equal(str_trim(json_key(argument)), old))
                rename_key(renaming, each.caller, argument);
            else if (name_equal(json_key(argument), renaming->name))
                renaming_refuse(renaming, "\"%.*s\" already passes a value under that name.",
                                STR_ARG(each.caller->name));
        }
    }
}

void refuse_unless_word(Renaming *renaming, const char *noun) {
    Str name = renaming->name;
    if (!str_equal(script_spell_name(renaming->arena, name), name))
        renaming_refuse(renaming, "A %s's name is a letter or \"_\", then those and digits.", noun);
}

const char *renaming_finish(Renaming *renaming) {
    VEC_EACH (Fix *, fix, renaming->fixes)
        if (fix->is_impossible || !edits_sort(&fix->edits))
            renaming_refuse(renaming, "One of its uses is computed by the template, or is in a "
                                      "script that does not parse.");
    return renaming->refusal;
}

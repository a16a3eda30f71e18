// What follows the rules of each scanner. Flex allocates from an arena, so it cannot fail or leak.

void *yyalloc(yy_size_t size, yyscan_t scanner) {
    return arena_alloc(yyget_extra(scanner)->arena, size);
}

// Flex only grows buffers that it owns and stacks of several, and these scanners have neither.
void *yyrealloc(void *memory, yy_size_t size, yyscan_t scanner) {
    (void)memory, (void)size, (void)scanner;
    abort();
}

void yyfree(void *memory, yyscan_t scanner) {
    (void)memory, (void)scanner;
}

// Two NULs follow the text. The scanner's own memory is not kept with the tree.
static void scan_and_parse(YY_EXTRA_TYPE reader, Str text, int parse(void *, YY_EXTRA_TYPE)) {
    uint64_t memory[64];
    Arena own = ARENA_ON_STACK(memory);
    Arena *trees = reader->arena;
    yyscan_t scanner = NULL;
    reader->arena = &own;
    yylex_init_extra(reader, &scanner);
    yy_scan_buffer((char *)text.bytes, text.length + 2, scanner);
    reader->arena = trees;
    parse(scanner, reader);
    struct yyguts_t *state = scanner;
    *state->yy_c_buf_p = state->yy_hold_char;
    arena_release(&own);
}

// The end of each scanner: flex allocates from the reader's arena, so it cannot fail or leak.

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

// The one map from decoded text, such as script or a pipeline expression, to the bytes of its file.
// Findings and edits both go through it.
#pragma once

#include "base/buffer.h"
#include "syntax/json.h"

// How a stretch of text is stored.
typedef enum {
    PIECE_RAW,         // as it is, in a script file
    PIECE_STRING,      // in a JSON string
    PIECE_LINE,        // in an element of scriptLines
    PIECE_ARM_LITERAL, // in a quoted part of an ARM expression, inside a JSON string
    PIECE_COMPUTED,    // as the default of a template parameter, somewhere else
} PieceForm;

typedef struct {
    PieceForm form;
    Span text;
    Span file; // without quotes
} Piece;

// Offsets that match. A long piece has some, so that a lookup decodes only a short stretch.
typedef struct {
    uint32_t text;
    uint32_t file;
} Anchor;

// Which characters the file writes as \uXXXX, so that a fix can do the same.
typedef struct {
    bool ascii[128];
    bool non_ascii;
    bool upper_case;
    bool raw_white_space; // line breaks and tabs stand as they are, which a template allows
} EscapeHabits;

typedef struct {
    Arena *arena;
    Str file_text;
    Buffer pending;
    Arena growing; // holds the two lists until their lengths are known
    Str text;      // set by text_map_finish, and followed by two NULs
    VEC(Piece) pieces;
    VEC(Anchor) anchors;
    EscapeHabits escapes;
    const Json *lines; // the scriptLines array, if that is the form
} TextMap;

// To build a map: set `arena` and `file_text`, add pieces in the text's order, then finish.
void text_map_add(TextMap *map, PieceForm form, Span file_span);
void text_map_add_computed(TextMap *map, Str value, Span file_span);
void text_map_add_line_break(TextMap *map);
void text_map_finish(TextMap *map);

// The pieces in which a span starts and ends. NULL for a text without any.
const Piece *text_map_first_piece(const TextMap *map, Span span);
const Piece *text_map_last_piece(const TextMap *map, Span span);

Span text_map_to_file(const TextMap *map, Span span);

// False when the file offset is outside the text.
bool text_map_from_file(const TextMap *map, size_t file_offset, size_t *text_offset);

// The same for a caller that knows which piece holds the offset.
uint32_t text_map_from_piece(const TextMap *map, const Piece *piece, size_t file_offset);

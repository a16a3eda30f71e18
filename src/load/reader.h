// Turns a file into a document.
#pragma once

#include "load/document.h"

// Reads the file's `contents` if it has them, and otherwise the disk.
Document *document_load(const InputFile *file);

// For a file with the same bytes as `original`, which must outlive the result. The two share the
// text and the JSON tree where they can, and each has resources of its own.
Document *document_twin(const Document *original, const InputFile *file);

Document *document_deferred(const InputFile *file);

// The same file in the same encoding, with other text.
Document *document_with_text(const Document *document, Str text);
// Whether it is read as script, as opposed to JSON, even if it could not be.
bool document_is_script(const Document *document);

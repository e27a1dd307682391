/* Giving a document its caption and its font. */
#ifndef PT_RENDER_TEXT_LABEL_EDITS_H
#define PT_RENDER_TEXT_LABEL_EDITS_H

#include "model/document.h"

/* With NULL, the picture shows the action's own text again. An empty text shows none. */
pt_status pt_document_set_caption(const pt_document **document, const char *text, pt_error *error);

/* Checks a font file and copies it into the document. With NULL, the built-in font is used again. */
pt_status pt_document_load_font(const pt_document **document, const char *path, pt_error *error);

#endif

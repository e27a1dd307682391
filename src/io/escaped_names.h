/* Names that a file did not write in UTF-8. pt_text_printable_block has turned their stray bytes into "%XX".
 */
#ifndef PT_IO_ESCAPED_NAMES_H
#define PT_IO_ESCAPED_NAMES_H

#include "io/common/source.h"

/* Warns once if a document that has just been read from the source has any such name. */
void pt_warn_of_escaped_names(const pt_source *source, const pt_document *document);

#endif

/* Making text from users and files safe to print. */
#ifndef PT_BASE_PRINTABLE_H
#define PT_BASE_PRINTABLE_H

#include "base/utf8.h"

/* The length in bytes of the first UTF-8 character; 0 if it is malformed or a control character. */
int pt_text_printable_length(const char *character);

/* Replaces control characters, malformed UTF-8 and marks that reorder text with '?', so that the text cannot
 * steer a terminal. */
void pt_text_make_printable(char *text);

/* A new block with a printable copy of a name. Tabs become spaces, and bytes that are not UTF-8 become "%XX",
 * so that names in another encoding stay distinct. NULL if memory runs out. */
char *pt_text_printable_block(const char *text, int length);

bool pt_text_is_printable(const char *text);

#endif

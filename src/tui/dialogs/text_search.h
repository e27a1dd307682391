/* Searches a page of indented text for the words of a query. A query's word matches the start of a word in
 * the text, in any letter case, so "pin" finds "pinned" but not "spine". */
#ifndef PT_TUI_DIALOGS_TEXT_SEARCH_H
#define PT_TUI_DIALOGS_TEXT_SEARCH_H

#include "base/buffer.h"

/* The length of the longest word of the query that matches at this offset of the text; 0 if none does. */
size_t pt_text_search_match_at(const char *text, size_t offset, const char *query);

/* Appends the entries that hold every word of the query, each under its heading; those that hold them in
 * their first line come first. A heading is a line at the margin above an indented line. An entry is any
 * other line, with the lines below it that are indented more.
 */
void pt_text_search_filter(const char *text, const char *query, pt_buffer *found);

#endif

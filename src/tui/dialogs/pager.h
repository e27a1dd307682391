/* Text that takes over the screen: help, and what `print` gives. */
#ifndef PT_TUI_DIALOGS_PAGER_H
#define PT_TUI_DIALOGS_PAGER_H

#include "term/input_key.h"
#include "tui/screen/screen.h"

enum { PT_PAGER_QUERY_CAPACITY = 64 };

/* Appends what a query finds. */
typedef struct pt_pager_search {
    void (*run)(const void *context, const char *query, pt_buffer *found);
    const void *context; /* borrowed */
} pt_pager_search;

/* A zeroed pager is closed. */
typedef struct pt_pager {
    bool open;
    pt_buffer text;
    int top;  /* the first row that shows, after wrapping */
    int page; /* how many rows showed at the last draw */

    pt_pager_search search; /* zeroed to search the text itself */
    bool is_typing;         /* keys go to the query */
    char query[PT_PAGER_QUERY_CAPACITY];
    pt_buffer found; /* shown in place of the text while there is a query */
} pt_pager;

/* Also clears the query, and zeroes `search`. */
void pt_pager_open(pt_pager *pager, const char *text);
void pt_pager_release(pt_pager *pager);

/* A slash starts a search, and Esc ends it. Any other key that does not scroll or type closes the pager. */
void pt_pager_press(pt_pager *pager, pt_key key);

/* Adds a character to the query that is being typed, if there is one. */
void pt_pager_paste(pt_pager *pager, pt_key character);

/* A line that starts at the margin, with an indented line under it, is a heading. */
void pt_pager_draw(pt_pager *pager, const pt_screen *screen, pt_area area);

#endif

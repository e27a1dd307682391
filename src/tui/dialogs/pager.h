/* Text that takes over the screen: help, and what `print` gives. */
#ifndef PT_TUI_DIALOGS_PAGER_H
#define PT_TUI_DIALOGS_PAGER_H

#include "term/input_key.h"
#include "tui/screen/screen.h"

/* A zeroed pager is closed. */
typedef struct pt_pager {
    bool open;
    pt_buffer text;
    int top;  /* the first row that shows, after wrapping */
    int page; /* how many rows showed at the last draw */
} pt_pager;

void pt_pager_open(pt_pager *pager, const char *text);

/* A key that does not scroll closes the pager. */
void pt_pager_press(pt_pager *pager, pt_key key);

/* A line that starts at the margin, with an indented line under it, is a heading. */
void pt_pager_draw(pt_pager *pager, const pt_screen *screen, pt_area area);

#endif

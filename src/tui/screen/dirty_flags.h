/* Which parts of the screen are out of date. Drawing a frame clears the flags. */
#ifndef PT_TUI_SCREEN_DIRTY_FLAGS_H
#define PT_TUI_SCREEN_DIRTY_FLAGS_H

#include <stdbool.h>

typedef struct pt_dirty_flags {
    bool text;    /* the panels and dialogs */
    bool picture; /* the viewport */
    bool screen;  /* everything: the terminal is cleared first */
} pt_dirty_flags;

static inline bool pt_dirty_flags_any(const pt_dirty_flags *dirty)
{
    return dirty->text || dirty->picture || dirty->screen;
}

#endif

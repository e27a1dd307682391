/* The first screen of the help: the twenty keys that matter most in a mode, as they are bound now. */
#ifndef PT_TUI_CONTROLS_KEY_GUIDE_H
#define PT_TUI_CONTROLS_KEY_GUIDE_H

#include "tui/controls/key_bindings.h"

typedef struct pt_key_guide {
    const pt_key_binding *bindings; /* borrowed */
    pt_mode mode;
    bool has_counts;
    bool names_topics; /* in a column at the left */
    int columns;
} pt_key_guide;

/* Appends a heading and up to twenty lines, each of which fits 78 columns. Unbound keys are left out. */
void pt_key_guide_write(const pt_key_guide *guide, pt_buffer *text);

#endif

/* The hints that depend on which joints are selected in pose mode. */
#ifndef PT_TUI_PANELS_SELECTION_HINTS_H
#define PT_TUI_PANELS_SELECTION_HINTS_H

#include "editor/editor.h"

enum { PT_MAX_SELECTION_HINTS = 6 };

typedef struct pt_selection_hint {
    const char *line; /* whose key is shown */
    const char *label;
} pt_selection_hint;

typedef struct pt_selection_hints {
    int count;
    pt_selection_hint list[PT_MAX_SELECTION_HINTS]; /* the most useful first */
} pt_selection_hints;

/* There must be an active joint. */
pt_selection_hints pt_selection_hints_of(const pt_editor *editor);

#endif

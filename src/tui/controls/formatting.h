/* The editor's names and numbers as the panels and the prompt show them. */
#ifndef PT_TUI_CONTROLS_FORMATTING_H
#define PT_TUI_CONTROLS_FORMATTING_H

#include "editor/editor.h"

/* How many decimals it takes to show a change of one nudge step. */
int pt_step_decimals(const pt_editor *editor);

/* 0 for a number that would print as -0 with that many decimals. */
double pt_without_minus_zero(float number, int decimals);

/* The active object's name in object mode, else the active joint's. Requires pt_editor_has_handle. */
const char *pt_active_name(const pt_editor *editor);

/* Appends a sentence that starts at column `indent`. Breaks it at spaces, and indents each row after the
 * first. */
void pt_write_wrapped(const char *sentence, int indent, int columns, pt_buffer *text);

#endif

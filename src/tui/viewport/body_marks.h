/* What the viewport and the status line show of the active character's balance and overlaps. */
#ifndef PT_TUI_VIEWPORT_BODY_MARKS_H
#define PT_TUI_VIEWPORT_BODY_MARKS_H

#include "editor/editor.h"
#include "humanoid/shape/balance.h"
#include "humanoid/shape/overlaps.h"

typedef struct pt_body_marks_view {
    bool shows_balance;
    bool is_playing;
} pt_body_marks_view;

typedef struct pt_body_marks {
    bool is_checked; /* otherwise the rest is zero */
    pt_balance balance;
    pt_body_overlaps overlaps;
} pt_body_marks;

/* The body is checked while its balance is shown, or while it is being posed with natural posing on. `posed`
 * is an evaluation of the editor's document. The result lives in the arena. */
pt_status pt_body_marks_find(pt_body_marks *marks, pt_body_marks_view view, const pt_editor *editor,
                             const pt_evaluation *posed, pt_arena *arena, pt_error *error);

#endif

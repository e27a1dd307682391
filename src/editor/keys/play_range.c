#include "editor/keys/play_range.h"

#include "base/limits.h"
#include "model/shot_parts.h"

static bool is_set(const pt_editor *editor)
{
    const pt_play_range *own = &editor->play_range;
    return own->times.last > own->times.first + PT_KEY_TOLERANCE &&
           own->action == editor->document->objects[0].action;
}

bool pt_editor_play_range(const pt_editor *editor, pt_time_range *range)
{
    *range =
        is_set(editor) ? editor->play_range.times : (pt_time_range){0, pt_document_end(editor->document)};
    return is_set(editor);
}

void pt_editor_set_play_range(pt_editor *editor, pt_time_range range)
{
    editor->play_range.times = range;
    editor->play_range.action = editor->document->objects[0].action;
}

/* An object that plays apart from the first object has a clock of its own. */
static bool follows_active_shot(const pt_editor *editor)
{
    const int lead = pt_shot_lead(editor->document, editor->play_range.action);
    const int own = pt_shot_lead(editor->document, pt_editor_object(editor)->action);
    return lead == PT_NO_ACTION || own == PT_NO_ACTION || own == lead;
}

static void move_ends(pt_editor *editor, float first, float last)
{
    if (is_set(editor) && follows_active_shot(editor)) {
        editor->play_range.times =
            (pt_time_range){pt_minf(first, PT_MAX_SECONDS), pt_minf(last, PT_MAX_SECONDS)};
        editor->play_range.revision++;
    }
}

static float retimed(float time, pt_time_range range, float new_last)
{
    const float fraction = (time - range.first) / (range.last - range.first);
    if (fraction <= 0) {
        return time;
    }
    return fraction >= 1 ? new_last + (time - range.last) : range.first + fraction * (new_last - range.first);
}

void pt_editor_retime_play_range(pt_editor *editor, pt_time_range range, float new_last)
{
    const pt_time_range old = editor->play_range.times;
    move_ends(editor, retimed(old.first, range, new_last), retimed(old.last, range, new_last));
}

void pt_editor_trim_play_range(pt_editor *editor, pt_time_range range)
{
    const pt_time_range old = editor->play_range.times;
    move_ends(editor, pt_clampf(old.first, range.first, range.last) - range.first,
              pt_clampf(old.last, range.first, range.last) - range.first);
}

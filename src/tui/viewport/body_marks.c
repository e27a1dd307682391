#include "tui/viewport/body_marks.h"

#include "ops/shape/object_scene.h"

static bool is_wanted(pt_body_marks_view view, const pt_editor *editor)
{
    const pt_mode mode = editor->tools.mode;
    if (editor->preview || mode == PT_MODE_EDIT || mode == PT_MODE_WEIGHTS) {
        return false;
    }
    return view.shows_balance || (editor->tools.natural && mode == PT_MODE_POSE && !view.is_playing);
}

pt_status pt_body_marks_find(pt_body_marks *marks, pt_body_marks_view view, const pt_editor *editor,
                             const pt_evaluation *posed, pt_arena *arena, pt_error *error)
{
    *marks = (pt_body_marks){.is_checked = false};
    pt_body_scene scene;
    if (!is_wanted(view, editor)) {
        return PT_OK;
    }
    if (pt_object_scene(editor->document, posed, editor->selection.object, &scene, arena, error) != PT_OK) {
        return error->status;
    }
    marks->is_checked = view.shows_balance || scene.shape.capsule_count > 0;
    if (!marks->is_checked) {
        return PT_OK;
    }
    pt_body_overlaps_find(&marks->overlaps, &scene);
    return pt_balance_find(&marks->balance, &scene, arena) ? PT_OK : pt_fail_memory(error);
}

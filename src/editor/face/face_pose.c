#include "editor/face/face_pose.h"

#include "anim/curve_edit.h"
#include "anim/face/channels.h"
#include "anim/face/mirror.h"
#include "editor/unkeyed_edits.h"
#include "eval/animate.h"
#include "rig/side_names.h"

const pt_curve *pt_editor_capture_face(const pt_editor *editor)
{
    const pt_document *animated = pt_document_at_time(editor->document, editor->time);
    const pt_curve *curves =
        animated ? pt_face_capture(editor->document, animated, editor->selection.object) : NULL;
    pt_block_release(animated);
    return curves;
}

/* The value of a channel in a block of curves with one key each, or else its stored value. False if the
 * object has no such channel. */
static bool value_in(const pt_editor *editor, const pt_curve *curves, pt_property_path path, float *value)
{
    pt_property_handle handle;
    if (!pt_property_resolve(editor->document, editor->selection.object, path, &handle)) {
        return false;
    }
    const pt_curve *curve = pt_curves_find(curves, path);
    pt_property_get(editor->document, handle, value);
    for (int i = 0; curve && i < handle.width; i++) {
        value[i] = curve->values[i];
    }
    return true;
}

/* Makes an edit unless the channel has the value already. */
static pt_status blend_channel(pt_editor *editor, pt_property_path path, const pt_curve *from,
                               const pt_curve *to, float factor, pt_error *error)
{
    float value[PT_MAX_FIELD_FLOATS];
    float wanted[PT_MAX_FIELD_FLOATS];
    if (!pt_property_is_face(path.property) || !value_in(editor, from, path, value) ||
        !value_in(editor, to, path, wanted)) {
        return PT_OK;
    }
    const int width = pt_property_width(path.property);
    bool changes = false;
    for (int i = 0; i < width; i++) {
        changes |= wanted[i] != value[i];
        value[i] = (1 - factor) * value[i] + factor * wanted[i];
    }
    return changes ? pt_editor_edit_property(editor, path, width, value, error) : PT_OK;
}

pt_status pt_editor_apply_face(pt_editor *editor, const pt_curve *curves, float factor, pt_error *error)
{
    const pt_curve *now = pt_editor_capture_face(editor);
    pt_status status = now ? PT_OK : pt_fail_memory(error);
    for (int i = 0; status == PT_OK && i < pt_count(now); i++) {
        status = blend_channel(editor, now[i].path, now, curves, factor, error);
    }
    for (int i = 0; status == PT_OK && i < pt_count(curves); i++) {
        status = blend_channel(editor, curves[i].path, now, curves, factor, error);
    }
    pt_block_release(now);
    return status;
}

static pt_status drop_face_edits(pt_editor *editor, pt_error *error)
{
    const pt_curve *edits = pt_block_retain(pt_editor_object(editor)->edits);
    pt_status status = PT_OK;
    for (int i = 0; status == PT_OK && i < pt_count(edits); i++) {
        if (pt_property_is_face(edits[i].path.property)) {
            status = pt_editor_discard_edit(editor, edits[i].path, error);
        }
    }
    pt_block_release(edits);
    return status;
}

pt_status pt_editor_reset_face(pt_editor *editor, pt_error *error)
{
    if (drop_face_edits(editor, error) != PT_OK) {
        return error->status;
    }
    const pt_curve *keyed = pt_face_animated_paths(editor->document, editor->selection.object);
    pt_status status = keyed ? PT_OK : pt_fail_memory(error);
    for (int i = 0; status == PT_OK && i < pt_count(keyed); i++) {
        float value[PT_MAX_FIELD_FLOATS];
        if (value_in(editor, NULL, keyed[i].path, value)) {
            status = pt_editor_edit_property(editor, keyed[i].path, keyed[i].width, value, error);
        }
    }
    pt_block_release(keyed);
    return status == PT_OK ? pt_editor_apply_face(editor, NULL, 1, error) : status;
}

/* Whether a mirror from one side, or from both, changes this channel. */
static bool is_mirrored_to(pt_property_path path, pt_side from)
{
    return from == PT_SIDES || (path.name && pt_name_side(path.name) == (from == PT_LEFT ? -1 : 1));
}

pt_status pt_editor_mirror_face(pt_editor *editor, pt_side from, pt_error *error)
{
    const int object = editor->selection.object;
    const pt_curve *now = pt_editor_capture_face(editor);
    const pt_curve *mirrored = pt_block_retain(now);
    const pt_curve *paths = pt_face_animated_paths(editor->document, object);
    const pt_curve *twins = pt_block_retain(paths);
    const bool good = now && paths && pt_mirror_face_curves(editor->document, object, &mirrored) &&
                      pt_mirror_face_curves(editor->document, object, &twins);
    pt_status status = good ? PT_OK : pt_fail_memory(error);
    for (int i = 0; status == PT_OK && i < 2 * pt_count(paths); i++) {
        const pt_property_path path = (i % 2 ? twins : paths)[i / 2].path;
        status = is_mirrored_to(path, from) ? blend_channel(editor, path, now, mirrored, 1, error) : PT_OK;
    }
    pt_block_release(now);
    pt_block_release(mirrored);
    pt_block_release(paths);
    pt_block_release(twins);
    return status;
}

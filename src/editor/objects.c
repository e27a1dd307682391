#include "editor/objects.h"

#include "base/text.h"
#include "editor/placement.h"
#include "ops/merge.h"
#include "ops/rest_measurements.h"

pt_status pt_editor_rename_object(pt_editor *editor, const char *name, pt_error *error)
{
    const int owner = pt_document_object_named(editor->document, name);
    if (pt_text_check_name(name, error) != PT_OK) {
        return error->status;
    }
    if (owner == editor->selection.object) {
        return PT_OK;
    }
    if (owner != PT_NO_OBJECT) {
        return pt_fail(error, PT_BAD_INPUT, "there is already an object called \"%s\"", name);
    }
    const char *block = pt_block_from_text(name);
    if (!block) {
        return pt_fail_memory(error);
    }
    const pt_status status =
        pt_document_rename_object(&editor->document, editor->selection.object, block, error);
    pt_block_release(block);
    return status;
}

static pt_status scale_to_size(pt_editor *editor, float size, pt_error *error)
{
    pt_box box;
    pt_transform transform;
    if (pt_object_rest_bounds(editor->document, editor->selection.object, &box, error) != PT_OK ||
        pt_editor_object_transform(editor, &transform, error) != PT_OK) {
        return error->status;
    }
    const float longest = pt_box_longest_side(&box);
    transform.scale = pt_vec3_scale(transform.scale, longest > 0 ? size / longest : 1);
    return pt_editor_set_object_transform(editor, &transform, error);
}

/* Stands the active object at rest, clear of a neighbour. */
static pt_status move_beside(pt_editor *editor, int neighbour, pt_error *error)
{
    const int active = editor->selection.object;
    pt_box neighbour_box;
    pt_box box;
    if (pt_object_rest_bounds(editor->document, neighbour, &neighbour_box, error) != PT_OK ||
        pt_object_rest_bounds(editor->document, active, &box, error) != PT_OK ||
        pt_document_set_action(&editor->document, active, PT_NO_ACTION, error) != PT_OK) {
        return error->status;
    }
    const float neighbour_size = pt_box_longest_side(&neighbour_box);
    const float size = pt_box_longest_side(&box);
    if (!(neighbour_size > 0 && size > 0)) {
        return PT_OK;
    }
    if (size > 10 * neighbour_size || neighbour_size > 30 * size) {
        pt_report(&editor->load.warnings, "it is %.3g long beside %.3g; size= or `object scale` changes that",
                  (double)size, (double)neighbour_size);
    }
    const pt_vec3 offset = {neighbour_box.high.x + 0.1F * neighbour_size - box.low.x, 0, 0};
    return pt_editor_move_object(editor, offset, error);
}

static void report_added(const pt_editor *editor)
{
    pt_report(&editor->hooks.notices, "Added %s, which is now the active object",
              pt_editor_object(editor)->name);
}

pt_status pt_editor_add_object(pt_editor *editor, const pt_new_object *request, pt_error *error)
{
    const int first = pt_count(editor->document->objects);
    const int neighbour = editor->selection.object;
    const pt_document *added = NULL;
    if (pt_editor_evaluate(editor, error) != PT_OK ||
        pt_load(request->path, &editor->load, &added, error) != PT_OK) {
        return error->status;
    }
    const pt_vec3 joint_position =
        pt_skeleton_space(pt_editor_skeleton(editor), editor->selection.joint)->origin;
    const pt_status status = pt_document_add_objects(&editor->document, added, error);
    const bool stands_beside = !request->is_prop && !request->parent && !added->view_state.given;
    pt_block_release(added);
    if (status != PT_OK || pt_editor_switch_object(editor, first, error) != PT_OK ||
        (request->name && pt_editor_rename_object(editor, request->name, error) != PT_OK) ||
        (request->size > 0 && scale_to_size(editor, request->size, error) != PT_OK) ||
        (request->is_prop && pt_editor_move_object(editor, joint_position, error) != PT_OK) ||
        (stands_beside && move_beside(editor, neighbour, error) != PT_OK)) {
        return error->status;
    }
    report_added(editor);
    return request->parent ? pt_editor_set_object_parent(editor, request->parent, true, error) : PT_OK;
}

pt_status pt_editor_copy_object(pt_editor *editor, const char *name, pt_error *error)
{
    pt_box box;
    if (pt_object_rest_bounds(editor->document, editor->selection.object, &box, error) != PT_OK) {
        return error->status;
    }
    const char *numbered =
        pt_document_unused_object_name(editor->document, editor->document, pt_editor_object(editor)->name);
    pt_object *copy =
        numbered ? pt_document_append_object_copy(&editor->document, pt_editor_object(editor)) : NULL;
    if (!copy) {
        pt_block_release(numbered);
        return pt_fail_memory(error);
    }
    pt_text_link_assign(&copy->name, numbered);
    pt_block_release(numbered);
    editor->selection.object = pt_count(editor->document->objects) - 1;
    if (name && pt_editor_rename_object(editor, name, error) != PT_OK) {
        return error->status;
    }
    report_added(editor);
    const pt_vec3 offset = {pt_box_is_empty(&box) ? 0 : 1.1F * (box.high.x - box.low.x), 0, 0};
    return pt_editor_move_object(editor, offset, error);
}

static pt_status unparent_children(pt_editor *editor, int object, pt_error *error)
{
    const int active = editor->selection.object;
    pt_status status = PT_OK;
    for (int child = 0; status == PT_OK && child < pt_count(editor->document->objects); child++) {
        pt_bone_handle parent;
        if (pt_document_parent_of(editor->document, child, &parent) && parent.object == object) {
            editor->selection.object = child;
            status = pt_editor_set_object_parent(editor, NULL, false, error);
        }
    }
    editor->selection.object = active;
    return status;
}

pt_status pt_editor_delete_object(pt_editor *editor, int object, pt_error *error)
{
    if (pt_count(editor->document->objects) == 1) {
        return pt_fail(error, PT_BAD_INPUT, "the only object cannot be deleted; `open` takes another file");
    }
    pt_report(&editor->hooks.notices, "Deleted the object %s", editor->document->objects[object].name);
    int lost = 0;
    if (unparent_children(editor, object, error) != PT_OK ||
        pt_document_delete_object(&editor->document, object, &lost, error) != PT_OK) {
        return error->status;
    }
    if (lost > 0) {
        pt_report(&editor->load.warnings, "also deleted %d %s that aimed at it", lost,
                  lost == 1 ? "constraint or pole" : "constraints or poles");
    }
    if (object == editor->selection.object) {
        return pt_editor_activate_object(editor, pt_max(object - 1, 0), error);
    }
    if (object < editor->selection.object) {
        editor->selection.object--;
    }
    return PT_OK;
}

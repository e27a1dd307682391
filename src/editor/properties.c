#include "editor/properties.h"

#include "anim/unkeyed_edits.h"
#include "editor/shot/absolute_camera.h"
#include "eval/animate.h"
#include "render/camera.h"

pt_status pt_editor_get_property(pt_editor *editor, pt_property_handle handle, float *value, pt_error *error)
{
    if (pt_editor_evaluate_unconstrained(editor, error) != PT_OK) {
        return error->status;
    }
    const pt_pose pose = {&editor->posed.skeletons[handle.object], editor->document, &editor->posed.document,
                          handle.object};
    pt_pose_get(&pose, handle, value);
    return PT_OK;
}

static bool action_has_curve(const pt_document *document, pt_property_handle handle)
{
    const pt_action *action = pt_document_action_of(document, handle.object);
    const pt_property_path path = pt_property_path_of(document, handle);
    bool found = action && pt_curves_find(action->curves, path);
    for (int i = 0; action && !found && i < pt_count(action->strips); i++) {
        found = pt_curves_find(pt_strip_curves(document->actions, &action->strips[i]), path) != NULL;
    }
    return found;
}

static bool has_curve_or_edit(const pt_document *document, pt_property_handle handle)
{
    return action_has_curve(document, handle) ||
           pt_curves_find(document->objects[handle.object].edits, pt_property_path_of(document, handle));
}

bool pt_property_find_animating_object(const pt_document *document, pt_property_handle *handle)
{
    if (pt_properties[handle->property].owner != PT_OWNER_SCENE) {
        return has_curve_or_edit(document, *handle);
    }
    pt_property_handle other = *handle;
    for (other.object = pt_count(document->objects) - 1; other.object >= 0; other.object--) {
        if (has_curve_or_edit(document, other)) {
            *handle = other;
            return true;
        }
    }
    return false;
}

bool pt_property_is_animated(const pt_document *document, pt_property_handle handle)
{
    return pt_property_find_animating_object(document, &handle) && action_has_curve(document, handle);
}

static bool is_part_of_the_pose(pt_property property)
{
    return pt_property_is_transform(property) || property == PT_MORPH_WEIGHTS || property == PT_INFLUENCE ||
           property == PT_CONTACT_INFLUENCE || pt_property_is_bend(property) || pt_property_is_face(property);
}

/* Objects that share an armature also share their meshes. False if memory runs out. */
static bool share_bindings(const pt_document **document, int source)
{
    for (int index = 0; index < pt_count((*document)->objects); index++) {
        if (index == source ||
            (*document)->objects[index].armature != (*document)->objects[source].armature) {
            continue;
        }
        pt_object *object = pt_document_edit_object(document, index);
        if (!object) {
            return false;
        }
        pt_block_release(object->bindings);
        object->bindings = pt_block_retain((*document)->objects[source].bindings);
    }
    return true;
}

static bool store_value(const pt_document **document, pt_property_handle handle, const float *value)
{
    bool good = true;
    do {
        good = pt_property_set(document, handle, value);
    } while (good && pt_property_resolve_next(*document, &handle));
    return good &&
           (pt_properties[handle.property].owner != PT_OWNER_MESH || share_bindings(document, handle.object));
}

pt_status pt_editor_set_property(pt_editor *editor, pt_property_handle handle, const float *value,
                                 pt_error *error)
{
    bool good = true;
    if (pt_property_find_animating_object(editor->document, &handle) ||
        is_part_of_the_pose(handle.property)) {
        const pt_property_path path = pt_property_path_of(editor->document, handle);
        pt_object *object = pt_document_edit_object(&editor->document, handle.object);
        good = object && pt_object_set_edit(object, path, handle.width, value);
    } else {
        good = store_value(&editor->document, handle, value);
    }
    return good ? PT_OK : pt_fail_memory(error);
}

pt_status pt_editor_set_placement(pt_editor *editor, const pt_transform *placement, pt_error *error)
{
    pt_status status = PT_OK;
    for (pt_property part = PT_TRANSLATION; status == PT_OK && part <= PT_SCALE; part++) {
        const pt_property_handle handle = {PT_OBJECT_TRANSLATION + part, editor->selection.object, PT_NO_BONE,
                                           .width = pt_property_width(part)};
        float value[4];
        pt_property_read(placement, part, value);
        status = pt_editor_set_property(editor, handle, value, error);
    }
    return status;
}

pt_render_settings pt_editor_settings(const pt_editor *editor)
{
    const pt_document *animated = pt_document_at_time(editor->document, editor->time);
    const pt_render_settings settings = (animated ? animated : editor->document)->settings;
    pt_block_release(animated);
    return settings;
}

/* Of the values in `wanted`, those that are animated become edits if they have changed, and are replaced by
 * the stored values. */
static pt_status edit_animated_settings(pt_editor *editor, pt_document *wanted, pt_error *error)
{
    pt_document current = *wanted;
    current.settings = pt_editor_settings(editor);
    for (pt_property property = 0; property < PT_PROPERTY_COUNT; property++) {
        pt_property_handle handle = {property, .bone = PT_NO_BONE, .width = pt_property_width(property)};
        if (pt_properties[property].owner != PT_OWNER_SCENE ||
            !pt_property_find_animating_object(editor->document, &handle)) {
            continue;
        }
        const pt_field *field = &pt_properties[property].field;
        float value[PT_MAX_FIELD_FLOATS];
        pt_property_get(wanted, handle, value);
        const bool drops_aim = property == PT_CAMERA_AIM && !wanted->settings.orbit.has_aim;
        if (property == PT_CAMERA_AIM) {
            wanted->settings.orbit.has_aim = editor->document->settings.orbit.has_aim;
        }
        memcpy((char *)wanted + field->offset, (const char *)editor->document + field->offset, field->size);
        if (!drops_aim && !pt_property_has_value(&current, handle, value) &&
            pt_editor_set_property(editor, handle, value, error) != PT_OK) {
            return error->status;
        }
    }
    return PT_OK;
}

pt_status pt_editor_set_settings(pt_editor *editor, const pt_render_settings *settings, pt_error *error)
{
    const bool is_dragging = editor->drag.document == editor->document;
    pt_document wanted = {.settings = *settings};
    if (edit_animated_settings(editor, &wanted, error) != PT_OK) {
        return error->status;
    }
    pt_document *document = pt_document_edit(&editor->document);
    if (!document) {
        return pt_fail_memory(error);
    }
    document->settings = wanted.settings;
    if (is_dragging) {
        pt_drag_continue_in(&editor->drag, document);
    }
    return PT_OK;
}

bool pt_editor_camera_is_keyed(const pt_editor *editor)
{
    const pt_property_handle aim = {PT_CAMERA_AIM, .bone = PT_NO_BONE, .width = 3};
    const pt_property_handle distance = {PT_CAMERA_DISTANCE, .bone = PT_NO_BONE, .width = 1};
    return pt_property_is_animated(editor->document, aim) &&
           pt_property_is_animated(editor->document, distance);
}

pt_status pt_editor_dolly_for_zoom(const pt_editor *editor, pt_orbit *orbit, pt_error *error)
{
    const pt_orbit keyed = pt_editor_settings(editor).orbit;
    if (pt_editor_make_orbit_absolute(editor, orbit, error) != PT_OK) {
        return error->status;
    }
    orbit->distance *= keyed.zoom / orbit->zoom;
    orbit->zoom = keyed.zoom;
    return PT_OK;
}

pt_status pt_editor_set_camera(pt_editor *editor, const pt_orbit *orbit, pt_error *error)
{
    pt_render_settings settings = pt_editor_settings(editor);
    settings.orbit = *orbit;
    if (pt_editor_camera_is_keyed(editor) &&
        pt_editor_dolly_for_zoom(editor, &settings.orbit, error) != PT_OK) {
        return error->status;
    }
    return pt_editor_set_settings(editor, &settings, error);
}

pt_status pt_editor_set(pt_editor *editor, const pt_setting *setting, const char *text, pt_error *error)
{
    pt_render_settings settings = pt_editor_settings(editor);
    if (pt_setting_apply(setting, text, pt_front_azimuth(editor->document), &settings, error) != PT_OK) {
        return error->status;
    }
    return pt_editor_set_settings(editor, &settings, error);
}

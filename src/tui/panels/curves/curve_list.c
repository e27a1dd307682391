#include "tui/panels/curves/curve_list.h"

#include <stdio.h>

#include "anim/channels.h"
#include "commands/property_arguments.h"
#include "editor/curves/property_curve.h"
#include "model/shot_parts.h"

static const pt_block_type entries_type =
    PT_BLOCK_TYPE(pt_curve_entry, offsetof(pt_curve_entry, path.bone),
                  offsetof(pt_curve_entry, path.constraint), offsetof(pt_curve_entry, path.name));

void pt_curve_entry_assign(pt_curve_entry *entry, const pt_curve_entry *wanted)
{
    const pt_curve_entry copy = *wanted;
    pt_block_retain_links(&entries_type, &copy);
    pt_curve_entry_release(entry);
    *entry = copy;
}

void pt_curve_entry_release(pt_curve_entry *entry)
{
    pt_block_release_links(&entries_type, entry);
    *entry = (pt_curve_entry){.object = PT_NO_OBJECT};
}

static pt_owner owner_of(pt_property property)
{
    return pt_properties[property].owner;
}

bool pt_curve_entries_equal(const pt_curve_entry *a, const pt_curve_entry *b)
{
    return a->object != PT_NO_OBJECT && b->object != PT_NO_OBJECT && pt_paths_equal(a->path, b->path) &&
           (a->object == b->object || owner_of(a->path.property) == PT_OWNER_SCENE);
}

bool pt_curve_entry_resolve(const pt_document *document, const pt_curve_entry *entry,
                            pt_property_handle *handle)
{
    return entry->object >= 0 && entry->object < pt_count(document->objects) &&
           pt_path_is_valid(entry->path) && pt_property_resolve(document, entry->object, entry->path, handle);
}

static bool has_keys(const pt_document *document, const pt_curve_entry *entry)
{
    pt_property_handle handle;
    return pt_curve_entry_resolve(document, entry, &handle) && pt_property_curve(document, handle);
}

pt_curve_entry pt_curve_entry_of_selection(const pt_editor *editor)
{
    const pt_object *object = pt_editor_object(editor);
    const pt_curve_entry placement = {editor->selection.object, {.property = PT_OBJECT_ROTATION}};
    if (editor->selection.joint == PT_NO_BONE) {
        return placement;
    }
    const pt_curve_entry joint = {
        editor->selection.object,
        pt_bone_path(object->armature->bones[editor->selection.joint].name, PT_ROTATION)};
    const bool is_placed = pt_object_is_prop(object) && has_keys(editor->document, &placement);
    return editor->tools.mode == PT_MODE_OBJECT || is_placed ? placement : joint;
}

typedef struct list_builder {
    const pt_document *document;
    pt_curve_entry *entries;
    bool failed;
} list_builder;

static void add(list_builder *list, int object, pt_property_path path)
{
    const pt_curve_entry entry = {object, path};
    const int count = pt_count(list->entries);
    pt_property_handle handle;
    bool is_wanted = pt_curve_entry_resolve(list->document, &entry, &handle);
    for (int i = 0; is_wanted && i < count; i++) {
        is_wanted = !pt_curve_entries_equal(&list->entries[i], &entry);
    }
    pt_curve_entry *grown = is_wanted ? pt_block_resize(list->entries, &entries_type, count + 1) : NULL;
    if (grown) {
        pt_curve_entry_assign(&grown[count], &entry);
        list->entries = grown;
    }
    list->failed |= is_wanted && !grown;
}

/* With a `joint`, only that joint's. A mesh's morphs are listed one by one instead. */
static void add_curves(list_builder *list, int object, const pt_curve *curves, pt_owner owner,
                       const char *joint)
{
    for (int i = 0; i < pt_count(curves); i++) {
        const pt_property_path path = curves[i].path;
        if (owner_of(path.property) == owner && path.property != PT_MORPH_WEIGHTS &&
            (!joint || strcmp(path.bone, joint) == 0)) {
            add(list, object, path);
        }
    }
}

static const pt_curve *curves_of(const pt_document *document, int object)
{
    const pt_action *action = pt_document_action_of(document, object);
    return action ? action->curves : NULL;
}

const pt_curve_entry *pt_curve_list(const pt_document *document, const pt_curve_entry *chosen,
                                    const char *joint, const pt_curve *morphs)
{
    const int object = chosen->object;
    const pt_curve *curves = curves_of(document, object);
    list_builder list = {.document = document};
    if (joint) {
        add(&list, object, pt_bone_path(joint, PT_ROTATION));
        add(&list, object, pt_bone_path(joint, PT_TRANSLATION));
        add_curves(&list, object, curves, PT_OWNER_BONE, joint);
        add_curves(&list, object, curves, PT_OWNER_JOINT, joint);
    }
    add_curves(&list, object, curves, PT_OWNER_OBJECT, NULL);
    add_curves(&list, object, curves, PT_OWNER_CONSTRAINT, NULL);
    add_curves(&list, object, curves, PT_OWNER_FACE, NULL);
    add_curves(&list, object, morphs, PT_OWNER_FACE, NULL);
    add_curves(&list, object, curves, PT_OWNER_MESH, NULL);
    for (int other = 0; other < pt_count(document->objects); other++) {
        add_curves(&list, object, curves_of(document, other), PT_OWNER_SCENE, NULL);
    }
    add(&list, object, chosen->path);
    if (list.failed) {
        pt_block_release(list.entries);
        return NULL;
    }
    return list.entries;
}

pt_curve_label pt_curve_entry_label(const pt_curve_entry *entry)
{
    const pt_property_path path = entry->path;
    const pt_property_info *info = &pt_properties[path.property];
    pt_curve_label label;
    if (info->owner == PT_OWNER_OBJECT) {
        snprintf(label.text, sizeof label.text, "obj %s", info->field.name);
    } else if (info->owner == PT_OWNER_MESH || info->owner == PT_OWNER_CONSTRAINT) {
        snprintf(label.text, sizeof label.text, "%s %s", path.constraint ? path.constraint : info->name,
                 path.bone);
    } else {
        snprintf(label.text, sizeof label.text, "%s",
                 path.name ? path.name : pt_property_typed_name(path.property).text);
    }
    /* "key-light-strength" and "key-light-colour" must differ within a few columns. */
    char *light = path.name ? NULL : strstr(label.text, "-light-");
    if (light) {
        memmove(light, light + strlen("-light"), strlen(light + strlen("-light")) + 1);
    }
    return label;
}

pt_curve_label pt_curve_entry_title(const pt_document *document, const pt_curve_entry *entry)
{
    const pt_property_path path = entry->path;
    const pt_property_info *info = &pt_properties[path.property];
    const pt_choice_name property = pt_property_typed_name(path.property);
    const char *owner = path.name ? path.name : path.bone;
    pt_curve_label title;
    if (info->owner == PT_OWNER_OBJECT) {
        snprintf(title.text, sizeof title.text, "%s %s", document->objects[entry->object].name,
                 info->field.name);
    } else {
        snprintf(title.text, sizeof title.text, "%s%s%s", owner ? owner : "", owner ? " " : "",
                 path.constraint ? path.constraint : property.text);
    }
    return title;
}

static bool is_colour(pt_property property)
{
    return property == PT_KEY_LIGHT_COLOUR || property == PT_FILL_LIGHT_COLOUR ||
           property == PT_RIM_LIGHT_COLOUR;
}

pt_curve_label pt_channel_label(const pt_document *document, pt_property_handle handle, int channel)
{
    const char *names = is_colour(handle.property) ? "R|G|B" : "X|Y|Z";
    names = handle.property == PT_GAZE ? "yaw|pitch|inward" : names;
    pt_curve_label label = {""};
    if (handle.property == PT_MORPH_WEIGHTS) {
        const char *name =
            pt_mesh_morph_name(document->objects[handle.object].bindings[handle.index].mesh, channel);
        snprintf(label.text, sizeof label.text, "%d %s", channel, name ? name : "");
    } else if (pt_channel_count(handle.property, handle.width) > 1) {
        snprintf(label.text, sizeof label.text, "%s", pt_text_choice_name(names, channel).text);
    }
    return label;
}

/* Degrees, or the millimetres of a lens: a number with a wide range, or an azimuth, which has none. */
static bool steps_like_an_angle(pt_property property)
{
    const pt_field *field = &pt_properties[property].field;
    const bool is_wide = field->maximum - field->minimum >= 180 && field->maximum < 1e4F;
    return is_wide || pt_property_is_rotation(property) || strstr(field->name, "azimuth");
}

float pt_curve_value_step(const pt_editor *editor, pt_property_handle handle)
{
    const pt_object *object = &editor->document->objects[handle.object];
    if (handle.property == PT_TRANSLATION) {
        const pt_affine parent =
            pt_armature_rest_of(object->armature, object->armature->bones[handle.bone].parent);
        const float scale = pt_vec3_length(parent.y) * fabsf(object->placement.scale.y);
        return scale > 0 ? editor->tools.step / scale : editor->tools.step;
    }
    if (handle.property == PT_OBJECT_TRANSLATION || handle.property == PT_CAMERA_AIM ||
        handle.property == PT_CAMERA_DISTANCE) {
        return editor->tools.step;
    }
    const float step = pt_tool_settings_angle_step(&editor->tools);
    if (pt_properties[handle.property].type == PT_VALUE_SCALE) {
        float stored[3];
        pt_property_get(editor->document, handle, stored);
        return step / 100 * (stored[1] != 0 ? fabsf(stored[1]) : 1);
    }
    return steps_like_an_angle(handle.property) ? step : step / 100;
}

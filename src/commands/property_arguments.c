#include "commands/property_arguments.h"

#include <stdlib.h>
#include <strings.h>

#include "commands/constraint_options.h"
#include "commands/joint_arguments.h"
#include "editor/face/face_editing.h"
#include "editor/properties.h"

pt_choice_name pt_property_typed_name(pt_property property)
{
    pt_choice_name name = pt_text_choice_name(pt_property_names + 1, (int)property);
    for (char *gap = strchr(name.text, '_'); gap; gap = strchr(gap, '_')) {
        *gap = '-';
    }
    return name;
}

bool pt_property_find(const char *name, pt_property *property)
{
    for (*property = 0; *property < PT_PROPERTY_COUNT; ++*property) {
        if (strcasecmp(pt_property_typed_name(*property).text, name) == 0) {
            return true;
        }
    }
    return false;
}

static pt_status fail_with_nearest_property(const pt_call *call, const char *name)
{
    pt_choice_name names[PT_PROPERTY_COUNT];
    pt_suggestion suggestion = {.typed = name};
    for (pt_property property = 0; property < PT_PROPERTY_COUNT; property++) {
        names[property] = pt_property_typed_name(property);
        pt_suggestion_offer(&suggestion, names[property].text);
    }
    return pt_call_fail(call, "no property is called \"%s\"%s", name,
                        pt_suggestion_phrase(&suggestion, "; `print properties` lists them"));
}

/* With no name, the object's only mesh. A node's name wins over a mesh's. */
static pt_status find_mesh_node(const pt_call *call, const char *name, const char **node)
{
    const pt_binding *bindings = pt_editor_object(call->editor)->bindings;
    pt_suggestion suggestion = {.typed = name};
    *node = !name && pt_count(bindings) == 1 ? bindings[0].node : NULL;
    for (int i = 0; name && i < pt_count(bindings); i++) {
        if (strcmp(bindings[i].node, name) == 0 || (!*node && strcmp(bindings[i].mesh->name, name) == 0)) {
            *node = bindings[i].node;
        }
        pt_suggestion_offer(&suggestion, bindings[i].mesh->name);
    }
    if (*node) {
        return PT_OK;
    }
    return name ? pt_call_fail(call, "no mesh is called \"%s\"%s", name,
                               pt_suggestion_phrase(&suggestion, "; `posetty info` lists them"))
                : pt_call_fail(call, "say which mesh with of=NAME; `posetty info` lists them");
}

static pt_status find_joint_and_constraint(const pt_call *call, pt_property_path *path)
{
    const pt_object *object = pt_editor_object(call->editor);
    int joint = PT_NO_BONE;
    int constraint = 0;
    const bool has_constraint = pt_properties[path->property].owner == PT_OWNER_CONSTRAINT;
    if (pt_call_joint(call, pt_call_option(call, "of", "."), &joint) != PT_OK ||
        (has_constraint &&
         pt_call_constraint(call, joint, pt_call_option(call, "constraint", NULL), &constraint) != PT_OK)) {
        return call->error->status;
    }
    path->bone = object->armature->bones[joint].name;
    path->constraint = has_constraint ? object->joints[joint].constraints[constraint].name : NULL;
    return PT_OK;
}

/* A bone that has been made plain keeps its keys, which can still be cleared. */
static bool lacks_segments(const pt_call *call, pt_property_handle handle)
{
    return pt_property_is_bend(handle.property) &&
           pt_editor_object(call->editor)->armature->bones[handle.bone].bbone.segments < 2 &&
           !pt_property_is_animated(call->editor->document, handle);
}

static pt_status find_named_property(const pt_call *call, pt_property property, pt_property_handle *handle)
{
    const char *of = pt_call_option(call, "of", NULL);
    pt_property_path path;
    if (!of) {
        return pt_call_fail(call, "say which %s with of=NAME; `print morphs` lists them",
                            pt_properties[property].name);
    }
    if (pt_editor_find_face_channel(call->editor, property, of, &path, call->error) != PT_OK) {
        return call->error->status;
    }
    pt_property_resolve(call->editor->document, call->editor->selection.object, path, handle);
    return PT_OK;
}

pt_status pt_call_property(const pt_call *call, pt_property_handle *handle)
{
    const char *name = pt_call_text(call, 0);
    pt_property_path path = {0};
    if (!pt_property_find(name, &path.property)) {
        return fail_with_nearest_property(call, name);
    }
    if (pt_property_is_named(path.property)) {
        return find_named_property(call, path.property, handle);
    }
    const pt_owner owner = pt_properties[path.property].owner;
    const char *of = pt_call_option(call, "of", NULL);
    if (of && !pt_property_is_on_bone(path.property)) {
        return pt_call_fail(call, "%s belongs to the %s, and takes no of=", name,
                            owner == PT_OWNER_SCENE ? "scene" : "active object");
    }
    if (owner != PT_OWNER_CONSTRAINT && pt_call_option(call, "constraint", NULL)) {
        return pt_call_fail(call, "%s belongs to no constraint", name);
    }
    pt_status status = PT_OK;
    if (pt_property_is_on_bone(path.property)) {
        status = owner == PT_OWNER_MESH ? find_mesh_node(call, of, &path.bone)
                                        : find_joint_and_constraint(call, &path);
    }
    if (status == PT_OK &&
        !pt_property_resolve(call->editor->document, call->editor->selection.object, path, handle)) {
        return pt_call_fail(call, "\"%s\" has no %s", path.bone, name);
    }
    if (status == PT_OK && lacks_segments(call, *handle)) {
        return pt_call_fail(call, "\"%s\" is no bendy bone, so it has no %s; `bone bend` makes it one",
                            path.bone, name);
    }
    return status;
}

pt_status pt_call_property_numbers(const pt_call *call, pt_property_handle handle, const char *text,
                                   float *numbers)
{
    double *typed = calloc((size_t)handle.width, sizeof *typed);
    if (!typed) {
        return pt_fail_memory(call->error);
    }
    bool good = pt_text_to_numbers(text, ',', typed, handle.width) == handle.width;
    for (int i = 0; good && i < handle.width; i++) {
        good = fabs(typed[i]) < 1e18;
        numbers[i] = good ? (float)typed[i] : 0;
    }
    free(typed);
    return good ? PT_OK
                : pt_call_fail(call, "%s takes %d number%s, not \"%s\"", pt_call_text(call, 0), handle.width,
                               handle.width == 1 ? "" : "s", text);
}

static pt_status normalize_rotation(const pt_call *call, float *value)
{
    const pt_quat typed = pt_quat_from_floats(value);
    if (pt_quat_dot(typed, typed) < 1e-12F) {
        return pt_call_fail(call, "a rotation is a quaternion X,Y,Z,W, which cannot be all zero");
    }
    const pt_quat unit = pt_quat_normalize(typed);
    memcpy(value, &unit, sizeof unit);
    return PT_OK;
}

/* A typed colour is sRGB, and the property is linear. False unless both are colours. */
static bool read_colour(pt_property property, const char *text, float *value)
{
    unsigned char rgb[3];
    if (!strstr(pt_properties[property].name, "_colour") || !pt_text_to_colour(text, rgb)) {
        return false;
    }
    for (int i = 0; i < 3; i++) {
        value[i] = pt_srgb_to_linear((float)rgb[i] / 255);
    }
    return true;
}

pt_status pt_call_property_value(const pt_call *call, pt_property_handle handle, const char *text,
                                 float *value)
{
    const pt_property_info *info = &pt_properties[handle.property];
    if (info->type == PT_VALUE_SWITCH) {
        bool on = false;
        const pt_status status = pt_call_switch(call, text, &on);
        *value = on ? 1 : 0;
        return status;
    }
    if (!read_colour(handle.property, text, value) &&
        pt_call_property_numbers(call, handle, text, value) != PT_OK) {
        return call->error->status;
    }
    for (int i = 0; i < handle.width; i++) {
        if (!pt_field_accepts(&info->field, (double)value[i])) {
            return pt_call_fail(call, "%s must be from %g to %g, not %g", pt_call_text(call, 0),
                                (double)info->field.minimum, (double)info->field.maximum, (double)value[i]);
        }
    }
    return info->type == PT_VALUE_ROTATION ? normalize_rotation(call, value) : PT_OK;
}

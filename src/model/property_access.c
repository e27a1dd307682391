#include "model/property_access.h"

static int width_on_mesh(pt_property property, const pt_binding *binding)
{
    return pt_properties[property].type == PT_VALUE_WEIGHTS ? pt_count(binding->morph_weights)
                                                            : pt_property_width(property);
}

static bool find_mesh_from(const pt_object *object, int first, pt_property_handle *handle)
{
    const char *bone = object->armature->bones[handle->bone].name;
    for (int i = first; i < pt_count(object->bindings); i++) {
        const int width = width_on_mesh(handle->property, &object->bindings[i]);
        if (width > 0 && strcmp(object->bindings[i].node, bone) == 0) {
            handle->index = i;
            handle->width = width;
            return true;
        }
    }
    return false;
}

static bool find_morph_from(const pt_object *object, int first, pt_property_handle *handle)
{
    for (int i = first; i < pt_count(object->bindings); i++) {
        const pt_binding *binding = &object->bindings[i];
        const int morph = binding->morph_weights ? pt_binding_find_morph(binding, handle->name) : -1;
        if (morph >= 0) {
            handle->index = i;
            handle->morph = morph;
            return true;
        }
    }
    return false;
}

static bool resolve_name(const pt_object *object, const char *name, pt_property_handle *handle)
{
    handle->name = name;
    if (!name || handle->property == PT_MORPH) {
        return name && find_morph_from(object, 0, handle);
    }
    handle->index = pt_face_find_expression(object->face, name);
    return handle->index >= 0;
}

bool pt_property_resolve(const pt_document *document, int object, pt_property_path path,
                         pt_property_handle *handle)
{
    const pt_object *own = &document->objects[object];
    *handle = (pt_property_handle){path.property, object, pt_armature_find(own->armature, path.bone),
                                   .width = pt_property_width(path.property)};
    if (pt_property_is_named(path.property)) {
        return resolve_name(own, path.name, handle);
    }
    if (handle->bone == PT_NO_BONE) {
        return !pt_property_is_on_bone(path.property);
    }
    if (pt_properties[path.property].owner == PT_OWNER_CONSTRAINT) {
        handle->index = pt_constraints_find(own->joints[handle->bone].constraints, path.constraint);
        return handle->index >= 0;
    }
    return pt_properties[path.property].owner != PT_OWNER_MESH || find_mesh_from(own, 0, handle);
}

bool pt_property_resolve_next(const pt_document *document, pt_property_handle *handle)
{
    if (handle->property == PT_MORPH) {
        return find_morph_from(&document->objects[handle->object], handle->index + 1, handle);
    }
    return pt_properties[handle->property].owner == PT_OWNER_MESH &&
           find_mesh_from(&document->objects[handle->object], handle->index + 1, handle);
}

int pt_property_list(const pt_document *document, int object, pt_property property,
                     pt_property_handle *handles)
{
    if (!pt_property_is_on_bone(property)) {
        return pt_property_resolve(document, object, (pt_property_path){.property = property}, handles);
    }
    const pt_object *own = &document->objects[object];
    int count = 0;
    for (int i = 0; pt_properties[property].owner == PT_OWNER_MESH && i < pt_count(own->bindings); i++) {
        const int bone = pt_armature_find(own->armature, own->bindings[i].node);
        const int width = width_on_mesh(property, &own->bindings[i]);
        if (width > 0) {
            handles[count++] = (pt_property_handle){property, object, bone, i, .width = width};
        }
    }
    for (int bone = 0; pt_property_is_bend(property) && bone < pt_count(own->joints); bone++) {
        if (own->armature->bones[bone].bbone.segments > 1) {
            handles[count++] = (pt_property_handle){property, object, bone, .width = PT_BEND_WIDTH};
        }
    }
    const bool is_on_springs = property == PT_SPRING_INFLUENCE && pt_joints_have_springs(own->joints);
    for (int bone = 0; is_on_springs && bone < pt_count(own->joints); bone++) {
        handles[count++] = (pt_property_handle){property, object, bone, .width = 1};
    }
    return count;
}

pt_property_path pt_property_path_of(const pt_document *document, pt_property_handle handle)
{
    const pt_object *object = &document->objects[handle.object];
    pt_property_path path = {.property = handle.property, .name = handle.name};
    if (handle.bone != PT_NO_BONE) {
        path.bone = object->armature->bones[handle.bone].name;
    }
    if (pt_properties[handle.property].owner == PT_OWNER_CONSTRAINT) {
        path.constraint = object->joints[handle.bone].constraints[handle.index].name;
    }
    return path;
}

static const void *find_owner(const pt_document *document, pt_property_handle handle)
{
    if (pt_properties[handle.property].owner == PT_OWNER_SCENE) {
        return document;
    }
    const pt_object *object = &document->objects[handle.object];
    switch (pt_properties[handle.property].owner) {
    case PT_OWNER_BONE:
        return &object->armature->bones[handle.bone];
    case PT_OWNER_MESH:
        return &object->bindings[handle.index];
    case PT_OWNER_JOINT:
        return &object->joints[handle.bone];
    case PT_OWNER_CONSTRAINT:
        return &object->joints[handle.bone].constraints[handle.index];
    default:
        return object;
    }
}

static pt_bone *edit_bone(pt_object *object, int bone)
{
    pt_armature *armature = pt_block_edit(object->armature);
    object->armature = armature ? armature : object->armature;
    pt_bone *bones = armature ? pt_armature_edit_bones(armature) : NULL;
    return bones ? &bones[bone] : NULL;
}

static pt_binding *edit_binding(pt_object *object, int index)
{
    pt_binding *bindings = pt_block_edit(object->bindings);
    object->bindings = bindings ? bindings : object->bindings;
    return bindings ? &bindings[index] : NULL;
}

/* NULL if memory runs out. */
static void *edit_owner(const pt_document **document, pt_property_handle handle)
{
    const pt_owner owner = pt_properties[handle.property].owner;
    if (owner == PT_OWNER_SCENE) {
        return pt_document_edit(document);
    }
    pt_object *object = pt_document_edit_object(document, handle.object);
    if (!object || owner == PT_OWNER_OBJECT) {
        return object;
    }
    if (owner == PT_OWNER_CONSTRAINT) {
        pt_constraint *constraints = pt_object_edit_constraints(object, handle.bone);
        return constraints ? &constraints[handle.index] : NULL;
    }
    if (owner == PT_OWNER_MESH) {
        return edit_binding(object, handle.index);
    }
    if (owner == PT_OWNER_JOINT) {
        pt_joint_settings *joints = pt_object_edit_joints(object);
        return joints ? &joints[handle.bone] : NULL;
    }
    return edit_bone(object, handle.bone);
}

static const void *stored_face_floats(const pt_object *object, pt_property_handle handle)
{
    static const float NO_WEIGHT = 0;
    if (handle.property == PT_MORPH) {
        return &object->bindings[handle.index].morph_weights[handle.morph];
    }
    if (handle.property == PT_EXPRESSION) {
        return object->expression_weights ? &object->expression_weights[handle.index] : &NO_WEIGHT;
    }
    return &object->gaze;
}

/* The floats of any property but a switch. */
static const float *stored_floats(const pt_document *document, pt_property_handle handle)
{
    if (pt_property_is_face(handle.property)) {
        return stored_face_floats(&document->objects[handle.object], handle);
    }
    const pt_field *field = &pt_properties[handle.property].field;
    const char *owner = find_owner(document, handle);
    return field->type == PT_FIELD_LINK ? pt_field_link(field, owner) : (const void *)(owner + field->offset);
}

void pt_property_get(const pt_document *document, pt_property_handle handle, float *value)
{
    const pt_field *field = &pt_properties[handle.property].field;
    if (field->type == PT_FIELD_FLAG) {
        *value = *((const char *)find_owner(document, handle) + field->offset) ? 1 : 0;
    } else {
        memcpy(value, stored_floats(document, handle), (size_t)handle.width * sizeof *value);
    }
}

bool pt_property_is_automatic(const pt_document *document, pt_property_handle handle)
{
    const pt_property_info *info = &pt_properties[handle.property];
    if (handle.property == PT_CAMERA_AIM) {
        return !document->settings.orbit.has_aim;
    }
    return info->owner == PT_OWNER_SCENE &&
           !pt_field_accepts(&info->field, (double)*stored_floats(document, handle));
}

bool pt_property_has_value(const pt_document *document, pt_property_handle handle, const float *value)
{
    if (pt_properties[handle.property].type == PT_VALUE_SWITCH) {
        float stored = 0;
        pt_property_get(document, handle, &stored);
        return (stored != 0) == (*value >= 0.5F);
    }
    const float *stored = stored_floats(document, handle);
    bool same = handle.property != PT_CAMERA_AIM || document->settings.orbit.has_aim;
    for (int i = 0; same && i < handle.width; i++) {
        same = stored[i] == value[i];
    }
    return same;
}

static bool set_switch(const pt_document **document, pt_property_handle handle, bool on)
{
    char *owner = edit_owner(document, handle);
    if (owner) {
        memcpy(owner + pt_properties[handle.property].field.offset, &on, sizeof on);
    }
    return owner != NULL;
}

/* NULL if memory runs out. */
static float *edit_element(const float **link, int count, int index)
{
    float *floats = pt_block_resize(*link, &pt_floats_type, count);
    *link = floats ? floats : *link;
    return floats ? &floats[index] : NULL;
}

/* NULL if memory runs out. */
static void *edit_face_floats(pt_object *object, pt_property_handle handle)
{
    if (handle.property == PT_MORPH) {
        pt_binding *binding = edit_binding(object, handle.index);
        return binding ? edit_element(&binding->morph_weights, pt_count(binding->morph_weights), handle.morph)
                       : NULL;
    }
    if (handle.property == PT_EXPRESSION) {
        return edit_element(&object->expression_weights, pt_face_expression_count(object->face),
                            handle.index);
    }
    return &object->gaze;
}

/* NULL if memory runs out. */
static void *edit_floats(const pt_document **document, pt_property_handle handle)
{
    if (pt_property_is_face(handle.property)) {
        pt_object *object = pt_document_edit_object(document, handle.object);
        return object ? edit_face_floats(object, handle) : NULL;
    }
    const pt_field *field = &pt_properties[handle.property].field;
    char *owner = edit_owner(document, handle);
    if (!owner || field->type != PT_FIELD_LINK) {
        if (owner && handle.property == PT_CAMERA_AIM) {
            ((pt_document *)owner)->settings.orbit.has_aim = true;
        }
        return owner ? owner + field->offset : NULL;
    }
    void *floats = pt_block_edit(pt_field_link(field, owner));
    if (floats) {
        memcpy(owner + field->offset, &floats, sizeof floats);
    }
    return floats;
}

bool pt_property_set(const pt_document **document, pt_property_handle handle, const float *value)
{
    const pt_field *field = &pt_properties[handle.property].field;
    if (pt_property_has_value(*document, handle, value)) {
        return true;
    }
    if (field->type == PT_FIELD_FLAG) {
        return set_switch(document, handle, *value >= 0.5F);
    }
    float *stored = edit_floats(document, handle);
    for (int i = 0; stored && i < handle.width; i++) {
        const bool is_free = !pt_field_has_range(field) || value[i] == field->initial[i];
        stored[i] = is_free ? value[i] : pt_clampf(value[i], field->minimum, field->maximum);
    }
    return stored != NULL;
}

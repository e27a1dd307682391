#include "anim/face/channels.h"

#include "anim/curve_edit.h"
#include "anim/face/expressions.h"
#include "anim/face/gaze.h"
#include "model/property_access.h"

static const pt_block_type channels_type =
    PT_BLOCK_TYPE(pt_face_channel, offsetof(pt_face_channel, path.name));

/* By the channel's own curve, or by the curve of all its mesh's weights. */
static bool curves_cover(const pt_curve *curves, const pt_document *document, pt_property_handle handle)
{
    bool covers = pt_curves_find(curves, pt_property_path_of(document, handle)) != NULL;
    for (bool more = handle.property == PT_MORPH; more && !covers;
         more = pt_property_resolve_next(document, &handle)) {
        const pt_binding *binding = &document->objects[handle.object].bindings[handle.index];
        covers = pt_curves_find(curves, pt_bone_path(binding->node, PT_MORPH_WEIGHTS)) != NULL;
    }
    return covers;
}

/* The channel borrows the handle's name. */
static pt_face_channel describe(const pt_document *document, pt_property_handle handle)
{
    const pt_action *action = pt_document_action_of(document, handle.object);
    pt_face_channel channel = {
        .path = pt_property_path_of(document, handle),
        .is_keyed = action && curves_cover(action->curves, document, handle),
        .is_edited = curves_cover(document->objects[handle.object].edits, document, handle),
    };
    for (int i = 0; action && !channel.is_keyed && i < pt_count(action->strips); i++) {
        channel.is_keyed =
            curves_cover(pt_strip_curves(document->actions, &action->strips[i]), document, handle);
    }
    pt_property_get(document, handle, &channel.weight);
    return channel;
}

static bool append(const pt_face_channel **channels, pt_face_channel channel)
{
    const int count = pt_count(*channels);
    pt_face_channel *grown = pt_block_resize(*channels, &channels_type, count + 1);
    if (grown) {
        grown[count] = channel;
        pt_block_retain(channel.path.name);
        *channels = grown;
    }
    return grown != NULL;
}

static bool append_expressions(const pt_document *document, int object, const pt_expression_mix *mix,
                               const pt_face_channel **channels)
{
    const pt_object *own = &document->objects[object];
    bool good = true;
    for (int i = 0; good && i < pt_face_expression_count(own->face); i++) {
        pt_property_handle handle;
        pt_property_resolve(document, object, pt_face_path(PT_EXPRESSION, own->face->expressions[i].name),
                            &handle);
        pt_face_channel channel = describe(document, handle);
        channel.shown = mix->weights ? mix->weights[i] : 0;
        if (handle.index == i &&
            (channel.is_keyed || channel.is_edited || !pt_expression_only_morph(own, i))) {
            good = append(channels, channel);
        }
    }
    return good;
}

/* Leaves out the names that an earlier mesh has. */
static bool append_morphs(const pt_document *document, int object, int index, const float *shown,
                          const pt_face_channel **channels)
{
    const pt_binding *binding = &document->objects[object].bindings[index];
    bool good = true;
    for (int morph = 0; good && morph < pt_count(binding->morph_weights); morph++) {
        const char *name = pt_binding_morph_label(binding, morph);
        pt_property_handle handle;
        good = name != NULL;
        if (good && pt_property_resolve(document, object, pt_face_path(PT_MORPH, name), &handle) &&
            handle.index == index) {
            pt_face_channel channel = describe(document, handle);
            channel.shown = shown[morph];
            good = append(channels, channel);
        }
        pt_block_release(name);
    }
    return good;
}

const pt_face_channel *pt_face_channels(const pt_document *animated, int object)
{
    const pt_face_channel *channels = pt_block_create(&channels_type, 0);
    const pt_binding *bindings = animated->objects[object].bindings;
    pt_arena arena = {0};
    pt_expression_mix mix;
    bool good = channels && pt_expression_mix_create(&mix, &animated->objects[object], &arena) &&
                append_expressions(animated, object, &mix, &channels);
    for (int i = 0; good && i < pt_count(bindings); i++) {
        float *shown = pt_arena_allocate(&arena, pt_count(bindings[i].morph_weights) + 1, sizeof *shown);
        if (shown) {
            pt_expression_mix_morphs(&mix, i, shown);
        }
        good = shown && append_morphs(animated, object, i, shown, &channels);
    }
    pt_arena_release(&arena);
    if (!good) {
        pt_block_release(channels);
    }
    return good ? channels : NULL;
}

const char *pt_expression_only_morph(const pt_object *object, int expression)
{
    const pt_expression_bind *binds = object->face->expressions[expression].binds;
    const char *only = NULL;
    for (int i = 0; object->face->is_derived && i < pt_count(binds); i++) {
        const bool exists =
            binds[i].binding >= 0 && binds[i].binding < pt_count(object->bindings) && binds[i].index >= 0;
        const char *name =
            exists ? pt_mesh_morph_name(object->bindings[binds[i].binding].mesh, binds[i].index) : NULL;
        if (!name || binds[i].value[0] != 1 || (only && strcmp(only, name) != 0)) {
            return NULL;
        }
        only = name;
    }
    return only;
}

static bool add_face_paths(const pt_curve *curves, const pt_curve **paths)
{
    bool good = true;
    for (int i = 0; good && i < pt_count(curves); i++) {
        good = !pt_property_is_face(curves[i].path.property) ||
               pt_curves_find_or_add(paths, curves[i].path, curves[i].width);
    }
    return good;
}

const pt_curve *pt_face_animated_paths(const pt_document *document, int object)
{
    const pt_action *action = pt_document_action_of(document, object);
    const pt_curve *paths = pt_block_create(&pt_curves_type, 0);
    bool good = paths && (!action || add_face_paths(action->curves, &paths));
    for (int i = 0; good && action && i < pt_count(action->strips); i++) {
        good = add_face_paths(pt_strip_curves(document->actions, &action->strips[i]), &paths);
    }
    if (!good || !add_face_paths(document->objects[object].edits, &paths)) {
        pt_block_release(paths);
        return NULL;
    }
    return paths;
}

static bool append_key(const pt_curve **curves, pt_property_path path, const float *value)
{
    pt_curve *curve = pt_curves_append(curves, path, pt_property_width(path.property));
    return curve && pt_curve_set_key(curve, 0, value);
}

const pt_curve *pt_face_capture(const pt_document *rest, const pt_document *animated, int object)
{
    const pt_object *own = &animated->objects[object];
    const pt_face_channel *channels = pt_face_channels(animated, object);
    const pt_curve *curves = channels ? pt_block_create(&pt_curves_type, 0) : NULL;
    bool good = curves != NULL;
    if (good && (pt_count(channels) > 0 || pt_object_eyes(own).kind != PT_EYES_NONE)) {
        good = append_key(&curves, pt_face_path(PT_GAZE, NULL),
                          (const float[]){own->gaze.yaw, own->gaze.pitch, own->gaze.convergence});
    }
    for (int i = 0; good && i < pt_count(channels); i++) {
        pt_property_handle handle;
        pt_property_resolve(rest, object, channels[i].path, &handle);
        good = pt_property_has_value(rest, handle, &channels[i].weight) ||
               append_key(&curves, channels[i].path, &channels[i].weight);
    }
    pt_block_release(channels);
    if (!good) {
        pt_block_release(curves);
    }
    return good ? curves : NULL;
}

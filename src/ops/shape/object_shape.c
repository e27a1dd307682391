#include "ops/shape/object_shape.h"

#include <string.h>

#include "anim/blend.h"
#include "humanoid/shape/fit.h"
#include "ops/rest_cache.h"
#include "ops/rest_measurements.h"
#include "ops/shape/fit_prop.h"

/* As fractions of the size: a rest pose whose floor is this far below the origin is sunken, and an action
 * that starts this far above the origin starts in the air. */
static const float SUNKEN = 0.2F;
static const float HOVERING = 0.15F;

static pt_status fit_shape(const pt_document *document, int object, pt_body_shape *shape, pt_arena *arena,
                           pt_error *error)
{
    const pt_armature *armature = document->objects[object].armature;
    const pt_transform into_body = pt_armature_into_body(armature);
    pt_rest_skin skin;
    if (pt_object_rest_skin(document, object, &into_body, &skin, arena, error) != PT_OK) {
        return error->status;
    }
    pt_humanoid humanoid;
    pt_error reason;
    const pt_status status = pt_object_humanoid(document, object, &humanoid, arena, &reason);
    if (status == PT_OK) {
        return pt_fit_humanoid_shape(shape, &humanoid, &skin, arena) ? PT_OK : pt_fail_memory(error);
    }
    pt_skeleton rest;
    if (status == PT_NO_MEMORY || !pt_skeleton_init(&rest, armature, &into_body, arena)) {
        return pt_fail_memory(error);
    }
    pt_skeleton_update(&rest);
    const bool good = pt_skin_is_prop(armature, &skin) ? pt_fit_prop_shape(shape, &rest, &skin, arena)
                                                       : pt_fit_creature_shape(shape, &rest, &skin, arena);
    return good ? PT_OK : pt_fail_memory(error);
}

/* A shape is cached as bytes: the struct, and then each of its arrays. */
enum { ARRAYS = 4 };

static void measure_arrays(const pt_body_shape *shape, size_t sizes[ARRAYS])
{
    sizes[0] = (size_t)shape->capsule_count * sizeof *shape->capsules;
    sizes[1] = (size_t)shape->box_count * sizeof *shape->boxes;
    sizes[2] = (size_t)shape->mass_count * sizeof *shape->masses;
    sizes[3] = (size_t)shape->pair_count * sizeof *shape->pairs;
}

/* NULL if memory runs out. */
static const void *pack_shape(const pt_body_shape *shape)
{
    const void *arrays[ARRAYS] = {shape->capsules, shape->boxes, shape->masses, shape->pairs};
    size_t sizes[ARRAYS];
    measure_arrays(shape, sizes);
    char *bytes =
        pt_block_create(&pt_bytes_type, (int)(sizeof *shape + sizes[0] + sizes[1] + sizes[2] + sizes[3]));
    if (!bytes) {
        return NULL;
    }
    memcpy(bytes, shape, sizeof *shape);
    char *next = bytes + sizeof *shape;
    for (int i = 0; i < ARRAYS; next += sizes[i++]) {
        if (sizes[i] > 0) {
            memcpy(next, arrays[i], sizes[i]);
        }
    }
    return bytes;
}

static bool unpack_shape(const void *packed, pt_body_shape *shape, pt_arena *arena)
{
    char *bytes = pt_arena_allocate(arena, pt_count(packed), 1);
    if (!bytes) {
        return false;
    }
    memcpy(bytes, packed, (size_t)pt_count(packed));
    memcpy(shape, packed, sizeof *shape);
    shape->capsules = (void *)(bytes + sizeof *shape);
    shape->boxes = (void *)(shape->capsules + shape->capsule_count);
    shape->masses = (void *)(shape->boxes + shape->box_count);
    shape->pairs = (void *)(shape->masses + shape->mass_count);
    return true;
}

static pt_status measure_shape(const pt_document *document, int object, const void **result, pt_error *error)
{
    pt_arena scratch = {0};
    pt_body_shape shape = {0};
    pt_status status = fit_shape(document, object, &shape, &scratch, error);
    if (status == PT_OK) {
        *result = pack_shape(&shape);
        status = *result ? PT_OK : pt_fail_memory(error);
    }
    pt_arena_release(&scratch);
    return status;
}

/* A motion file often has its hips at the origin at rest, and its action stands the body about on that plane.
 * The floor is then under the action's first frame. False if memory runs out. */
static bool raise_sunken_floor(const pt_document *document, int object, pt_body_shape *shape, pt_arena *arena)
{
    const pt_armature *armature = document->objects[object].armature;
    const pt_action *action = pt_document_action_of(document, object);
    if (!action || shape->capsule_count == 0 || shape->floor > -SUNKEN * shape->size) {
        return true;
    }
    const pt_transform upright = pt_armature_upright(armature);
    pt_skeleton first;
    if (!pt_skeleton_init(&first, armature, &upright, arena) ||
        !pt_pose_apply_action(&(pt_pose){.skeleton = &first}, document->actions, action, 0)) {
        return false;
    }
    pt_skeleton_update(&first);
    float lowest = INFINITY;
    for (int i = 0; i < shape->capsule_count; i++) {
        const pt_tapered_capsule capsule = pt_body_shape_capsule(shape, &first, i);
        lowest = pt_minf(pt_capsule_bottom(&capsule), lowest);
    }
    if (lowest > shape->floor / 2) {
        shape->floor = lowest < HOVERING * shape->size ? lowest : 0;
    }
    return true;
}

pt_status pt_object_shape(const pt_document *document, int object, pt_body_shape *shape, pt_arena *arena,
                          pt_error *error)
{
    const void *packed = NULL;
    if (pt_rest_cache_get(document, object, measure_shape, &packed, error) != PT_OK) {
        return error->status;
    }
    const bool good = unpack_shape(packed, shape, arena);
    pt_block_release(packed);
    return good && raise_sunken_floor(document, object, shape, arena) ? PT_OK : pt_fail_memory(error);
}

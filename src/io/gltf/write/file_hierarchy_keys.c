#include "io/gltf/write/file_hierarchy_keys.h"

#include <string.h>

#include "anim/sample.h"
#include "ops/rerig/parent_change.h"

enum { PROPERTIES_PER_BONE = 3, FLOATS_PER_BONE = 10, MAX_SAMPLED_FLOATS = 200 * 1000 * 1000 };

/* A fraction of an axis's length: how far a sampled bone's axes may be from the posed ones. */
static const float MAX_SHEAR = 5e-3F;

/* A change of a value that counts as none, as a fraction of the value's size. */
static const float STILL = 2e-6F;

/* The transform curves of an action, by bone and then by property. An entry is NULL where there is no curve.
 */
typedef const pt_curve **curve_table;

typedef struct key_converter {
    const pt_file_hierarchy *hierarchy;
    const pt_posed_motion *motion;
    pt_arena arena;
    curve_table posed;          /* by the bones of the posed armature */
    curve_table repaired, file; /* by the bones of the repaired armature */
    pt_transform *locals;       /* of the posed armature, at the moment being sampled */
    pt_curve *curves;           /* a block: the result */
    int64_t sampled_floats;
    bool is_expressible;
} key_converter;

/* NULL if memory runs out. */
static curve_table tabulate(const pt_curve *curves, const pt_armature *armature, pt_arena *arena)
{
    curve_table table = pt_arena_allocate_zeroed(arena, PROPERTIES_PER_BONE * pt_count(armature->bones),
                                                 sizeof(const pt_curve *));
    for (int i = 0; table && i < pt_count(curves); i++) {
        const int bone = pt_armature_find(armature, curves[i].path.bone);
        if (bone != PT_NO_BONE && pt_property_is_transform(curves[i].path.property)) {
            table[PROPERTIES_PER_BONE * bone + (int)curves[i].path.property] = &curves[i];
        }
    }
    return table;
}

static bool have_same_floats(const float *a, const float *b)
{
    return a == b ||
           (a && b && pt_count(a) == pt_count(b) && memcmp(a, b, (size_t)pt_count(a) * sizeof *a) == 0);
}

static bool have_same_keys(const pt_curve *a, const pt_curve *b)
{
    if (!a || !b) {
        return a == b;
    }
    return a->interpolation == b->interpolation && have_same_floats(a->times, b->times) &&
           have_same_floats(a->values, b->values) && have_same_floats(a->tangents, b->tangents);
}

/* Whether the bones from `bone` up to `ancestor`, without it, have the keys that the repair left. */
static bool chain_has_repaired_keys(const key_converter *converter, int bone, int ancestor)
{
    for (; bone != ancestor; bone = converter->hierarchy->posed->bones[bone].parent) {
        const int repaired = converter->hierarchy->repaired_bones[bone];
        for (int i = 0; i < PROPERTIES_PER_BONE; i++) {
            if (!have_same_keys(converter->posed[PROPERTIES_PER_BONE * bone + i],
                                converter->repaired[PROPERTIES_PER_BONE * repaired + i])) {
                return false;
            }
        }
    }
    return true;
}

/* Appends a curve that shares the keys, for a bone of the posed armature. False if memory runs out. */
static bool append_curve(key_converter *converter, const pt_curve *keys, const char *target)
{
    const int index = pt_count(converter->curves);
    pt_curve *curves = pt_block_resize(converter->curves, &pt_curves_type, index + 1);
    if (curves) {
        converter->curves = curves;
        curves[index] = *keys;
        curves[index].path.bone = target;
        pt_block_retain_links(&pt_curves_type, &curves[index]);
    }
    return curves != NULL;
}

static bool append_file_curves(key_converter *converter, int bone)
{
    const pt_file_hierarchy *hierarchy = converter->hierarchy;
    bool has_memory = true;
    for (int i = 0; has_memory && i < PROPERTIES_PER_BONE; i++) {
        const pt_curve *keys = converter->file[PROPERTIES_PER_BONE * hierarchy->repaired_bones[bone] + i];
        has_memory = !keys || append_curve(converter, keys, hierarchy->posed->bones[bone].name);
    }
    return has_memory;
}

/* Sets the locals of the bones from `bone` up to `ancestor`, without it. */
static void pose_chain(const key_converter *converter, int bone, int ancestor, float time)
{
    const pt_bone *bones = converter->hierarchy->posed->bones;
    for (; bone != ancestor; bone = bones[bone].parent) {
        converter->locals[bone] = bones[bone].rest;
        for (int i = 0; i < PROPERTIES_PER_BONE; i++) {
            const pt_curve *curve = converter->posed[PROPERTIES_PER_BONE * bone + i];
            if (curve) {
                pt_curve_apply(curve, time, &converter->locals[bone]);
            }
        }
    }
}

/* Whether a local transform under the new parent puts the bone where it is posed. */
static bool reproduces_pose(const pt_parent_change *change, const pt_transform *locals,
                            const pt_transform *local)
{
    const pt_affine wanted = pt_armature_between(change->armature, locals, change->bone, change->ancestor);
    const pt_affine parent =
        pt_armature_between(change->armature, locals, change->new_parent, change->ancestor);
    const pt_affine own = pt_affine_from_transform(local);
    const pt_affine got = pt_affine_mul(&parent, &own);
    const float size =
        pt_maxf(pt_vec3_length(wanted.x), pt_maxf(pt_vec3_length(wanted.y), pt_vec3_length(wanted.z)));
    const float error =
        pt_maxf(pt_vec3_distance(got.x, wanted.x),
                pt_maxf(pt_vec3_distance(got.y, wanted.y), pt_vec3_distance(got.z, wanted.z)));
    return error <= MAX_SHEAR * size;
}

/* Fills the bone's local transform under its file's parent, at each of the motion's times. */
static void sample_bone(key_converter *converter, const pt_parent_change *change, const pt_transform *rest,
                        pt_transform *samples)
{
    const float *times = converter->motion->times;
    pt_reparented_locals local = {{PT_TRANSFORM_IDENTITY, PT_TRANSFORM_IDENTITY}, *rest};
    for (int key = 0; key < pt_count(times); key++) {
        pose_chain(converter, change->bone, change->ancestor, times[key]);
        pose_chain(converter, change->new_parent, change->ancestor, times[key]);
        pt_parent_change_apply(change, converter->locals, &local);
        converter->is_expressible &= reproduces_pose(change, converter->locals, &local.bone);
        samples[key] = local.bone;
    }
}

static bool stays_at(const float *values, int width, const float *value)
{
    float size = 0;
    for (int i = 0; i < width; i++) {
        size = pt_maxf(fabsf(value[i]), size);
    }
    bool stays = true;
    for (int start = 0; stays && start < pt_count(values); start += width) {
        for (int i = 0; i < width; i++) {
            stays &= fabsf(values[start + i] - value[i]) <= STILL * size;
        }
    }
    return stays;
}

/* A property that stays at rest needs no curve unless it had one, and a property that stays anywhere needs
 * only its last key. False if memory runs out. */
static bool append_samples(key_converter *converter, int bone, pt_property property, const pt_transform *rest,
                           const pt_transform *samples)
{
    const float *times = converter->motion->times;
    pt_curve curve = {pt_bone_path(converter->hierarchy->posed->bones[bone].name, property),
                      .width = pt_property_width(property)};
    float *values = pt_block_create(&pt_floats_type, pt_count(times) * curve.width);
    float *last_time = values ? pt_block_create(&pt_floats_type, 1) : NULL;
    if (!last_time) {
        pt_block_release(values);
        return false;
    }
    float value[4];
    for (int key = 0; key < pt_count(times); key++) {
        pt_property_read(&samples[key], property, value);
        memcpy(values + key * curve.width, value, (size_t)curve.width * sizeof *value);
    }
    pt_property_read(rest, property, value);
    const bool is_needed =
        converter->posed[PROPERTIES_PER_BONE * bone + (int)property] || !stays_at(values, curve.width, value);
    const bool is_still = stays_at(values, curve.width, values);
    *last_time = times[pt_count(times) - 1];
    curve.times = is_still ? last_time : times;
    curve.values =
        is_still ? pt_block_resize(values, &pt_floats_type, curve.width) : values; /* shrinking cannot fail */
    const bool has_memory = !is_needed || append_curve(converter, &curve, curve.path.bone);
    pt_block_release(curve.values);
    pt_block_release(last_time);
    return has_memory;
}

static bool append_sampled_curves(key_converter *converter, const pt_parent_change *change)
{
    const pt_file_hierarchy *hierarchy = converter->hierarchy;
    const int count = pt_count(converter->motion->times);
    converter->sampled_floats += (int64_t)FLOATS_PER_BONE * count;
    if (converter->sampled_floats > MAX_SAMPLED_FLOATS) {
        converter->is_expressible = false;
        return true;
    }
    const int written = pt_armature_find(hierarchy->written, hierarchy->posed->bones[change->bone].name);
    const pt_transform *rest = &hierarchy->written->bones[written].rest;
    pt_arena scratch = {0};
    pt_transform *samples = pt_arena_allocate(&scratch, count, sizeof *samples);
    if (samples) {
        sample_bone(converter, change, rest, samples);
    }
    bool has_memory = samples != NULL;
    for (pt_property property = PT_TRANSLATION; has_memory && property <= PT_SCALE; property++) {
        has_memory = append_samples(converter, change->bone, property, rest, samples);
    }
    pt_arena_release(&scratch);
    return has_memory;
}

static bool append_moved_bone(key_converter *converter, int bone)
{
    const pt_file_hierarchy *hierarchy = converter->hierarchy;
    const pt_parent_change change = pt_parent_change_to(hierarchy->posed, bone, hierarchy->parents[bone]);
    const bool is_as_opened = !pt_file_hierarchy_path_is_edited(hierarchy, bone) &&
                              chain_has_repaired_keys(converter, bone, change.ancestor) &&
                              chain_has_repaired_keys(converter, change.new_parent, change.ancestor);
    return is_as_opened ? append_file_curves(converter, bone) : append_sampled_curves(converter, &change);
}

static bool convert_curves(key_converter *converter)
{
    const pt_file_hierarchy *hierarchy = converter->hierarchy;
    const pt_curve *curves = converter->motion->curves;
    bool has_memory = true;
    for (int i = 0; has_memory && i < pt_count(curves); i++) {
        const int bone = pt_armature_find(hierarchy->posed, curves[i].path.bone);
        const bool is_replaced = bone != PT_NO_BONE && pt_file_hierarchy_moves(hierarchy, bone) &&
                                 pt_property_is_transform(curves[i].path.property);
        has_memory = is_replaced || append_curve(converter, &curves[i], curves[i].path.bone);
    }
    for (int bone = 0; has_memory && converter->is_expressible && bone < pt_count(hierarchy->posed->bones);
         bone++) {
        has_memory = !pt_file_hierarchy_moves(hierarchy, bone) || append_moved_bone(converter, bone);
    }
    return has_memory;
}

/* For an action that is not one of the file's, the repaired and the file's tables are empty. */
static bool prepare(key_converter *converter)
{
    const pt_file_hierarchy *hierarchy = converter->hierarchy;
    const pt_passthrough *passthrough = hierarchy->posed->passthrough;
    const pt_action *action = converter->motion->action;
    const int index = action && action->source_json == passthrough->json ? action->source_animation : -1;
    const bool is_from_file = index >= 0 && index < pt_count(passthrough->file_actions);
    pt_arena *arena = &converter->arena;
    converter->posed = tabulate(converter->motion->curves, hierarchy->posed, arena);
    converter->repaired = tabulate(is_from_file ? passthrough->repaired_actions[index].curves : NULL,
                                   hierarchy->repaired, arena);
    converter->file =
        tabulate(is_from_file ? passthrough->file_actions[index].curves : NULL, hierarchy->repaired, arena);
    converter->locals =
        pt_arena_allocate(arena, pt_count(hierarchy->posed->bones), sizeof *converter->locals);
    return converter->posed && converter->repaired && converter->file && converter->locals;
}

pt_status pt_file_hierarchy_convert(const pt_file_hierarchy *hierarchy, const pt_posed_motion *motion,
                                    const pt_curve **curves, bool *is_expressible, pt_error *error)
{
    key_converter converter = {.hierarchy = hierarchy, .motion = motion, .is_expressible = true};
    const bool has_memory = prepare(&converter) && convert_curves(&converter);
    *is_expressible = converter.is_expressible;
    *curves = has_memory && converter.is_expressible ? pt_block_retain(converter.curves) : NULL;
    pt_block_release(converter.curves);
    pt_arena_release(&converter.arena);
    return has_memory ? PT_OK : pt_fail_memory(error);
}

#include "ops/clean/clip.h"

#include "anim/frame_rate.h"
#include "anim/sample.h"
#include "eval/evaluate.h"
#include "ops/clean/character_scale.h"

enum {
    DEFAULT_FPS = 30,
    MAX_STEPS_IN_GAP = 128, /* so that two keys an hour apart cost little */
};

static pt_status find_parent_space(pt_clip *clip, const pt_clean_target *target, pt_error *error)
{
    pt_bone_handle parent;
    clip->parent_space = PT_AFFINE_IDENTITY;
    if (!pt_document_parent_of(target->document, target->object, &parent)) {
        return PT_OK;
    }
    pt_evaluation posed = {0};
    const pt_status status = pt_evaluate_bones(&posed, target->document, 0, error);
    if (status == PT_OK) {
        clip->parent_space = *pt_skeleton_space(&posed.skeletons[parent.object], parent.bone);
    }
    pt_evaluation_release(&posed);
    return status;
}

/* The index that a node keeps of a curve with this path, or NULL if the path is no node's transform. */
static int *slot_of(const pt_clip *clip, pt_property_path path)
{
    if (path.property >= PT_OBJECT_TRANSLATION && path.property <= PT_OBJECT_SCALE) {
        return &clip->nodes[PT_PLACEMENT_NODE].curves[path.property - PT_OBJECT_TRANSLATION];
    }
    const int bone = pt_armature_find(clip->object->armature, path.bone);
    if (bone == PT_NO_BONE || !pt_property_is_transform(path.property)) {
        return NULL;
    }
    return &clip->nodes[pt_clip_node_of(bone)].curves[path.property];
}

static void bind_nodes(pt_clip *clip)
{
    for (int node = 0; node < clip->node_count; node++) {
        const bool is_placement = node == PT_PLACEMENT_NODE;
        clip->nodes[node] = (pt_clip_node){
            .parent = is_placement ? PT_NO_NODE : pt_clip_node_of(pt_clip_bone(clip, node)->parent),
            .rest = is_placement ? clip->object->placement : pt_clip_bone(clip, node)->rest,
            .curves = {PT_NO_CURVE, PT_NO_CURVE, PT_NO_CURVE},
        };
    }
    for (int curve = 0; curve < pt_count(clip->curves); curve++) {
        int *slot = slot_of(clip, clip->curves[curve].path);
        if (slot) {
            *slot = curve;
        }
    }
}

pt_status pt_clip_open(pt_clip *clip, const pt_clean_target *target, pt_error *error)
{
    const pt_action *action = pt_document_action_of(target->document, target->object);
    const pt_object *object = &target->document->objects[target->object];
    const double rate = pt_action_frame_rate(target->document->actions, action);
    *clip = (pt_clip){
        .object = object,
        .curves = pt_block_retain(action->curves),
        .contacts = pt_block_retain(action->contacts),
        .range = target->range,
        .mask = target->mask,
        .fps = rate > 0 ? rate : DEFAULT_FPS,
        .node_count = pt_count(object->armature->bones) + 1,
    };
    clip->nodes = pt_arena_allocate(&clip->arena, clip->node_count, sizeof *clip->nodes);
    if (!clip->nodes) {
        return pt_fail_memory(error);
    }
    bind_nodes(clip);
    pt_character_scale scale;
    if (pt_character_scale_measure(target->document, &scale, error) != PT_OK) {
        return error->status;
    }
    clip->size = scale.size;
    clip->centimetre = scale.centimetre;
    return find_parent_space(clip, target, error);
}

void pt_clip_release(pt_clip *clip)
{
    pt_block_release(clip->curves);
    pt_block_release(clip->contacts);
    pt_arena_release(&clip->arena);
    *clip = (pt_clip){0};
}

bool pt_clip_selects(const pt_clip *clip, int curve)
{
    return curve != PT_NO_CURVE && (!clip->mask || pt_bone_mask_selects(clip->mask, clip->object->armature,
                                                                        clip->curves[curve].path));
}

bool pt_clip_is_node_curve(const pt_clip *clip, int curve)
{
    const int *slot = slot_of(clip, clip->curves[curve].path);
    return slot && *slot == curve;
}

pt_transform pt_clip_local(const pt_clip *clip, const pt_curve *curves, int node, float time)
{
    const pt_clip_node *own = &clip->nodes[node];
    pt_transform local = own->rest;
    for (pt_property part = PT_TRANSLATION; part <= PT_SCALE; part++) {
        if (own->curves[part] != PT_NO_CURVE) {
            float value[4];
            pt_curve_sample(&curves[own->curves[part]], time, value);
            pt_property_write(&local, part, value);
        }
    }
    return local;
}

static pt_affine local_matrix(const pt_clip *clip, const pt_curve *curves, int node, float time)
{
    const pt_transform local = pt_clip_local(clip, curves, node, time);
    return pt_affine_from_transform(&local);
}

pt_affine pt_clip_world(const pt_clip *clip, const pt_curve *curves, int node, float time)
{
    pt_affine world = PT_AFFINE_IDENTITY;
    for (int above = node; above != PT_NO_NODE; above = clip->nodes[above].parent) {
        const pt_affine local = local_matrix(clip, curves, above, time);
        world = pt_affine_mul(&local, &world);
    }
    return pt_affine_mul(&clip->parent_space, &world);
}

void pt_clip_pose(const pt_clip *clip, const pt_curve *curves, float time, pt_affine *world)
{
    for (int node = 0; node < clip->node_count; node++) {
        const int parent = clip->nodes[node].parent;
        const pt_affine local = local_matrix(clip, curves, node, time);
        world[node] = pt_affine_mul(parent == PT_NO_NODE ? &clip->parent_space : &world[parent], &local);
    }
}

pt_transform pt_clip_local_for(const pt_clip *clip, const pt_curve *curves, int node, float time,
                               const pt_affine *world)
{
    const pt_transform present = pt_clip_local(clip, curves, node, time);
    const pt_affine parent = pt_clip_world(clip, curves, clip->nodes[node].parent, time);
    pt_affine inverse;
    if (!pt_affine_invert(&parent, &inverse)) {
        return present;
    }
    const pt_affine matrix = pt_affine_mul(&inverse, world);
    const pt_transform local = pt_affine_decompose_like(&matrix, present.scale);
    return pt_transform_is_finite(&local) ? local : present;
}

pt_affine pt_affine_rotated(const pt_affine *matrix, pt_quat rotation)
{
    return (pt_affine){pt_quat_rotate(rotation, matrix->x), pt_quat_rotate(rotation, matrix->y),
                       pt_quat_rotate(rotation, matrix->z), matrix->origin};
}

bool pt_clip_is_joint(const pt_clip *clip, int node)
{
    return node == PT_PLACEMENT_NODE ? pt_armature_joint_count(clip->object->armature) == 0
                                     : pt_clip_bone(clip, node)->is_joint;
}

float pt_clip_pose_distance(const pt_clip *clip, const pt_affine *a, const pt_affine *b)
{
    float furthest = 0;
    for (int node = 0; node < clip->node_count; node++) {
        if (pt_clip_is_joint(clip, node)) {
            furthest = pt_maxf(pt_vec3_distance(a[node].origin, b[node].origin), furthest);
        }
    }
    return furthest;
}

/* The key times strictly inside the range, between its two ends. NULL if memory runs out. */
static const float *list_keys(pt_clip *clip, pt_time_range range, int *count)
{
    int total = 0;
    const float *all = pt_action_key_times(&(pt_action){.curves = clip->curves}, &clip->arena, &total);
    float *keys = all ? pt_arena_allocate(&clip->arena, total + 2, sizeof *keys) : NULL;
    if (!keys) {
        return NULL;
    }
    *count = 0;
    keys[(*count)++] = range.first;
    for (int i = 0; i < total; i++) {
        if (all[i] > range.first + PT_KEY_TOLERANCE && all[i] < range.last - PT_KEY_TOLERANCE) {
            keys[(*count)++] = all[i];
        }
    }
    keys[(*count)++] = range.last;
    return keys;
}

static int steps_in_gap(const float *from, double fps)
{
    return (int)fmin(fmax(floor((double)(from[1] - from[0]) * fps + 0.5), 1), MAX_STEPS_IN_GAP);
}

bool pt_clip_list_frames(pt_clip *clip, pt_time_range range, double fps, pt_clip_frames *frames)
{
    int key_count = 0;
    const float *keys = list_keys(clip, range, &key_count);
    if (!keys) {
        return false;
    }
    int total = 1;
    for (int key = 0; key < key_count - 1; key++) {
        total += steps_in_gap(&keys[key], fps);
    }
    float *times = pt_arena_allocate(&clip->arena, total, sizeof *times);
    bool *is_key = pt_arena_allocate(&clip->arena, total, sizeof *is_key);
    if (!times || !is_key) {
        return false;
    }
    *frames = (pt_clip_frames){times, is_key, 0};
    for (int key = 0; key < key_count; key++) {
        const int steps = key + 1 < key_count ? steps_in_gap(&keys[key], fps) : 1;
        for (int step = 0; step < steps; step++) {
            const float offset = step > 0 ? (keys[key + 1] - keys[key]) * (float)step / (float)steps : 0;
            times[frames->count] = keys[key] + offset;
            is_key[frames->count++] = step == 0;
        }
    }
    return true;
}

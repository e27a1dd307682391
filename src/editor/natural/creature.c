#include "editor/natural/creature.h"

#include "humanoid/bone_map.h"
#include "ops/shape/object_shape.h"
#include "rig/limb.h"

/* Fractions of a leg's length. */
static const float MAX_REST_CLEARANCE = 0.15F; /* a foot that is this near the floor at rest stands on it */
static const float MAX_ANKLE_HEIGHT = 0.25F;   /* the same, for a foot that has no skin */
static const float PLANTED_CLEARANCE = 0.04F;
static const float MIN_LAST_BONE = 0.4F; /* a last bone that is this tall is a part of the leg, and no foot */

/* A leg with no foot joint ends in a tip, or in a "foot" that is really its knee. */
static bool may_end_a_leg(const pt_bone *bones, int joint)
{
    const pt_limb_part part = bones[joint].limb_part;
    const int parent = bones[joint].parent_joint;
    return (part == PT_LIMB_FOOT || part == PT_LIMB_HAND || part == PT_LIMB_TIP) && parent != PT_NO_BONE &&
           bones[parent].limb_part != PT_LIMB_CURVE;
}

int pt_creature_body(const pt_armature *armature)
{
    const pt_bone *bones = armature->bones;
    int body = armature->root;
    int legs = 0;
    for (int joint = 0; joint < pt_count(bones); joint++) {
        legs += may_end_a_leg(bones, joint);
        if (bones[joint].parent_joint == armature->root && bones[joint].limb_part == PT_LIMB_FLOATING &&
            bones[joint].is_fork && armature->root != PT_NO_BONE) {
            body = joint;
        }
    }
    return legs >= 2 && !pt_armature_is_humanoid(armature) ? body : PT_NO_BONE;
}

static bool is_inner(pt_limb_part part)
{
    return part == PT_LIMB_KNEE || part == PT_LIMB_ELBOW || part == PT_LIMB_SEGMENT || part == PT_LIMB_CURVE;
}

/* The top of the limb, neck or tail that a joint ends; PT_NO_BONE if it ends none. */
static int find_top(const pt_bone *bones, int end)
{
    const pt_limb_part part = bones[end].limb_part;
    if (part != PT_LIMB_FOOT && part != PT_LIMB_HAND && part != PT_LIMB_TIP && part != PT_LIMB_HEAD) {
        return PT_NO_BONE;
    }
    int top = bones[end].parent_joint;
    while (top != PT_NO_BONE && is_inner(bones[top].limb_part)) {
        top = bones[top].parent_joint;
    }
    return top != PT_NO_BONE && bones[top].limb_part == PT_LIMB_TOP ? top : end;
}

static void find_parts(pt_creature *creature)
{
    const pt_armature *armature = creature->skeleton->armature;
    const pt_bone *bones = armature->bones;
    for (int bone = 0; bone < pt_count(bones); bone++) {
        creature->part_of[bone] = PT_NO_PART;
    }
    for (int end = creature->body + 1; end < pt_count(bones); end++) {
        const int top = find_top(bones, end);
        if (top > creature->body && pt_armature_is_above(armature, creature->body, top)) {
            creature->part_of[top] = creature->part_count;
            creature->parts[creature->part_count++] = (pt_creature_part){.chain = {.top = top, .end = end}};
        }
    }
    for (int bone = creature->body + 1; bone < pt_count(bones); bone++) {
        if (creature->part_of[bone] == PT_NO_PART && bones[bone].parent != PT_NO_BONE) {
            creature->part_of[bone] = creature->part_of[bones[bone].parent];
        }
        if (creature->part_of[bone] != PT_NO_PART) {
            creature->parts[creature->part_of[bone]].last_bone = bone;
        }
    }
}

static void hold_part_of(const pt_creature *creature, int bone)
{
    if (creature->part_of[bone] != PT_NO_PART) {
        creature->parts[creature->part_of[bone]].is_held = true;
    }
}

static void find_held_parts(const pt_creature *creature, const pt_editor *editor)
{
    const pt_evaluation *posed = &editor->posed;
    const pt_ik_rig acting = pt_evaluation_ik_rig(posed, editor->selection.object);
    for (int bone = 0; bone < pt_count(acting.joints); bone++) {
        if (pt_ik_rig_target(acting, bone)->pin.has_position ||
            pt_count(acting.joints[bone].constraints) > 0 || acting.joints[bone].spring) {
            hold_part_of(creature, bone);
        }
    }
    for (int i = 0; i < posed->planted_count; i++) {
        if (posed->planted[i].joint.object == editor->selection.object) {
            hold_part_of(creature, posed->planted[i].joint.bone);
        }
    }
}

float pt_creature_end_bottom(const pt_creature *creature, const pt_skeleton *skeleton,
                             const pt_creature_part *part)
{
    float bottom = skeleton->world[part->chain.end].origin.y;
    for (int bone = part->chain.end; bone <= part->last_bone; bone++) {
        if (creature->part_of[bone] == creature->part_of[part->chain.end] &&
            pt_armature_is_above(skeleton->armature, part->chain.end, bone)) {
            bottom = pt_minf(pt_bone_hull_bottom(&creature->hulls[bone], &skeleton->world[bone]), bottom);
        }
    }
    return bottom;
}

/* The middle of the lowest points of a bone's hull, in the bone's space. */
static pt_vec3 middle_of_sole(const pt_bone_hull *hull, const pt_affine *world, float max_height)
{
    pt_vec3 sum = {0, 0, 0};
    int count = 0;
    for (int i = 0; i < hull->count; i++) {
        if (pt_affine_point(world, hull->points[i]).y <= max_height) {
            sum = pt_vec3_add(sum, hull->points[i]);
            count++;
        }
    }
    return pt_vec3_scale(sum, 1 / (float)pt_max(count, 1));
}

static float length_of_bones(const pt_skeleton *skeleton, const pt_fold_chain *chain)
{
    const pt_armature *armature = skeleton->armature;
    const int bones = pt_chain_longest(armature, chain->end) - pt_chain_longest(armature, chain->top);
    return pt_chain_length(skeleton, chain->end, bones) +
           pt_vec3_distance(skeleton->world[chain->end].origin, pt_fold_chain_point(skeleton, chain));
}

/* Returns whether the part reaches down to the floor at rest. */
static bool measure_leg(const pt_creature *creature, const pt_skeleton *rest, pt_creature_part *leg)
{
    const pt_affine *end = &rest->world[leg->chain.end];
    const float sole = pt_creature_end_bottom(creature, rest, leg);
    const float last_bone = end->origin.y - sole;
    const float to_sole = length_of_bones(rest, &leg->chain) + last_bone;
    const bool has_skin = creature->hulls[leg->chain.end].count > 1;
    const bool stands =
        sole - creature->floor <= (has_skin ? MAX_REST_CLEARANCE : MAX_ANKLE_HEIGHT) * to_sole;
    if (stands && last_bone > MIN_LAST_BONE * (rest->world[leg->chain.top].origin.y - sole) &&
        rest->armature->bones[leg->chain.end].is_tip) {
        leg->chain.point =
            middle_of_sole(&creature->hulls[leg->chain.end], end, sole + MAX_REST_CLEARANCE * last_bone);
    }
    leg->length = length_of_bones(&creature->start, &leg->chain);
    leg->floor = stands ? sole : creature->floor;
    leg->standing_height = leg->floor + pt_fold_chain_point(rest, &leg->chain).y - sole;
    if (stands) {
        leg->sole_normal =
            pt_quat_rotate(pt_quat_inverse(pt_affine_decompose(end).rotation), pt_vec3_axis(1));
    }
    const float start_sole = pt_creature_end_bottom(creature, &creature->start, leg);
    leg->is_planted = start_sole <= leg->floor + PLANTED_CLEARANCE * leg->length;
    leg->floor = pt_minf(leg->floor, start_sole);
    return stands;
}

/* A tip that hangs down to the floor is a leg's, unless it is on the centre line. */
static bool is_off_centre(const pt_creature *creature, const pt_skeleton *rest, const pt_creature_part *part)
{
    const pt_vec3 left = pt_quat_rotate(pt_skeleton_body_axes(rest), pt_vec3_axis(0));
    const pt_vec3 offset =
        pt_vec3_sub(rest->world[part->chain.end].origin, rest->world[creature->body].origin);
    return fabsf(pt_vec3_dot(offset, left)) > PLANTED_CLEARANCE * part->length;
}

/* Returns whether any is a true leg, as opposed to an arm or a fin. */
static bool find_legs(const pt_creature *creature, const pt_skeleton *rest)
{
    const pt_bone *bones = rest->armature->bones;
    bool has_feet = false;
    for (int i = 0; i < creature->part_count; i++) {
        pt_creature_part *part = &creature->parts[i];
        if (!may_end_a_leg(bones, part->chain.end)) {
            continue;
        }
        const bool stands = measure_leg(creature, rest, part);
        const bool is_tip = bones[part->chain.end].limb_part == PT_LIMB_TIP;
        part->is_leg = part->length > 0 && (!is_tip || (stands && is_off_centre(creature, rest, part)));
        has_feet |= part->is_leg && bones[part->chain.end].limb_part != PT_LIMB_HAND;
        for (int above = bones[part->chain.top].parent; part->is_leg && above >= creature->body;
             above = bones[above].parent) {
            creature->is_trunk[above] = true;
        }
    }
    return has_feet;
}

/* A skeleton in the arena, at rest and not updated, with the placement of the creature's. */
static bool init_skeleton(pt_creature *creature, pt_skeleton *skeleton)
{
    const pt_transform identity = PT_TRANSFORM_IDENTITY;
    if (!pt_skeleton_init(skeleton, creature->skeleton->armature, &identity, &creature->arena)) {
        return false;
    }
    skeleton->placement = creature->skeleton->placement;
    return true;
}

pt_status pt_creature_init(pt_creature *creature, pt_editor *editor, const pt_transform *start, bool *stands,
                           pt_error *error)
{
    pt_skeleton *skeleton = pt_editor_skeleton(editor);
    *creature = (pt_creature){.skeleton = skeleton,
                              .rig = pt_editor_ik_rig(editor),
                              .body = pt_creature_body(skeleton->armature),
                              .scratch = &editor->scratch};
    pt_arena *arena = &creature->arena;
    pt_body_shape shape;
    if (pt_object_shape(editor->document, editor->selection.object, &shape, arena, error) != PT_OK ||
        pt_object_bone_hulls(editor->document, editor->selection.object, &creature->hulls, error) != PT_OK) {
        return error->status;
    }
    const int count = pt_count(skeleton->armature->bones);
    creature->parts = pt_arena_allocate(arena, count, sizeof *creature->parts);
    creature->part_of = pt_arena_allocate(arena, count, sizeof *creature->part_of);
    creature->is_trunk = pt_arena_allocate_zeroed(arena, count, sizeof *creature->is_trunk);
    pt_skeleton rest;
    if (!creature->parts || !creature->part_of || !creature->is_trunk || !init_skeleton(creature, &rest) ||
        !init_skeleton(creature, &creature->start)) {
        return pt_fail_memory(error);
    }
    pt_skeleton_update(&rest);
    pt_skeleton_restore(&creature->start, start);
    find_parts(creature);
    find_held_parts(creature, editor);
    *stands = pt_body_shape_floor(&shape, skeleton, &creature->floor) && find_legs(creature, &rest);
    return PT_OK;
}

void pt_creature_release(pt_creature *creature)
{
    pt_block_release(creature->hulls);
    pt_arena_release(&creature->arena);
}

void pt_creature_update_part(const pt_creature *creature, const pt_creature_part *part)
{
    for (int bone = part->chain.top; bone <= part->last_bone; bone++) {
        pt_skeleton_update_bone(creature->skeleton, bone);
    }
}

void pt_creature_reset_part(const pt_creature *creature, const pt_creature_part *part, int highest_kept,
                            int lowest_kept)
{
    const pt_armature *armature = creature->skeleton->armature;
    for (int joint = part->chain.end; joint >= part->chain.top; joint = armature->bones[joint].parent_joint) {
        const bool is_kept = lowest_kept != PT_NO_BONE && joint >= highest_kept &&
                             pt_armature_is_above(armature, joint, lowest_kept);
        if (!is_kept) {
            creature->skeleton->locals[joint].rotation = creature->start.locals[joint].rotation;
        }
    }
}

void pt_creature_orient(const pt_creature *creature, int joint, pt_quat rotation)
{
    pt_skeleton *skeleton = creature->skeleton;
    const pt_bone *bone = &skeleton->armature->bones[joint];
    const pt_quat present = pt_affine_decompose(&skeleton->world[joint]).rotation;
    if (!bone->deforms || !pt_ik_rig_can_rotate(creature->rig, joint) ||
        pt_quat_angle_between(present, rotation) < 1e-5F) {
        return;
    }
    pt_skeleton_orient(skeleton, joint, rotation);
    skeleton->locals[joint].rotation = pt_limits_clamp_rotation(
        &creature->rig.joints[joint].limits, bone->rest.rotation, skeleton->locals[joint].rotation);
}

#include "editor/natural/creature_floor.h"

/* Sines of a bone's angle: from the vertical, within which it has no heading to slide along; and from the
 * level, beyond which the floor does not raise it. */
static const float NO_HEADING = 0.3F;
static const float MAX_RISE = 0.5F;

/* How strongly a bone prefers its starting heading, by how much it has to level out. */
static const float SLIDE = 4;

float pt_creature_trunk_depth(const pt_creature *creature)
{
    float depth = 0;
    for (int bone = creature->body; bone < pt_count(creature->hulls); bone++) {
        const pt_bone_hull *hull = &creature->hulls[bone];
        if (creature->is_trunk[bone] && hull->count > 0) {
            const float floor =
                pt_minf(pt_bone_hull_bottom(hull, &creature->start.world[bone]), creature->floor);
            depth = pt_maxf(floor - pt_bone_hull_bottom(hull, &creature->skeleton->world[bone]), depth);
        }
    }
    return depth;
}

float pt_creature_lowest_end(const pt_creature *creature, const pt_creature_part *part)
{
    const float bottom = pt_creature_end_bottom(creature, &creature->start, part);
    const float floor = part->is_leg ? part->floor : pt_minf(bottom, creature->floor);
    const float lowest = floor + creature->start.world[part->chain.end].origin.y - bottom;
    return part->is_leg ? pt_minf(lowest, part->standing_height) : lowest;
}

/* The joint after `joint` on the way to the part's end. */
static int next_joint(const pt_armature *armature, const pt_creature_part *part, int joint)
{
    int next = part->chain.end;
    while (armature->bones[next].parent_joint != joint) {
        next = armature->bones[next].parent_joint;
    }
    return next;
}

/* The height of the skin under a joint. Inside the part, the skin along the bone is the next joint's. */
static float bottom_at(const pt_creature *creature, const pt_skeleton *skeleton, const pt_creature_part *part,
                       int joint)
{
    if (joint == part->chain.end) {
        return pt_creature_end_bottom(creature, skeleton, part);
    }
    const pt_affine *world = &skeleton->world[joint];
    const pt_vec3 next = skeleton->world[next_joint(skeleton->armature, part, joint)].origin;
    const pt_vec3 along = pt_vec3_normalize(pt_vec3_sub(next, world->origin));
    const pt_bone_hull *hull = &creature->hulls[joint];
    float drop = 0;
    for (int i = 0; i < hull->count; i++) {
        drop = pt_minf(pt_vec3_reject(pt_affine_direction(world, hull->points[i]), along).y, drop);
    }
    return world->origin.y + drop;
}

/* How far the skin under a joint is in the floor, beyond where it started; negative if it is above. */
static float depth_at(const pt_creature *creature, const pt_creature_part *part, int joint)
{
    const float floor = pt_minf(bottom_at(creature, &creature->start, part, joint), creature->floor);
    return floor - bottom_at(creature, creature->skeleton, part, joint);
}

float pt_creature_knee_depth(const pt_creature *creature, const pt_creature_part *leg)
{
    const pt_bone *bones = creature->skeleton->armature->bones;
    float depth = 0;
    for (int joint = bones[leg->chain.end].parent_joint; joint > leg->chain.top;
         joint = bones[joint].parent_joint) {
        depth = pt_maxf(depth_at(creature, leg, joint), depth);
    }
    const int top = leg->chain.top;
    const float descent = creature->start.world[top].origin.y - creature->skeleton->world[top].origin.y;
    return pt_clampf(descent, 0, depth);
}

/* The rotation that raises a bone's far end. The bone keeps its heading, but a steep bone slides toward the
 * side that it started on. */
static pt_quat raising_rotation(pt_vec3 bone, pt_vec3 start_bone, float rise)
{
    const float length = pt_vec3_length(bone);
    const float height = pt_minf(bone.y + rise, pt_maxf(bone.y, MAX_RISE * length));
    const float level = sqrtf(pt_maxf(length * length - height * height, 0));
    const pt_vec3 up = pt_vec3_axis(1);
    const pt_vec3 present = pt_vec3_reject(bone, up);
    const float slide = SLIDE * pt_maxf(level - pt_vec3_length(present), 0);
    const pt_vec3 heading =
        pt_vec3_mul_add(present, pt_vec3_normalize(pt_vec3_reject(start_bone, up)), slide);
    const pt_vec3 raised = pt_vec3_mul_add((pt_vec3){0, height, 0}, pt_vec3_normalize(heading), level);
    const float certainty = length > 0 ? pt_smooth_step(pt_vec3_length(heading) / (NO_HEADING * length)) : 0;
    return pt_quat_slerp(PT_QUAT_IDENTITY, pt_quat_from_to(bone, raised), certainty);
}

/* From a joint to the next, or on to the far end of the next joint's bone. */
static pt_vec3 lever_of(const pt_skeleton *skeleton, int joint, int next, bool includes_next)
{
    const pt_vec3 end = includes_next ? pt_skeleton_tail(skeleton, next) : skeleton->world[next].origin;
    return pt_vec3_sub(end, skeleton->world[joint].origin);
}

/* Rotates a joint to bring the next joint's skin out of the floor. The next joint keeps its rotation in the
 * world, unless the joint `carries_next`. */
static void raise_next_joint(const pt_creature *creature, const pt_creature_part *part, int joint, int next,
                             bool carries_next)
{
    const pt_skeleton *skeleton = creature->skeleton;
    const float depth = depth_at(creature, part, next);
    if (!(depth > 0)) {
        return;
    }
    const pt_quat raise = raising_rotation(lever_of(skeleton, joint, next, carries_next),
                                           lever_of(&creature->start, joint, next, carries_next), depth);
    const pt_quat beyond = pt_affine_decompose(&skeleton->world[next]).rotation;
    pt_creature_orient(creature, joint,
                       pt_quat_mul(raise, pt_affine_decompose(&skeleton->world[joint]).rotation));
    pt_creature_update_part(creature, part);
    if (!carries_next) {
        pt_creature_orient(creature, next, beyond);
        pt_creature_update_part(creature, part);
    }
}

void pt_creature_lay_on_floor(const pt_creature *creature, const pt_creature_part *part)
{
    const pt_armature *armature = creature->skeleton->armature;
    const pt_bone *end = &armature->bones[part->chain.end];
    for (int joint = part->chain.top; joint != part->chain.end;) {
        const int next = next_joint(armature, part, joint);
        if (next == part->chain.end && end->limb_part != PT_LIMB_HEAD && end->deforms) {
            raise_next_joint(creature, part, joint, next, true);
        }
        raise_next_joint(creature, part, joint, next, false);
        joint = next;
    }
}

/* Each character bone follows its twin rigidly: its world matrix is the twin's times a fixed frame. So its
 * local transform is the twin's, with that frame on the right and the change of parent space on the left. */
#include "ops/retarget/key_conversion.h"

#include "ops/retarget/joint_aim.h"

/* In rig sizes: how far apart two rest poses may be for the motion to be measured from the rests. */
static const float NEAR_REST = 0.35F;

static const float MIN_DRIFT = 1e-3F; /* a fraction of a bone's length */

static pt_quat rotation_of(const pt_affine *matrix)
{
    return pt_affine_decompose(matrix).rotation;
}

/* The lowest bone at or above both bones; PT_NO_BONE if there is none. */
static int common_ancestor(const pt_armature *armature, int a, int b)
{
    while (a != b) {
        int *lower = a > b ? &a : &b;
        *lower = armature->bones[*lower].parent;
    }
    return a;
}

static int their_anchor(const pt_bone_match *match, int bone)
{
    return match->anchor[bone] == PT_NO_BONE ? PT_NO_BONE : match->their_twin[match->anchor[bone]];
}

bool pt_key_conversion_parent_moves(const pt_key_conversion *conversion, int bone, const bool *moves)
{
    const pt_bone_match *match = &conversion->rigs->match;
    const pt_bone *bones = match->theirs->bones;
    const int ends[] = {their_anchor(match, bone), bones[match->their_twin[bone]].parent};
    const int ancestor = common_ancestor(match->theirs, ends[0], ends[1]);
    bool found = false;
    for (int i = 0; i < PT_COUNT_OF(ends); i++) {
        for (int link = ends[i]; link != ancestor; link = bones[link].parent) {
            found |= moves[link];
        }
    }
    return found;
}

pt_affine pt_key_conversion_parent(const pt_key_conversion *conversion, int bone, const pt_transform *locals)
{
    const pt_rig_comparison *rigs = conversion->rigs;
    const pt_bone_match *match = &rigs->match;
    const int anchor = match->anchor[bone];
    const int their_parent = match->theirs->bones[match->their_twin[bone]].parent;
    const int ancestor = common_ancestor(match->theirs, their_anchor(match, bone), their_parent);
    pt_affine theirs = pt_armature_between(match->theirs, locals, their_parent, ancestor);
    pt_affine ours = pt_armature_between(match->ours, NULL, match->ours->bones[bone].parent, anchor);
    if (anchor == PT_NO_BONE) {
        theirs = pt_affine_mul(&rigs->theirs.placement, &theirs);
        ours = pt_affine_mul(&rigs->ours.placement, &ours);
    } else {
        const pt_affine frame = pt_affine_from_transform(&conversion->bones[anchor].frame);
        const pt_affine above =
            pt_armature_between(match->theirs, locals, their_anchor(match, bone), ancestor);
        ours = pt_affine_mul(&frame, &ours);
        ours = pt_affine_mul(&above, &ours);
    }
    pt_affine inverse = PT_AFFINE_IDENTITY;
    pt_affine_invert(&ours, &inverse);
    return pt_affine_mul(&inverse, &theirs);
}

/* The frame that takes the twin's rest to the bone's rest, within their parents. */
static pt_transform frame_between_rests(const pt_key_conversion *conversion, int bone)
{
    const pt_bone_match *match = &conversion->rigs->match;
    const pt_affine parent = pt_key_conversion_parent(conversion, bone, NULL);
    const pt_affine ours = pt_affine_from_transform(&match->ours->bones[bone].rest);
    pt_affine theirs = pt_affine_from_transform(&match->theirs->bones[match->their_twin[bone]].rest);
    theirs = pt_affine_mul(&parent, &theirs);
    pt_affine inverse;
    if (!pt_affine_invert(&theirs, &inverse)) {
        return PT_TRANSFORM_IDENTITY;
    }
    const pt_affine between = pt_affine_mul(&inverse, &ours);
    pt_transform frame = pt_affine_decompose(&between);
    frame.translation = (pt_vec3){0, 0, 0};
    return frame;
}

/* The rotations that align the character's bones with their twins at rest. NULL if memory runs out. */
static pt_quat *aim_at_twins(const pt_rig_comparison *rigs, pt_arena *arena)
{
    const int count = pt_count(rigs->match.ours->bones);
    int *parents = pt_arena_allocate(arena, count, sizeof *parents);
    pt_vec3 *from = pt_arena_allocate(arena, count, sizeof *from);
    pt_vec3 *to = pt_arena_allocate(arena, count, sizeof *to);
    if (!parents || !from || !to) {
        return NULL;
    }
    for (int bone = 0; bone < count; bone++) {
        const int twin = rigs->match.their_twin[bone];
        const bool counts = twin != PT_NO_BONE && rigs->kinds[bone] == PT_BONE_IN_BODY;
        parents[bone] = counts ? rigs->match.anchor[bone] : PT_NO_BONE;
        from[bone] = rigs->ours.world[bone].origin;
        to[bone] = twin == PT_NO_BONE ? from[bone] : rigs->theirs.world[twin].origin;
    }
    return pt_aim_joints(&(pt_two_poses){count, parents, from, to}, arena);
}

/* Whether each joint is taken to have its twin's axes. Otherwise the rests tell how the axes differ. */
static bool keeps_axes(const pt_rig_comparison *rigs)
{
    if (rigs->same_pose) {
        return rigs->same_axes && rigs->is_posed && !pt_rigs_differ_in_roll(rigs);
    }
    return rigs->same_axes && (rigs->same_build || rigs->is_posed || !rigs->similar_pose);
}

/* A clip's rest may stand anywhere, such as with its hips on the origin. */
static bool rests_nearby(const pt_rig_comparison *rigs)
{
    for (int bone = 0; bone < pt_count(rigs->match.ours->bones); bone++) {
        const int twin = rigs->match.their_twin[bone];
        if (twin != PT_NO_BONE && rigs->kinds[bone] == PT_BONE_FREE &&
            pt_vec3_distance(rigs->ours.world[bone].origin, rigs->theirs.world[twin].origin) >
                NEAR_REST * rigs->size) {
            return false;
        }
    }
    return true;
}

/* Whether a bone's translation is measured from the rests; otherwise its keys are absolute. A joint that only
 * rotates keeps the character's proportions, as an eye in another face must. */
static bool moves_from_rest(const pt_rig_comparison *rigs, int bone, bool is_nearby)
{
    const int twin = rigs->match.their_twin[bone];
    const bool rests_correspond = !rigs->is_posed && (rigs->same_pose || !rigs->same_build);
    switch (rigs->kinds[bone]) {
    case PT_BONE_IN_BODY:
        return rests_correspond || !rigs->same_build ||
               rigs->drift[twin] <=
                   MIN_DRIFT * pt_vec3_length(rigs->match.theirs->bones[twin].rest.translation);
    case PT_BONE_ATTACHED:
        return !rigs->is_posed || !rigs->same_frames;
    default:
        return rests_correspond && is_nearby;
    }
}

static pt_vec3 shift_between_rests(const pt_key_conversion *conversion, int bone)
{
    const pt_bone_match *match = &conversion->rigs->match;
    const pt_affine parent = pt_key_conversion_parent(conversion, bone, NULL);
    const pt_vec3 theirs = match->theirs->bones[match->their_twin[bone]].rest.translation;
    return pt_vec3_sub(match->ours->bones[bone].rest.translation, pt_affine_point(&parent, theirs));
}

/* `rotations` is NULL if the two rests correspond without aiming. */
static pt_quat axes_between_rests(const pt_rig_comparison *rigs, int bone, const pt_quat *rotations)
{
    const pt_quat ours = rotation_of(&rigs->ours.world[bone]);
    const pt_quat theirs = rotation_of(&rigs->theirs.world[rigs->match.their_twin[bone]]);
    return pt_quat_mul(pt_quat_inverse(theirs), rotations ? pt_quat_mul(rotations[bone], ours) : ours);
}

bool pt_key_conversion_plan(pt_key_conversion *conversion, const pt_rig_comparison *rigs, pt_arena *arena)
{
    const int count = pt_count(rigs->match.ours->bones);
    const bool keeps = keeps_axes(rigs);
    const bool aims =
        !keeps && !rigs->same_pose && (!rigs->similar_pose || rigs->same_build || rigs->is_posed);
    const pt_quat *rotations = aims ? aim_at_twins(rigs, arena) : NULL;
    *conversion =
        (pt_key_conversion){rigs, pt_arena_allocate_zeroed(arena, count, sizeof(pt_bone_conversion))};
    if (!conversion->bones || (aims && !rotations)) {
        return false;
    }
    const bool is_nearby = rests_nearby(rigs);
    const float scale = 1 / rigs->local_scale;
    for (int bone = 0; bone < count; bone++) {
        pt_bone_conversion *own = &conversion->bones[bone];
        if (rigs->match.their_twin[bone] == PT_NO_BONE) {
            continue;
        }
        const bool is_relative = moves_from_rest(rigs, bone, is_nearby);
        own->scales_from_rest =
            rigs->kinds[bone] == PT_BONE_ATTACHED ? is_relative : !rigs->is_posed || !rigs->same_build;
        own->frame = (pt_transform){.rotation = PT_QUAT_IDENTITY, .scale = {scale, scale, scale}};
        if (rigs->kinds[bone] == PT_BONE_ABOVE_BODY) {
            own->frame = frame_between_rests(conversion, bone);
        } else if (rigs->kinds[bone] == PT_BONE_ATTACHED) {
            own->frame = is_relative ? frame_between_rests(conversion, bone) : own->frame;
        } else {
            own->frame.rotation = keeps ? rigs->axes : axes_between_rests(rigs, bone, rotations);
        }
        own->shift = is_relative ? shift_between_rests(conversion, bone) : (pt_vec3){0, 0, 0};
    }
    return true;
}

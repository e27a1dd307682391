#include "ops/retarget/rig_comparison.h"

#include "base/sort.h"
#include "rig/skeleton.h"

/* Fractions of a bone's length, and of the rig's size. */
static const float SAME_LENGTH = 0.02F;
static const float SHORTEST_BONE = 0.004F;

/* Cosines. */
static const float SAME_DIRECTION = 0.998F;   /* 3.6 degrees */
static const float SIMILAR_DIRECTION = 0.85F; /* 32 degrees */
static const float ROUGH_DIRECTION = 0.65F;   /* 50 degrees */

static const float MAX_DRIFT = 0.6F; /* the largest drift allowed for, as a fraction of a bone's length */

static const float SAME_ROLL = 0.1F; /* radians */

/* The fraction of bones that must agree. The others are sockets, controls and bones that stretch. */
static const float MAJORITY = 0.85F;

enum { CUBE_ROTATIONS = 24 };

/* The offset from a joint's anchor to the joint, in both rigs. */
typedef struct span {
    pt_vec3 ours, theirs;           /* in model space */
    pt_vec3 our_local, their_local; /* in the anchor's space */
    float drift; /* how far the source's keys translate the joint, as a fraction of the bone's length */
    pt_role role;
} span;

typedef struct spans {
    span *list;
    int count;
    float *scratch; /* a float for each span */
} spans;

static void classify(const pt_rig_comparison *rigs)
{
    const pt_armature *ours = rigs->match.ours;
    pt_bone_kind *kinds = rigs->kinds;
    for (int bone = 0; bone < pt_count(ours->bones); bone++) {
        kinds[bone] = ours->bones[bone].is_joint ? PT_BONE_IN_BODY : PT_BONE_ATTACHED;
    }
    for (int bone = pt_count(ours->bones) - 1; bone >= 0; bone--) {
        const int parent = ours->bones[bone].parent;
        if (kinds[bone] != PT_BONE_ATTACHED && parent != PT_NO_BONE && kinds[parent] == PT_BONE_ATTACHED) {
            kinds[parent] =
                ours->bones[parent].parent_joint == PT_NO_BONE ? PT_BONE_ABOVE_BODY : PT_BONE_IN_BODY;
        }
    }
    bool is_outer = false;
    for (int bone = pt_armature_body(ours); bone != PT_NO_BONE; bone = ours->bones[bone].parent) {
        kinds[bone] = is_outer || !ours->bones[bone].is_joint ? PT_BONE_ABOVE_BODY : PT_BONE_FREE;
        is_outer |= bone == ours->root;
    }
    for (int bone = 0; bone < pt_count(ours->bones); bone++) {
        const int anchor = rigs->match.anchor[bone];
        if (kinds[bone] == PT_BONE_IN_BODY && (anchor == PT_NO_BONE || kinds[anchor] == PT_BONE_ABOVE_BODY)) {
            kinds[bone] = PT_BONE_FREE;
        }
    }
}

/* By source bone: how far any key translates it from its rest. NULL if memory runs out. */
static float *find_drift(const pt_source_rig *theirs, pt_arena *arena)
{
    float *drift = pt_arena_allocate_zeroed(arena, pt_count(theirs->armature->bones), sizeof *drift);
    for (int action = 0; drift && action < pt_count(theirs->actions); action++) {
        const pt_curve *curves = theirs->actions[action].curves;
        for (int i = 0; i < pt_count(curves); i++) {
            const int bone = pt_armature_find(theirs->armature, curves[i].path.bone);
            const int keys = bone != PT_NO_BONE && curves[i].path.property == PT_TRANSLATION
                                 ? pt_count(curves[i].times)
                                 : 0;
            for (int key = 0; key < keys; key++) {
                const float *at = pt_curve_value(&curves[i], key);
                const pt_vec3 rest = theirs->armature->bones[bone].rest.translation;
                drift[bone] = pt_maxf(drift[bone], pt_vec3_distance((pt_vec3){at[0], at[1], at[2]}, rest));
            }
        }
    }
    return drift;
}

/* The spans of the bones that have a length and are not controls. */
static spans gather_spans(const pt_rig_comparison *rigs, pt_arena *arena)
{
    const pt_bone_match *match = &rigs->match;
    const int bones = pt_count(match->ours->bones);
    spans found = {pt_arena_allocate(arena, bones, sizeof(span)), 0,
                   pt_arena_allocate(arena, bones, sizeof(float))};
    for (int bone = 0; found.list && bone < bones; bone++) {
        const int twin = match->their_twin[bone];
        const pt_bone *ours = &match->ours->bones[bone];
        if (twin == PT_NO_BONE || rigs->kinds[bone] != PT_BONE_IN_BODY ||
            (!ours->deforms && ours->role == PT_ROLE_NONE)) {
            continue;
        }
        const pt_affine *our_anchor = &rigs->ours.world[match->anchor[bone]];
        const pt_affine *their_anchor = &rigs->theirs.world[match->their_twin[match->anchor[bone]]];
        span *own = &found.list[found.count];
        own->ours = pt_vec3_sub(rigs->ours.world[bone].origin, our_anchor->origin);
        own->theirs = pt_vec3_sub(rigs->theirs.world[twin].origin, their_anchor->origin);
        own->role = ours->role;
        pt_affine into_ours;
        pt_affine into_theirs;
        if (pt_vec3_length(own->ours) > SHORTEST_BONE * rigs->size &&
            pt_affine_invert(our_anchor, &into_ours) && pt_affine_invert(their_anchor, &into_theirs)) {
            own->our_local = pt_affine_direction(&into_ours, own->ours);
            own->their_local = pt_affine_direction(&into_theirs, own->theirs);
            own->drift = rigs->drift[twin] > 0 ? rigs->drift[twin] / pt_vec3_length(own->their_local) : 0;
            found.count++;
        }
    }
    return found;
}

/* The median ratio of the character's lengths to the source's. A ratio near `expected` or 1 snaps to that
 * value. */
static float ratio_of(const spans *bones, bool is_local, float expected)
{
    int count = 0;
    for (int i = 0; i < bones->count; i++) {
        const span *own = &bones->list[i];
        const float ratio = is_local ? pt_vec3_length(own->our_local) / pt_vec3_length(own->their_local)
                                     : pt_vec3_length(own->ours) / pt_vec3_length(own->theirs);
        bones->scratch[count] = ratio;
        count += ratio > 0 && isfinite(ratio);
    }
    pt_sort_floats(bones->scratch, (size_t)count);
    const float median = count ? bones->scratch[count / 2] : expected;
    if (fabsf(median / expected - 1) < SAME_LENGTH / 4) {
        return expected;
    }
    return fabsf(median - 1) < SAME_LENGTH / 4 ? 1 : median;
}

static float cosine_between(pt_vec3 a, pt_vec3 b)
{
    return pt_vec3_dot(pt_vec3_normalize(a), pt_vec3_normalize(b));
}

/* How well the bones' directions agree at rest, with the source rotated. */
typedef struct agreement {
    pt_quat rotation;
    float mean; /* cosine */
    bool is_whole;
} agreement;

static agreement agreement_at(const spans *bones, pt_quat rotation)
{
    agreement found = {rotation, 0, true};
    int outliers = 0;
    for (int i = 0; i < bones->count; i++) {
        const float cosine =
            cosine_between(bones->list[i].ours, pt_quat_rotate(rotation, bones->list[i].theirs));
        found.mean += cosine / (float)bones->count;
        outliers += cosine < SAME_DIRECTION;
        found.is_whole &= cosine >= SAME_DIRECTION || bones->list[i].role == PT_ROLE_NONE;
    }
    found.is_whole &= 25 * outliers <= bones->count;
    return found;
}

/* One of the 24 rotations of a cube, starting with the identity. Exporters disagree on which axes are up,
 * forward and along a bone. */
static pt_quat cube_rotation(int index)
{
    const int x_axis = index / 4 % 3;
    const pt_vec3 x = pt_vec3_scale(pt_vec3_axis(x_axis), index < CUBE_ROTATIONS / 2 ? 1.0F : -1.0F);
    const pt_vec3 y = pt_vec3_scale(pt_vec3_axis((x_axis + 1 + index % 2) % 3), index % 4 < 2 ? 1.0F : -1.0F);
    return pt_quat_from_axes(x, y, pt_vec3_cross(x, y));
}

/* The source is rotated if its rest then equals the character's. With `is_loose`, also if the rotation makes
 * dissimilar rests similar. */
static agreement find_agreement(const spans *bones, bool is_loose)
{
    const agreement plain = agreement_at(bones, PT_QUAT_IDENTITY);
    agreement best = plain;
    for (int i = 1; !plain.is_whole && bones->count >= 3 && i < CUBE_ROTATIONS; i++) {
        const agreement tried = agreement_at(bones, cube_rotation(i));
        best = tried.mean > best.mean + 1e-3F ? tried : best;
    }
    return best.is_whole || (is_loose && best.mean > ROUGH_DIRECTION && plain.mean < best.mean - 0.25F)
               ? best
               : plain;
}

static bool is_most(int count, const spans *bones)
{
    return (float)count >= MAJORITY * (float)bones->count;
}

static bool is_of_body(const span *bone)
{
    return bone->role != PT_ROLE_NONE && !pt_role_is_detail(bone->role);
}

/* A humanoid's limbs and trunk must all agree, and most of its other bones. */
static void compare_lengths(pt_rig_comparison *rigs, const spans *bones, float scale)
{
    int related = 0;
    int as_long = 0;
    bool body_as_long = true;
    for (int i = 0; i < bones->count; i++) {
        const span *own = &bones->list[i];
        const float ours = pt_vec3_length(own->ours);
        const float theirs = scale * pt_vec3_length(own->theirs);
        const float allowed = SAME_LENGTH * ours + SHORTEST_BONE / 4 * rigs->size + own->drift * theirs;
        related += ours < 2 * theirs && theirs < 2 * ours;
        as_long += fabsf(ours - theirs) <= allowed;
        body_as_long &= fabsf(ours - theirs) <= allowed || !is_of_body(own);
    }
    rigs->is_related = 2 * related >= bones->count;
    rigs->same_build = is_most(as_long, bones) && body_as_long;
}

/* Rigs with the same proportions must agree as closely as their joints' drift allows, and other rigs only
 * roughly. */
static bool has_axes(const spans *bones, pt_quat axes, bool same_build)
{
    int count = 0;
    bool body_agrees = true;
    for (int i = 0; i < bones->count; i++) {
        const span *own = &bones->list[i];
        const float cosine = cosine_between(pt_quat_rotate(axes, own->our_local), own->their_local);
        const float drift = pt_minf(own->drift, MAX_DRIFT);
        const bool agrees = cosine >= (same_build ? SAME_DIRECTION - drift * drift : SIMILAR_DIRECTION);
        count += agrees;
        body_agrees &= agrees || !same_build || !is_of_body(own);
    }
    return is_most(count, bones) && body_agrees;
}

/* Bones that all lie along one axis fit several axis swaps, and so prove none. */
static void compare_axes(pt_rig_comparison *rigs, const spans *bones)
{
    rigs->axes = PT_QUAT_IDENTITY;
    rigs->same_axes = has_axes(bones, rigs->axes, rigs->same_build);
    int fitting = 0;
    pt_quat swap = PT_QUAT_IDENTITY;
    for (int i = 1; !rigs->same_axes && i < CUBE_ROTATIONS; i++) {
        if (has_axes(bones, cube_rotation(i), rigs->same_build)) {
            swap = cube_rotation(i);
            fitting++;
        }
    }
    if (fitting == 1) {
        rigs->axes = swap;
        rigs->same_axes = true;
    }
}

/* The scale of the first matched free joint's space in the source, relative to the character. */
static float scale_above(const pt_rig_comparison *rigs)
{
    for (int bone = 0; bone < pt_count(rigs->match.ours->bones); bone++) {
        const int twin = rigs->match.their_twin[bone];
        if (twin != PT_NO_BONE && rigs->kinds[bone] == PT_BONE_FREE) {
            const float ratio =
                pt_vec3_length(rigs->theirs.world[twin].y) / pt_vec3_length(rigs->ours.world[bone].y);
            return ratio > 0 && isfinite(ratio) && fabsf(ratio - 1) > 1e-4F ? ratio : 1;
        }
    }
    return pt_vec3_length(rigs->theirs.placement.y);
}

static bool is_rotated(const pt_rig_comparison *rigs, int bone)
{
    const pt_affine *theirs = &rigs->theirs.world[rigs->match.their_twin[bone]];
    return pt_quat_angle_between(pt_affine_decompose(&rigs->ours.world[bone]).rotation,
                                 pt_quat_mul(pt_affine_decompose(theirs).rotation, rigs->axes)) > SAME_ROLL;
}

static bool has_same_frames(const pt_rig_comparison *rigs)
{
    bool same = rigs->same_axes && rigs->axes.w == 1 && rigs->local_scale == 1;
    for (int bone = 0; bone < pt_count(rigs->match.ours->bones); bone++) {
        if (rigs->kinds[bone] == PT_BONE_ABOVE_BODY && !rigs->match.ours->bones[bone].is_joint) {
            same &= rigs->match.their_twin[bone] != PT_NO_BONE && !is_rotated(rigs, bone);
        }
    }
    return same;
}

static bool init_rest_skeleton(pt_skeleton *skeleton, const pt_armature *armature, pt_arena *arena)
{
    const pt_transform upright = pt_armature_upright(armature);
    const bool good = pt_skeleton_init(skeleton, armature, &upright, arena);
    if (good) {
        pt_skeleton_update(skeleton);
    }
    return good;
}

bool pt_compare_rigs(pt_rig_comparison *rigs, const pt_armature *ours, const pt_source_rig *theirs,
                     pt_arena *arena)
{
    *rigs =
        (pt_rig_comparison){.kinds = pt_arena_allocate(arena, pt_count(ours->bones), sizeof(pt_bone_kind)),
                            .is_posed = theirs->is_posed};
    rigs->drift = find_drift(theirs, arena);
    if (!rigs->kinds || !rigs->drift || !pt_bone_match_find(&rigs->match, ours, theirs->armature, arena) ||
        !init_rest_skeleton(&rigs->ours, ours, arena) ||
        !init_rest_skeleton(&rigs->theirs, theirs->armature, arena)) {
        return false;
    }
    classify(rigs);
    rigs->size = pt_skeleton_size(&rigs->ours);
    const spans bones = gather_spans(rigs, arena);
    if (!bones.list || !bones.scratch) {
        return false;
    }
    const float scale = ratio_of(&bones, false, theirs->unit_ratio);
    compare_lengths(rigs, &bones, scale);
    compare_axes(rigs, &bones);
    const agreement rests = find_agreement(&bones, !rigs->is_posed && !rigs->same_axes);
    rigs->same_pose = rests.is_whole;
    rigs->similar_pose = rests.is_whole || rests.mean >= SIMILAR_DIRECTION;
    const pt_affine into_ours =
        pt_affine_from_transform(&(pt_transform){.rotation = rests.rotation, .scale = {scale, scale, scale}});
    rigs->theirs.placement = pt_affine_mul(&into_ours, &rigs->theirs.placement);
    pt_skeleton_update(&rigs->theirs);
    rigs->local_scale = ratio_of(&bones, true, scale_above(rigs));
    rigs->same_frames = has_same_frames(rigs);
    return true;
}

bool pt_rigs_differ_in_roll(const pt_rig_comparison *rigs)
{
    for (int bone = 0; bone < pt_count(rigs->match.ours->bones); bone++) {
        if (rigs->kinds[bone] == PT_BONE_IN_BODY && rigs->match.their_twin[bone] != PT_NO_BONE &&
            is_rotated(rigs, rigs->match.anchor[bone]) && !is_rotated(rigs, bone)) {
            return true;
        }
    }
    return false;
}

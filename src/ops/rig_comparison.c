#include "ops/rig_comparison.h"

#include "base/sort.h"

/* Shares of a bone's length, and of the rig's size. */
static const float SAME_LENGTH = 0.02F;
static const float SHORTEST_BONE = 0.004F;

/* Cosines. */
static const float SAME_DIRECTION = 0.998F;   /* 3.6 degrees */
static const float SIMILAR_DIRECTION = 0.85F; /* 32 degrees */

static const float SAME_ROLL = 0.1F; /* radians */

/* The share of bones that must agree. The others are sockets, controls and bones that stretch. */
static const float MOST = 0.85F;

/* From a joint's anchor to the joint, in our rig and in theirs. */
typedef struct span {
    pt_vec3 ours, theirs;           /* in model space */
    pt_vec3 our_local, their_local; /* in the anchor's space */
    pt_role role;
} span;

typedef struct spans {
    span *list;
    int count;
    float *scratch; /* room for a number for each */
} spans;

static void classify(const pt_rig_comparison *rigs)
{
    const pt_armature *ours = rigs->match.ours;
    pt_bone_kind *kinds = rigs->kinds;
    for (int bone = 0; bone < pt_count(ours->bones); bone++) {
        kinds[bone] = ours->bones[bone].is_joint ? PT_BONE_INNER : PT_BONE_ATTACHED;
    }
    for (int bone = pt_count(ours->bones) - 1; bone >= 0; bone--) {
        const int parent = ours->bones[bone].parent;
        if (kinds[bone] != PT_BONE_ATTACHED && parent != PT_NO_BONE && kinds[parent] == PT_BONE_ATTACHED) {
            kinds[parent] = ours->bones[parent].parent_joint == PT_NO_BONE ? PT_BONE_OUTER : PT_BONE_INNER;
        }
    }
    bool is_outer = false;
    for (int bone = pt_armature_body(ours); bone != PT_NO_BONE; bone = ours->bones[bone].parent) {
        kinds[bone] = is_outer || !ours->bones[bone].is_joint ? PT_BONE_OUTER : PT_BONE_TRAVELS;
        is_outer |= bone == ours->root;
    }
    for (int bone = 0; bone < pt_count(ours->bones); bone++) {
        const int anchor = rigs->match.anchor[bone];
        if (kinds[bone] == PT_BONE_INNER && (anchor == PT_NO_BONE || kinds[anchor] == PT_BONE_OUTER)) {
            kinds[bone] = PT_BONE_TRAVELS;
        }
    }
}

/* Of the bones that have a length. */
static spans gather_spans(const pt_rig_comparison *rigs, pt_arena *arena)
{
    const pt_bone_match *match = &rigs->match;
    const int bones = pt_count(match->ours->bones);
    spans found = {pt_arena_take(arena, bones, sizeof(span)), 0, pt_arena_take(arena, bones, sizeof(float))};
    for (int bone = 0; found.list && bone < bones; bone++) {
        const int twin = match->their_twin[bone];
        if (twin == PT_NO_BONE || rigs->kinds[bone] != PT_BONE_INNER) {
            continue;
        }
        const pt_affine *our_anchor = &rigs->ours.world[match->anchor[bone]];
        const pt_affine *their_anchor = &rigs->theirs.world[match->their_twin[match->anchor[bone]]];
        span *own = &found.list[found.count];
        own->ours = pt_vec3_sub(rigs->ours.world[bone].origin, our_anchor->origin);
        own->theirs = pt_vec3_sub(rigs->theirs.world[twin].origin, their_anchor->origin);
        own->role = match->ours->bones[bone].role;
        pt_affine into_ours;
        pt_affine into_theirs;
        if (pt_vec3_length(own->ours) > SHORTEST_BONE * rigs->size &&
            pt_affine_invert(our_anchor, &into_ours) && pt_affine_invert(their_anchor, &into_theirs)) {
            own->our_local = pt_affine_direction(&into_ours, own->ours);
            own->their_local = pt_affine_direction(&into_theirs, own->theirs);
            found.count++;
        }
    }
    return found;
}

/* The median ratio of our lengths to theirs. One that is near `expected` or 1 is taken to be that. */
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

/* How the bones point at rest, with theirs turned. */
typedef struct agreement {
    pt_quat turn;
    float mean; /* cosine */
    bool is_whole;
} agreement;

static agreement agreement_at(const spans *bones, pt_quat turn)
{
    agreement found = {turn, 0, true};
    int strays = 0;
    for (int i = 0; i < bones->count; i++) {
        const float cosine = cosine_between(bones->list[i].ours, pt_quat_rotate(turn, bones->list[i].theirs));
        found.mean += cosine / (float)bones->count;
        strays += cosine < SAME_DIRECTION;
        found.is_whole &= cosine >= SAME_DIRECTION || bones->list[i].role == PT_ROLE_NONE;
    }
    found.is_whole &= 25 * strays <= bones->count;
    return found;
}

/* Exporters disagree on which axes are up and forward, so each of the 24 ways to turn a cube is tried. */
static agreement find_agreement(const spans *bones)
{
    const agreement plain = agreement_at(bones, PT_QUAT_IDENTITY);
    agreement best = plain;
    for (int i = 0; !plain.is_whole && bones->count >= 3 && i < 36; i++) {
        const pt_vec3 x = pt_vec3_scale(pt_vec3_axis(i % 3), i % 6 < 3 ? 1.0F : -1.0F);
        const pt_vec3 y = pt_vec3_scale(pt_vec3_axis(i / 6 % 3), i < 18 ? 1.0F : -1.0F);
        if (pt_vec3_dot(x, y) == 0) {
            const agreement tried = agreement_at(bones, pt_quat_from_axes(x, y, pt_vec3_cross(x, y)));
            best = tried.mean > best.mean + 1e-3F ? tried : best;
        }
    }
    return best.is_whole ? best : plain;
}

static bool is_most(int count, const spans *bones)
{
    return (float)count >= MOST * (float)bones->count;
}

/* A humanoid's limbs and trunk must all agree, and of its other bones most. */
static void compare_bones(pt_rig_comparison *rigs, const spans *bones, float scale)
{
    int related = 0;
    int as_long = 0;
    int same_axes = 0;
    int similar_axes = 0;
    bool body_as_long = true;
    bool body_same_axes = true;
    for (int i = 0; i < bones->count; i++) {
        const span *own = &bones->list[i];
        const float ours = pt_vec3_length(own->ours);
        const float theirs = scale * pt_vec3_length(own->theirs);
        const float cosine = cosine_between(own->our_local, own->their_local);
        const bool is_as_long = fabsf(ours - theirs) <= SAME_LENGTH * ours + SHORTEST_BONE / 4 * rigs->size;
        const bool is_body = own->role != PT_ROLE_NONE && !pt_role_is_detail(own->role);
        related += ours < 2 * theirs && theirs < 2 * ours;
        as_long += is_as_long;
        same_axes += cosine >= SAME_DIRECTION;
        similar_axes += cosine >= SIMILAR_DIRECTION;
        body_as_long &= is_as_long || !is_body;
        body_same_axes &= cosine >= SAME_DIRECTION || !is_body;
    }
    rigs->is_related = 2 * related >= bones->count;
    rigs->same_build = is_most(as_long, bones) && body_as_long;
    rigs->same_axes =
        rigs->same_build ? is_most(same_axes, bones) && body_same_axes : is_most(similar_axes, bones);
}

/* Of their first joint's own space, against our twin's. */
static float scale_above(const pt_rig_comparison *rigs)
{
    for (int bone = 0; bone < pt_count(rigs->match.ours->bones); bone++) {
        const int twin = rigs->match.their_twin[bone];
        if (twin != PT_NO_BONE && rigs->kinds[bone] == PT_BONE_TRAVELS) {
            const float ratio =
                pt_vec3_length(rigs->theirs.world[twin].y) / pt_vec3_length(rigs->ours.world[bone].y);
            return ratio > 0 && isfinite(ratio) && fabsf(ratio - 1) > 1e-4F ? ratio : 1;
        }
    }
    return pt_vec3_length(rigs->theirs.placement.y);
}

static bool is_turned(const pt_rig_comparison *rigs, int bone)
{
    const pt_affine *theirs = &rigs->theirs.world[rigs->match.their_twin[bone]];
    return pt_quat_angle_between(pt_affine_decompose(&rigs->ours.world[bone]).rotation,
                                 pt_affine_decompose(theirs).rotation) > SAME_ROLL;
}

static bool has_same_frames(const pt_rig_comparison *rigs)
{
    bool same = rigs->same_axes && rigs->local_scale == 1;
    for (int bone = 0; bone < pt_count(rigs->match.ours->bones); bone++) {
        if (rigs->kinds[bone] == PT_BONE_OUTER && !rigs->match.ours->bones[bone].is_joint) {
            same &= rigs->match.their_twin[bone] != PT_NO_BONE && !is_turned(rigs, bone);
        }
    }
    return same;
}

static bool stand(pt_skeleton *skeleton, const pt_armature *armature, pt_arena *arena)
{
    const pt_transform upright = pt_armature_upright(armature);
    const bool good = pt_skeleton_init(skeleton, armature, &upright, arena);
    if (good) {
        pt_skeleton_update(skeleton);
    }
    return good;
}

bool pt_compare_rigs(pt_rig_comparison *rigs, const pt_armature *ours, const pt_armature *theirs,
                     float unit_ratio, pt_arena *arena)
{
    *rigs = (pt_rig_comparison){.kinds = pt_arena_take(arena, pt_count(ours->bones), sizeof(pt_bone_kind))};
    if (!rigs->kinds || !pt_bone_match_find(&rigs->match, ours, theirs, arena) ||
        !stand(&rigs->ours, ours, arena) || !stand(&rigs->theirs, theirs, arena)) {
        return false;
    }
    classify(rigs);
    rigs->size = pt_skeleton_size(&rigs->ours);
    const spans bones = gather_spans(rigs, arena);
    if (!bones.list || !bones.scratch) {
        return false;
    }
    const float scale = ratio_of(&bones, false, unit_ratio);
    const agreement rests = find_agreement(&bones);
    compare_bones(rigs, &bones, scale);
    rigs->same_pose = rests.is_whole;
    rigs->similar_pose = rests.is_whole || rests.mean >= SIMILAR_DIRECTION;
    const pt_affine into_ours =
        pt_affine_from_transform(&(pt_transform){.rotation = rests.turn, .scale = {scale, scale, scale}});
    rigs->theirs.placement = pt_affine_mul(&into_ours, &rigs->theirs.placement);
    pt_skeleton_update(&rigs->theirs);
    rigs->local_scale = ratio_of(&bones, true, scale_above(rigs));
    rigs->same_frames = has_same_frames(rigs);
    return true;
}

bool pt_rigs_differ_in_roll(const pt_rig_comparison *rigs)
{
    for (int bone = 0; bone < pt_count(rigs->match.ours->bones); bone++) {
        if (rigs->kinds[bone] == PT_BONE_INNER && rigs->match.their_twin[bone] != PT_NO_BONE &&
            is_turned(rigs, rigs->match.anchor[bone]) && !is_turned(rigs, bone)) {
            return true;
        }
    }
    return false;
}

/* A creature's capsules: one along each joint's bone, as thick as the joint's own skin. */
#include <stdlib.h>

#include "humanoid/shape/fit.h"
#include "humanoid/shape/fit_steps.h"

/* With no mesh, a bone's radius as a fraction of its length. */
static const float BARE_RADIUS = 0.12F;

/* Capsules whose bones are at most this many joints apart may overlap. */
enum { NEIGHBOUR_STEPS = 3 };

typedef struct joint_capsule {
    pt_tapered_capsule solid; /* in the skeleton's world */
    float volume;
    int joint;
} joint_capsule;

/* The box around the flagged bones' skin, in the axes u, v and their cross product. */
static pt_box bound_skin(const pt_rest_skin *skin, const bool *uses_bone, const pt_slice_plane *frame)
{
    const pt_vec3 along = pt_vec3_cross(frame->u, frame->v);
    pt_box box = PT_BOX_EMPTY;
    for (int bone = 0; bone < skin->bone_count; bone++) {
        for (int i = 3 * skin->starts[bone]; uses_bone[bone] && i < 3 * skin->starts[bone + 1]; i++) {
            const pt_vec3 offset = pt_vec3_sub(skin->corners[i], frame->origin);
            pt_box_include(&box, (pt_vec3){pt_vec3_dot(offset, frame->u), pt_vec3_dot(offset, frame->v),
                                           pt_vec3_dot(offset, along)});
        }
    }
    return box;
}

static pt_vec3 frame_point(const pt_slice_plane *frame, pt_vec3 coordinates)
{
    const pt_vec3 in_plane =
        pt_vec3_mul_add(pt_vec3_mul_add(frame->origin, frame->u, coordinates.x), frame->v, coordinates.y);
    return pt_vec3_mul_add(in_plane, pt_vec3_cross(frame->u, frame->v), coordinates.z);
}

static pt_slice_plane bone_frame(const pt_skeleton *rest, int joint)
{
    const pt_affine *space = &rest->world[joint];
    const pt_quat axes = rest->armature->bones[joint].axes;
    const pt_vec3 along =
        pt_vec3_normalize(pt_affine_direction(space, pt_quat_rotate(axes, pt_vec3_axis(1))));
    const pt_vec3 u = pt_vec3_normalize(
        pt_vec3_reject(pt_affine_direction(space, pt_quat_rotate(axes, pt_vec3_axis(0))), along));
    return (pt_slice_plane){space->origin, u, pt_vec3_cross(along, u)};
}

/* A flat part, such as a wing, gets a capsule little thicker than the part. */
static pt_tapered_capsule fit_to_skin(const pt_rest_skin *skin, const bool *uses_bone,
                                      const pt_slice_plane *frame, const pt_box *box)
{
    const pt_vec3 middle = pt_box_centre(box);
    const pt_vec3 half = pt_vec3_sub(box->high, middle);
    pt_tapered_capsule solid;
    for (int end = 0; end < 2; end++) {
        const float sign = end == 0 ? -1.0F : 1.0F;
        pt_slice_plane plane = *frame;
        plane.origin = frame_point(frame, (pt_vec3){middle.x, middle.y, middle.z + sign * 0.4F * half.z});
        pt_girth girth;
        if (!pt_rest_skin_girth(skin, uses_bone, &plane, &girth)) {
            girth = (pt_girth){.half_u = 0.7F * half.x, .half_v = 0.7F * half.y};
        }
        const float radius =
            pt_minf((girth.half_u + girth.half_v) / 2, 1.2F * pt_minf(girth.half_u, girth.half_v));
        solid.radii[end] = pt_minf(radius, 2 * half.z);
        solid.ends[end] = frame_point(frame, (pt_vec3){middle.x + girth.centre_u, middle.y + girth.centre_v,
                                                       middle.z + sign * pt_maxf(half.z - radius, 0)});
    }
    return solid;
}

/* False if the joint has no body of its own. */
static bool fit_joint(const pt_skeleton *rest, const pt_rest_skin *skin, const int *joint_of, bool *uses_bone,
                      joint_capsule *found)
{
    const int joint = found->joint;
    if (pt_rest_skin_triangle_count(skin) == 0) {
        const pt_vec3 tail = pt_skeleton_tail(rest, joint);
        const float radius = BARE_RADIUS * pt_vec3_distance(rest->world[joint].origin, tail);
        found->solid = (pt_tapered_capsule){{rest->world[joint].origin, tail}, {radius, radius}};
        return radius > 0 && rest->armature->bones[joint].limb_part != PT_LIMB_FLOATING;
    }
    for (int bone = 0; bone < skin->bone_count; bone++) {
        uses_bone[bone] = joint_of[bone] == joint;
    }
    const pt_slice_plane frame = bone_frame(rest, joint);
    const pt_box box = bound_skin(skin, uses_bone, &frame);
    if (pt_box_is_empty(&box)) {
        return false;
    }
    found->solid = fit_to_skin(skin, uses_bone, &frame, &box);
    return found->solid.radii[0] + found->solid.radii[1] > 0;
}

static int larger_first(const void *first, const void *second)
{
    const joint_capsule *a = first;
    const joint_capsule *b = second;
    if (a->volume != b->volume) {
        return a->volume > b->volume ? -1 : 1;
    }
    return a->joint - b->joint;
}

static bool are_far_in_tree(const pt_armature *armature, const pt_bone_capsule *a, const pt_bone_capsule *b)
{
    int first = a->bones[0];
    int second = b->bones[0];
    for (int steps = 0; first != second && steps <= NEIGHBOUR_STEPS; steps++) {
        int *later = first > second ? &first : &second;
        *later = armature->bones[*later].parent_joint;
        if (first == second && steps < NEIGHBOUR_STEPS) {
            return false;
        }
    }
    return true;
}

bool pt_fit_creature_shape(pt_body_shape *shape, const pt_skeleton *rest, const pt_rest_skin *skin,
                           pt_arena *arena)
{
    const pt_bone *bones = rest->armature->bones;
    joint_capsule *capsules = pt_arena_allocate(arena, pt_count(bones), sizeof *capsules);
    bool *uses_bone = pt_arena_allocate(arena, pt_count(bones), sizeof *uses_bone);
    int *joint_of = pt_arena_allocate(arena, pt_count(bones), sizeof *joint_of);
    if (!capsules || !uses_bone || !joint_of || !pt_body_shape_init(shape, rest->armature, arena)) {
        return false;
    }
    pt_body_shape_measure(shape, rest, skin);
    for (int bone = 0; bone < pt_count(bones); bone++) {
        joint_of[bone] = pt_nearest_joint(rest->armature, bone);
    }
    int count = 0;
    for (int joint = 0; joint < pt_count(bones); joint++) {
        joint_capsule *found = &capsules[count];
        found->joint = joint;
        if (bones[joint].is_joint && fit_joint(rest, skin, joint_of, uses_bone, found)) {
            found->volume = pt_capsule_volume(&found->solid);
            pt_body_shape_add_mass(shape, rest, joint, pt_capsule_point(&found->solid, 0.5F), found->volume);
            count += isfinite(found->volume);
        }
    }
    pt_body_shape_normalize_masses(shape);
    qsort(capsules, (size_t)count, sizeof *capsules, larger_first);
    for (int i = 0; i < count; i++) {
        const int joint = capsules[i].joint;
        pt_body_shape_add_capsule(shape, rest, (pt_bone_capsule){capsules[i].solid, .bones = {joint, joint}});
    }
    return pt_body_shape_find_pairs(shape, rest, are_far_in_tree, arena);
}

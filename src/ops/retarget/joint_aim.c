#include "ops/retarget/joint_aim.h"

/* The fraction of the children's weight that must lie off a bone's axis, for the children to decide its
 * twist. */
static const float MIN_LEVERAGE = 0.02F;

/* What a joint's children show of its rotation. */
typedef struct aim {
    pt_vec3 from, to;      /* the offset to the farthest child, in each pose */
    pt_vec3 covariance[3]; /* for each axis, the sum of the `to` offsets, weighted by that component of the
                              `from` offsets */
    int pivot;             /* the topmost joint that bones of no length connect to this joint */
} aim;

static void add_child(aim *own, pt_vec3 from, pt_vec3 to)
{
    if (pt_vec3_length(from) > pt_vec3_length(own->from)) {
        own->from = from;
        own->to = to;
    }
    const pt_vec3 unit = pt_vec3_normalize(from);
    own->covariance[0] = pt_vec3_mul_add(own->covariance[0], to, unit.x);
    own->covariance[1] = pt_vec3_mul_add(own->covariance[1], to, unit.y);
    own->covariance[2] = pt_vec3_mul_add(own->covariance[2], to, unit.z);
}

/* The twist is the least-squares angle about the swung axis. */
static pt_quat solve(const aim *own, pt_quat start)
{
    const pt_quat swung = pt_quat_mul(pt_quat_from_to(pt_quat_rotate(start, own->from), own->to), start);
    const pt_vec3 axis = pt_vec3_normalize(own->to);
    float sine = 0;
    float cosine = 0;
    for (int i = 0; i < 3; i++) {
        const pt_vec3 rotated = pt_vec3_reject(pt_quat_rotate(swung, pt_vec3_axis(i)), axis);
        sine += pt_vec3_dot(axis, pt_vec3_cross(rotated, own->covariance[i]));
        cosine += pt_vec3_dot(rotated, own->covariance[i]);
    }
    const float length = pt_vec3_length(own->to);
    const bool twists = length > 0 && fabsf(sine) + fabsf(cosine) > MIN_LEVERAGE * length;
    const double angle = twists ? pt_atan2((double)sine, (double)cosine) : 0;
    return pt_quat_normalize(pt_quat_mul(pt_quat_from_axis_angle(axis, angle), swung));
}

pt_quat *pt_aim_joints(const pt_two_poses *poses, pt_arena *arena)
{
    aim *aims = pt_arena_allocate_zeroed(arena, poses->count, sizeof *aims);
    pt_quat *rotations = pt_arena_allocate(arena, poses->count, sizeof *rotations);
    if (!aims || !rotations) {
        return NULL;
    }
    for (int joint = 0; joint < poses->count; joint++) {
        const int parent = poses->parents[joint];
        aims[joint].pivot = joint;
        if (parent < 0) {
            continue;
        }
        const pt_vec3 from = pt_vec3_sub(poses->from[joint], poses->from[parent]);
        const pt_vec3 to = pt_vec3_sub(poses->to[joint], poses->to[parent]);
        if (pt_vec3_length(from) == 0) {
            aims[joint].pivot = aims[parent].pivot;
            continue;
        }
        add_child(&aims[parent], from, to);
        if (aims[parent].pivot != parent) {
            add_child(&aims[aims[parent].pivot], from, to);
        }
    }
    for (int joint = 0; joint < poses->count; joint++) {
        const int parent = poses->parents[joint];
        rotations[joint] = solve(&aims[joint], parent < 0 ? PT_QUAT_IDENTITY : rotations[parent]);
    }
    return rotations;
}

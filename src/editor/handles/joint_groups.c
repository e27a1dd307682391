#include "editor/handles/joint_groups.h"

#include "editor/posing.h"
#include "rig/strand.h"

/* A joint is rotated in steps, so that a large angle stops at a limit and does not wrap past it. */
static const double MAX_STEP = 0.5; /* radians */

/* `rate` is the joint's rotation vector for each radian, in its own space. */
static pt_status rotate_joint(pt_editor *editor, int joint, pt_vec3 rate, double radians, pt_error *error)
{
    const double angle = fmin(fmax(radians * (double)pt_vec3_length(rate), -2 * PT_PI), 2 * PT_PI);
    const int steps = 1 + (int)(fabs(angle) / MAX_STEP);
    for (int step = 0; step < steps; step++) {
        if (pt_editor_evaluate(editor, error) != PT_OK) {
            return error->status;
        }
        const pt_affine *world = &pt_editor_skeleton(editor)->world[joint];
        const pt_vec3 axis = pt_vec3_normalize(pt_affine_direction(world, rate));
        const double turn = (pt_affine_is_mirrored(world) ? -angle : angle) / steps;
        if (pt_editor_rotate_joint(editor, joint, pt_quat_normalize(pt_quat_from_axis_angle(axis, turn)),
                                   error) != PT_OK) {
            return error->status;
        }
    }
    return PT_OK;
}

/* Each joint is rotated as by `rotate`, so that natural posing keeps the feet and the balance. A negative
 * angle takes the joints in the opposite order, which retraces a positive one. */
static pt_status apply(pt_editor *editor, const pt_strand_rates *rates, double degrees, pt_error *error)
{
    const pt_bone *bones = rates->armature->bones;
    int frozen = PT_NO_BONE;
    bool has_rotated = false;
    for (int i = 0; i < pt_count(bones); i++) {
        const int bone = degrees < 0 ? pt_count(bones) - 1 - i : i;
        if (pt_vec3_length(rates->vectors[bone]) == 0) {
            continue;
        }
        if (pt_editor_target(editor, bone).frozen) {
            frozen = bone;
            continue;
        }
        if (rotate_joint(editor, bone, rates->vectors[bone], pt_radians(degrees), error) != PT_OK) {
            return error->status;
        }
        has_rotated = true;
    }
    if (!has_rotated && frozen != PT_NO_BONE) {
        return pt_fail(error, PT_BAD_INPUT, "\"%s\" is frozen; `unfreeze` frees it", bones[frozen].name);
    }
    return PT_OK;
}

static pt_status add_curls(pt_strand_rates *rates, const int *joints, int axis, pt_error *error)
{
    for (int i = 0; i < pt_count(joints); i++) {
        if (!pt_strand_rates_add_curl(rates, joints[i], axis)) {
            return pt_fail(error, PT_BAD_INPUT,
                           "\"%s\" has nothing to curl; choose a joint of a finger, spine, neck or tail",
                           rates->armature->bones[joints[i]].name);
        }
    }
    return PT_OK;
}

static pt_status add_spreads(pt_strand_rates *rates, const int *joints, pt_error *error)
{
    for (int i = 0; i < pt_count(joints); i++) {
        if (!pt_strand_rates_add_spread(rates, joints[i])) {
            return pt_fail(error, PT_BAD_INPUT,
                           "\"%s\" has no fingers to spread; choose a hand that has two or more",
                           rates->armature->bones[joints[i]].name);
        }
    }
    return PT_OK;
}

pt_status pt_editor_curl(pt_editor *editor, const int *joints, int axis, double degrees, pt_error *error)
{
    pt_arena arena = {0};
    pt_strand_rates rates;
    pt_status status = pt_strand_rates_init(&rates, pt_editor_object(editor)->armature, &arena)
                           ? add_curls(&rates, joints, axis, error)
                           : pt_fail_memory(error);
    if (status == PT_OK) {
        status = apply(editor, &rates, degrees, error);
    }
    pt_arena_release(&arena);
    return status;
}

pt_status pt_editor_spread(pt_editor *editor, const int *joints, double degrees, pt_error *error)
{
    pt_arena arena = {0};
    pt_strand_rates rates;
    pt_status status = pt_strand_rates_init(&rates, pt_editor_object(editor)->armature, &arena)
                           ? add_spreads(&rates, joints, error)
                           : pt_fail_memory(error);
    if (status == PT_OK) {
        status = apply(editor, &rates, degrees, error);
    }
    pt_arena_release(&arena);
    return status;
}

#include "editor/handles/joint_groups.h"

#include "editor/handles/pose_limits.h"
#include "editor/unkeyed_edits.h"
#include "rig/strand.h"

/* A limited joint is rotated in steps, so that a large angle stops at the limit and does not wrap past it. */
static const double LIMIT_STEP = 0.5; /* radians */

static pt_quat rotate_locally(const pt_joint_limits *limits, pt_quat rest, pt_quat local, pt_vec3 axis,
                              double angle)
{
    const double kept = limits->limited ? fmin(fmax(angle, -2 * PT_PI), 2 * PT_PI) : fmod(angle, 2 * PT_PI);
    const int steps = limits->limited ? 1 + (int)(fabs(kept) / LIMIT_STEP) : 1;
    const pt_quat step = pt_quat_from_axis_angle(axis, kept / steps);
    for (int i = 0; i < steps; i++) {
        local = pt_limits_clamp_change(limits, rest, local, pt_quat_normalize(pt_quat_mul(local, step)));
    }
    return local;
}

typedef struct group_job {
    const pt_joint_limits *limits; /* for each bone */
    pt_strand_rates rates;
} group_job;

static pt_status begin(pt_editor *editor, group_job *job, pt_error *error)
{
    job->limits = pt_editor_pose_limits(editor);
    if (!job->limits ||
        !pt_strand_rates_init(&job->rates, pt_editor_object(editor)->armature, &editor->scratch)) {
        return pt_fail_memory(error);
    }
    return PT_OK;
}

static pt_status apply(pt_editor *editor, const group_job *job, double degrees, pt_error *error)
{
    if (pt_editor_evaluate_unconstrained(editor, error) != PT_OK) {
        return error->status;
    }
    pt_skeleton *skeleton = pt_editor_skeleton(editor);
    const pt_bone *bones = skeleton->armature->bones;
    int frozen = PT_NO_BONE;
    bool has_rotated = false;
    for (int bone = 0; bone < pt_count(bones); bone++) {
        const pt_vec3 rate = job->rates.vectors[bone];
        if (pt_vec3_length(rate) == 0) {
            continue;
        }
        if (pt_editor_target(editor, bone).frozen) {
            frozen = bone;
            continue;
        }
        pt_quat *local = &skeleton->locals[bone].rotation;
        *local = rotate_locally(&job->limits[bone], bones[bone].rest.rotation, *local,
                                pt_vec3_normalize(rate), pt_radians(degrees) * (double)pt_vec3_length(rate));
        has_rotated = true;
    }
    if (!has_rotated && frozen != PT_NO_BONE) {
        return pt_fail(error, PT_BAD_INPUT, "\"%s\" is frozen; `unfreeze` frees it", bones[frozen].name);
    }
    return pt_editor_set_unconstrained_pose(editor, skeleton, error);
}

pt_status pt_editor_curl(pt_editor *editor, const int *joints, int axis, double degrees, pt_error *error)
{
    group_job job;
    if (begin(editor, &job, error) != PT_OK) {
        return error->status;
    }
    for (int i = 0; i < pt_count(joints); i++) {
        if (!pt_strand_rates_add_curl(&job.rates, joints[i], axis)) {
            return pt_fail(error, PT_BAD_INPUT,
                           "\"%s\" has nothing to curl; choose a joint of a finger, spine, neck or tail",
                           job.rates.armature->bones[joints[i]].name);
        }
    }
    return apply(editor, &job, degrees, error);
}

pt_status pt_editor_spread(pt_editor *editor, const int *joints, double degrees, pt_error *error)
{
    group_job job;
    if (begin(editor, &job, error) != PT_OK) {
        return error->status;
    }
    for (int i = 0; i < pt_count(joints); i++) {
        if (!pt_strand_rates_add_spread(&job.rates, joints[i])) {
            return pt_fail(error, PT_BAD_INPUT,
                           "\"%s\" has no fingers to spread; choose a hand that has two or more",
                           job.rates.armature->bones[joints[i]].name);
        }
    }
    return apply(editor, &job, degrees, error);
}

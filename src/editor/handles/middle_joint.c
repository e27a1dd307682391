#include "editor/handles/middle_joint.h"

#include "editor/handles/pose_limits.h"
#include "editor/unkeyed_edits.h"
#include "humanoid/shape/overlaps.h"
#include "ik/pole_target.h"
#include "ops/shape/object_scene.h"

/* Lengths are in limb lengths. */
static const float MIN_LEVER = 0.12F; /* a straighter limb swivels as if its circle had this radius */
static const float STRAIGHT_RADIUS = 0.03F;
static const float STANDING_HEIGHT = 0.1F; /* of an ankle above its height at rest */
static const float AT_HOME = 1e-4F;

/* How much faster than its target the joint may move, as when the target passes the centre of the circle. */
static const float MAX_SPEED = 2.5F;

static const float LIMIT_TOLERANCE = 1e-3F; /* radians */
static const double SEARCH_STEP = 0.1;      /* radians between the swivels that are tested against limits */
static const double STOP_PROBE = 0.005;     /* radians past a stop, where its cause shows */
enum { BISECTIONS = 12 };

typedef struct swivel_job {
    pt_skeleton *skeleton;
    pt_limb_handle limb;
    const pt_joint_limits *limits; /* for each bone */
    const pt_transform *home;      /* the locals at the start of the drag */
    pt_ik_rig rig;
    const pt_body_scene *scene; /* what the limb stops at; NULL without natural posing */

    /* In the home pose. */
    pt_swivel circle;
    pt_vec3 start; /* of the middle joint */
    float length;
    float depth; /* of the limb's deepest overlap */
    pt_quat end_rotation;
    bool holds_end; /* the swivel stops where the end could no longer keep its rotation */
} swivel_job;

bool pt_limb_handle_find(const pt_armature *armature, int joint, pt_limb_handle *limb)
{
    const pt_role role = armature->bones[joint].role;
    const pt_role left = pt_role_on(role, PT_LEFT);
    const bool is_arm = left >= PT_ROLE_UPPER_ARM && left <= PT_ROLE_HAND;
    if (!is_arm && !(left >= PT_ROLE_UPPER_LEG && left <= PT_ROLE_FOOT)) {
        return false;
    }
    const pt_role top = pt_role_on(is_arm ? PT_ROLE_UPPER_ARM : PT_ROLE_UPPER_LEG, pt_role_side(role));
    *limb = (pt_limb_handle){pt_armature_find_role(armature, top), pt_armature_find_role(armature, top + 1),
                             pt_armature_find_role(armature, top + 2)};
    return limb->top != PT_NO_BONE && limb->middle != PT_NO_BONE && limb->end != PT_NO_BONE &&
           pt_armature_is_above(armature, limb->top, limb->middle) &&
           pt_armature_is_above(armature, limb->middle, limb->end);
}

bool pt_editor_is_middle_handle(const pt_editor *editor, int joint)
{
    const pt_object *object = pt_editor_object(editor);
    pt_limb_handle limb;
    return pt_limb_handle_find(object->armature, joint, &limb) && joint == limb.middle &&
           object->joints[joint].chain == 0 && !pt_object_target(object, joint)->pin.has_position;
}

static void update_limb(const swivel_job *job)
{
    for (int bone = job->limb.top; bone <= job->limb.end; bone++) {
        pt_skeleton_update_bone(job->skeleton, bone);
    }
}

/* The unit axis from a joint to the limb's end, in the joint's parent's space. A rotation about it leaves the
 * end in place under any scale. It is reversed in a mirror, so that angles have their sign in the world. */
static pt_vec3 axis_to_end(const swivel_job *job, int joint)
{
    const pt_skeleton *skeleton = job->skeleton;
    const pt_affine end = pt_armature_between(skeleton->armature, skeleton->locals, job->limb.end,
                                              skeleton->armature->bones[joint].parent);
    const pt_vec3 axis = pt_vec3_normalize(pt_vec3_sub(end.origin, skeleton->locals[joint].translation));
    return pt_vec3_scale(axis, pt_affine_is_mirrored(pt_skeleton_parent_space(skeleton, joint)) ? -1 : 1);
}

static pt_quat clamped(const swivel_job *job, int joint, pt_quat local)
{
    return pt_limits_clamp_change(&job->limits[joint], job->skeleton->armature->bones[joint].rest.rotation,
                                  job->home[joint].rotation, local);
}

/* The part of a rotation that is about a unit axis, from -pi to pi. */
static double twist_angle(pt_quat rotation, pt_vec3 axis)
{
    const pt_quat q = rotation.w < 0 ? pt_quat_negate(rotation) : rotation;
    return 2 * pt_atan2((double)pt_vec3_dot((pt_vec3){q.x, q.y, q.z}, axis), (double)q.w);
}

/* Turns the end back to its home rotation as far as its limits allow. Returns the rotation that remains. */
static pt_quat level_end(const swivel_job *job)
{
    pt_skeleton *skeleton = job->skeleton;
    const int end = job->limb.end;
    update_limb(job);
    if (pt_ik_rig_can_rotate(job->rig, end)) {
        pt_skeleton_orient(skeleton, end, job->end_rotation);
        skeleton->locals[end].rotation = clamped(job, end, skeleton->locals[end].rotation);
        pt_skeleton_update_bone(skeleton, end);
    }
    return pt_quat_mul(job->end_rotation,
                       pt_quat_inverse(pt_affine_decompose(&skeleton->world[end]).rotation));
}

/* The forearm takes the twist that the wrist cannot. */
static void twist_middle(const swivel_job *job, pt_quat remainder)
{
    pt_skeleton *skeleton = job->skeleton;
    const int middle = job->limb.middle;
    const pt_vec3 along = pt_vec3_sub(skeleton->world[job->limb.end].origin, skeleton->world[middle].origin);
    const pt_vec3 axis = axis_to_end(job, middle);
    const pt_quat home = job->home[middle].rotation;
    const pt_quat wanted = pt_quat_from_axis_angle(axis, twist_angle(remainder, pt_vec3_normalize(along)));
    const pt_quat allowed =
        pt_quat_mul(clamped(job, middle, pt_quat_mul(wanted, home)), pt_quat_inverse(home));
    skeleton->locals[middle].rotation =
        pt_quat_normalize(pt_quat_mul(pt_quat_from_axis_angle(axis, twist_angle(allowed, axis)), home));
}

static void return_home(const swivel_job *job)
{
    const int joints[] = {job->limb.top, job->limb.middle, job->limb.end};
    for (int i = 0; i < PT_COUNT_OF(joints); i++) {
        job->skeleton->locals[joints[i]].rotation = job->home[joints[i]].rotation;
    }
}

static bool is_negligible(pt_quat rotation)
{
    return pt_quat_angle_between(rotation, PT_QUAT_IDENTITY) <= LIMIT_TOLERANCE;
}

static bool swings(const swivel_job *job, int joint)
{
    return joint == job->limb.top || joint == job->limb.middle;
}

/* The deepest overlap of the upper or the lower limb; 0 if there is none. */
static float overlap_depth(const swivel_job *job)
{
    if (!job->scene) {
        return 0;
    }
    pt_body_overlaps overlaps;
    pt_skeleton_update(job->skeleton);
    pt_body_overlaps_find(&overlaps, job->scene);
    for (int i = 0; i < overlaps.count; i++) {
        const pt_body_overlap *found = &overlaps.list[i];
        if (swings(job, found->joint) || (found->kind == PT_OVERLAP_SELF && swings(job, found->other))) {
            return found->depth;
        }
    }
    return 0;
}

/* Poses the limb at an angle from the home pose. False if its limits, or what is in its way, forbid that. */
static bool pose_limb(const swivel_job *job, double angle)
{
    const pt_limb_handle *limb = &job->limb;
    return_home(job);
    pt_quat *top = &job->skeleton->locals[limb->top].rotation;
    *top = pt_quat_normalize(pt_quat_mul(pt_quat_from_axis_angle(axis_to_end(job, limb->top), angle), *top));
    pt_quat remainder = level_end(job);
    if (!is_negligible(remainder) && pt_ik_rig_can_rotate(job->rig, limb->middle) &&
        pt_ik_rig_can_rotate(job->rig, limb->end)) {
        twist_middle(job, remainder);
        remainder = level_end(job);
    }
    return pt_quat_angle_between(clamped(job, limb->top, *top), *top) <= LIMIT_TOLERANCE &&
           (!job->holds_end || is_negligible(remainder)) &&
           overlap_depth(job) <= job->depth + AT_HOME * job->length;
}

/* The last angle that is allowed on the way from an allowed angle to another. */
static double farthest_allowed(const swivel_job *job, double from, double to)
{
    const int steps = 1 + (int)(fabs(to - from) / SEARCH_STEP);
    double good = from;
    for (int step = 1; step <= steps; step++) {
        double bad = from + (to - from) * step / steps;
        if (pose_limb(job, bad)) {
            good = bad;
            continue;
        }
        for (int i = 0; i < BISECTIONS; i++) {
            const double between = (good + bad) / 2;
            *(pose_limb(job, between) ? &good : &bad) = between;
        }
        break;
    }
    return good;
}

/* A leg whose ankle is about as low as at rest. The skeleton is in the home pose. */
static bool stands(const swivel_job *job)
{
    const pt_skeleton *skeleton = job->skeleton;
    const int end = job->limb.end;
    const pt_affine rest = pt_armature_rest_of(skeleton->armature, end);
    const float rise = skeleton->world[end].origin.y - pt_affine_point(&skeleton->placement, rest.origin).y;
    return pt_role_on(skeleton->armature->bones[end].role, PT_LEFT) == PT_ROLE_FOOT &&
           rise < STANDING_HEIGHT * job->length;
}

/* Puts the limb in the home pose, and measures it. False if the limb has no swivel. */
static bool measure_home(swivel_job *job)
{
    const pt_skeleton *skeleton = job->skeleton;
    const pt_limb_handle *limb = &job->limb;
    return_home(job);
    update_limb(job);
    job->start = skeleton->world[limb->middle].origin;
    job->length = pt_vec3_distance(skeleton->world[limb->top].origin, job->start) +
                  pt_vec3_distance(job->start, skeleton->world[limb->end].origin);
    job->depth = overlap_depth(job);
    job->end_rotation = pt_affine_decompose(&skeleton->world[limb->end]).rotation;
    job->holds_end = pt_ik_rig_can_rotate(job->rig, limb->end) &&
                     (stands(job) || pt_ik_rig_target(job->rig, limb->end)->pin.has_rotation);
    const int chain =
        pt_chain_longest(skeleton->armature, limb->end) - pt_chain_longest(skeleton->armature, limb->top);
    return pt_swivel_find(skeleton, limb->end, chain, &job->circle) && job->length > 0 &&
           pt_vec3_length(job->circle.axis) > 0;
}

static double wrap_angle(double angle)
{
    return angle - 2 * PT_PI * floor(angle / (2 * PT_PI) + 0.5);
}

/* The angle from the home pose that faces the target, or as much of the way there from the present angle as
 * is no jump. Any lag is gone by the time that the target is back at its start. */
static double next_angle(const swivel_job *job, double present, pt_vec3 from, pt_vec3 target)
{
    const float radius = pt_vec3_distance(job->start, job->circle.middle);
    const float lever = pt_maxf(radius, MIN_LEVER * job->length);
    const pt_vec3 aim = pt_vec3_mul_add(target, job->circle.facing, lever - radius);
    const double lag = wrap_angle(pt_swivel_angle_to(&job->circle, aim) - present);
    const float stride = pt_vec3_distance(from, target);
    const float to_start = pt_vec3_distance(target, job->start);
    const double most =
        fmax((double)(MAX_SPEED * stride / lever), fabs(lag) * (double)(stride / (stride + to_start)));
    return present + copysign(fmin(fabs(lag), most), lag);
}

/* A pole would otherwise swing the limb back at its next solve. */
static pt_status swing_pole(pt_editor *editor, const swivel_job *job, double angle, pt_error *error)
{
    pt_joint_target target = pt_editor_target(editor, job->limb.end);
    if (!target.pole.given) {
        return PT_OK;
    }
    const pt_vec3 offset = pt_vec3_sub(target.pole.position, job->circle.middle);
    target.pole.position = pt_vec3_add(
        job->circle.middle, pt_quat_rotate(pt_quat_from_axis_angle(job->circle.axis, angle), offset));
    return pt_editor_set_target(editor, job->limb.end, &target, error);
}

static void report_if_straight(const pt_editor *editor, const swivel_job *job)
{
    const pt_bone *bones = job->skeleton->armature->bones;
    if (pt_vec3_distance(job->start, job->circle.middle) < STRAIGHT_RADIUS * job->length) {
        pt_report(&editor->hooks.notices, "The limb is straight, so it only twists; move %s to bend it",
                  bones[job->limb.end].name);
    }
}

/* Leaves the limb at the forbidden angle. */
static void report_stop(const pt_editor *editor, const swivel_job *job, double forbidden)
{
    pose_limb(job, forbidden);
    pt_report(&editor->hooks.notices, "%s stops at %s", job->skeleton->armature->bones[job->limb.middle].name,
              overlap_depth(job) > job->depth ? "what is in its way; `natural off` lets it pass"
                                              : "the limb's joint limits");
}

static pt_status swivel(pt_editor *editor, swivel_job *job, pt_vec3 from, const pt_drag *drag,
                        pt_error *error)
{
    pt_limb_handle_find(job->skeleton->armature, drag->goal.joint, &job->limb);
    const int top = job->limb.top;
    if (pt_editor_target(editor, top).frozen) {
        return pt_fail(error, PT_BAD_INPUT, "\"%s\" is frozen; `unfreeze` frees it",
                       job->skeleton->armature->bones[top].name);
    }
    const pt_quat so_far =
        pt_quat_mul(job->skeleton->locals[top].rotation, pt_quat_inverse(job->home[top].rotation));
    const pt_vec3 target = drag->goal.target.position;
    if (pt_vec3_equal(from, target) || !pt_ik_rig_can_rotate(job->rig, top) || !measure_home(job)) {
        return PT_OK;
    }
    report_if_straight(editor, job);
    const double present = twist_angle(so_far, axis_to_end(job, top));
    double angle = 0;
    if (pt_vec3_distance(target, job->start) > AT_HOME * job->length) {
        const double wanted = next_angle(job, present, from, target);
        angle = farthest_allowed(job, present, wanted);
        if (fabs(wanted - angle) > (double)LIMIT_TOLERANCE) {
            report_stop(editor, job, angle + copysign(STOP_PROBE, wanted - angle));
        }
        pose_limb(job, angle);
    }
    return pt_editor_set_pose(editor, job->skeleton, error) == PT_OK
               ? swing_pole(editor, job, angle - present, error)
               : error->status;
}

pt_status pt_editor_drag_middle_joint(pt_editor *editor, pt_vec3 from, const pt_drag *drag, pt_error *error)
{
    swivel_job job = {.skeleton = pt_editor_skeleton(editor),
                      .limits = pt_editor_pose_limits(editor),
                      .home = drag->start_locals,
                      .rig = pt_editor_ik_rig(editor)};
    if (!job.limits) {
        return pt_fail_memory(error);
    }
    pt_body_scene scene;
    if (editor->tools.natural) {
        if (pt_object_scene(editor->document, &editor->posed, editor->selection.object, &scene,
                            &editor->scratch, error) != PT_OK) {
            return error->status;
        }
        job.scene = &scene;
    }
    return swivel(editor, &job, from, drag, error);
}

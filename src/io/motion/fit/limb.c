/* An arm or a leg. Both bones point exactly as the data's. The upper bone's twist is the plane in which the
 * limb bends, but a straight limb has no plane. So each frame only votes for a twist, and the twist that is
 * taken is the smooth curve that best fits the votes. */
#include "io/motion/fit/fit_steps.h"

/* Degrees of bend, between which the plane becomes reliable. */
static const float STRAIGHT = 6;
static const float BENT = 35;

/* The weights of the votes. A change of twist costs as much as SMOOTHING_SECONDS of a vote of weight 1. */
static const float BEND_WEIGHT = 40;
static const float FOOT_WEIGHT = 1;
static const float RELAXED_WEIGHT = 0.15F;
static const float SMOOTHING_SECONDS = 0.1F;

static const float MAX_TWIST_SPEED = 600; /* degrees a second */

typedef struct fitted_limb {
    const pt_fit *fit;
    pt_role top, parent;
    bool is_leg;
    pt_vec3 along, inward; /* in the T-pose: the limb's direction, and the way that its lower bone bends */
} fitted_limb;

typedef struct limb_frame {
    /* The upper bone in its parent's space, carried from frame to frame with no twist. Twists count from
     * here, so no direction of the bone is singular. */
    pt_quat carried;
    pt_vec3 votes; /* the weighted sum of the votes, as directions in the T-pose's space */
    float weight;
    double twist, limited;
} limb_frame;

/* The unit direction of one of the limb's bones, counted from the top, in the parent's space. */
static pt_vec3 bone_direction(const fitted_limb *own, int frame, int bone)
{
    const int from = (int)own->top + bone;
    const pt_vec3 span = pt_body_track_span(own->fit->track, frame, from, from + 1);
    return pt_quat_rotate(pt_quat_inverse(own->fit->poses[frame].rotations[own->parent]),
                          pt_vec3_normalize(span));
}

/* `inward` is in the parent's space. */
static void vote(const fitted_limb *own, limb_frame *state, pt_vec3 inward, float weight)
{
    const pt_vec3 flat = pt_vec3_reject(pt_quat_rotate(pt_quat_inverse(state->carried), inward), own->along);
    state->votes = pt_vec3_mul_add(state->votes, pt_vec3_normalize(flat), weight);
    state->weight += weight;
}

static void collect_votes(const fitted_limb *own, int frame, limb_frame *state)
{
    const pt_vec3 upper = bone_direction(own, frame, 0);
    const pt_vec3 lower = bone_direction(own, frame, 1);
    const pt_vec3 relaxed = pt_quat_rotate(pt_quat_from_to(own->along, upper), own->inward);
    vote(own, state, relaxed, RELAXED_WEIGHT);

    /* A slight bend the wrong way is a joint that is overextended, and not a limb that has turned round. */
    const pt_vec3 bend = pt_vec3_normalize(pt_vec3_reject(lower, upper));
    const float degrees = (float)pt_degrees(pt_acos((double)pt_vec3_dot(upper, lower)));
    const float doubt = (own->is_leg ? 35 : 20) * pt_fit_fade(pt_vec3_dot(bend, relaxed), 0.3F, -0.6F);
    const float confidence = pt_fit_fade(degrees - doubt, STRAIGHT, BENT) * pt_fit_fade(degrees, 180, 170);
    vote(own, state, bend, BEND_WEIGHT * confidence * confidence);

    if (own->is_leg && pt_body_track_has(own->fit->track, (int)own->top + 3)) {
        const pt_vec3 toes = pt_vec3_reject(bone_direction(own, frame, 2), lower);
        vote(own, state, pt_vec3_scale(toes, -1), FOOT_WEIGHT * pt_vec3_length(toes) * (1 - confidence));
    }
}

/* Minimises the weighted distances to the votes plus `stiffness` times the squared changes between frames.
 * The system is tridiagonal, and Thomas's algorithm leaves its solution in `votes`. */
static void smooth_votes(limb_frame *states, int frames, float stiffness)
{
    for (int frame = 1; frame < frames; frame++) {
        const limb_frame *before = &states[frame - 1];
        const float share = stiffness / (before->weight + stiffness);
        states[frame].weight += share * before->weight;
        states[frame].votes = pt_vec3_mul_add(states[frame].votes, before->votes, share);
    }
    states[frames - 1].votes = pt_vec3_scale(states[frames - 1].votes, 1 / states[frames - 1].weight);
    for (int frame = frames - 2; frame >= 0; frame--) {
        const pt_vec3 sum = pt_vec3_mul_add(states[frame].votes, states[frame + 1].votes, stiffness);
        states[frame].votes = pt_vec3_scale(sum, 1 / (states[frame].weight + stiffness));
    }
}

static void read_twists(const fitted_limb *own, limb_frame *states, int frames)
{
    for (int frame = 0; frame < frames; frame++) {
        const double before = frame > 0 ? states[frame - 1].twist : 0;
        const double twist = pt_fit_angle_about(own->along, own->inward, states[frame].votes);
        states[frame].twist = twist - 2 * PT_PI * floor((twist - before) / (2 * PT_PI) + 0.5);
    }
}

static double step_toward(double from, double to, double max_step)
{
    return fabs(to - from) <= max_step ? to : from + copysign(max_step, to - from);
}

/* Spreads a jump over the frames on both sides of it, as the mean of a forward and a backward pass. */
static void limit_speed(limb_frame *states, int frames, double max_step)
{
    double twist = states[0].twist;
    for (int frame = 0; frame < frames; frame++) {
        twist = step_toward(twist, states[frame].twist, max_step);
        states[frame].limited = twist / 2;
    }
    twist = states[frames - 1].twist;
    for (int frame = frames - 1; frame >= 0; frame--) {
        twist = step_toward(twist, states[frame].twist, max_step);
        states[frame].limited += twist / 2;
    }
}

/* The lower bone first bends about its hinge, which stays well defined when the limb is folded flat. */
static void write_rotations(const fitted_limb *own, int frame, const limb_frame *state)
{
    pt_quat *rotations = own->fit->poses[frame].rotations;
    const pt_quat local = pt_quat_mul(state->carried, pt_quat_from_axis_angle(own->along, state->limited));
    const pt_quat upper = pt_quat_normalize(pt_quat_mul(rotations[own->parent], local));
    const pt_vec3 lower =
        pt_vec3_normalize(pt_body_track_span(own->fit->track, frame, (int)own->top + 1, (int)own->top + 2));
    const pt_vec3 along = pt_quat_rotate(upper, own->along);
    const pt_vec3 hinge = pt_vec3_cross(along, pt_quat_rotate(upper, own->inward));
    const float cosine = pt_vec3_dot(along, lower);
    const double bend = (double)pt_fit_fade(cosine, 0, -0.7F) * pt_acos((double)cosine);
    rotations[own->top] = upper;
    rotations[own->top + 1] = pt_fit_aim(pt_fit_twist(upper, hinge, bend), own->along, lower);
}

bool pt_fit_limb(const pt_fit *fit, pt_role top, pt_arena *scratch)
{
    const int frames = fit->track->frames;
    limb_frame *states = pt_arena_allocate_zeroed(scratch, frames, sizeof *states);
    if (!states) {
        return false;
    }
    const fitted_limb own =
        pt_role_on(top, PT_LEFT) == PT_ROLE_UPPER_LEG
            ? (fitted_limb){fit, top, PT_ROLE_HIPS, true, {0, -1, 0}, {0, 0, -1}}
            : (fitted_limb){
                  fit, top, PT_ROLE_UPPER_CHEST, false, {pt_side_sign(pt_role_side(top)), 0, 0}, {0, 0, 1}};
    pt_quat carried = PT_QUAT_IDENTITY;
    for (int frame = 0; frame < frames; frame++) {
        carried = pt_fit_aim(carried, own.along, bone_direction(&own, frame, 0));
        states[frame].carried = carried;
        collect_votes(&own, frame, &states[frame]);
    }
    const float smoothing_frames = SMOOTHING_SECONDS * fit->fps;
    smooth_votes(states, frames, smoothing_frames * smoothing_frames);
    read_twists(&own, states, frames);
    limit_speed(states, frames, pt_radians((double)(MAX_TWIST_SPEED / fit->fps)));
    for (int frame = 0; frame < frames; frame++) {
        write_rotations(&own, frame, &states[frame]);
    }
    return true;
}

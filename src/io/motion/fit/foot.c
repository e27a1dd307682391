/* A foot points at its toes, and its sole is level from side to side while it is on the floor. With no toes
 * in the layout, it follows the shin in the air and lies flat on the floor. */
#include "io/motion/fit/fit_steps.h"

/* Leg lengths: the heights of the ankle between which a foot comes to stand. */
static const float IN_AIR = 0.24F;
static const float ON_FLOOR = 0.13F;

static pt_quat foot_rotation(const pt_fit *fit, int frame, pt_role foot)
{
    const pt_vec3 left = pt_vec3_axis(0);
    const pt_vec3 up = pt_vec3_axis(1);
    const pt_quat shin = fit->poses[frame].rotations[foot - 1];
    const float height = pt_body_track_at(fit->track, frame, foot).y / fit->leg_length;
    const float stance =
        pt_fit_fade(height, IN_AIR, ON_FLOOR) * pt_fit_fade(pt_quat_rotate(shin, up).y, 0.4F, 0.8F);
    const pt_quat flat = pt_quat_slerp(shin, pt_fit_aim(shin, up, up), stance);
    if (!pt_body_track_has(fit->track, (int)foot + 1)) {
        return flat;
    }
    const pt_vec3 at_rest = pt_fit_pitched(90 + fit->track->layout->foot_pitch);
    const pt_vec3 toes = pt_vec3_normalize(pt_body_track_span(fit->track, frame, foot, (int)foot + 1));

    /* A level sole's left is at right angles to the toes. Toes that point straight down leave the shin's. */
    const pt_vec3 flat_left = pt_quat_rotate(flat, left);
    const float is_ahead = pt_fit_fade(pt_vec3_dot(toes, pt_quat_rotate(flat, pt_vec3_axis(2))), 0, 0.5F);
    const pt_vec3 level_left = pt_vec3_cross(pt_quat_rotate(flat, up), toes);
    return pt_fit_frame(at_rest, toes, left, pt_vec3_lerp(flat_left, level_left, is_ahead));
}

void pt_fit_foot(const pt_fit *fit, pt_side side)
{
    const pt_role foot = pt_role_on(PT_ROLE_FOOT, side);
    for (int frame = 0; frame < fit->track->frames; frame++) {
        pt_quat *rotations = fit->poses[frame].rotations;
        rotations[foot] = foot_rotation(fit, frame, foot);
        rotations[foot + 1] = rotations[foot];
    }
}

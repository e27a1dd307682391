/* The neck and the head. The head's turn comes from the face's points, if the layout has any. */
#include "io/motion/fit/fit_steps.h"

/* Degrees from +Y toward +Z, in an upright head. */
static const float STRAIGHT_NECK_PITCH = 6;
static const float EYE_PITCH = 53;  /* from the head's joint to the eyes */
static const float NOSE_PITCH = 98; /* from the ears to the nose */

static const float MAX_USUAL_NOD = 25; /* degrees by which a clip's median neck may differ from upright */
static const float MAX_NOSE_TURN = 70; /* degrees */
static const float STEADYING_SECONDS = 0.06F;

/* In leg lengths: SMPL and SMPL-H are known by their short third spine bone and their short neck. */
static const float SHORT_SPINE_BONE = 0.1F;
static const float SHORT_NECK = 0.16F;

static bool has_pair(const pt_body_track *track, int left)
{
    return pt_body_track_has(track, left) && pt_body_track_has(track, pt_landmark_mirrored(left));
}

/* From the base of the neck to the head, in the chest's space. Zero if the layout has no head. */
static pt_vec3 neck_direction(const pt_fit *fit, int frame)
{
    const pt_body_track *track = fit->track;
    const pt_vec3 base = pt_body_track_neck(track, frame);
    pt_vec3 head = base;
    if (pt_body_track_has(track, PT_ROLE_HEAD)) {
        head = pt_body_track_at(track, frame, PT_ROLE_HEAD);
    } else if (pt_body_track_has(track, PT_LANDMARK_HEAD_TOP)) {
        head = pt_body_track_at(track, frame, PT_LANDMARK_HEAD_TOP);
    } else if (has_pair(track, PT_LANDMARK_EAR)) {
        head = pt_body_track_centre(track, frame, PT_LANDMARK_EAR);
    }
    const pt_quat chest = fit->poses[frame].rotations[PT_ROLE_UPPER_CHEST];
    return pt_quat_rotate(pt_quat_inverse(chest), pt_vec3_normalize(pt_vec3_sub(head, base)));
}

/* Other bodies are stored in SMPL's order too, and their necks do not lean as SMPL's does. */
static float layout_neck_pitch(const pt_fit *fit)
{
    const pt_body_track *track = fit->track;
    const bool has_smpl_joints =
        pt_body_track_has(track, PT_ROLE_CHEST) && pt_body_track_has(track, PT_ROLE_UPPER_CHEST) &&
        pt_body_track_has(track, PT_ROLE_NECK) && pt_body_track_has(track, PT_ROLE_HEAD);
    if (!has_smpl_joints || has_pair(track, PT_ROLE_EYE)) {
        return track->layout->neck_pitch;
    }
    const bool is_smpl =
        pt_body_track_length(track, PT_ROLE_CHEST, PT_ROLE_UPPER_CHEST) <
            SHORT_SPINE_BONE * fit->leg_length &&
        pt_body_track_length(track, PT_ROLE_NECK, PT_ROLE_HEAD) < SHORT_NECK * fit->leg_length;
    return is_smpl ? track->layout->neck_pitch : STRAIGHT_NECK_PITCH;
}

static pt_vec3 neck_at_rest(const pt_fit *fit)
{
    float pitches[PT_TRACK_SAMPLES];
    const int count = pt_body_track_sample_count(fit->track);
    for (int i = 0; i < count; i++) {
        const pt_vec3 neck = neck_direction(fit, pt_body_track_sample_frame(fit->track, i));
        pitches[i] = (float)pt_degrees(pt_atan2((double)neck.z, (double)neck.y));
    }
    const float median = pt_median(pitches, count);
    return pt_fit_pitched(pt_clampf(layout_neck_pitch(fit), median - MAX_USUAL_NOD, median + MAX_USUAL_NOD));
}

/* The neck is short, so noise in its joints would shake the head. */
static pt_vec3 steady_neck_direction(const pt_fit *fit, int frame)
{
    const int reach = (int)(STEADYING_SECONDS * fit->fps);
    pt_vec3 sum = {0, 0, 0};
    for (int step = -reach; step <= reach; step++) {
        const float weight = (float)(reach + 1) - fabsf((float)step);
        sum = pt_vec3_mul_add(sum, neck_direction(fit, pt_clamp(frame + step, 0, fit->track->frames - 1)),
                              weight);
    }
    return sum;
}

/* A nose that is near the line of the neck says little, so its turn fades out there. */
static pt_quat turn_to_nose(const pt_fit *fit, int frame, pt_quat neck)
{
    const pt_vec3 base = pt_body_track_neck(fit->track, frame);
    const pt_vec3 up =
        pt_vec3_normalize(pt_vec3_sub(pt_body_track_at(fit->track, frame, PT_LANDMARK_HEAD_TOP), base));
    const pt_vec3 nose =
        pt_vec3_reject(pt_vec3_sub(pt_body_track_at(fit->track, frame, PT_LANDMARK_NOSE), base), up);
    const float turn = (float)pt_degrees(pt_fit_angle_about(up, pt_quat_rotate(neck, pt_vec3_axis(2)), nose));
    const float confidence = pt_fit_fade(pt_vec3_length(nose) / fit->leg_length, 0.01F, 0.04F) *
                             pt_fit_fade(fabsf(turn), 170, MAX_NOSE_TURN);
    return pt_fit_twist(neck, up, pt_radians((double)(confidence * turn)));
}

static pt_quat head_rotation(const pt_fit *fit, int frame, pt_quat neck)
{
    const pt_body_track *track = fit->track;
    const pt_vec3 left = pt_vec3_axis(0);
    const bool has_nose = pt_body_track_has(track, PT_LANDMARK_NOSE);
    if (has_nose && has_pair(track, PT_LANDMARK_EAR)) {
        const pt_vec3 nose = pt_vec3_sub(pt_body_track_at(track, frame, PT_LANDMARK_NOSE),
                                         pt_body_track_centre(track, frame, PT_LANDMARK_EAR));
        return pt_fit_frame(left, pt_body_track_across(track, frame, PT_LANDMARK_EAR),
                            pt_fit_pitched(NOSE_PITCH), nose);
    }
    if (pt_body_track_has(track, PT_ROLE_HEAD) && has_pair(track, PT_ROLE_EYE)) {
        const pt_vec3 eyes = pt_vec3_sub(pt_body_track_centre(track, frame, PT_ROLE_EYE),
                                         pt_body_track_at(track, frame, PT_ROLE_HEAD));
        return pt_fit_frame(left, pt_body_track_across(track, frame, PT_ROLE_EYE), pt_fit_pitched(EYE_PITCH),
                            eyes);
    }
    return has_nose && pt_body_track_has(track, PT_LANDMARK_HEAD_TOP) ? turn_to_nose(fit, frame, neck) : neck;
}

void pt_fit_head(const pt_fit *fit)
{
    const pt_vec3 at_rest = neck_at_rest(fit);
    const pt_vec3 up = pt_vec3_axis(1);
    for (int frame = 0; frame < fit->track->frames; frame++) {
        pt_quat *rotations = fit->poses[frame].rotations;
        const pt_quat chest = rotations[PT_ROLE_UPPER_CHEST];
        const pt_quat neck = pt_quat_mul(chest, pt_quat_from_to(at_rest, steady_neck_direction(fit, frame)));
        rotations[PT_ROLE_HEAD] = head_rotation(fit, frame, neck);
        rotations[PT_ROLE_NECK] =
            pt_fit_aim(pt_quat_slerp(neck, rotations[PT_ROLE_HEAD], 0.5F), up, pt_quat_rotate(neck, up));
    }
}

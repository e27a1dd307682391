/* The pelvis, the spine and the collarbones. Skeletons put their spine joints in different places, often in a
 * zigzag, so the spine is read as one curve from the hips to the neck, by long chords. */
#include "io/motion/fit/fit_steps.h"

/* Fractions of the curve's length, where the chords of the pelvis and of the lower back end. */
static const float PELVIS_END = 0.33F;
static const float WAIST_END = 0.56F;

static const float MIN_COLLAR_WIDTH =
    0.12F;                                /* leg lengths: closer collar joints give no reliable direction */
static const float MAX_COLLAR_SWEEP = 25; /* degrees by which a collarbone may point back at rest */
static const float SHRUG = 0.35F;         /* how far a collarbone follows an arm that rises above it */

enum { MAX_CURVE_POINTS = 5, REFINEMENTS = 3 };

typedef struct spine_curve {
    int count;
    pt_vec3 points[MAX_CURVE_POINTS];
    float length;
} spine_curve;

static spine_curve read_curve(const pt_body_track *track, int frame)
{
    spine_curve curve = {1, {pt_body_track_centre(track, frame, PT_ROLE_UPPER_LEG)}, 0};
    for (pt_role role = PT_ROLE_SPINE; role <= PT_ROLE_UPPER_CHEST; role++) {
        if (pt_body_track_has(track, role)) {
            curve.points[curve.count++] = pt_body_track_at(track, frame, role);
        }
    }
    curve.points[curve.count++] = pt_body_track_neck(track, frame);
    for (int i = 1; i < curve.count; i++) {
        curve.length += pt_vec3_distance(curve.points[i - 1], curve.points[i]);
    }
    return curve;
}

static pt_vec3 point_on(const spine_curve *curve, float fraction)
{
    float left = fraction * curve->length;
    for (int i = 1; i < curve->count; i++) {
        const float length = pt_vec3_distance(curve->points[i - 1], curve->points[i]);
        if (left < length) {
            return pt_vec3_lerp(curve->points[i - 1], curve->points[i], left / length);
        }
        left -= length;
    }
    return curve->points[curve->count - 1];
}

static pt_vec3 chord(const spine_curve *curve, float from, float to)
{
    return pt_vec3_normalize(pt_vec3_sub(point_on(curve, to), point_on(curve, from)));
}

/* Swings the spine until the line from the hips to the neck is the data's. */
static void refine(const pt_fit_skeleton *skeleton, pt_vec3 wanted, pt_quat *rotations)
{
    const pt_vec3 *heads = skeleton->heads;
    const pt_vec3 hip_centre = {0, heads[PT_ROLE_UPPER_LEG].y, 0};
    for (int pass = 0; pass < REFINEMENTS; pass++) {
        pt_vec3 line = pt_quat_rotate(rotations[PT_ROLE_HIPS], pt_vec3_sub(heads[PT_ROLE_SPINE], hip_centre));
        for (pt_role role = PT_ROLE_SPINE; role <= PT_ROLE_UPPER_CHEST; role++) {
            line =
                pt_vec3_add(line, pt_quat_rotate(rotations[role], pt_vec3_sub(heads[role + 1], heads[role])));
        }
        const pt_quat swing = pt_quat_from_to(line, wanted);
        for (pt_role role = PT_ROLE_SPINE; role <= PT_ROLE_UPPER_CHEST; role++) {
            rotations[role] = pt_quat_normalize(pt_quat_mul(swing, rotations[role]));
        }
    }
}

/* `chest_pair` is the left one of the two joints that show the chest's twist. */
static void fit_frame(const pt_fit *fit, int frame, pt_role chest_pair)
{
    const pt_vec3 left = pt_vec3_axis(0);
    const pt_vec3 up = pt_vec3_axis(1);
    const spine_curve curve = read_curve(fit->track, frame);
    const pt_vec3 waist = chord(&curve, PELVIS_END, WAIST_END);
    const pt_vec3 chest = chord(&curve, WAIST_END, 1);
    const pt_quat pelvis = pt_fit_frame(left, pt_body_track_across(fit->track, frame, PT_ROLE_UPPER_LEG), up,
                                        chord(&curve, 0, PELVIS_END));
    const pt_quat top = pt_fit_frame(up, chest, left, pt_body_track_across(fit->track, frame, chest_pair));
    pt_quat *rotations = fit->poses[frame].rotations;
    rotations[PT_ROLE_HIPS] = pelvis;
    rotations[PT_ROLE_SPINE] = pt_fit_aim(pt_quat_slerp(pelvis, top, 1.0F / 3), up, waist);
    rotations[PT_ROLE_CHEST] =
        pt_fit_aim(pt_quat_slerp(pelvis, top, 2.0F / 3), up, pt_vec3_lerp(waist, chest, 0.6F));
    rotations[PT_ROLE_UPPER_CHEST] = top;
    refine(fit->skeleton, chord(&curve, 0, 1), rotations);
}

void pt_fit_trunk(const pt_fit *fit)
{
    const pt_body_track *track = fit->track;
    const pt_role right_collar = pt_role_mirrored(PT_ROLE_SHOULDER);
    const bool has_wide_collars =
        pt_body_track_has(track, PT_ROLE_SHOULDER) && pt_body_track_has(track, right_collar) &&
        pt_body_track_length(track, PT_ROLE_SHOULDER, right_collar) > MIN_COLLAR_WIDTH * fit->leg_length;
    for (int frame = 0; frame < track->frames; frame++) {
        fit_frame(fit, frame, has_wide_collars ? PT_ROLE_SHOULDER : PT_ROLE_UPPER_ARM);
    }
}

/* The unit direction of the bone from a role to the next, in the chest's space. */
static pt_vec3 direction_in_chest(const pt_fit *fit, int frame, pt_role role)
{
    const pt_quat chest = fit->poses[frame].rotations[PT_ROLE_UPPER_CHEST];
    return pt_quat_rotate(pt_quat_inverse(chest),
                          pt_vec3_normalize(pt_body_track_span(fit->track, frame, role, (int)role + 1)));
}

/* Collarbones point back by an angle that depends on the skeleton, so the clip's median is taken for rest. */
static pt_vec3 collar_at_rest(const pt_fit *fit, pt_role collar)
{
    float depths[PT_TRACK_SAMPLES];
    const int count = pt_body_track_sample_count(fit->track);
    for (int i = 0; i < count; i++) {
        depths[i] = direction_in_chest(fit, pt_body_track_sample_frame(fit->track, i), collar).z;
    }
    const float depth = pt_clampf(pt_median(depths, count), -pt_fit_pitched(MAX_COLLAR_SWEEP).z, 0);
    return (pt_vec3){pt_side_sign(pt_role_side(collar)) * sqrtf(1 - depth * depth), 0, depth};
}

void pt_fit_collar(const pt_fit *fit, pt_side side)
{
    const pt_role collar = pt_role_on(PT_ROLE_SHOULDER, side);
    const bool has_collar = pt_body_track_has(fit->track, collar);
    const pt_vec3 at_rest = has_collar ? collar_at_rest(fit, collar) : (pt_vec3){pt_side_sign(side), 0, 0};
    for (int frame = 0; frame < fit->track->frames; frame++) {
        const float rise = SHRUG * pt_maxf(direction_in_chest(fit, frame, collar + 1).y, 0);
        const pt_vec3 wanted =
            has_collar ? direction_in_chest(fit, frame, collar) : (pt_vec3){at_rest.x, rise, 0};
        pt_quat *rotations = fit->poses[frame].rotations;
        rotations[collar] = pt_quat_mul(rotations[PT_ROLE_UPPER_CHEST], pt_quat_from_to(at_rest, wanted));
    }
}

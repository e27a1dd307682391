#include "io/motion/placement.h"

#include <stdlib.h>

#include "base/sort.h"

/* Metres: where the lowest joint of a body on a floor at 0 is, allowing for a generator's faults. */
static const float LOWEST_ON_FLOOR = -0.08F;
static const float HIGHEST_ON_FLOOR = 0.15F;

static const float FLOOR_MARGIN = 0.12F; /* beyond those, the evidence for a floor fades over this much */

static const float FIXED_ROOT = 0.01F; /* metres */
static const float GROUND_PERCENTILE = 0.1F;
static const float MIRRORED_BELOW = -0.1F; /* see handedness */

/* The rotation that takes an up axis to +Y: each new coordinate is an old one, counted from 1, with a sign.
 * An axis scores by how upright the body is along it, plus `prior`, plus `floor_weight` times the part of the
 * clip that rests on 0. So a person who lies on the floor is not stood up. */
typedef struct up_axis {
    int from[3];
    float prior, floor_weight;
} up_axis;

static const up_axis UP_AXES[] = {
    {{1, 2, 3}, 0.15F, 1.2F}, {{1, 3, -2}, 0, 0.8F},  {{1, -2, -3}, -0.1F, 0},
    {{1, -3, 2}, -0.3F, 0},   {{-2, 1, 3}, -0.3F, 0}, {{2, -1, 3}, -0.3F, 0},
};

enum { Y_UP, Z_UP };

static pt_vec3 turn_up(const up_axis *axis, pt_vec3 point)
{
    const float signed_coordinates[] = {-point.z, -point.y, -point.x, 0, point.x, point.y, point.z};
    const float *by_number = signed_coordinates + 3;
    return (pt_vec3){by_number[axis->from[0]], by_number[axis->from[1]], by_number[axis->from[2]]};
}

static void transform_clips(const pt_position_clips *clips, const up_axis *axis, float scale)
{
    for (int i = 0; i < clips->count; i++) {
        const pt_body_track *track = &clips->items[i].track;
        for (pt_vec3 *point = track->positions; point < pt_body_track_frame(track, track->frames); point++) {
            *point = pt_vec3_scale(turn_up(axis, *point), scale);
        }
    }
}

/* Metres, centimetres or millimetres, if that makes the body a child's or an adult's. Any other body is
 * scaled to an adult's size. */
static float metres_per_unit(float leg_length)
{
    static const float UNITS[] = {1, 0.01F, 0.001F};
    for (int i = 0; i < PT_COUNT_OF(UNITS); i++) {
        if (leg_length * UNITS[i] > 0.35F && leg_length * UNITS[i] < 1.4F) {
            return UNITS[i];
        }
    }
    return PT_USUAL_LEG_LENGTH / leg_length;
}

/* Detectors of 2D keypoints give a position in pixels and then a confidence. */
static bool holds_confidences(const pt_body_track *track, float leg_length)
{
    float lowest = INFINITY;
    float highest = -INFINITY;
    for (const pt_vec3 *point = track->positions; point < pt_body_track_frame(track, track->frames);
         point++) {
        lowest = pt_minf(lowest, point->z);
        highest = pt_maxf(highest, point->z);
    }
    return leg_length > 20 && lowest >= 0 && highest > 0.1F && highest <= 2;
}

static pt_vec3 root_at(const pt_body_track *track, int frame)
{
    return pt_body_track_has(track, PT_ROLE_HIPS) ? pt_body_track_at(track, frame, PT_ROLE_HIPS)
                                                  : pt_body_track_centre(track, frame, PT_ROLE_UPPER_LEG);
}

/* Pose estimators subtract the root's position from every frame, and some then lift the whole clip. */
static bool root_stays_at(const pt_body_track *track, pt_vec3 point)
{
    for (int frame = 0; frame < track->frames; frame++) {
        if (pt_vec3_distance(root_at(track, frame), point) > FIXED_ROOT) {
            return false;
        }
    }
    return true;
}

/* From 0 to 1. */
static float rests_on_zero(const pt_body_track *track, int frame, const up_axis *axis)
{
    float lowest = INFINITY;
    for (int joint = 0; joint < track->layout->count; joint++) {
        lowest = pt_minf(lowest, turn_up(axis, pt_body_track_frame(track, frame)[joint]).y);
    }
    return 1 - pt_smooth_step(pt_maxf(LOWEST_ON_FLOOR - lowest, lowest - HIGHEST_ON_FLOOR) / FLOOR_MARGIN);
}

static float score_up_axis(const pt_body_track *track, const up_axis *axis)
{
    const float floor_weight = root_stays_at(track, (pt_vec3){0, 0, 0}) ? 0 : axis->floor_weight;
    const int count = pt_body_track_sample_count(track);
    float sum = 0;
    for (int i = 0; i < count; i++) {
        const int frame = pt_body_track_sample_frame(track, i);
        const pt_vec3 body =
            pt_vec3_sub(pt_body_track_neck(track, frame), pt_body_track_centre(track, frame, PT_ROLE_FOOT));
        sum += pt_maxf(turn_up(axis, pt_vec3_normalize(body)).y, 0);
        sum += floor_weight * rests_on_zero(track, frame, axis);
    }
    return axis->prior + sum / (float)count;
}

static const up_axis *find_up_axis(const pt_position_clips *clips)
{
    const up_axis *best = UP_AXES;
    float best_score = -INFINITY;
    for (int axis = 0; axis < PT_COUNT_OF(UP_AXES); axis++) {
        float score = 0;
        for (int i = 0; i < clips->count; i++) {
            score += score_up_axis(&clips->items[i].track, &UP_AXES[axis]);
        }
        if (score > best_score) {
            best = &UP_AXES[axis];
            best_score = score;
        }
    }
    return best;
}

/* With no floor to go by, a swimmer looks like a person who stands along another axis. */
static void warn_of_guess(const pt_body_track *track, const up_axis *axis, const pt_source *source)
{
    const int up = axis->from[1];
    bool touches_floor = false;
    for (int frame = 0; !touches_floor && frame < track->frames; frame++) {
        touches_floor = rests_on_zero(track, frame, axis) > 0;
    }
    if (abs(up) != 2 && !touches_floor) {
        pt_report(&source->options->warnings,
                  "%s: taking %c%c for up, since the body is long that way; if it lies, add --up y",
                  source->path, up > 0 ? '+' : '-', abs(up) == 1 ? 'X' : 'Z');
    }
}

/* Positive if the knees bend and the feet point as the joints' sides say that they should. */
static float handedness(const pt_body_track *track)
{
    const int count = pt_body_track_sample_count(track);
    float sum = 0;
    for (int i = 0; i < PT_SIDES * count; i++) {
        const int frame = pt_body_track_sample_frame(track, i / PT_SIDES);
        const int hip = pt_landmark_on(PT_ROLE_UPPER_LEG, (pt_side)(i % PT_SIDES));
        const pt_vec3 left = pt_vec3_normalize(pt_body_track_across(track, frame, PT_ROLE_UPPER_LEG));
        pt_vec3 neighbours = pt_vec3_normalize(pt_body_track_span(track, frame, hip, hip + 1));
        if (pt_body_track_has(track, hip + 3)) {
            neighbours = pt_vec3_add(neighbours,
                                     pt_vec3_normalize(pt_body_track_span(track, frame, hip + 2, hip + 3)));
        }
        const pt_vec3 shin = pt_vec3_normalize(pt_body_track_span(track, frame, hip + 1, hip + 2));
        sum += pt_vec3_dot(pt_vec3_cross(neighbours, shin), left);
    }
    return sum / (float)(PT_SIDES * count);
}

static void correct_sides(const pt_position_clips *clips, const pt_source *source)
{
    int mirrored = 0;
    for (int i = 0; i < clips->count; i++) {
        pt_body_track *track = &clips->items[i].track;
        if (handedness(track) < MIRRORED_BELOW && pt_body_track_misfit(track) <= PT_MAX_BODY_MISFIT) {
            pt_body_track_swap_sides(track);
            mirrored++;
        }
    }
    if (mirrored > 0 && !clips->items[0].track.layout->is_left_handed) {
        pt_report(&source->options->warnings,
                  "%s: the positions are a mirror image, so the left joints move the right side",
                  source->path);
    }
}

pt_status pt_position_clips_place(pt_position_clips *clips, const pt_source *source, pt_error *error)
{
    const pt_up_axis given = source->options->up;
    const up_axis *axis = &UP_AXES[given == PT_UP_Z ? Z_UP : Y_UP];
    if (!pt_joint_layout_is_body(clips->items[0].track.layout)) {
        transform_clips(clips, axis, 1);
        return PT_OK;
    }
    float leg_length = 0;
    for (int i = 0; i < clips->count; i++) {
        leg_length = pt_maxf(leg_length, pt_body_track_leg_length(&clips->items[i].track));
    }
    if (leg_length < 1e-9F) {
        return pt_fail(error, PT_BAD_INPUT, "the legs have no length: their joints are all at one point");
    }
    if (holds_confidences(&clips->items[0].track, leg_length)) {
        return pt_fail(error, PT_BAD_INPUT,
                       "its values are 2D keypoints in pixels with a confidence, not 3D positions");
    }
    transform_clips(clips, &UP_AXES[Y_UP], metres_per_unit(leg_length));
    if (given == PT_UP_AUTO && !clips->is_placed) {
        axis = find_up_axis(clips);
        warn_of_guess(&clips->items[0].track, axis, source);
    }
    transform_clips(clips, axis, 1);
    correct_sides(clips, source);
    return PT_OK;
}

/* The lowest joint of a frame, less the flesh or the shoe below an ankle. */
static float frame_ground(const pt_body_track *track, int frame)
{
    const float ankle_height = 0.07F;
    float lowest = INFINITY;
    for (int joint = 0; joint < track->layout->count; joint++) {
        const bool is_bare_ankle =
            pt_landmark_on(track->layout->joints[joint].landmark, PT_LEFT) == PT_ROLE_FOOT &&
            !pt_body_track_has(track, PT_ROLE_TOES);
        lowest =
            pt_minf(lowest, pt_body_track_frame(track, frame)[joint].y - (is_bare_ankle ? ankle_height : 0));
    }
    return lowest;
}

float pt_body_track_ground(const pt_body_track *track)
{
    float heights[PT_TRACK_SAMPLES];
    const int count = pt_body_track_sample_count(track);
    for (int i = 0; i < count; i++) {
        heights[i] = frame_ground(track, pt_body_track_sample_frame(track, i));
    }
    pt_sort_floats(heights, (size_t)count);
    return heights[(int)(GROUND_PERCENTILE * (float)count)];
}

void pt_body_track_move_to_ground(const pt_body_track *track)
{
    const bool by_frame = root_stays_at(track, root_at(track, 0));
    const float clip_ground = pt_body_track_ground(track);
    for (int frame = 0; frame < track->frames; frame++) {
        const float ground = by_frame ? frame_ground(track, frame) : clip_ground;
        for (int joint = 0; joint < track->layout->count; joint++) {
            pt_body_track_frame(track, frame)[joint].y -= ground;
        }
    }
}

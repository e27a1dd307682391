#include "io/motion/placement.h"

#include <stdlib.h>

#include "base/sort.h"
#include "io/motion/clip_names.h"

/* Metres: where the lowest joint of a body on a floor at 0 is, allowing for a generator's faults. */
static const float LOWEST_ON_FLOOR = -0.08F;
static const float HIGHEST_ON_FLOOR = 0.15F;

static const float FLOOR_MARGIN = 0.12F; /* beyond those, the evidence for a floor fades over this much */

static const float FIXED_ROOT = 0.01F;       /* metres */
static const float CLEARLY_FLOATING = 0.08F; /* metres; the joints of a sole are nearer to the floor */
static const float SHORTEST_LEG = 1e-9F;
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

/* Z's floor weight if the root starts at least LYING_ROOT metres above Z = 0. It outweighs a body that is
 * long along Y with no floor there. A body that was only centred on its root starts at Z = 0. */
static const float LYING_FLOOR_WEIGHT = 1.25F;
static const float LYING_ROOT = 0.05F;

/* The clips that each warning is about. */
typedef struct placement_doubts {
    pt_clip_names misshapen, rescaled, mirrored, lying;
    pt_clip_names floorless[PT_COUNT_OF(UP_AXES)];
} placement_doubts;

static pt_vec3 turn_up(const up_axis *axis, pt_vec3 point)
{
    const float signed_coordinates[] = {-point.z, -point.y, -point.x, 0, point.x, point.y, point.z};
    const float *by_number = signed_coordinates + 3;
    return (pt_vec3){by_number[axis->from[0]], by_number[axis->from[1]], by_number[axis->from[2]]};
}

static void transform_track(const pt_body_track *track, const up_axis *axis, float scale)
{
    for (pt_vec3 *point = track->positions; point < pt_body_track_frame(track, track->frames); point++) {
        *point = pt_vec3_scale(turn_up(axis, *point), scale);
    }
}

/* Metres, centimetres or millimetres, if that makes the body a child's or an adult's. Any other body is
 * scaled to an adult's size. */
static void find_unit(pt_position_clip *clip)
{
    static const float UNITS[] = {1, 0.01F, 0.001F};
    const float leg_length = pt_body_track_leg_length(&clip->track);
    for (int i = 0; i < PT_COUNT_OF(UNITS); i++) {
        if (leg_length * UNITS[i] > 0.35F && leg_length * UNITS[i] < 1.4F) {
            clip->unit = UNITS[i];
            return;
        }
    }
    clip->unit = leg_length < SHORTEST_LEG ? 1 : PT_USUAL_LEG_LENGTH / leg_length;
    clip->unit_is_guessed = true;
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

/* The part of the clip that rests on 0, from 0 to 1. */
static float floor_contact(const pt_body_track *track, const up_axis *axis)
{
    const int count = pt_body_track_sample_count(track);
    float sum = 0;
    for (int i = 0; i < count; i++) {
        sum += rests_on_zero(track, pt_body_track_sample_frame(track, i), axis);
    }
    return sum / (float)count;
}

/* From 0 for a body that lies to 1 for one that stands. */
static float uprightness(const pt_body_track *track, const up_axis *axis)
{
    const int count = pt_body_track_sample_count(track);
    float sum = 0;
    for (int i = 0; i < count; i++) {
        const int frame = pt_body_track_sample_frame(track, i);
        const pt_vec3 body =
            pt_vec3_sub(pt_body_track_neck(track, frame), pt_body_track_centre(track, frame, PT_ROLE_FOOT));
        sum += pt_maxf(turn_up(axis, pt_vec3_normalize(body)).y, 0);
    }
    return sum / (float)count;
}

static float floor_weight(const pt_body_track *track, const up_axis *axis)
{
    if (root_stays_at(track, (pt_vec3){0, 0, 0})) {
        return 0;
    }
    return axis == &UP_AXES[Z_UP] && root_at(track, 0).z > LYING_ROOT ? LYING_FLOOR_WEIGHT
                                                                      : axis->floor_weight;
}

/* The best axis for these clips together. A misshapen clip counts only if it is alone. */
static const up_axis *find_up_axis(const pt_position_clip *clips, int count)
{
    const up_axis *best = UP_AXES;
    float best_score = -INFINITY;
    for (const up_axis *axis = UP_AXES; axis < UP_AXES + PT_COUNT_OF(UP_AXES); axis++) {
        float score = 0;
        for (int i = 0; i < count; i++) {
            const pt_body_track *track = &clips[i].track;
            if (count == 1 || !clips[i].is_misshapen) {
                score += axis->prior + uprightness(track, axis) +
                         floor_weight(track, axis) * floor_contact(track, axis);
            }
        }
        if (score > best_score) {
            best = axis;
            best_score = score;
        }
    }
    return best;
}

/* A body that stands on a floor at 0 shows its own axis. Any other, such as a swimmer, takes its batch's. */
static const up_axis *choose_up_axis(const pt_position_clip *clip, const up_axis *of_batch)
{
    const up_axis *own = find_up_axis(clip, 1);
    const bool stands = !clip->is_misshapen && own->floor_weight > 0 &&
                        uprightness(&clip->track, own) > 0.5F && floor_contact(&clip->track, own) > 0.5F;
    return stands ? own : of_batch;
}

static const char *name_of(const pt_position_clips *clips, const pt_position_clip *clip)
{
    return clips->count + clips->lost.count > 1 && clip->name ? clip->name : "the motion";
}

/* With no floor to go by, a swimmer looks like a person who stands along another axis. And a person who lies
 * on Z = 0 looks like one who stands beside it. */
static void note_guessed_axis(placement_doubts *doubts, const pt_body_track *track, const up_axis *axis,
                              const char *name)
{
    if (abs(axis->from[1]) != 2 && floor_contact(track, axis) == 0) {
        pt_clip_names_add(&doubts->floorless[axis - UP_AXES], name);
    } else if (axis == &UP_AXES[Z_UP] && uprightness(track, &UP_AXES[Y_UP]) > 0.8F) {
        pt_clip_names_add(&doubts->lying, name);
    }
}

/* Turns the batch that starts at `first` upright, and returns its number of clips. */
static int turn_batch_up(const pt_position_clips *clips, int first, placement_doubts *doubts)
{
    const pt_position_clip *batch = &clips->items[first];
    int count = 1;
    while (first + count < clips->count && batch[count].batch == batch->batch) {
        count++;
    }
    const up_axis *common = find_up_axis(batch, count);
    for (const pt_position_clip *clip = batch; clip < batch + count; clip++) {
        if (!clip->is_placed) {
            const up_axis *axis = choose_up_axis(clip, common);
            note_guessed_axis(doubts, &clip->track, axis, name_of(clips, clip));
            transform_track(&clip->track, axis, 1);
        }
    }
    return count;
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

/* Neither the scale nor the up axis changes the sides. */
static void scale_and_correct_sides(pt_position_clip *clip, const char *name, placement_doubts *doubts)
{
    pt_body_track *track = &clip->track;
    clip->is_misshapen = pt_body_track_misfit(track) > PT_MAX_BODY_MISFIT;
    find_unit(clip);
    transform_track(track, &UP_AXES[Y_UP], clip->unit);
    if (clip->is_misshapen) {
        pt_clip_names_add(&doubts->misshapen, name);
        return;
    }
    if (clip->unit_is_guessed) {
        pt_clip_names_add(&doubts->rescaled, name);
    }
    if (handedness(track) < MIRRORED_BELOW) {
        pt_body_track_swap_sides(track);
        pt_clip_names_add(&doubts->mirrored, name);
    }
}

static void warn_of_axes(const placement_doubts *doubts, const pt_source *source)
{
    const pt_reporter *warnings = &source->options->warnings;
    for (int i = 0; i < PT_COUNT_OF(UP_AXES); i++) {
        const int up = UP_AXES[i].from[1];
        if (doubts->floorless[i].count > 0) {
            pt_report(warnings,
                      "%s: taking %c%c for up in %s, since the body is long that way; if it lies, add --up y",
                      source->path, up > 0 ? '+' : '-', abs(up) == 1 ? 'X' : 'Z', doubts->floorless[i].text);
        }
    }
    if (doubts->lying.count > 0) {
        pt_report(warnings,
                  "%s: taking +Z for up in %s, since the body lies on Z = 0; if it stands, add --up y",
                  source->path, doubts->lying.text);
    }
}

static void warn_of_bodies(const placement_doubts *doubts, const pt_joint_layout *layout,
                           const pt_source *source)
{
    const pt_reporter *warnings = &source->options->warnings;
    if (doubts->misshapen.count > 0) {
        pt_report(
            warnings,
            "%s: read as the %d joints of %s, the limbs in %s do not have a person's lengths; if the values "
            "are something else, see --layout and --skeleton",
            source->path, layout->stored, layout->name, doubts->misshapen.text);
    }
    if (doubts->rescaled.count > 0) {
        pt_report(warnings, "%s: scaling %s to legs of %g m, since no person has that size in m, cm or mm",
                  source->path, doubts->rescaled.text, (double)PT_USUAL_LEG_LENGTH);
    }
    if (doubts->mirrored.count > 0 && !layout->is_left_handed) {
        pt_report(warnings,
                  "%s: the positions in %s are a mirror image, so the left joints move the right side",
                  source->path, doubts->mirrored.text);
    }
}

/* Fails only for a fault that every clip has. */
static pt_status check_bodies(const pt_position_clips *clips, pt_error *error)
{
    bool has_legs = false;
    bool has_depth = false;
    for (int i = 0; i < clips->count; i++) {
        const pt_body_track *track = &clips->items[i].track;
        const float leg_length = pt_body_track_leg_length(track);
        if (leg_length >= SHORTEST_LEG) {
            has_legs = true;
            has_depth |= !holds_confidences(track, leg_length);
        }
    }
    if (!has_legs) {
        return pt_fail(error, PT_BAD_INPUT, "the legs have no length: their joints are all at one point");
    }
    return has_depth ? PT_OK
                     : pt_fail(error, PT_BAD_INPUT,
                               "its values are 2D keypoints in pixels with a confidence, not 3D positions");
}

pt_status pt_position_clips_place(pt_position_clips *clips, const pt_source *source, pt_error *error)
{
    const pt_up_axis given = source->options->up;
    const pt_joint_layout *layout = clips->items[0].track.layout;
    const bool is_body = pt_joint_layout_is_body(layout);
    if (is_body && check_bodies(clips, error) != PT_OK) {
        return error->status;
    }
    placement_doubts doubts = {0};
    for (pt_position_clip *clip = clips->items; clip < clips->items + clips->count; clip++) {
        clip->unit = 1;
        if (is_body) {
            scale_and_correct_sides(clip, name_of(clips, clip), &doubts);
        }
        if (given == PT_UP_Z) {
            transform_track(&clip->track, &UP_AXES[Z_UP], 1);
        }
    }
    int first = 0;
    while (is_body && given == PT_UP_AUTO && first < clips->count) {
        first += turn_batch_up(clips, first, &doubts);
    }
    warn_of_bodies(&doubts, layout, source);
    warn_of_axes(&doubts, source);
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

void pt_body_track_move_to_ground(const pt_body_track *track, bool floor_is_zero)
{
    const bool by_frame = root_stays_at(track, root_at(track, 0));
    const float clip_ground = pt_body_track_ground(track);
    if (floor_is_zero && !by_frame && clip_ground > CLEARLY_FLOATING) {
        return;
    }
    for (int frame = 0; frame < track->frames; frame++) {
        const float ground = by_frame ? frame_ground(track, frame) : clip_ground;
        for (int joint = 0; joint < track->layout->count; joint++) {
            pt_body_track_frame(track, frame)[joint].y -= ground;
        }
    }
}

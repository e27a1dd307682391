#include "ops/clean/loop.h"

#include "anim/curve_edit.h"
#include "anim/sample.h"
#include "ops/clean/foot_hold.h"
#include "ops/clean/loop_travel.h"
#include "ops/clean/seam_blend.h"

/* The default blend: seconds, and more seconds for each size of the character in the gap. */
static const float SHORTEST_BLEND = 0.4F;
static const float BLEND_PER_SIZE = 3;

static const float ROUNDING = 1e-5F; /* radians, or sizes of the character */

typedef struct closer {
    pt_clip *clip;
    pt_curve *curves;
    pt_seam seam;
    float end; /* of the action */
    pt_loop_travel travel;
    pt_clip_frames near[2]; /* the frames within the window of the loop's start, and of its end */
    pt_clip_frames wide[2]; /* the same for the window of the drift */
    pt_arena scratch;
} closer;

static bool allocate_sides(closer *job, const pt_clip_frames frames[2], int width, bool is_rotation,
                           pt_seam_sides *sides)
{
    const size_t size = (size_t)width * sizeof(float);
    *sides = (pt_seam_sides){
        {frames[0].times, pt_arena_allocate(&job->scratch, frames[0].count, size), width, frames[0].count},
        {frames[1].times, pt_arena_allocate(&job->scratch, frames[1].count, size), width, frames[1].count},
        is_rotation,
    };
    return sides->head.values && sides->tail.values;
}

/* Keeps each number within the extremes of its curve, so that no weight goes below 0. */
static void keep_within_extremes(const pt_curve *curve, const pt_samples *samples)
{
    for (int component = 0; component < curve->width; component++) {
        float low = 0;
        float high = 0;
        pt_curve_extremes(curve, component, &low, &high);
        for (int i = 0; i < samples->count; i++) {
            float *value = pt_sample_at(samples, i) + component;
            *value = pt_clampf(*value, low, high);
        }
    }
}

/* A stepped curve has no velocity, and only needs to end on its first value. */
static bool close_steps(closer *job, pt_curve *curve)
{
    const pt_time_range loop = job->seam.loop;
    float *start = pt_arena_allocate(&job->scratch, 2 * curve->width, sizeof *start);
    if (!start) {
        return false;
    }
    pt_curve_sample(curve, loop.first, start);
    pt_curve_sample(curve, loop.last, start + curve->width);
    return pt_values_distance(start, start + curve->width, curve->width) == 0 ||
           pt_curve_set_key(curve, loop.last, start);
}

static bool steps_at(const pt_curve *curve, float time)
{
    return pt_curve_mode(curve, pt_max(pt_curve_keys_up_to(curve, time) - 1, 0)) == PT_STEP;
}

/* With `only_polishes`, the curve's ends already meet. */
static bool close_curve(closer *job, int index, bool only_polishes)
{
    pt_curve *curve = &job->curves[index];
    const pt_property property = curve->path.property;
    pt_arena_reset(&job->scratch);
    if (steps_at(curve, job->seam.loop.last - job->seam.frame)) {
        return close_steps(job, curve);
    }
    pt_seam_sides sides;
    if (!allocate_sides(job, job->near, curve->width, pt_property_is_rotation(property), &sides)) {
        return false;
    }
    pt_curve_read_samples(curve, &sides.head);
    pt_curve_read_samples(curve, &sides.tail);
    if (only_polishes) {
        pt_seam_polish(&job->seam, &sides);
    } else if (!pt_seam_close(&job->seam, &sides)) {
        return true;
    }
    if (pt_curve_has_weights(curve) || pt_properties[property].type == PT_VALUE_SCALE) {
        keep_within_extremes(curve, &sides.head);
        keep_within_extremes(curve, &sides.tail);
    }
    return pt_curve_write_samples(curve, &sides.head) && pt_curve_write_samples(curve, &sides.tail);
}

/* One side of a travelling node, in the world as the loop's start sees it. */
typedef struct world_side {
    int node;
    bool is_tail;
    pt_affine to_world;
    pt_samples positions, rotations;
} world_side;

/* The node's original matrix, less the drift. */
static pt_affine original_matrix(const closer *job, const world_side *side, float time)
{
    const pt_clip *clip = job->clip;
    const pt_loop_travel *travel = &job->travel;
    const float inward = side->is_tail ? job->seam.loop.last - time : time - job->seam.loop.first;
    const float share = (side->is_tail ? -0.5F : 0.5F) * pt_seam_weight(inward / travel->drift_window);
    const pt_displacement removed = {pt_vec3_scale(travel->drift.distance, share),
                                     travel->drift.turn * share};
    const pt_affine body = pt_clip_world(clip, clip->curves, pt_clip_body(clip), time);
    const pt_affine motion = pt_displacement_motion(removed, travel->kinds[side->node], body.origin);
    pt_affine world = pt_clip_world(clip, clip->curves, side->node, time);
    world = pt_affine_mul(&motion, &world);
    pt_affine from_world = PT_AFFINE_IDENTITY;
    (void)pt_affine_invert(&side->to_world, &from_world);
    return pt_affine_mul(&from_world, &world);
}

static void read_world_side(const closer *job, const world_side *side)
{
    for (int i = 0; i < side->positions.count; i++) {
        const pt_affine matrix = original_matrix(job, side, side->positions.times[i]);
        const pt_transform transform = pt_affine_decompose(&matrix);
        pt_property_read(&transform, PT_TRANSLATION, pt_sample_at(&side->positions, i));
        pt_property_read(&transform, PT_ROTATION, pt_sample_at(&side->rotations, i));
    }
    pt_samples_align_rotations(&side->rotations);
}

/* Turns the samples into local values, under the parent as it has been closed. */
static void make_side_local(const closer *job, const world_side *side)
{
    for (int i = 0; i < side->positions.count; i++) {
        const float time = side->positions.times[i];
        pt_transform closed = PT_TRANSFORM_IDENTITY;
        pt_property_write(&closed, PT_TRANSLATION, pt_sample_at(&side->positions, i));
        pt_property_write(&closed, PT_ROTATION, pt_sample_at(&side->rotations, i));
        pt_affine matrix = original_matrix(job, side, time);
        matrix = pt_affine_rotated(
            &matrix, pt_quat_mul(closed.rotation, pt_quat_inverse(pt_affine_decompose(&matrix).rotation)));
        matrix.origin = closed.translation;
        matrix = pt_affine_mul(&side->to_world, &matrix);
        const pt_transform local = pt_clip_local_for(job->clip, job->curves, side->node, time, &matrix);
        pt_property_read(&local, PT_TRANSLATION, pt_sample_at(&side->positions, i));
        pt_property_read(&local, PT_ROTATION, pt_sample_at(&side->rotations, i));
    }
}

static bool write_sides(closer *job, int curve, const pt_seam_sides *sides)
{
    return !pt_clip_selects(job->clip, curve) || (pt_curve_write_samples(&job->curves[curve], &sides->head) &&
                                                  pt_curve_write_samples(&job->curves[curve], &sides->tail));
}

static bool has_changed(const closer *job, int curve)
{
    return curve != PT_NO_CURVE && job->curves[curve].values != job->clip->curves[curve].values;
}

static bool is_under_change(const closer *job, int node)
{
    bool changed = false;
    for (int above = job->clip->nodes[node].parent; above != PT_NO_NODE;
         above = job->clip->nodes[above].parent) {
        const int *curves = job->clip->nodes[above].curves;
        changed |= has_changed(job, curves[PT_TRANSLATION]) || has_changed(job, curves[PT_ROTATION]);
    }
    return changed;
}

/* Takes a node at the loop's start to where it should be at the end. */
static pt_affine kept_motion(const closer *job, int node)
{
    return pt_displacement_motion(job->travel.kept, job->travel.kinds[node], job->travel.start);
}

static bool has_drift(const closer *job)
{
    const pt_displacement *drift = &job->travel.drift;
    return pt_vec3_length(drift->distance) / job->clip->size + fabsf(drift->turn) > ROUNDING;
}

static bool close_travelling_node(closer *job, int node)
{
    pt_seam_sides positions;
    pt_seam_sides rotations;
    pt_arena_reset(&job->scratch);
    if (!allocate_sides(job, job->wide, 3, false, &positions) ||
        !allocate_sides(job, job->wide, 4, true, &rotations)) {
        return false;
    }
    const world_side head = {node, false, PT_AFFINE_IDENTITY, positions.head, rotations.head};
    const world_side tail = {node, true, kept_motion(job, node), positions.tail, rotations.tail};
    read_world_side(job, &head);
    read_world_side(job, &tail);
    const bool has_moved = pt_seam_close(&job->seam, &positions);
    const bool has_turned = pt_seam_close(&job->seam, &rotations);
    if (!has_moved && !has_turned && !has_drift(job) && !is_under_change(job, node)) {
        return true;
    }
    make_side_local(job, &head);
    make_side_local(job, &tail);
    const int *curves = job->clip->nodes[node].curves;
    return write_sides(job, curves[PT_TRANSLATION], &positions) &&
           write_sides(job, curves[PT_ROTATION], &rotations);
}

/* Parents come first, since a travelling node is closed in the world. */
static bool close_nodes(closer *job)
{
    const pt_clip *clip = job->clip;
    bool good = true;
    for (int node = 0; good && node < clip->node_count; node++) {
        const bool travels = pt_loop_node_travels(clip, &job->travel, node);
        for (pt_property part = travels ? PT_SCALE : PT_TRANSLATION; good && part <= PT_SCALE; part++) {
            const int curve = clip->nodes[node].curves[part];
            good = !pt_clip_selects(clip, curve) || close_curve(job, curve, false);
        }
        good = good && (!travels || close_travelling_node(job, node));
    }
    return good;
}

/* Switches and influences mark events, such as a hand-over, which a loop may start afresh. The camera may be
 * going round or following the travel. */
static bool close_other_curves(closer *job)
{
    const pt_clip *clip = job->clip;
    bool good = true;
    for (int curve = 0; good && curve < pt_count(clip->curves); curve++) {
        const pt_property_info *property = &pt_properties[clip->curves[curve].path.property];
        if (pt_clip_selects(clip, curve) && !pt_clip_is_node_curve(clip, curve) &&
            property->type != PT_VALUE_SWITCH && property->owner != PT_OWNER_CONSTRAINT &&
            property->owner != PT_OWNER_SCENE) {
            good = close_curve(job, curve, false);
        }
    }
    return good;
}

static bool hold_feet(closer *job)
{
    pt_clip *clip = job->clip;
    pt_clip_frames frames;
    bool good = pt_clip_list_frames(clip, job->seam.loop, clip->fps, &frames);
    for (int node = 0; good && node < clip->node_count; node++) {
        pt_clip_leg leg;
        bool is_held = false;
        if (pt_clip_find_leg(clip, node, &leg)) {
            good = pt_clip_hold_foot(clip, job->curves, leg, &frames, &is_held);
        }
        if (good && is_held) {
            good = close_curve(job, clip->nodes[leg.thigh].curves[PT_ROTATION], true) &&
                   close_curve(job, clip->nodes[leg.shin].curves[PT_ROTATION], true) &&
                   close_curve(job, clip->nodes[leg.foot].curves[PT_ROTATION], true);
        }
    }
    return good;
}

static bool measure_seam(const closer *job, pt_loop_report *report)
{
    pt_clip *clip = job->clip;
    const pt_time_range loop = clip->range;
    const float step = pt_minf((float)(1 / clip->fps), (loop.last - loop.first) / 2);
    const float times[] = {loop.first, loop.first + step, loop.last - step, loop.last};
    pt_affine *poses[PT_COUNT_OF(times)];
    for (int i = 0; i < PT_COUNT_OF(times); i++) {
        poses[i] = pt_arena_allocate(&clip->arena, clip->node_count, sizeof(pt_affine));
        if (!poses[i]) {
            return false;
        }
        pt_clip_pose(clip, clip->curves, times[i], poses[i]);
    }
    const pt_displacement whole = pt_loop_whole_displacement(&job->travel);
    for (int node = 0; node < clip->node_count; node++) {
        if (pt_clip_is_joint(clip, node)) {
            const pt_affine motion =
                pt_displacement_motion(whole, job->travel.kinds[node], job->travel.start);
            const pt_vec3 start = pt_affine_point(&motion, poses[0][node].origin);
            const pt_vec3 leaving = pt_vec3_sub(pt_affine_point(&motion, poses[1][node].origin), start);
            const pt_vec3 arriving = pt_vec3_sub(poses[3][node].origin, poses[2][node].origin);
            report->gap =
                pt_maxf(pt_vec3_distance(start, poses[3][node].origin) / clip->centimetre, report->gap);
            report->velocity_gap =
                pt_maxf(pt_vec3_distance(leaving, arriving) / step / clip->centimetre, report->velocity_gap);
        }
    }
    report->travel = pt_vec3_length(job->travel.kept.distance) / clip->centimetre;
    report->turn = (float)pt_degrees((double)job->travel.kept.turn);
    report->drift = pt_vec3_length(job->travel.drift.distance) / clip->centimetre;
    report->drift_turn = (float)pt_degrees((double)job->travel.drift.turn);
    return true;
}

/* The frames within the window of one end of the loop, and within the action. That end is always one of them.
 */
static bool list_side(const closer *job, float seam_time, float window, pt_clip_frames *frames)
{
    pt_clip *clip = job->clip;

    const pt_time_range ranges[] = {{pt_maxf(seam_time - window, 0), seam_time},
                                    {seam_time, pt_minf(seam_time + window, job->end)}};
    pt_clip_frames halves[2];
    if (!pt_clip_list_frames(clip, ranges[0], clip->fps, &halves[0]) ||
        !pt_clip_list_frames(clip, ranges[1], clip->fps, &halves[1])) {
        return false;
    }
    const int count = halves[0].count + halves[1].count;
    float *times = pt_arena_allocate(&clip->arena, count, sizeof *times);
    if (!times) {
        return false;
    }
    memcpy(times, halves[0].times, (size_t)halves[0].count * sizeof *times);
    memcpy(times + halves[0].count, halves[1].times, (size_t)halves[1].count * sizeof *times);
    *frames = (pt_clip_frames){.times = times, .count = pt_times_sort(times, count)};
    return true;
}

/* A window is whole frames, so that its ends fall on keys, and at most half of the loop. */
static float fit_window(const pt_clip *clip, float wanted)
{
    const float frame = (float)(1 / clip->fps);
    const float half = (clip->range.last - clip->range.first) / 2;
    const float frames = floorf(pt_minf(pt_maxf(wanted, 4 * frame), half) / frame + 1e-3F);
    return frames >= 1 ? frames * frame : half;
}

static bool plan_seam(closer *job, float blend, float gap)
{
    const pt_clip *clip = job->clip;
    const float window = fit_window(
        clip, blend > 0 ? blend : SHORTEST_BLEND + BLEND_PER_SIZE * gap * clip->centimetre / clip->size);
    job->seam = (pt_seam){clip->range, window, pt_minf((float)(1 / clip->fps), window / 2)};
    job->travel.drift_window =
        blend > 0 ? window : fit_window(clip, pt_maxf(job->travel.drift_window, window));
    const float ends[] = {clip->range.first, clip->range.last};
    bool good = true;
    for (int i = 0; good && i < 2; i++) {
        good = list_side(job, ends[i], window, &job->near[i]) &&
               list_side(job, ends[i], job->travel.drift_window, &job->wide[i]);
    }
    return good;
}

bool pt_clip_close_loop(pt_clip *clip, pt_curve *curves, float blend, pt_loop_report *report)
{
    closer job = {.clip = clip, .curves = curves, .end = pt_maxf(pt_curves_end(curves), clip->range.last)};
    *report = (pt_loop_report){0};
    if (!pt_loop_measure_travel(clip, clip->range, &job.travel) || !measure_seam(&job, report)) {
        return false;
    }
    const bool good = plan_seam(&job, blend, report->gap) && close_nodes(&job) && close_other_curves(&job) &&
                      hold_feet(&job);
    report->blend = job.seam.window;
    pt_arena_release(&job.scratch);
    for (int curve = 0; curve < pt_count(curves); curve++) {
        report->curves += has_changed(&job, curve);
    }
    return good;
}

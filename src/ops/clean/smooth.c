#include "ops/clean/smooth.h"

#include "anim/curve_edit.h"
#include "ops/clean/curve_smoothing.h"
#include "ops/clean/leg_ik.h"
#include "ops/clean/resampling.h"
#include "ops/clean/stray_frames.h"

enum { JITTER_FRAMES = 5 };

static float distance_from_start(const pt_curve *curve, int key)
{
    const float *value = pt_curve_value(curve, key);
    if (pt_property_is_rotation(curve->path.property)) {
        return pt_quat_angle_between(pt_quat_from_floats(value), pt_quat_from_floats(curve->values));
    }
    return pt_values_distance(value, curve->values, curve->width);
}

/* Whether most curves that move end as they start. Those that carry the travel need not. */
static bool is_loop(const pt_curve *curves)
{
    int moving = 0;
    int closed = 0;
    for (int i = 0; i < pt_count(curves); i++) {
        const int last = pt_count(curves[i].times) - 1;
        const float swing = distance_from_start(&curves[i], last / 3);
        moving += swing > 1e-4F;
        closed += swing > 1e-4F && distance_from_start(&curves[i], last) < 0.01F * swing;
    }
    return 2 * closed > moving;
}

/* A new block of the times at which any of the leg's rotations has a key. NULL if memory runs out. */
static const float *list_leg_keys(const pt_clip *clip, pt_clip_leg leg)
{
    const int nodes[] = {leg.thigh, leg.shin, leg.foot};
    float *all = NULL;
    for (int i = 0; i < PT_COUNT_OF(nodes); i++) {
        const float *own = clip->curves[clip->nodes[nodes[i]].curves[PT_ROTATION]].times;
        const int count = pt_count(all);
        float *grown = pt_block_resize(all, &pt_floats_type, count + pt_count(own));
        if (!grown) {
            pt_block_release(all);
            return NULL;
        }
        all = grown;
        memcpy(all + count, own, (size_t)pt_count(own) * sizeof *own);
    }
    return pt_block_resize(all, &pt_floats_type, pt_times_sort(all, pt_count(all)));
}

/* Fills curves for the foot's position and rotation in the world, at the leg's key times. The caller releases
 * them, also on failure. */
static bool trace_foot(const pt_clip *clip, pt_clip_leg leg, pt_curve path[2])
{
    const float *times = list_leg_keys(clip, leg);
    float *values[2];
    for (pt_property part = PT_TRANSLATION; part <= PT_ROTATION; part++) {
        path[part] = pt_curve_create((pt_property_path){.property = part}, pt_property_width(part));
        values[part] = pt_block_create(&pt_floats_type, pt_count(times) * path[part].width);
        path[part].times = pt_block_retain(times);
        path[part].values = values[part];
    }
    for (int key = 0; values[0] && values[1] && key < pt_count(times); key++) {
        const pt_affine world = pt_clip_world(clip, clip->curves, leg.foot, times[key]);
        const pt_transform foot = pt_affine_decompose(&world);
        for (pt_property part = PT_TRANSLATION; part <= PT_ROTATION; part++) {
            pt_property_read(&foot, part, values[part] + key * path[part].width);
        }
    }
    pt_block_release(times);
    return path->times && values[0] && values[1];
}

static bool follow_path(pt_clip *clip, pt_curve *curves, pt_clip_leg leg, const pt_curve path[2])
{
    int first = 0;
    int last = 0;
    pt_curve_keys_within(path, clip->range, &first, &last);
    pt_foot_move move = {.times = path->times + first, .count = last - first + 1};
    if (move.count < 3) {
        return true;
    }
    pt_foot_offset *offsets = pt_arena_allocate_zeroed(&clip->arena, move.count, sizeof *offsets);
    for (int i = 1; offsets && i < move.count - 1; i++) {
        const pt_affine world = pt_clip_world(clip, curves, leg.foot, move.times[i]);
        const pt_transform present = pt_affine_decompose(&world);
        pt_transform wanted = present;
        pt_property_write(&wanted, PT_TRANSLATION, pt_curve_value(&path[PT_TRANSLATION], first + i));
        pt_property_write(&wanted, PT_ROTATION, pt_curve_value(&path[PT_ROTATION], first + i));
        offsets[i] = pt_foot_offset_between(&present, &wanted);
    }
    move.offsets = offsets;
    bool has_changed = false;
    return offsets && pt_clip_move_foot(clip, curves, leg, &move, &has_changed);
}

/* The joints of a leg jerk together where a knee locks or a foot lands, and their jerks cancel at the foot.
 * Smoothing each by itself would undo that, so the foot follows its own path, smoothed in the world. */
static bool smooth_foot(pt_clip *clip, pt_curve *curves, pt_clip_leg leg, pt_smoother job)
{
    pt_curve path[2];
    job.scratch = (pt_arena){0};
    job.curves = 0;
    const bool good = trace_foot(clip, leg, path) && pt_smoother_run(&job, &path[0]) &&
                      pt_smoother_run(&job, &path[1]) &&
                      (job.curves == 0 || follow_path(clip, curves, leg, path));
    pt_arena_release(&job.scratch);
    pt_curve_release(&path[0]);
    pt_curve_release(&path[1]);
    return good;
}

/* The last poses of one version of the motion, in a ring. */
typedef struct jitter_meter {
    const pt_curve *curves;
    pt_affine *poses;
    double sum;
} jitter_meter;

static pt_affine *pose_in_ring(const pt_clip *clip, const jitter_meter *meter, int frame)
{
    return meter->poses + frame % JITTER_FRAMES * clip->node_count;
}

/* Adds the squared jitter of the frame two before this one, as the mean over the joints. */
static void add_jitter(const pt_clip *clip, jitter_meter *meter, int frame)
{
    static const float WEIGHTS[JITTER_FRAMES] = {1, -4, 6, -4, 1};
    double sum = 0;
    int joints = 0;
    for (int node = 0; node < clip->node_count; node++) {
        pt_vec3 miss = {0, 0, 0};
        for (int i = 0; i < JITTER_FRAMES; i++) {
            miss = pt_vec3_mul_add(miss, pose_in_ring(clip, meter, frame - i)[node].origin, WEIGHTS[i] / 6);
        }
        sum += pt_clip_is_joint(clip, node) ? (double)pt_vec3_dot(miss, miss) : 0;
        joints += pt_clip_is_joint(clip, node);
    }
    meter->sum += sum / pt_max(joints, 1);
}

/* The first and last frames stay, and may be T-poses, so the jitter leaves them out. */
static bool measure_change(pt_clip *clip, const pt_curve *curves, pt_smooth_report *report)
{
    pt_clip_frames frames;
    jitter_meter meters[] = {{.curves = clip->curves}, {.curves = curves}};
    for (int i = 0; i < 2; i++) {
        meters[i].poses =
            pt_arena_allocate(&clip->arena, JITTER_FRAMES * clip->node_count, sizeof(pt_affine));
    }
    if (!meters[0].poses || !meters[1].poses || !pt_clip_list_frames(clip, clip->range, clip->fps, &frames)) {
        return false;
    }

    for (int frame = 1; frame < frames.count - 1; frame++) {
        for (int i = 0; i < 2; i++) {
            pt_clip_pose(clip, meters[i].curves, frames.times[frame], pose_in_ring(clip, &meters[i], frame));
            if (frame >= JITTER_FRAMES) {
                add_jitter(clip, &meters[i], frame);
            }
        }
        const float change = pt_clip_pose_distance(clip, pose_in_ring(clip, &meters[0], frame),
                                                   pose_in_ring(clip, &meters[1], frame)) /
                             clip->centimetre;
        report->largest_change = pt_maxf(change, report->largest_change);
    }
    const int measured = pt_max(frames.count - 1 - JITTER_FRAMES, 1);
    report->jitter_before = (float)sqrt(meters[0].sum / measured) / clip->centimetre;
    report->jitter_after = (float)sqrt(meters[1].sum / measured) / clip->centimetre;

    return true;
}

bool pt_clip_smooth(pt_clip *clip, pt_curve *curves, float cutoff, pt_smooth_report *report)
{
    pt_smoother job = {clip->range, {0, pt_curves_end(curves)}, cutoff, .loops = is_loop(curves)};
    bool good = pt_clip_skip_stray_frames(clip, &job.sound);
    for (int i = 0; good && i < pt_count(curves); i++) {
        if (pt_clip_selects(clip, i) && pt_properties[curves[i].path.property].type != PT_VALUE_SWITCH) {
            good = pt_smoother_run(&job, &curves[i]);
        }
    }
    pt_arena_release(&job.scratch);
    for (int node = 0; good && node < clip->node_count; node++) {
        pt_clip_leg leg;
        if (pt_clip_find_leg(clip, node, &leg)) {
            good = smooth_foot(clip, curves, leg, job);
        }
    }
    *report = (pt_smooth_report){.curves = job.curves, .spikes = job.spikes};
    return good && measure_change(clip, curves, report);
}

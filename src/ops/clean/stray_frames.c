#include "ops/clean/stray_frames.h"

#include "ops/clean/resampling.h"

enum { MAX_STRAY_FRAMES = 3, STRAY_NEIGHBOURS = 4 };

/* A jump is this many times the steps beside it, and at least this share of the character's size. */
static const float STRAY_RATIO = 4;
static const float STRAY_JUMP = 0.04F;

/* How many frames come before the last jump near one end. `direction` is 1 from the start, -1 from the end.
 * `poses` has room for three. */
static int count_stray_frames(const pt_clip *clip, const pt_clip_frames *frames, int direction,
                              pt_affine *poses)
{
    enum { STEPS = MAX_STRAY_FRAMES + STRAY_NEIGHBOURS };
    const int end = direction > 0 ? 0 : frames->count - 1;
    const int count = clip->node_count;
    float steps[STEPS];
    float from_end[STEPS]; /* small after a spike, from which the motion comes back */
    pt_clip_pose(clip, clip->curves, frames->times[end], poses);
    for (int i = 0; i < STEPS; i++) {
        pt_clip_pose(clip, clip->curves, frames->times[end + direction * i], poses + count);
        pt_clip_pose(clip, clip->curves, frames->times[end + direction * (i + 1)], poses + 2 * count);
        steps[i] = pt_clip_pose_distance(clip, poses + count, poses + 2 * count);
        from_end[i] = pt_clip_pose_distance(clip, poses, poses + 2 * count);
    }
    int stray = 0;
    for (int i = 0; i < MAX_STRAY_FRAMES && frames->is_key[end + direction * (i + 1)]; i++) {
        float usual = 0;
        for (int later = i + 1; later <= i + STRAY_NEIGHBOURS; later++) {
            usual = pt_maxf(steps[later], usual);
        }
        stray = pt_minf(steps[i], from_end[i]) > pt_maxf(STRAY_RATIO * usual, STRAY_JUMP * clip->size)
                    ? i + 1
                    : stray;
    }
    return stray;
}

bool pt_clip_skip_stray_frames(pt_clip *clip, pt_time_range *range)
{
    pt_clip_frames frames;
    pt_affine *poses = pt_arena_allocate(&clip->arena, 3 * clip->node_count, sizeof *poses);
    if (!poses || !pt_clip_list_frames(clip, *range, clip->fps, &frames)) {
        return false;
    }
    if (frames.count > MAX_STRAY_FRAMES + STRAY_NEIGHBOURS) {
        range->first = frames.times[count_stray_frames(clip, &frames, 1, poses)];
        range->last = frames.times[frames.count - 1 - count_stray_frames(clip, &frames, -1, poses)];
    }
    return true;
}

/* Gives a key the value that mirrors the motion through the edge of the sound range. */
static bool continue_motion(pt_curve *curve, int key, float edge, float *scratch)
{
    const float times[] = {edge, 2 * edge - curve->times[key]};
    const pt_samples known = {times, scratch, curve->width, 2};
    pt_curve_read_samples(curve, &known);
    for (int i = 0; i < curve->width; i++) {
        scratch[i] = 2 * scratch[i] - scratch[curve->width + i];
    }
    return pt_curve_replace_values(curve, key, &(pt_samples){NULL, scratch, curve->width, 1});
}

bool pt_clip_replace_stray_frames(const pt_clip *clip, pt_curve *curves, pt_time_range sound)
{
    bool good = true;
    for (int index = 0; good && index < pt_count(curves); index++) {
        pt_curve *curve = &curves[index];
        int first = 0;
        int last = -1;
        if (pt_clip_selects(clip, index) && pt_clip_is_node_curve(clip, index)) {
            pt_curve_keys_within(curve, clip->range, &first, &last);
        }
        for (int key = first; good && key <= last; key++) {
            const float time = curve->times[key];
            float scratch[2 * 4];
            good = pt_time_range_contains(sound, time) ||
                   continue_motion(curve, key, pt_clampf(time, sound.first, sound.last), scratch);
        }
    }
    return good;
}

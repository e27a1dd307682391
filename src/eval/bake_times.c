#include "eval/bake_times.h"

#include <string.h>

#include "anim/segment.h"
#include "base/buffer.h"

/* More than can be baked of even one bone. */
enum { MAX_FRAMES = 20 * 1000 * 1000 };

static bool steps_into(const pt_action *action, float time)
{
    for (int i = 0; i < pt_count(action->curves); i++) {
        const int before = pt_curve_keys_up_to(&action->curves[i], time - PT_KEY_TOLERANCE);
        if (before > 0 && before < pt_count(action->curves[i].times) &&
            pt_curve_mode(&action->curves[i], before - 1) == PT_STEP) {
            return true;
        }
    }
    return false;
}

static void add_time(pt_buffer *times, float time, float end)
{
    if (time >= 0 && time <= end) {
        pt_buffer_append(times, &time, sizeof time);
    }
}

/* Where the pose may jump: at a key that is stepped to, and at a strip's ends. Each jump also gets a sample
 * just on its other side. */
static void add_keys_and_jumps(const pt_action *actions, const pt_action *action, pt_buffer *times)
{
    const float end = pt_action_end(actions, action);
    const float margin = 3 * PT_KEY_TOLERANCE;
    pt_arena scratch = {0};
    int count = 0;
    const float *keys = pt_action_key_times(action, &scratch, &count);
    times->failed |= !keys;
    for (int key = 0; keys && key < count; key++) {
        add_time(times, keys[key], end);
        if (steps_into(action, keys[key])) {
            add_time(times, keys[key] - margin, end);
        }
    }
    pt_arena_release(&scratch);
    for (int i = 0; i < pt_count(action->strips); i++) {
        const pt_strip *strip = &action->strips[i];
        add_time(times, strip->start, end);
        if (strip->blend_in == 0) {
            add_time(times, strip->start - margin, end);
        }
        add_time(times, pt_strip_end(actions, strip), end);
        if (strip->blend_out == 0 && !strip->holds) {
            add_time(times, pt_strip_end(actions, strip) + margin, end);
        }
    }
}

/* Samples a turn or an overshoot that is too quick for the frames. */
static void add_quick_segments(const pt_curve *curve, double fps, float end, pt_buffer *times)
{
    for (int key = 0; (curve->easing || curve->turns) && key < pt_count(curve->times) - 1; key++) {
        const float span = curve->times[key + 1] - curve->times[key];
        const int steps = pt_segment_steps(curve, key);
        for (int step = 1; steps > (double)span * fps && step < steps; step++) {
            add_time(times, curve->times[key] + span * (float)step / (float)steps, end);
        }
    }
}

const float *pt_bake_times(const pt_document *document, double fps)
{
    const float end = pt_document_end(document);
    pt_buffer times = {0};
    add_time(&times, end, end);
    for (int frame = 0; frame / fps < (double)end && frame < MAX_FRAMES; frame++) {
        add_time(&times, (float)(frame / fps), end);
    }
    for (int object = 0; object < pt_count(document->objects); object++) {
        const pt_action *action = pt_document_action_of(document, object);
        if (action) {
            add_keys_and_jumps(document->actions, action, &times);
        }
        for (int i = 0; action && i < pt_count(action->curves); i++) {
            add_quick_segments(&action->curves[i], fps, end, &times);
        }
    }
    float *block = times.failed || !times.bytes
                       ? NULL
                       : pt_block_create(&pt_floats_type, (int)(times.size / sizeof(float)));
    if (block) {
        memcpy(block, times.bytes, times.size);
        block = pt_block_resize(block, &pt_floats_type, pt_times_sort(block, pt_count(block)));
    }
    pt_buffer_release(&times);
    return block;
}

const float *pt_sample_times(const pt_document *document, double fps)
{
    const double end = (double)pt_document_end(document);
    const float *keys = pt_bake_times(document, 1 / (end + 1));
    if (!keys || 3 * pt_count(keys) >= 2 * end * fps) {
        return keys;
    }
    pt_block_release(keys);
    return pt_bake_times(document, fps);
}

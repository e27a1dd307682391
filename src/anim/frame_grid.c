#include "anim/frame_grid.h"

#include <stdio.h>

#include "anim/frame_rate.h"

/* The rates of animation programs, which sparse keys from a file may lie on. */
static const double USUAL_RATES[] = {24, 30, 25, 60, 50, 30000.0 / 1001, 24000.0 / 1001, 48, 120};

/* Seconds that a sparse key may lie from its frame: some files round to milliseconds. */
static const double ROUNDING = 6e-4;

static double distance_from_whole(double frames)
{
    return fabs(frames - floor(frames + 0.5));
}

/* 0 unless the action has a key on each frame, and all of them lie equally far off the whole frames. */
static double offset_of(const pt_action *action, double rate)
{
    const float *times = pt_curves_densest_times(action->curves);
    const int count = pt_count(times);
    if (count < 4) {
        return 0;
    }
    const double middle = (double)times[count / 2] * rate;
    const bool is_regular =
        fabs((double)times[count / 2 + 1] * rate - middle - 1) < PT_FRAME_TOLERANCE &&
        distance_from_whole((double)times[1] * rate - middle) < PT_FRAME_TOLERANCE &&
        distance_from_whole((double)times[count - 2] * rate - middle) < PT_FRAME_TOLERANCE;
    return is_regular && distance_from_whole(middle) > PT_FRAME_TOLERANCE / 2
               ? (middle - floor(middle)) / rate
               : 0;
}

/* The action's own rate, or 0. Keys on every second or third of the document's frames have that rate. */
static double sampled_rate(const pt_document *document, const pt_action *action)
{
    const double rate = pt_action_frame_rate(document->actions, action);
    if (rate == 0 || action->fps > 0) {
        return rate;
    }
    const double spacing = document->settings.fps / rate;
    const bool skips_frames = !action->source_json && spacing > 1.5 && distance_from_whole(spacing) < 1e-3;
    return skips_frames ? document->settings.fps : rate;
}

static bool keys_lie_on(const pt_curve *curves, double rate)
{
    for (int i = 0; i < pt_count(curves); i++) {
        const bool is_checked = i > 0 && curves[i].times == curves[i - 1].times;
        for (int key = 0; !is_checked && key < pt_count(curves[i].times); key++) {
            if (distance_from_whole((double)curves[i].times[key] * rate) > ROUNDING * rate) {
                return false;
            }
        }
    }
    return true;
}

/* Keys that were set here are on the document's frames, or at times that were typed, in hundredths. */
static double sparse_rate(const pt_document *document, const pt_action *action)
{
    const double fps = document->settings.fps;
    if (!action || keys_lie_on(action->curves, fps) ||
        (!action->source_json && (document->settings.fps_is_given || keys_lie_on(action->curves, 100)))) {
        return fps;
    }
    for (int i = 0; i < PT_COUNT_OF(USUAL_RATES); i++) {
        if (keys_lie_on(action->curves, USUAL_RATES[i])) {
            return USUAL_RATES[i];
        }
    }
    return fps;
}

pt_frame_grid pt_document_frame_grid(const pt_document *document, int object)
{
    const pt_action *first = NULL;
    for (int turn = -1; turn < pt_count(document->objects); turn++) {
        const pt_action *action =
            turn == object ? NULL : pt_document_action_of(document, turn < 0 ? object : turn);
        const double rate = action ? sampled_rate(document, action) : 0;
        if (action && rate > 0) {
            return (pt_frame_grid){rate, offset_of(action, rate)};
        }
        first = first || turn < 0 ? first : pt_document_action_of(document, turn);
    }
    return (pt_frame_grid){sparse_rate(document, first), 0};
}

double pt_frame_at(pt_frame_grid grid, double time)
{
    const double frame = (time - grid.offset) * grid.rate;
    return distance_from_whole(frame) <= PT_FRAME_TOLERANCE ? floor(frame + 0.5) : frame;
}

static double frame_to_a_tenth(pt_frame_grid grid, float time)
{
    return floor(pt_frame_at(grid, (double)time) * 10 + 0.5) / 10;
}

pt_frames_name pt_frames_name_of(pt_frame_grid grid, pt_time_range range)
{
    const double first = frame_to_a_tenth(grid, range.first);
    const double last = frame_to_a_tenth(grid, range.last);
    pt_frames_name name;
    if (first == last) {
        snprintf(name.text, sizeof name.text, "frame %.10g", first);
    } else {
        snprintf(name.text, sizeof name.text, "frames %.10g to %.10g", first, last);
    }
    return name;
}

float pt_action_frame_time(const pt_action *action, pt_frame_grid grid, double frame)
{
    const float time = (float)pt_frame_time(grid, frame);
    float nearest = time;
    float distance = (float)(PT_FRAME_TOLERANCE / grid.rate);
    for (int i = 0; action && distance > 0 && i < pt_count(action->curves); i++) {
        const float *times = action->curves[i].times;
        const int next = pt_curve_keys_up_to(&action->curves[i], time);
        for (int key = pt_max(next - 1, 0); key <= pt_min(next, pt_count(times) - 1); key++) {
            if (times[key] >= 0 && fabsf(times[key] - time) < distance) {
                nearest = times[key];
                distance = fabsf(times[key] - time);
            }
        }
    }
    return nearest;
}

/* Whether the keys around this one are closer together than the frames, as when the user has chosen a lower
 * rate. */
static bool is_among_finer_keys(const pt_action *action, pt_frame_grid grid, float key)
{
    float before = 0;
    float after = 0;
    return pt_action_key_before(action, key, &before) && pt_action_key_after(action, key, &after) &&
           (double)pt_maxf(key - before, after - key) * grid.rate < 1 - PT_FRAME_TOLERANCE;
}

float pt_action_step_frame(const pt_action *action, pt_frame_grid grid, float time, int direction)
{
    const double now = pt_frame_at(grid, (double)time);
    const double frame = direction > 0 ? floor(now) + 1 : -floor(-now) - 1;
    if (frame < 0) {
        return -1;
    }
    const float reached = pt_action_frame_time(action, grid, frame);
    float key = 0;
    if (!action || !(direction > 0 ? pt_action_key_after : pt_action_key_before)(action, time, &key) ||
        key < 0) {
        return reached;
    }
    const bool is_a_frame_away = fabs((double)fabsf(key - time) * grid.rate - 1) < PT_FRAME_TOLERANCE / 2;
    const bool is_on_the_way = (reached - key) * (float)direction > 0;
    return is_a_frame_away || (is_on_the_way && !is_among_finer_keys(action, grid, key)) ? key : reached;
}

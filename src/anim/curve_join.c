#include "anim/curve_join.h"

#include <string.h>

#include "anim/sample.h"
#include "base/sort.h"

typedef struct tangent_point {
    float value, slope;
} tangent_point;

/* On the piece that starts at `key`, which is -1 for the time before the first. */
static tangent_point point_on_piece(const pt_curve *part, int key, float time)
{
    const float from = part->values[pt_max(key, 0)];
    if (key < 0 || key == pt_count(part->times) - 1 || part->interpolation == PT_STEP) {
        return (tangent_point){from, 0};
    }
    const float to = part->values[key + 1];
    const float span = part->times[key + 1] - part->times[key];
    const float u = (time - part->times[key]) / span;
    if (part->interpolation != PT_CUBIC) {
        return (tangent_point){(1 - u) * from + u * to, (to - from) / span};
    }
    const float out = pt_curve_tangent(part, key, PT_TANGENT_OUT)[0];
    const float in = pt_curve_tangent(part, key + 1, PT_TANGENT_IN)[0];
    const float eased = u * u * (3 - 2 * u);
    return (tangent_point){(1 - eased) * from + eased * to + span * u * (u - 1) * ((u - 1) * out + u * in),
                           pt_curve_cubic_slope(part, key, 0, u)};
}

/* The floats in one key, while a cubic curve is laid out as pt_curve_split_spline takes it. */
static int key_size(const pt_curve *joined)
{
    return (joined->interpolation == PT_CUBIC ? 3 : 1) * joined->width;
}

/* Writes a key from just before, or just after, a time. A cubic key's in tangent is always from before. */
static void write_key(const pt_curve *parts, const float *defaults, const pt_curve *joined, float time,
                      bool after, float *key)
{
    const int width = joined->width;
    for (int i = 0; i < width; i++) {
        tangent_point sides[2] = {{defaults[i], 0}, {defaults[i], 0}};
        if (parts[i].times) {
            const float earlier = nextafterf(time, -INFINITY);
            sides[0] = point_on_piece(&parts[i], pt_curve_keys_up_to(&parts[i], earlier) - 1, time);
            sides[1] = point_on_piece(&parts[i], pt_curve_keys_up_to(&parts[i], time) - 1, time);
        }
        key[(joined->interpolation == PT_CUBIC ? width : 0) + i] = sides[after].value;
        if (joined->interpolation == PT_CUBIC) {
            key[i] = sides[0].slope;
            key[2 * width + i] = sides[1].slope;
        }
    }
}

/* A new block of every part's times, sorted, with repeats. */
static float *gather_times(const pt_curve *parts, int width)
{
    int count = 0;
    for (int i = 0; i < width; i++) {
        count += pt_count(parts[i].times);
    }
    float *times = pt_block_create(&pt_floats_type, count);
    for (int i = 0, at = 0; times && i < width; i++) {
        for (int key = 0; key < pt_count(parts[i].times); key++) {
            times[at++] = parts[i].times[key];
        }
    }
    if (times) {
        pt_sort_floats(times, (size_t)count);
    }
    return times;
}

/* Appends a key at each distinct time, and a second one where some part jumps. Returns the number of keys. */
static int write_keys(const pt_curve *parts, const float *defaults, const float *all_times,
                      const pt_curve *joined, float *times, float *values)
{
    const int stride = key_size(joined);
    int count = 0;
    for (int i = 0; i < pt_count(all_times); i++) {
        if (i > 0 && all_times[i] == all_times[i - 1]) {
            continue;
        }
        float *before = values + count * stride;
        write_key(parts, defaults, joined, all_times[i], false, before);
        write_key(parts, defaults, joined, all_times[i], true, before + stride);
        times[count++] = all_times[i];
        if (memcmp(before, before + stride, (size_t)stride * sizeof *before) != 0) {
            times[count++] = all_times[i];
        }
    }
    return count;
}

bool pt_curve_join(const pt_curve *parts, const float *defaults, pt_curve *joined)
{
    joined->interpolation = PT_LINEAR;
    for (int i = 0; i < joined->width; i++) {
        joined->interpolation = parts[i].interpolation == PT_CUBIC ? PT_CUBIC : joined->interpolation;
    }
    const float *all_times = gather_times(parts, joined->width);
    int distinct = 0;
    for (int i = 0; i < pt_count(all_times); i++) {
        distinct += i == 0 || all_times[i] != all_times[i - 1];
    }
    float *times = pt_block_create(&pt_floats_type, 2 * distinct);
    float *values = pt_block_create(&pt_floats_type, 2 * distinct * key_size(joined));
    const bool good = all_times && times && values;
    joined->times = times;
    joined->values = values;
    if (good) {
        const int count = write_keys(parts, defaults, all_times, joined, times, values);
        joined->times = pt_block_resize(times, &pt_floats_type, count);
        joined->values = pt_block_resize(values, &pt_floats_type, count * key_size(joined));
    }
    pt_block_release(all_times);
    return good && (joined->interpolation != PT_CUBIC || pt_curve_split_spline(joined));
}

/* The edits that make a curve anew, out of its own keys and those of others. */
#include <string.h>

#include "anim/curve_edit.h"

/* A curve in the making, out of the keys of others. */
typedef struct builder {
    pt_curve made;
    float *times, *values;
    uint8_t *modes;
    int count;
} builder;

static bool start_building(builder *job, const pt_curve *like, int most_keys)
{
    *job = (builder){
        .made = *like,
        .times = pt_block_create(&pt_floats_type, most_keys),
        .values = pt_block_create(&pt_floats_type, most_keys * pt_curve_stride(like)),
        .modes = pt_block_create(&pt_bytes_type, most_keys),
    };
    return job->times && job->values && job->modes;
}

/* `stretches` are what the time before and after the key is multiplied by. A key that comes too close to the
 * one before takes its place. */
static void add_key(builder *job, const pt_curve *source, int key, float time, const float stretches[2])
{
    job->count -= job->count > 0 && time < job->times[job->count - 1] + PT_KEY_TOLERANCE;
    const int width = source->width;
    const bool has_slopes = source->interpolation == PT_CUBIC;
    const float *from = source->values + pt_curve_value_at(source, key);
    float *to = job->values + pt_curve_value_at(&job->made, job->count);
    memcpy(to, from, (size_t)width * sizeof *to);
    for (int i = 0; job->made.interpolation == PT_CUBIC && i < width; i++) {
        to[i - width] = has_slopes ? from[i - width] / stretches[0] : 0;
        to[i + width] = has_slopes ? from[i + width] / stretches[1] : 0;
    }
    const pt_interpolation mode = pt_curve_mode(source, key);
    job->modes[job->count] =
        (uint8_t)(mode == PT_CUBIC && job->made.interpolation != PT_CUBIC ? PT_SMOOTH : mode);
    job->times[job->count++] = time;
}

static bool finish_building(builder *job, bool good, pt_curve *curve)
{
    bool mixed = false;
    for (int key = 0; key < job->count; key++) {
        mixed |= job->modes[key] != curve->interpolation;
    }
    pt_curve made = pt_curve_start_like(curve);
    made.times = good ? pt_block_resize(job->times, &pt_floats_type, job->count) : job->times;
    made.values = good ? pt_block_resize(job->values, &pt_floats_type, job->count * pt_curve_stride(curve))
                       : job->values;
    made.modes = mixed ? pt_block_resize(job->modes, &pt_bytes_type, job->count) : NULL;
    pt_block_release(mixed ? NULL : job->modes);
    pt_curve_release(good ? curve : &made);
    *curve = good ? made : *curve;
    return good;
}

static const float UNSTRETCHED[2] = {1, 1};

bool pt_curve_crop(pt_curve *curve, pt_period period)
{
    builder job;
    const bool good = start_building(&job, curve, pt_count(curve->times));
    for (int key = 0; good && key < pt_count(curve->times); key++) {
        if (pt_period_holds(period, curve->times[key])) {
            add_key(&job, curve, key, pt_maxf(curve->times[key] - period.first, 0), UNSTRETCHED);
        }
    }
    return finish_building(&job, good, curve);
}

bool pt_curve_splice(pt_curve *curve, pt_period period, const pt_curve *piece)
{
    const int count = pt_count(curve->times);
    const int piece_count = piece ? pt_count(piece->times) : 0;
    builder job;
    const bool good = start_building(&job, curve, count + piece_count);
    for (int key = 0; good && key < count && curve->times[key] < period.first - PT_KEY_TOLERANCE; key++) {
        add_key(&job, curve, key, curve->times[key], UNSTRETCHED);
    }
    for (int key = 0; good && key < piece_count; key++) {
        add_key(&job, piece, key, period.first + piece->times[key], UNSTRETCHED);
    }
    for (int key = pt_curve_keys_up_to(curve, period.last + PT_KEY_TOLERANCE); good && key < count; key++) {
        add_key(&job, curve, key, curve->times[key], UNSTRETCHED);
    }
    return finish_building(&job, good, curve);
}

bool pt_curve_retime(pt_curve *curve, pt_period period, float new_last)
{
    const float stretch = (new_last - period.first) / (period.last - period.first);
    builder job;
    const bool good = start_building(&job, curve, pt_count(curve->times));
    for (int key = 0; good && key < pt_count(curve->times); key++) {
        const float time = curve->times[key];
        const float within = pt_clampf(time, period.first, period.last);
        const bool inside = pt_period_holds(period, time);
        const float stretches[2] = {inside && time > period.first + PT_KEY_TOLERANCE ? stretch : 1,
                                    inside && time < period.last - PT_KEY_TOLERANCE ? stretch : 1};
        add_key(&job, curve, key,
                time <= period.first ? time
                                     : period.first + (within - period.first) * stretch + (time - within),
                stretches);
    }
    return finish_building(&job, good, curve);
}

#include "io/fbx/bake.h"

#include "base/limits.h"

/* Seconds. A jump that a step key cannot express gets an extra key this close to it. */
static const double JUMP_TIME = 5e-4;

/* Seconds. Keys this near to each other are the frames of a baked motion, at 20 a second or more. */
static const double DENSE_TIME = 0.051;

/* How far a baked curve may stray: in a quaternion's parts and in morph weights, or as a fraction of a
 * length or a scale. Between frames it is looser, so that a baked motion seldom gets keys off its frames. */
static const float TOLERANCE = 5e-5F;
static const float DENSE_TOLERANCE = 6e-4F;

/* Radians. Euler angles may jump between close frames, and a detour this large is taken for such a jump. */
static const float GIMBAL_DETOUR = 0.2F;

/* A segment is sampled at these fractions of its time. The first four samples define a cubic. The others
 * test the cubic, at irrational fractions so that no whole number of revolutions can hide between them. */
enum { FROM, ONE_THIRD, TWO_THIRDS, TO, FIRST_PROBE, SAMPLE_COUNT = 7 };
static const double SAMPLE_FACTORS[SAMPLE_COUNT] = {
    0, 1.0 / 3, 2.0 / 3, 1, 0.1458980338, 0.5278640450, 0.8717797887};

/* Keys are gathered in cubic form, each with an in slope, a value and an out slope. */
typedef struct curve_fitter {
    pt_fbx_baker *baker;
    pt_fbx_sampler sampler;
    pt_property property;
    int width;
    float *samples[SAMPLE_COUNT]; /* of the current segment; FROM is the last key's value */
    float *predicted;
    double time; /* of the last key */
    float tolerance;
} curve_fitter;

void pt_fbx_baker_release(pt_fbx_baker *baker)
{
    pt_buffer *all[] = {&baker->knots, &baker->added,  &baker->merged, &baker->times,
                        &baker->modes, &baker->values, &baker->samples};
    for (int i = 0; i < PT_COUNT_OF(all); i++) {
        pt_buffer_release(all[i]);
    }
}

static pt_quat quat_of(const float *value)
{
    return (pt_quat){value[0], value[1], value[2], value[3]};
}

/* A sampled quaternion is flipped into the hemisphere of the last key. */
static void sample(curve_fitter *fit, int which, double time)
{
    float *value = fit->samples[which];
    pt_fbx_charge_budget(fit->baker->file, fit->width);
    fit->sampler.sample(fit->sampler.context, time, value);
    const bool is_opposite =
        fit->property == PT_ROTATION && pt_quat_dot(quat_of(value), quat_of(fit->samples[FROM])) < 0;
    for (int i = 0; i < fit->width; i++) {
        value[i] = is_opposite ? -value[i] : value[i];
        if (!isfinite(value[i])) {
            pt_fbx_fail(fit->baker->file, "its keys give a transform that is too large to work with");
        }
    }
}

/* Takes the samples after FROM and before `until`. */
static void sample_segment(curve_fitter *fit, double end, int until)
{
    for (int which = ONE_THIRD; which < until; which++) {
        sample(fit, which, which == TO ? end : fit->time + SAMPLE_FACTORS[which] * (end - fit->time));
    }
}

/* The slopes at both ends of the cubic through the first four samples, per segment length. */
static float out_slope(float *const *at, int i)
{
    const float from = at[FROM][i];
    return 9 * (at[ONE_THIRD][i] - from) - 4.5F * (at[TWO_THIRDS][i] - from) + (at[TO][i] - from);
}

static float in_slope(float *const *at, int i)
{
    const float to = at[TO][i];
    return 9 * (to - at[TWO_THIRDS][i]) - 4.5F * (to - at[ONE_THIRD][i]) + (to - at[FROM][i]);
}

static void predict(const curve_fitter *fit, pt_interpolation mode, float factor, float *value)
{
    float *const *at = fit->samples;
    if (mode == PT_LINEAR && fit->property == PT_ROTATION) {
        const pt_quat between = pt_quat_slerp(quat_of(at[FROM]), quat_of(at[TO]), factor);
        memcpy(value, &between, sizeof between);
        return;
    }
    for (int i = 0; i < fit->width; i++) {
        const float rise = mode == PT_STEP ? 0 : at[TO][i] - at[FROM][i];
        const float bulge = mode == PT_CUBIC
                                ? (1 - factor) * (out_slope(at, i) - rise) - factor * (in_slope(at, i) - rise)
                                : 0;
        value[i] = at[FROM][i] + factor * (rise + (1 - factor) * bulge);
    }
}

/* The tolerance is absolute for rotations and morph weights, and relative for lengths and scales. */
static float tolerance_of(const curve_fitter *fit)
{
    if (fit->property == PT_ROTATION || fit->property == PT_MORPH_WEIGHTS) {
        return fit->tolerance;
    }
    float largest = 0;
    for (int i = 0; i < FIRST_PROBE * fit->width; i++) {
        largest = pt_maxf(largest, fabsf(fit->samples[FROM][i]));
    }
    return fit->tolerance * largest;
}

/* Whether interpolating in this mode matches the samples before `until`. */
static bool fits_samples(const curve_fitter *fit, pt_interpolation mode, int until)
{
    const float tolerance = tolerance_of(fit);
    for (int which = ONE_THIRD; which < until; which++) {
        predict(fit, mode, (float)SAMPLE_FACTORS[which], fit->predicted);
        for (int i = 0; i < fit->width; i++) {
            if (!(fabsf(fit->predicted[i] - fit->samples[which][i]) <= tolerance)) {
                return false;
            }
        }
    }
    return true;
}

/* Adds the sample TO as a key, which the last key reaches in this mode. */
static void add_key(curve_fitter *fit, pt_interpolation mode, double time)
{
    pt_fbx_baker *baker = fit->baker;
    const size_t size = (size_t)fit->width * sizeof(float);
    float *key = (float *)pt_buffer_reserve(&baker->values, 3 * size);
    pt_buffer_append(&baker->times, &(float){(float)(time - baker->start)}, sizeof(float));
    pt_buffer_append(&baker->modes, &(uint8_t){(uint8_t)mode}, 1);
    if (pt_fbx_check_memory(baker->file, key && !baker->times.failed && !baker->modes.failed) != PT_OK) {
        return;
    }
    memset(key, 0, 3 * size);
    memcpy(key + fit->width, fit->samples[TO], size);
    if (baker->modes.size > 1) {
        baker->modes.bytes[baker->modes.size - 2] = (uint8_t)mode;
    }
    for (int i = 0; mode == PT_CUBIC && i < fit->width; i++) {
        key[i - fit->width] = out_slope(fit->samples, i) / (float)(time - fit->time);
        key[i] = in_slope(fit->samples, i) / (float)(time - fit->time);
    }
    baker->values.size += 3 * size;
    memcpy(fit->samples[FROM], fit->samples[TO], size);
    fit->time = time;
    if (baker->modes.size > PT_MAX_FRAMES || baker->values.size / sizeof(float) > INT32_MAX / 2) {
        pt_fbx_fail(baker->file, "a curve is past the limit of %d keys", PT_MAX_FRAMES);
    }
}

static void add_key_at(curve_fitter *fit, pt_interpolation mode, double time)
{
    sample(fit, TO, time);
    add_key(fit, mode, time);
}

/* The middle of a range, moved onto a frame if one is near. */
static double middle_of(const pt_fbx_baker *baker, double from, double to)
{
    const double middle = (from + to) / 2;
    const double frame =
        baker->start + floor((middle - baker->start) / baker->frame_time + 0.5) * baker->frame_time;
    return fabs(frame - middle) < (to - from) / 4 ? frame : middle;
}

/* Fits a range that has no jump, halving each segment until one key can express it. */
static void fit_until(curve_fitter *fit, double stop)
{
    double end = stop;
    while (fit->time < stop && !fit->baker->file->failed) {
        sample_segment(fit, end, SAMPLE_COUNT);
        const bool is_linear = end - fit->time < 4 * JUMP_TIME || fits_samples(fit, PT_LINEAR, SAMPLE_COUNT);
        if (is_linear || fits_samples(fit, PT_CUBIC, SAMPLE_COUNT)) {
            add_key(fit, is_linear ? PT_LINEAR : PT_CUBIC, end);
            end = stop;
        } else {
            end = middle_of(fit->baker, fit->time, end);
        }
    }
}

static bool has_gimbal_detour(const curve_fitter *fit)
{
    float *const *at = fit->samples;
    float path = 0;
    for (int which = FROM; which < TO; which++) {
        path += pt_quat_angle_between(quat_of(at[which]), quat_of(at[which + 1]));
    }
    return path > 1.5F * pt_quat_angle_between(quat_of(at[FROM]), quat_of(at[TO])) + GIMBAL_DETOUR;
}

/* Fits the segment between two frames. Linear Euler keys on every frame stand for the shortest rotation. */
static void fit_frame(curve_fitter *fit, const pt_fbx_knot *from)
{
    const bool is_rotation = fit->property == PT_ROTATION;
    if (is_rotation && !from->is_cubic) {
        add_key_at(fit, PT_LINEAR, from[1].time);
        return;
    }
    sample_segment(fit, from[1].time, FIRST_PROBE);
    if (fits_samples(fit, PT_LINEAR, TO) || (is_rotation && has_gimbal_detour(fit))) {
        add_key(fit, PT_LINEAR, from[1].time);
    } else {
        fit_until(fit, from[1].time);
    }
}

static void bake_segment(curve_fitter *fit, const pt_fbx_knot *from, bool is_dense)
{
    const pt_fbx_knot *to = from + 1;
    const bool has_room = to->time - from->time > 3 * JUMP_TIME;
    fit->tolerance = is_dense ? DENSE_TOLERANCE : TOLERANCE;
    if (from->jumps_after && has_room) {
        add_key_at(fit, PT_STEP, from->time + JUMP_TIME);
    }
    if (to->jumps_before) {
        sample_segment(fit, to->time - JUMP_TIME, SAMPLE_COUNT);
        if (has_room && !fits_samples(fit, PT_STEP, SAMPLE_COUNT)) {
            fit_until(fit, to->time - JUMP_TIME);
        }
        add_key_at(fit, PT_STEP, to->time);
    } else if (is_dense) {
        fit_frame(fit, from);
    } else {
        fit_until(fit, to->time);
    }
}

/* A switch holds each key's value until the next key, even where the file fades. */
static void bake_step(curve_fitter *fit, const pt_fbx_knot *from)
{
    if (from->jumps_after && from[1].time - from->time > 3 * JUMP_TIME) {
        add_key_at(fit, PT_STEP, from->time + JUMP_TIME);
    }
    add_key_at(fit, PT_STEP, from[1].time);
}

/* Whether the segment from this knot, and its neighbours, are at most a frame long. */
static bool is_dense_at(const pt_fbx_baker *baker, const pt_fbx_knot *knots, int count, int index)
{
    const double longest = fmax(DENSE_TIME, 1.01 * baker->frame_time);
    for (int i = pt_max(index - 1, 0); i <= pt_min(index + 1, count - 2); i++) {
        if (knots[i + 1].time - knots[i].time > longest) {
            return false;
        }
    }
    return true;
}

static void *copy_to_block(const pt_block_type *type, const pt_buffer *buffer)
{
    void *block = pt_block_create(type, (int)(buffer->size / type->element_size));
    return block ? memcpy(block, buffer->bytes, buffer->size) : NULL;
}

static void store_keys(pt_fbx_baker *baker, pt_curve *curve)
{
    const int count = (int)baker->modes.size;
    const uint8_t *modes = baker->modes.bytes;
    const bool is_mixed = memcmp(modes, modes + 1, (size_t)count - 1) != 0;
    const pt_interpolation plain = is_mixed ? PT_LINEAR : (pt_interpolation)modes[0];
    curve->interpolation = memchr(modes, PT_CUBIC, (size_t)count) ? PT_CUBIC : plain;
    if (curve->interpolation != PT_CUBIC) {
        const size_t size = (size_t)curve->width * sizeof(float);
        for (size_t key = 0; key < (size_t)count; key++) {
            memcpy(baker->values.bytes + key * size, baker->values.bytes + (3 * key + 1) * size, size);
        }
        baker->values.size /= 3;
    }
    curve->times = copy_to_block(&pt_floats_type, &baker->times);
    curve->values = copy_to_block(&pt_floats_type, &baker->values);
    curve->modes = is_mixed ? copy_to_block(&pt_bytes_type, &baker->modes) : NULL;
    const bool is_copied = curve->times && curve->values && (curve->modes || !is_mixed);
    pt_fbx_check_memory(baker->file,
                        is_copied && (curve->interpolation != PT_CUBIC || pt_curve_split_spline(curve)));
}

void pt_fbx_bake(pt_fbx_baker *baker, pt_fbx_sampler sampler, pt_curve *curve)
{
    curve_fitter fit = {baker, sampler, curve->path.property, .width = curve->width};
    const size_t size = (SAMPLE_COUNT + 1) * (size_t)curve->width * sizeof(float);
    float *samples = (float *)pt_buffer_reserve(&baker->samples, size);
    if (pt_fbx_check_memory(baker->file, samples != NULL) != PT_OK) {
        return;
    }
    memset(samples, 0, size);
    for (int which = 0; which < SAMPLE_COUNT; which++) {
        fit.samples[which] = samples + which * curve->width;
    }
    fit.predicted = samples + SAMPLE_COUNT * curve->width;
    const pt_fbx_knot *knots = (const pt_fbx_knot *)baker->knots.bytes;
    const int count = (int)(baker->knots.size / sizeof *knots);
    add_key_at(&fit, PT_LINEAR, count > 0 ? knots[0].time : baker->start);
    for (int i = 0; i < count - 1 && !baker->file->failed; i++) {
        if (pt_properties[fit.property].type == PT_VALUE_SWITCH) {
            bake_step(&fit, &knots[i]);
        } else {
            bake_segment(&fit, &knots[i], is_dense_at(baker, knots, count, i));
        }
    }
    if (!baker->file->failed) {
        store_keys(baker, curve);
    }
    pt_buffer *used[] = {&baker->knots, &baker->times, &baker->modes, &baker->values};
    for (int i = 0; i < PT_COUNT_OF(used); i++) {
        pt_buffer_clear(used[i]);
    }
}

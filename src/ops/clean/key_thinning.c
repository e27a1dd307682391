#include "ops/clean/key_thinning.h"

#include "anim/curve_edit.h"
#include "anim/sample.h"
#include "anim/segment.h"
#include "ops/clean/resampling.h"

/* Seconds: a segment that is no longer lies between the frames of a capture, where the interpolation matters
 * little. */
static const float LONGEST_FRAME = 0.101F;

/* Distances between two quaternions: up to which a slerp is as good as straight, and up to which a cubic
 * follows it closely. */
static const float STRAIGHT_ARC = 0.03F;
static const float WIDEST_ARC = 0.8F;

/* The cosine of an arc whose slerp differs from a straight line by less than 1e-5 radians. */
static const float STRAIGHT_COSINE = 0.9995F;

/* Keeps the fit of a chord's tangents calm when it bridges few keys. */
static const double RIDGE = 1e-4;

static bool is_still_between(const pt_curve *curve, int first, int last)
{
    for (int key = first; key <= last; key++) {
        for (int i = 0; i < curve->width; i++) {
            const float start = pt_curve_value(curve, first)[i];
            const bool has_slope = curve->tangents && (pt_curve_tangent(curve, key, PT_TANGENT_IN)[i] != 0 ||
                                                       pt_curve_tangent(curve, key, PT_TANGENT_OUT)[i] != 0);
            if (has_slope || (key > first && pt_curve_turns_into(curve, key)) ||
                fabsf(pt_curve_value(curve, key)[i] - start) > 1e-6F * (1 + fabsf(start))) {
                return false;
            }
        }
    }
    return true;
}

static bool is_flat(const pt_curve *curve, int key)
{
    return is_still_between(curve, key, key + 1) ||
           (pt_curve_mode(curve, key) != PT_CUBIC &&
            pt_values_distance(pt_curve_value(curve, key), pt_curve_value(curve, key + 1), curve->width) ==
                0);
}

/* 0 unless the segment follows an arc between two rotations. */
static float arc_length(const pt_curve *curve, int key)
{
    const pt_interpolation mode = pt_curve_mode(curve, key);
    const bool is_arc =
        pt_property_is_rotation(curve->path.property) && (mode == PT_LINEAR || mode == PT_EASE);
    return is_arc ? pt_values_distance(pt_curve_value(curve, key), pt_curve_value(curve, key + 1), 4) : 0;
}

/* The interpolation that a segment is to have. A smooth segment depends on other keys, so it always changes.
 */
static pt_interpolation converted_mode(const pt_curve *curve, int key, pt_time_range range,
                                       pt_interpolation wanted)
{
    const pt_interpolation own = pt_curve_mode(curve, key);
    const pt_interpolation kept = own == PT_SMOOTH ? PT_CUBIC : own;
    if (own == wanted || pt_segment_is_shaped(curve, key) || (own == PT_STEP && !curve->modes)) {
        return kept;
    }
    if (is_flat(curve, key)) {
        return wanted;
    }
    if (own == PT_STEP) {
        return kept;
    }
    const bool is_frame = curve->times[key + 1] - curve->times[key] <= LONGEST_FRAME;
    if (wanted == PT_CUBIC) {
        return is_frame || arc_length(curve, key) <= WIDEST_ARC ? wanted : kept;
    }
    const bool is_inside = pt_time_range_contains(range, curve->times[key]) &&
                           pt_time_range_contains(range, curve->times[key + 1]);
    return is_inside && is_frame ? wanted : kept;
}

/* Gives a segment that is about to become cubic the tangents that keep its shape. */
static void set_tangents(const pt_curve *curve, int key, float *tangents)
{
    float *out = tangents + pt_curve_tangent_index(curve, key, PT_TANGENT_OUT);
    float *in = tangents + pt_curve_tangent_index(curve, key + 1, PT_TANGENT_IN);
    const float span = curve->times[key + 1] - curve->times[key];
    if (span > 0 && (pt_curve_mode(curve, key) != PT_LINEAR || arc_length(curve, key) > STRAIGHT_ARC)) {
        pt_curve_key_slope(curve, key, PT_TANGENT_OUT, out);
        pt_curve_key_slope(curve, key + 1, PT_TANGENT_IN, in);
        return;
    }
    for (int i = 0; i < curve->width; i++) {
        out[i] = span > 0 ? (pt_curve_value(curve, key + 1)[i] - pt_curve_value(curve, key)[i]) / span : 0;
        in[i] = out[i];
    }
}

/* Leaves the curve as the only owner of its modes and tangents. */
static bool convert_segments(pt_thinned_curve *thinned, pt_time_range range, pt_interpolation wanted)
{
    pt_curve *curve = &thinned->curve;
    if (wanted == PT_LINEAR && !curve->modes && curve->interpolation != PT_CUBIC) {
        return true;
    }
    const int count = pt_count(curve->times);
    float *tangents = pt_curve_align_rotations(curve)
                          ? pt_block_resize(curve->tangents, &pt_floats_type, 2 * count * curve->width)
                          : NULL;
    curve->tangents = tangents ? tangents : curve->tangents;
    uint8_t *modes = tangents ? pt_block_create(&pt_bytes_type, count) : NULL;
    if (!modes) {
        return false;
    }
    modes[0] = (uint8_t)pt_curve_mode(curve, 0);
    for (int key = 0; key < count - 1; key++) {
        const pt_interpolation mode = converted_mode(curve, key, range, wanted);
        if (mode == PT_CUBIC && pt_curve_mode(curve, key) != PT_CUBIC) {
            set_tangents(curve, key, tangents);
        }
        thinned->is_converted |= mode != pt_curve_mode(curve, key);
        modes[key] = (uint8_t)mode;
        modes[key + 1] = (uint8_t)mode;
    }
    pt_block_release(curve->modes);
    curve->modes = modes;
    return true;
}

bool pt_thinned_curve_open(pt_thinned_curve *thinned, const pt_curve *source, pt_time_range range,
                           pt_interpolation mode, pt_arena *arena)
{
    const int count = pt_count(source->times);
    int first = 0;
    int last = 0;
    pt_curve_keys_within(source, range, &first, &last);
    *thinned = (pt_thinned_curve){.curve = pt_curve_retain(source),
                                  .is_kept = pt_arena_allocate(arena, count, sizeof(bool)),
                                  .is_still = is_still_between(source, first, last),
                                  .chord = pt_curve_create(source->path, source->width)};
    pt_curve *chord = &thinned->chord;
    chord->times = pt_block_create(&pt_floats_type, 2);
    chord->values = pt_block_create(&pt_floats_type, 2 * source->width);
    chord->tangents = pt_block_create(&pt_floats_type, 4 * source->width);
    if (!thinned->is_kept || !chord->times || !chord->values || !chord->tangents ||
        !convert_segments(thinned, range, thinned->is_still && !source->tangents ? PT_LINEAR : mode)) {
        return false;
    }
    for (int key = 0; key < count; key++) {
        thinned->is_kept[key] = !thinned->is_still || key <= first || key >= last;
    }
    return true;
}

void pt_thinned_curve_release(pt_thinned_curve *thinned)
{
    pt_curve_release(&thinned->curve);
    pt_curve_release(&thinned->chord);
}

bool pt_thinned_curve_needs_key(const pt_thinned_curve *thinned, int key)
{
    const pt_curve *curve = &thinned->curve;
    if (key == 0 || key == pt_count(curve->times) - 1) {
        return true;
    }
    const float *time = &curve->times[key];
    return pt_curve_mode(curve, key - 1) != pt_curve_mode(curve, key) ||
           pt_segment_is_shaped(curve, key - 1) || pt_segment_is_shaped(curve, key) ||
           pt_minf(time[0] - time[-1], time[1] - time[0]) <= PT_KEY_TOLERANCE;
}

/* The weights of a Hermite segment's two tangents at a fraction of its span. */
static void tangent_weights(float fraction, float weights[2])
{
    weights[0] = fraction * (1 - fraction) * (1 - fraction);
    weights[1] = -fraction * fraction * (1 - fraction);
}

/* Least squares, for what each tangent adds to the straight line between the chord's keys. */
static void fit_tangents(const pt_thinned_curve *thinned, float *out, float *in)
{
    const pt_curve *curve = &thinned->curve;
    const float *start = pt_curve_value(curve, thinned->from);
    const float *end = pt_curve_value(curve, thinned->to);
    const float span = curve->times[thinned->to] - curve->times[thinned->from];
    double normal[3] = {RIDGE, 0, RIDGE};
    memset(out, 0, (size_t)curve->width * sizeof *out);
    memset(in, 0, (size_t)curve->width * sizeof *in);
    for (int key = thinned->from + 1; key < thinned->to; key++) {
        const float fraction = (curve->times[key] - curve->times[thinned->from]) / span;
        const float *value = pt_curve_value(curve, key);
        float weights[2];
        tangent_weights(fraction, weights);
        normal[0] += (double)(weights[0] * weights[0]);
        normal[1] += (double)(weights[0] * weights[1]);
        normal[2] += (double)(weights[1] * weights[1]);
        for (int i = 0; i < curve->width; i++) {
            const float bulge = value[i] - start[i] - (end[i] - start[i]) * fraction;
            out[i] += weights[0] * bulge;
            in[i] += weights[1] * bulge;
        }
    }
    const double determinant = normal[0] * normal[2] - normal[1] * normal[1];
    for (int i = 0; i < curve->width; i++) {
        const double leaving = (normal[2] * (double)out[i] - normal[1] * (double)in[i]) / determinant;
        const double arriving = (normal[0] * (double)in[i] - normal[1] * (double)out[i]) / determinant;
        out[i] = (end[i] - start[i] + (float)leaving) / span;
        in[i] = (end[i] - start[i] + (float)arriving) / span;
    }
}

static pt_float4 load_value(const float *value, int width)
{
    return (pt_float4){value[0], value[1], value[2], width == 4 ? value[3] : 0};
}

static pt_quick_chord make_quick(const pt_curve *chord)
{
    const int width = chord->width;
    const float span = chord->times[1] - chord->times[0];
    const pt_float4 start = load_value(chord->values, width);
    pt_float4 end = load_value(chord->values + width, width);
    pt_quick_chord quick = {chord->times[0], 1 / span, .terms = {start, end - start}};
    if (chord->interpolation == PT_CUBIC) {
        const pt_float4 out = load_value(pt_curve_tangent(chord, 0, PT_TANGENT_OUT), width) * span;
        const pt_float4 in = load_value(pt_curve_tangent(chord, 1, PT_TANGENT_IN), width) * span;
        quick.terms[1] = out;
        quick.terms[2] = (end - start) * 3 - out * 2 - in;
        quick.terms[3] = (start - end) * 2 + out + in;
    } else if (pt_property_is_rotation(chord->path.property)) {
        const pt_quat first = pt_quat_normalize(pt_quat_from_floats(chord->values));
        const pt_quat last = pt_quat_normalize(pt_quat_from_floats(chord->values + width));
        const float cosine = pt_quat_dot(first, last);
        end = pt_float4_load(&last) * (cosine < 0 ? -1.0F : 1.0F);
        quick.terms[0] = pt_float4_load(&first);
        quick.arc = fabsf(cosine) < STRAIGHT_COSINE ? (float)pt_acos((double)fabsf(cosine)) : 0;
        quick.terms[1] = quick.arc > 0 ? end : end - quick.terms[0];
    }
    return quick;
}

void pt_thinned_curve_bridge(pt_thinned_curve *thinned, int from, int to)
{
    thinned->from = from;
    thinned->to = to;
    thinned->quick.rate = 0;
    if (to - from < 2) {
        return;
    }
    /* The chord is the only owner of its blocks, so editing them copies nothing. */
    const pt_curve *curve = &thinned->curve;
    pt_curve *chord = &thinned->chord;
    float *times = pt_block_edit(chord->times);
    float *values = pt_block_edit(chord->values);
    times[0] = curve->times[from];
    times[1] = curve->times[to];
    memcpy(values, pt_curve_value(curve, from), (size_t)curve->width * sizeof *values);
    memcpy(values + curve->width, pt_curve_value(curve, to), (size_t)curve->width * sizeof *values);
    chord->interpolation = pt_curve_mode(curve, from);
    if (chord->interpolation == PT_CUBIC) {
        float *tangents = pt_block_edit(chord->tangents);
        fit_tangents(thinned, tangents + pt_curve_tangent_index(chord, 0, PT_TANGENT_OUT),
                     tangents + pt_curve_tangent_index(chord, 1, PT_TANGENT_IN));
    }
    const bool is_plain = chord->interpolation == PT_LINEAR || chord->interpolation == PT_CUBIC;
    if (is_plain && (curve->width == 3 || curve->width == 4) && times[1] > times[0]) {
        thinned->quick = make_quick(chord);
    }
}

bool pt_thinned_curve_sample_chord(const pt_thinned_curve *thinned, float time, float *value)
{
    const pt_curve *chord = &thinned->chord;
    if (thinned->to - thinned->from < 2 || time <= chord->times[0] || time >= chord->times[1]) {
        return false;
    }
    pt_curve_sample(chord, time, value);
    return true;
}

void pt_thinned_curve_accept_chord(pt_thinned_curve *thinned)
{
    const pt_curve *curve = &thinned->curve;
    for (int key = thinned->from + 1; key < thinned->to; key++) {
        thinned->is_kept[key] = false;
    }
    if (thinned->to - thinned->from >= 2 && thinned->chord.interpolation == PT_CUBIC) {
        float *tangents = pt_block_edit(curve->tangents);
        const size_t size = (size_t)curve->width * sizeof *tangents;
        memcpy(tangents + pt_curve_tangent_index(curve, thinned->from, PT_TANGENT_OUT),
               pt_curve_tangent(&thinned->chord, 0, PT_TANGENT_OUT), size);
        memcpy(tangents + pt_curve_tangent_index(curve, thinned->to, PT_TANGENT_IN),
               pt_curve_tangent(&thinned->chord, 1, PT_TANGENT_IN), size);
    }
}

/* A curve with one of glTF's interpolations throughout needs no `modes`, and is then exported as it is. */
static void drop_uniform_modes(pt_curve *curve)
{
    bool is_uniform = curve->modes && curve->modes[0] <= PT_CUBIC;
    for (int key = 1; is_uniform && key < pt_count(curve->modes); key++) {
        is_uniform = curve->modes[key] == curve->modes[0];
    }
    if (is_uniform) {
        curve->interpolation = (pt_interpolation)curve->modes[0];
        pt_block_release(curve->modes);
        curve->modes = NULL;
    }
    if (!curve->modes && curve->interpolation != PT_CUBIC) {
        pt_block_release(curve->tangents);
        curve->tangents = NULL;
    }
}

/* A new block of the kept keys' parts of one of the curve's arrays, or NULL if the curve has no such array.
 * Clears *good if memory runs out. */
static const void *gather(const pt_thinned_curve *thinned, int kept, const void *array, bool *good)
{
    const int count = pt_count(thinned->curve.times);
    if (!array || count == 0) {
        return NULL;
    }
    const int per_key = pt_count(array) / count;
    const size_t size = (size_t)per_key * pt_block_type_of(array)->element_size;
    char *block = pt_block_create(pt_block_type_of(array), kept * per_key);
    *good &= block != NULL;
    for (size_t key = 0, index = 0; block && key < (size_t)count; key++) {
        if (thinned->is_kept[key]) {
            memcpy(block + size * index++, (const char *)array + size * key, size);
        }
    }
    return block;
}

bool pt_thinned_curve_store(const pt_thinned_curve *thinned, pt_curve *curve)
{
    const pt_curve *all = &thinned->curve;
    int kept = 0;
    for (int key = 0; key < pt_count(all->times); key++) {
        kept += thinned->is_kept[key];
    }
    if (kept == pt_count(all->times) && !thinned->is_converted) {
        return true;
    }
    bool good = true;
    pt_curve fewer = pt_curve_create(all->path, all->width);
    fewer.interpolation = all->interpolation;
    fewer.times = gather(thinned, kept, all->times, &good);
    fewer.values = gather(thinned, kept, all->values, &good);
    fewer.modes = gather(thinned, kept, all->modes, &good);
    fewer.tangents = gather(thinned, kept, all->tangents, &good);
    fewer.easing = gather(thinned, kept, all->easing, &good);
    fewer.turns = gather(thinned, kept, all->turns, &good);
    drop_uniform_modes(&fewer);
    pt_curve_release(good ? curve : &fewer);
    *curve = good ? fewer : *curve;
    return good;
}

#include "ops/clean/resampling.h"

#include "anim/curve_edit.h"
#include "anim/sample.h"

void pt_curve_keys_within(const pt_curve *curve, pt_time_range range, int *first, int *last)
{
    *first = pt_curve_keys_up_to(curve, range.first - PT_KEY_TOLERANCE);
    *last = pt_curve_keys_up_to(curve, range.last + PT_KEY_TOLERANCE) - 1;
}

void pt_curve_extremes(const pt_curve *curve, int component, float *low, float *high)
{
    *low = INFINITY;
    *high = -INFINITY;
    for (int key = 0; key < pt_count(curve->times); key++) {
        *low = pt_minf(pt_curve_value(curve, key)[component], *low);
        *high = pt_maxf(pt_curve_value(curve, key)[component], *high);
    }
}

static void negate(float *numbers, int count)
{
    for (int i = 0; i < count; i++) {
        numbers[i] = -numbers[i];
    }
}

void pt_samples_align_rotations(const pt_samples *samples)
{
    for (int i = 1; i < samples->count; i++) {
        if (pt_rotation_sign(pt_sample_at(samples, i), pt_sample_at(samples, i - 1)) < 0) {
            negate(pt_sample_at(samples, i), 4);
        }
    }
}

/* Makes the values writable, and the tangents if the curve has any. False if memory runs out. */
static bool edit_arrays(pt_curve *curve, float **values, float **tangents)
{
    *values = pt_block_edit(curve->values);
    curve->values = *values ? *values : curve->values;
    *tangents = curve->tangents ? pt_block_edit(curve->tangents) : NULL;
    curve->tangents = *tangents ? *tangents : curve->tangents;
    return *values && (*tangents || !curve->tangents);
}

bool pt_curve_align_rotations(pt_curve *curve)
{
    float *values = NULL;
    float *tangents = NULL;
    if (!pt_property_is_rotation(curve->path.property)) {
        return true;
    }
    if (!edit_arrays(curve, &values, &tangents)) {
        return false;
    }
    float sign = 1;
    for (int key = 1; key < pt_count(curve->times); key++) {
        /* A cubic segment may take the long way round on purpose, so its two keys flip together. */
        if (pt_curve_mode(curve, key - 1) != PT_CUBIC) {
            sign = pt_rotation_sign(pt_curve_value(curve, key), pt_curve_value(curve, key - 1));
        }
        if (sign < 0) {
            negate(values + 4 * key, 4);
        }
        if (sign < 0 && tangents) {
            negate(tangents + pt_curve_tangent_index(curve, key, PT_TANGENT_IN), 8);
        }
    }
    return true;
}

void pt_curve_read_samples(const pt_curve *curve, const pt_samples *samples)
{
    for (int i = 0; i < samples->count; i++) {
        pt_curve_sample_normalized(curve, samples->times[i], pt_sample_at(samples, i));
    }
    if (pt_property_is_rotation(curve->path.property)) {
        pt_samples_align_rotations(samples);
    }
}

/* A rotation stays in the hemisphere of the value that it replaces, and a number within its property's range.
 */
static void replace_value(const pt_curve *curve, const float *value, float *replaced)
{
    const pt_field *field = &pt_properties[curve->path.property].field;
    if (pt_property_is_rotation(curve->path.property)) {
        pt_quat rotation = pt_quat_normalize(pt_quat_from_floats(value));
        rotation = pt_rotation_sign(value, replaced) < 0 ? pt_quat_negate(rotation) : rotation;
        memcpy(replaced, &rotation, sizeof rotation);
        return;
    }
    for (int i = 0; i < curve->width; i++) {
        const float wanted = isfinite(value[i]) ? value[i] : replaced[i];
        replaced[i] = pt_field_has_range(field) ? pt_clampf(wanted, field->minimum, field->maximum) : wanted;
    }
}

/* Gives the keys from `first` to `last` the slopes of the lines through their neighbours. The outer tangents
 * of those two stay. */
static void refit_tangents(const pt_curve *curve, float *tangents, int first, int last)
{
    for (int key = first; key <= last; key++) {
        const int before = pt_max(key - 1, first);
        const int after = pt_min(key + 1, last);
        const float span = curve->times[after] - curve->times[before];
        for (int i = 0; span > 0 && i < curve->width; i++) {
            const float slope = (pt_curve_value(curve, after)[i] - pt_curve_value(curve, before)[i]) / span;
            if (key > first) {
                tangents[pt_curve_tangent_index(curve, key, PT_TANGENT_IN) + i] = slope;
            }
            if (key < last) {
                tangents[pt_curve_tangent_index(curve, key, PT_TANGENT_OUT) + i] = slope;
            }
        }
    }
}

bool pt_curve_replace_values(pt_curve *curve, int first_key, const pt_samples *samples)
{
    float *values = NULL;
    float *tangents = NULL;
    if (!edit_arrays(curve, &values, &tangents)) {
        return false;
    }
    for (int i = 0; i < samples->count; i++) {
        replace_value(curve, pt_sample_at(samples, i), values + (first_key + i) * curve->width);
    }
    if (tangents) {
        refit_tangents(curve, tangents, first_key, first_key + samples->count - 1);
    }
    return true;
}

bool pt_curve_write_samples(pt_curve *curve, const pt_samples *samples)
{
    for (int i = 0; i < samples->count; i++) {
        if (!pt_curve_subdivide(curve, samples->times[i])) {
            return false;
        }
    }
    float *values = NULL;
    float *tangents = NULL;
    if (!edit_arrays(curve, &values, &tangents)) {
        return false;
    }
    for (int i = 0; i < samples->count; i++) {
        replace_value(curve, pt_sample_at(samples, i),
                      values + pt_curve_key_at(curve, samples->times[i]) * curve->width);
    }
    if (tangents && samples->count > 0) {
        refit_tangents(curve, tangents, pt_curve_key_at(curve, samples->times[0]),
                       pt_curve_key_at(curve, samples->times[samples->count - 1]));
    }
    return true;
}

float pt_values_distance(const float *a, const float *b, int width)
{
    double sum = 0;
    for (int i = 0; i < width; i++) {
        sum += (double)(a[i] - b[i]) * (double)(a[i] - b[i]);
    }
    return (float)sqrt(sum);
}

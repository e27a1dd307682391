#include "ops/flight/hermite_fit.h"

#include "anim/curve_edit.h"
#include "anim/key_storage.h"
#include "anim/sample.h"

/* A cubic between two samples: the straight line, and what each end's tangent adds to it over the span. */
typedef struct cubic {
    const pt_fit_sample *first, *last;
    pt_vec3 start, end;
} cubic;

static float fraction_of(const cubic *piece, const pt_fit_sample *sample)
{
    return (sample->time - piece->first->time) / (piece->last->time - piece->first->time);
}

static pt_vec3 offset_from_line(const cubic *piece, const pt_fit_sample *sample)
{
    return pt_vec3_sub(sample->value,
                       pt_vec3_lerp(piece->first->value, piece->last->value, fraction_of(piece, sample)));
}

static float start_weight(float u)
{
    return u * (u - 1) * (u - 1);
}

static float end_weight(float u)
{
    return u * u * (u - 1);
}

/* The tangents with the least squared error, from the normal equations. */
static cubic fit_cubic(const pt_fit_sample *first, const pt_fit_sample *last)
{
    cubic piece = {.first = first, .last = last};
    float start_square = 0;
    float end_square = 0;
    float product = 0;
    pt_vec3 start_sum = {0, 0, 0};
    pt_vec3 end_sum = {0, 0, 0};
    for (const pt_fit_sample *sample = first + 1; sample < last; sample++) {
        const float u = fraction_of(&piece, sample);
        const pt_vec3 offset = offset_from_line(&piece, sample);
        start_square += start_weight(u) * start_weight(u);
        end_square += end_weight(u) * end_weight(u);
        product += start_weight(u) * end_weight(u);
        start_sum = pt_vec3_mul_add(start_sum, offset, start_weight(u));
        end_sum = pt_vec3_mul_add(end_sum, offset, end_weight(u));
    }
    const float determinant = start_square * end_square - product * product;
    if (determinant > 0) {
        piece.start = pt_vec3_mul_add(pt_vec3_scale(start_sum, end_square / determinant), end_sum,
                                      -product / determinant);
        piece.end = pt_vec3_mul_add(pt_vec3_scale(end_sum, start_square / determinant), start_sum,
                                    -product / determinant);
    }
    return piece;
}

static bool one_cubic_fits(const pt_fit_sample *first, const pt_fit_sample *last)
{
    const cubic piece = fit_cubic(first, last);
    bool fits = true;
    for (const pt_fit_sample *sample = first + 1; fits && sample < last; sample++) {
        const float u = fraction_of(&piece, sample);
        const pt_vec3 fitted =
            pt_vec3_mul_add(pt_vec3_scale(piece.start, start_weight(u)), piece.end, end_weight(u));
        fits = pt_vec3_distance(fitted, offset_from_line(&piece, sample)) <= sample->tolerance;
    }
    return fits;
}

/* The last sample counts as one of any rank. */
static const pt_fit_sample *next_of_rank(const pt_fit_sample *sample, const pt_fit_sample *end,
                                         pt_fit_rank rank)
{
    do {
        sample++;
    } while (sample < end && sample->rank < rank);
    return sample;
}

/* The farthest pose that one cubic reaches, or failing that the farthest frame, or else the next frame. */
static const pt_fit_sample *next_key(const pt_fit_sample *first, const pt_fit_sample *end)
{
    const bool reaches_pose = one_cubic_fits(first, next_of_rank(first, end, PT_FIT_POSE));
    const pt_fit_rank rank = reaches_pose ? PT_FIT_POSE : PT_FIT_FRAME;
    const pt_fit_sample *last = next_of_rank(first, end, rank);
    while (last < end && one_cubic_fits(first, next_of_rank(last, end, rank))) {
        last = next_of_rank(last, end, rank);
    }
    return last;
}

/* A smooth segment takes its shape from the keys beyond its ends, so it gets tangents of its own first. */
static bool keep_outer_segment(pt_curve *curve, int key, pt_tangent_side side)
{
    const int segment = side == PT_TANGENT_IN ? key - 1 : key;
    if (segment < 0 || segment >= pt_count(curve->times) - 1 || pt_curve_mode(curve, segment) != PT_SMOOTH) {
        return true;
    }
    float slope[3];
    pt_curve_key_slope(curve, key, side, slope);
    return pt_curve_set_tangent(curve, key, side, slope);
}

/* Leaves keys at the ends of the range, and none between. */
static bool clear_range(pt_curve *curve, pt_time_range range)
{
    const pt_time_range inside = {range.first + 2 * PT_KEY_TOLERANCE, range.last - 2 * PT_KEY_TOLERANCE};
    return pt_curve_subdivide(curve, range.first) && pt_curve_subdivide(curve, range.last) &&
           keep_outer_segment(curve, pt_curve_key_at(curve, range.first), PT_TANGENT_IN) &&
           keep_outer_segment(curve, pt_curve_key_at(curve, range.last), PT_TANGENT_OUT) &&
           pt_curve_splice(curve, inside, NULL);
}

static bool store_cubic(pt_curve *curve, int key, const cubic *piece)
{
    const pt_vec3 rise = pt_vec3_sub(piece->last->value, piece->first->value);
    const float rate = 1 / (piece->last->time - piece->first->time);
    const pt_vec3 slopes[] = {pt_vec3_scale(pt_vec3_add(rise, piece->start), rate),
                              pt_vec3_scale(pt_vec3_add(rise, piece->end), rate)};
    float *tangents = pt_curve_edit_tangent(curve, key, PT_TANGENT_OUT);
    if (!tangents) {
        return false;
    }
    memcpy(tangents, slopes, sizeof slopes);
    return pt_curve_store_mode(curve, key, PT_CUBIC) &&
           pt_curve_store_easing(curve, key, PT_TANGENT_OUT, (pt_easing){0}) &&
           pt_curve_store_easing(curve, key + 1, PT_TANGENT_IN, (pt_easing){0});
}

bool pt_curve_fit_samples(pt_curve *curve, pt_fit_sample *samples, int count)
{
    pt_fit_sample *end = &samples[count - 1];
    if (!clear_range(curve, (pt_time_range){samples->time, end->time})) {
        return false;
    }
    int key = pt_curve_keys_up_to(curve, samples->time + PT_KEY_TOLERANCE) - 1;
    memcpy(&samples->value, pt_curve_value(curve, key), sizeof samples->value);
    memcpy(&end->value, pt_curve_value(curve, key + 1), sizeof end->value);
    bool good = true;
    for (const pt_fit_sample *first = samples; good && first < end; key++) {
        const pt_fit_sample *last = next_key(first, end);
        const cubic piece = fit_cubic(first, last);
        const float value[] = {last->value.x, last->value.y, last->value.z};
        good = (last == end || pt_curve_insert_key(curve, key + 1, last->time, value, NULL)) &&
               store_cubic(curve, key, &piece);
        first = last;
    }
    return good;
}

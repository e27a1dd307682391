#include "anim/correction.h"

#include <stdlib.h>

#include "anim/curve_edit.h"

static float weight_at(const pt_correction *correction, float time)
{
    if (pt_time_range_contains(correction->full, time)) {
        return 1;
    }
    const pt_time_range whole = correction->whole;
    const pt_time_range full = correction->full;
    return pt_smooth_step(time < full.first ? (time - whole.first) / (full.first - whole.first)
                                            : (whole.last - time) / (whole.last - full.last));
}

static pt_transform sample_transform(const pt_curve *curve, float time)
{
    pt_transform sampled = PT_TRANSFORM_IDENTITY;
    pt_curve_apply(curve, time, &sampled);
    return sampled;
}

/* A turn is taken in the parent's space, so that a limb which was moved aside stays to that side. */
static pt_transform offset_by(pt_transform value, const pt_transform *from, const pt_transform *to,
                              float weight)
{
    const pt_quat turn = pt_quat_mul(to->rotation, pt_quat_inverse(from->rotation));
    return (pt_transform){
        pt_vec3_mul_add(value.translation, pt_vec3_sub(to->translation, from->translation), weight),
        pt_quat_mul(pt_quat_slerp(PT_QUAT_IDENTITY, turn, weight), value.rotation),
        pt_vec3_mul_add(value.scale, pt_vec3_sub(to->scale, from->scale), weight),
    };
}

static bool add_keys(pt_curve *curve, const pt_correction *correction)
{
    const pt_time_range whole = correction->whole;
    const float marks[] = {whole.first, whole.last, correction->full.first, correction->full.last,
                           correction->time};
    bool good = true;
    for (int i = 0; good && i < PT_COUNT_OF(marks); i++) {
        good = pt_curve_subdivide(curve, marks[i]);
    }
    for (int frame = (int)ceil((double)whole.first * correction->fps);
         good && frame / correction->fps < (double)whole.last; frame++) {
        good = pt_curve_subdivide(curve, (float)(frame / correction->fps));
    }
    return good;
}

/* Slopes and easing were made for the old keys, and would now ripple. Releases the original. */
static bool straighten(pt_curve *curve, pt_curve *original, const pt_correction *correction)
{
    const pt_time_range inner = {correction->whole.first, correction->whole.last - 3 * PT_KEY_TOLERANCE};
    const bool is_linear = !original->modes && original->interpolation == PT_LINEAR;
    pt_curve_release(original);
    return is_linear || pt_curve_set_mode(curve, inner, PT_LINEAR);
}

static bool correct_curve(pt_curve *curve, const pt_transform *wanted, const pt_correction *correction)
{
    const pt_transform had = sample_transform(curve, correction->time);
    pt_curve original = pt_curve_retain(curve);
    bool good = add_keys(curve, correction);
    for (int key = 0; good && key < pt_count(curve->times); key++) {
        const float time = curve->times[key];
        if (pt_time_range_contains(correction->whole, time)) {
            const pt_transform corrected =
                offset_by(sample_transform(&original, time), &had, wanted, weight_at(correction, time));
            good = pt_curve_key_transform(curve, time, &corrected);
        }
    }
    return straighten(curve, &original, correction) && good;
}

/* `scratch` has room for two values. */
static bool correct_values(pt_curve *curve, const float *wanted, const pt_correction *correction,
                           float *scratch)
{
    float *had = scratch + curve->width;
    pt_curve_sample(curve, correction->time, had);
    pt_curve original = pt_curve_retain(curve);
    bool good = add_keys(curve, correction);
    for (int key = 0; good && key < pt_count(curve->times); key++) {
        const float time = curve->times[key];
        if (pt_time_range_contains(correction->whole, time)) {
            pt_curve_sample(&original, time, scratch);
            for (int i = 0; i < curve->width; i++) {
                scratch[i] += (wanted[i] - had[i]) * weight_at(correction, time);
            }
            good = pt_curve_set_key(curve, time, scratch);
        }
    }
    return straighten(curve, &original, correction) && good;
}

pt_status pt_action_correct_values(pt_action *action, const pt_curve *like, const float *wanted,
                                   const float *rest, const pt_correction *correction, pt_error *error)
{
    float *scratch = calloc(2 * (size_t)like->width, sizeof *scratch);
    pt_curve *curve = scratch ? pt_curves_find_or_add(&action->curves, like) : NULL;
    const bool good = curve && (pt_count(curve->times) > 0 || pt_curve_set_key(curve, 0, rest)) &&
                      correct_values(curve, wanted, correction, scratch);
    free(scratch);
    return good ? PT_OK : pt_fail_memory(error);
}

/* A property that had no curve was at rest. */
static bool correct_property(pt_action *action, const pt_skeleton *skeleton, int bone, pt_property property,
                             const pt_correction *correction)
{
    const pt_bone *own = &skeleton->armature->bones[bone];
    const pt_curve like = pt_transform_curve(own->name, property);
    pt_curve *curve = pt_curves_find_or_add(&action->curves, &like);
    if (!curve || (pt_count(curve->times) == 0 && !pt_curve_key_transform(curve, 0, &own->rest))) {
        return false;
    }
    return correct_curve(curve, &skeleton->locals[bone], correction);
}

pt_status pt_action_correct(pt_action *action, const pt_skeleton *skeleton, const pt_channel *pose,
                            const pt_correction *correction, pt_error *error)
{
    for (int bone = 0; bone < pt_count(pose); bone++) {
        for (pt_property property = PT_TRANSLATION; property <= PT_SCALE; property++) {
            if (pose[bone].edited[property] &&
                !correct_property(action, skeleton, bone, property, correction)) {
                return pt_fail_memory(error);
            }
        }
    }
    return PT_OK;
}

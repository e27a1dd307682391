#include "anim/correction.h"

#include <stdlib.h>

#include "anim/curve_edit.h"
#include "anim/face/split.h"
#include "anim/sample.h"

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

/* Adds a fraction of the way from `old_value` to `wanted`. A rotation is offset in the parent's space, so
 * that a limb which was moved aside stays to that side. */
static void add_offset(const pt_curve *curve, float *value, const float *old_value, const float *wanted,
                       float weight)
{
    if (pt_property_is_rotation(curve->path.property)) {
        const pt_quat offset =
            pt_quat_mul(pt_quat_from_floats(wanted), pt_quat_inverse(pt_quat_from_floats(old_value)));
        const pt_quat rotation =
            pt_quat_mul(pt_quat_slerp(PT_QUAT_IDENTITY, offset, weight), pt_quat_from_floats(value));
        memcpy(value, &rotation, sizeof rotation);
        return;
    }
    for (int i = 0; i < curve->width; i++) {
        value[i] += (wanted[i] - old_value[i]) * weight;
    }
}

static bool add_keys(pt_curve *curve, const pt_correction *correction)
{
    const pt_time_range whole = correction->whole;
    const float times[] = {whole.first, whole.last, correction->full.first, correction->full.last,
                           correction->time};
    bool good = true;
    for (int i = 0; good && i < PT_COUNT_OF(times); i++) {
        good = pt_curve_subdivide(curve, times[i]);
    }
    for (int frame = (int)ceil((double)whole.first * correction->fps);
         good && frame / correction->fps < (double)whole.last; frame++) {
        good = pt_curve_subdivide(curve, (float)(frame / correction->fps));
    }
    return good;
}

/* Tangents and easing were made for the old keys, and would now ripple. Releases the original. */
static bool make_linear(pt_curve *curve, pt_curve *original, const pt_correction *correction)
{
    const pt_time_range inner = {correction->whole.first, correction->whole.last - 3 * PT_KEY_TOLERANCE};
    const bool is_linear = pt_curve_is_plain(original) && original->interpolation == PT_LINEAR;
    pt_curve_release(original);
    return is_linear || pt_curve_set_mode(curve, inner, PT_LINEAR);
}

/* `scratch` has room for two values. */
static bool correct_curve(pt_curve *curve, const float *wanted, const pt_correction *correction,
                          float *scratch)
{
    float *old_value = scratch + curve->width;
    pt_curve_sample_normalized(curve, correction->time, old_value);
    pt_curve original = pt_curve_retain(curve);
    bool good = add_keys(curve, correction);
    for (int key = 0; good && key < pt_count(curve->times); key++) {
        const float time = curve->times[key];
        if (pt_time_range_contains(correction->whole, time)) {
            pt_curve_sample_normalized(&original, time, scratch);
            add_offset(curve, scratch, old_value, wanted, weight_at(correction, time));
            good = pt_curve_set_key(curve, time, scratch);
        }
    }
    return make_linear(curve, &original, correction) && good;
}

/* A property that had no curve was at rest. */
static bool correct_property(pt_action *action, const pt_pose *pose, pt_property_path path,
                             pt_property_handle handle, const pt_correction *correction)
{
    if (!pt_curves_isolate_morph(&action->curves, pose->rest->objects[pose->object].bindings, path)) {
        return false;
    }
    float *value = calloc(3 * (size_t)handle.width, sizeof *value);
    pt_curve *curve = value ? pt_curves_find_or_add(&action->curves, path, handle.width) : NULL;
    bool good = curve != NULL;
    if (good && pt_count(curve->times) == 0) {
        pt_pose_get_rest(pose, handle, value);
        good = pt_curve_set_key(curve, 0, value);
    }
    if (good && curve->width == handle.width) {
        pt_pose_get(pose, handle, value);
        good = correct_curve(curve, value, correction, value + handle.width);
    }
    free(value);
    return good;
}

pt_status pt_action_correct(pt_action *action, const pt_pose *pose, const pt_curve *edits,
                            const pt_correction *correction, pt_error *error)
{
    for (int i = 0; i < pt_count(edits); i++) {
        pt_property_handle handle;
        if (pt_pose_resolve_curve(pose, &edits[i], &handle) &&
            !correct_property(action, pose, edits[i].path, handle, correction)) {
            return pt_fail_memory(error);
        }
    }
    return PT_OK;
}

#include "anim/correction.h"

#include "anim/curve_edit.h"

static float weight_at(const pt_correction *correction, float time)
{
    if (pt_period_holds(correction->full, time)) {
        return 1;
    }
    const pt_period whole = correction->whole;
    const pt_period full = correction->full;
    return pt_smooth_step(time < full.first ? (time - whole.first) / (full.first - whole.first)
                                            : (whole.last - time) / (whole.last - full.last));
}

static pt_transform sample_transform(const pt_curve *curve, float time)
{
    float value[4];
    pt_transform sampled = PT_TRANSFORM_IDENTITY;
    pt_curve_sample(curve, time, value);
    pt_property_write(&sampled, curve->property, value);
    return sampled;
}

/* A turn is taken in the parent's space, so that a limb which was moved aside stays to that side. */
static pt_transform offset_by(pt_transform value, const pt_transform *from, const pt_transform *to,
                              float weight)
{
    const pt_quat turn = pt_quat_mul(to->rotation, pt_quat_inverse(from->rotation));
    return (pt_transform){
        pt_vec3_along(value.translation, pt_vec3_sub(to->translation, from->translation), weight),
        pt_quat_mul(pt_quat_slerp(PT_QUAT_IDENTITY, turn, weight), value.rotation),
        pt_vec3_along(value.scale, pt_vec3_sub(to->scale, from->scale), weight),
    };
}

static bool add_keys(pt_curve *curve, const pt_correction *correction)
{
    const pt_period whole = correction->whole;
    const float marks[] = {whole.first, whole.last, correction->full.first, correction->full.last,
                           correction->time};
    bool good = true;
    for (int i = 0; good && i < PT_COUNT_OF(marks); i++) {
        good = pt_curve_anchor(curve, marks[i]);
    }
    for (int frame = (int)ceil((double)whole.first * correction->fps);
         good && frame / correction->fps < (double)whole.last; frame++) {
        good = pt_curve_anchor(curve, (float)(frame / correction->fps));
    }
    return good;
}

static bool correct_curve(pt_curve *curve, const pt_transform *wanted, const pt_correction *correction)
{
    const pt_transform had = sample_transform(curve, correction->time);
    pt_curve original = pt_curve_share(curve);
    bool good = add_keys(curve, correction);
    for (int key = 0; good && key < pt_count(curve->times); key++) {
        const float time = curve->times[key];
        if (pt_period_holds(correction->whole, time)) {
            const pt_transform corrected =
                offset_by(sample_transform(&original, time), &had, wanted, weight_at(correction, time));
            float value[4];
            pt_property_read(&corrected, curve->property, value);
            good = pt_curve_set_key(curve, time, value);
        }
    }
    /* Slopes and easing were made for the old keys, and would now ripple. */
    const pt_period inner = {correction->whole.first, correction->whole.last - 3 * PT_KEY_TOLERANCE};
    const bool is_linear = !original.modes && original.interpolation == PT_LINEAR;
    pt_curve_release(&original);
    return good && (is_linear || pt_curve_set_mode(curve, inner, PT_LINEAR));
}

/* A property that had no curve was at rest. NULL if memory runs out. */
static pt_curve *edit_curve(pt_action *action, const pt_bone *bone, pt_property property)
{
    const int count = pt_count(action->curves);
    const pt_curve *found = pt_curves_find(action->curves, bone->name, property);
    const int index = found ? (int)(found - action->curves) : count;
    pt_curve *curves = pt_block_resize(action->curves, &pt_curves_type, pt_max(count, index + 1));
    if (!curves) {
        return NULL;
    }
    action->curves = curves;
    if (index < count) {
        return &curves[index];
    }
    float rest[4];
    pt_property_read(&bone->rest, property, rest);
    curves[index] = (pt_curve){
        .target = pt_block_share(bone->name), .property = property, .width = pt_property_width(property)};
    return pt_curve_set_key(&curves[index], 0, rest) ? &curves[index] : NULL;
}

pt_status pt_action_correct(pt_action *action, const pt_skeleton *skeleton, const pt_channel *pose,
                            const pt_correction *correction, pt_error *error)
{
    for (int bone = 0; bone < pt_count(pose); bone++) {
        for (pt_property property = PT_TRANSLATION; property <= PT_SCALE; property++) {
            pt_curve *curve = pose[bone].edited[property]
                                  ? edit_curve(action, &skeleton->armature->bones[bone], property)
                                  : NULL;
            if (pose[bone].edited[property] &&
                (!curve || !correct_curve(curve, &skeleton->locals[bone], correction))) {
                return pt_fail_memory(error);
            }
        }
    }
    return PT_OK;
}

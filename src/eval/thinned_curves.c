#include "eval/thinned_curves.h"

#include "anim/curve_edit.h"
#include "anim/sample.h"

/* As a share of a value, plus one. */
static const float ROUNDING = 1e-6F;

static bool repeats(const pt_curve *baked, const pt_curve *keyed)
{
    for (int key = 0; key < pt_count(baked->times); key++) {
        const float *value = pt_curve_value(baked, key);
        float own[4] = {0};
        pt_curve_sample_normalized(keyed, baked->times[key], own);
        const float sign = baked->path.property == PT_ROTATION ? pt_rotation_sign(own, value) : 1;
        for (int i = 0; i < baked->width; i++) {
            if (fabsf(sign * own[i] - value[i]) > ROUNDING * (1 + fabsf(value[i]))) {
                return false;
            }
        }
    }
    return true;
}

/* A curve that ends sooner could shorten the animation. */
static bool is_sparser(const pt_curve *keyed, const pt_curve *baked)
{
    const int count = pt_count(keyed->times);
    const int baked_count = pt_count(baked->times);
    return 2 * count <= baked_count &&
           keyed->times[count - 1] >= baked->times[baked_count - 1] - PT_KEY_TOLERANCE;
}

void pt_baked_curves_keep_thinned(pt_curve *baked, const pt_action *action)
{
    if (!action || action->fps == 0) {
        return;
    }
    for (int i = 0; i < pt_count(action->curves); i++) {
        if (pt_property_is_transform(action->curves[i].path.property) &&
            !pt_curve_is_plain(&action->curves[i])) {
            return;
        }
    }
    for (int i = 0; i < pt_count(baked); i++) {
        const bool is_transform = pt_property_is_transform(baked[i].path.property);
        const pt_curve *keyed = is_transform ? pt_curves_find(action->curves, baked[i].path) : NULL;
        if (keyed && is_sparser(keyed, &baked[i]) && repeats(&baked[i], keyed)) {
            pt_curve_release(&baked[i]);
            baked[i] = pt_curve_retain(keyed);
        }
    }
}

#include "anim/key_storage.h"

/* Makes room for a key in a block that has `width` zeroed elements for each. Returns the block, writable from
 * the key before the gap onward. */
static void *open_gap(const void *block, const pt_block_type *type, int width, int key)
{
    const int count = pt_count(block);
    char *grown = pt_block_edit_tail(block, type, count + width, pt_max(key - 1, 0) * width);
    if (grown) {
        const size_t size = type->element_size;
        char *gap = grown + (size_t)(key * width) * size;
        memmove(gap + (size_t)width * size, gap, (size_t)(count - key * width) * size);
        memset(gap, 0, (size_t)width * size);
    }
    return grown;
}

static bool insert_mode(pt_curve *curve, int key)
{
    uint8_t *modes = open_gap(curve->modes, &pt_bytes_type, 1, key);
    if (modes) {
        modes[key] = modes[key > 0 ? key - 1 : 1];
        curve->modes = modes;
    }
    return modes != NULL;
}

static bool insert_floats(const float **block, int width, int key, const float *numbers)
{
    float *grown = open_gap(*block, &pt_floats_type, width, key);
    if (grown && numbers) {
        memcpy(grown + key * width, numbers, (size_t)width * sizeof *numbers);
    }
    *block = grown ? grown : *block;
    return grown != NULL;
}

/* The turns of a first key lead from the rest pose, so they stay with whichever key is first. */
static bool insert_turns(pt_curve *curve, int key)
{
    return insert_floats(&curve->turns, PT_TURNS_FLOATS, pt_max(key, 1), NULL);
}

bool pt_curve_insert_key(pt_curve *curve, int key, float time, const float *value, const float *tangents)
{
    const bool has_tangents = curve->tangents || curve->interpolation == PT_CUBIC;
    return (pt_count(curve->modes) == 0 || insert_mode(curve, key)) &&
           insert_floats(&curve->times, 1, key, &time) &&
           insert_floats(&curve->values, curve->width, key, value) &&
           (!has_tangents || insert_floats(&curve->tangents, 2 * curve->width, key, tangents)) &&
           (pt_count(curve->easing) == 0 || insert_floats(&curve->easing, PT_EASING_FLOATS, key, NULL)) &&
           (pt_count(curve->turns) == 0 || insert_turns(curve, key));
}

/* Returns a block's floats from `index` on, made writable. A missing block is created with `count` zeros. */
static float *edit_floats(const float **block, int count, int index)
{
    float *floats = pt_count(*block) > 0 ? pt_block_edit_tail(*block, &pt_floats_type, count, index)
                                         : pt_block_resize(*block, &pt_floats_type, count);
    *block = floats ? floats : *block;
    return floats ? floats + index : NULL;
}

static bool store_floats(const float **block, int count, int index, const void *numbers, size_t size)
{
    float *at = edit_floats(block, count, index);
    if (at) {
        memcpy(at, numbers, size);
    }
    return at != NULL;
}

float *pt_curve_edit_tangent(pt_curve *curve, int key, pt_tangent_side side)
{
    return edit_floats(&curve->tangents, 2 * pt_count(curve->values),
                       pt_curve_tangent_index(curve, key, side));
}

bool pt_curve_store_value(pt_curve *curve, int key, const float *value)
{
    return store_floats(&curve->values, pt_count(curve->values), key * curve->width, value,
                        (size_t)curve->width * sizeof *value);
}

bool pt_curve_store_mode(pt_curve *curve, int key, pt_interpolation mode)
{
    if (pt_curve_mode(curve, key) == mode) {
        return true;
    }
    const bool is_new = pt_count(curve->modes) == 0;
    uint8_t *modes = pt_block_resize(curve->modes, &pt_bytes_type, pt_count(curve->times));
    if (!modes) {
        return false;
    }
    if (is_new) {
        memset(modes, (int)curve->interpolation, (size_t)pt_count(modes));
    }
    modes[key] = (uint8_t)mode;
    curve->modes = modes;
    return true;
}

bool pt_curve_store_easing(pt_curve *curve, int key, pt_tangent_side side, pt_easing easing)
{
    const pt_easing old = pt_curve_easing(curve, key, side);
    return (old.ease == easing.ease && old.overshoot == easing.overshoot) ||
           store_floats(&curve->easing, pt_count(curve->times) * PT_EASING_FLOATS,
                        key * PT_EASING_FLOATS + 2 * (int)side, &easing, sizeof easing);
}

bool pt_curve_store_turns(pt_curve *curve, int key, const pt_turns *turns)
{
    const float longest = (float)pt_radians(360 * PT_MAX_TURNS);
    const pt_turns old = pt_curve_turns(curve, key);
    pt_turns stored = *turns;
    bool is_same = true;
    for (int i = 0; i < PT_TURN_AXES; i++) {
        const float length = pt_vec3_length(stored.vectors[i]);
        stored.vectors[i] = pt_vec3_scale(stored.vectors[i], length > longest ? longest / length : 1);
        is_same &= pt_vec3_equal(stored.vectors[i], old.vectors[i]);
    }
    return is_same || store_floats(&curve->turns, pt_count(curve->times) * PT_TURNS_FLOATS,
                                   key * PT_TURNS_FLOATS, &stored, sizeof stored);
}

static bool negate_from(const float **block, int index)
{
    const int count = pt_count(*block);
    float *floats = edit_floats(block, count, index);
    for (int i = 0; floats && i < count - index; i++) {
        floats[i] = -floats[i];
    }
    return floats != NULL;
}

bool pt_curve_align_segment(pt_curve *curve, int key)
{
    if (!pt_property_is_rotation(curve->path.property) || key < 0 || key >= pt_count(curve->times) - 1 ||
        pt_curve_mode(curve, key) != PT_CUBIC ||
        pt_rotation_sign(pt_curve_value(curve, key), pt_curve_value(curve, key + 1)) > 0) {
        return true;
    }
    return negate_from(&curve->values, (key + 1) * curve->width) &&
           negate_from(&curve->tangents, pt_curve_tangent_index(curve, key + 1, PT_TANGENT_IN));
}

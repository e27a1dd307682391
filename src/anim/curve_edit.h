/* Changing a curve's keys. A function that returns a bool is false if memory runs out, which may leave the
 * curve half changed. A curve may be left with no key, and is then not to be sampled. */
#ifndef PT_ANIM_CURVE_EDIT_H
#define PT_ANIM_CURVE_EDIT_H

#include "model/curve.h"
#include "rig/rest_conversion.h"

/* A copy that retains the curve's blocks, until pt_curve_release. */
pt_curve pt_curve_retain(const pt_curve *curve);
void pt_curve_release(pt_curve *curve);

/* A curve with no keys, which retains the path's names. */
pt_curve pt_curve_create(pt_property_path path, int width);

/* Makes a block of curves writable, also the empty block. NULL if memory runs out. */
pt_curve *pt_curves_edit(const pt_curve **curves);

/* Makes the block writable, appends a curve with no keys, and returns it. NULL if memory runs out. */
pt_curve *pt_curves_append(const pt_curve **curves, pt_property_path path, int width);

/* Appends a curve that shares the blocks of `curve`, which is not in the block. NULL if memory runs out. */
pt_curve *pt_curves_append_copy(const pt_curve **curves, const pt_curve *curve);

/* The writable curve with this path, which is added if missing. An existing curve may have another width.
 * NULL if memory runs out. */
pt_curve *pt_curves_find_or_add(const pt_curve **curves, pt_property_path path, int width);

/* Keys one property of a bone's transform. */
bool pt_curves_set_key(const pt_curve **curves, const char *bone, pt_property property, float time,
                       const pt_transform *local);

/* Removes the curve with this path, if there is one. */
bool pt_curves_remove(const pt_curve **curves, pt_property_path path);

/* Replaces the key at that time, or adds a key with the previous key's interpolation. */
bool pt_curve_set_key(pt_curve *curve, float time, const float *value);

/* pt_curve_set_key with the curve's property of a transform. */
bool pt_curve_key_transform(pt_curve *curve, float time, const pt_transform *transform);

/* Adds a key with the value that the curve has there, so that this value survives edits to other keys. */
bool pt_curve_subdivide(pt_curve *curve, float time);

/* Sets the interpolation of the keys in a range. `mode` must not be PT_CUBIC. A switch always steps.
 * Any mode but a step replaces the eases between those keys and the next. */
bool pt_curve_set_mode(pt_curve *curve, pt_time_range range, pt_interpolation mode);

/* Sets one tangent of a key, with `width` floats. The segment on that side becomes cubic, and keeps its slope
 * at the other end. */
bool pt_curve_set_tangent(pt_curve *curve, int key, pt_tangent_side side, const float *tangent);

/* Gives a rotation's key, which is not the first, what pt_turns_fit leaves of the turns. */
bool pt_curve_fit_turns(pt_curve *curve, int key, const pt_turns *turns);

/* For a rotation whose keys have been rotated in their parent's space. */
bool pt_curve_rotate_turns(pt_curve *curve, pt_quat rotation);

/* Leaves only the keys in a range, moved so that it starts at 0. */
bool pt_curve_crop(pt_curve *curve, pt_time_range range);

/* Replaces the keys in a range with the keys of `piece`, which may be NULL. The piece's time 0 goes to the
 * range's start. */
bool pt_curve_splice(pt_curve *curve, pt_time_range range, const pt_curve *piece);

/* Stretches a range, which must have a length, to end at `new_last`. Later keys keep their distance from
 * it. */
bool pt_curve_retime(pt_curve *curve, pt_time_range range, float new_last);

/* A key of some curve, and the time that it is to have in another. */
typedef struct pt_placed_key {
    const pt_curve *source;
    int key;
    float time;
    float time_scales[2]; /* the factors on time before and after the key, which divide its tangents */
} pt_placed_key;

/* Replaces all the curve's keys with these, whose times must ascend. A source has the curve's width, and may
 * be the curve itself. */
bool pt_curve_assemble(pt_curve *curve, const pt_placed_key *keys, int count);

/* Maps a key's value, or a tangent of a cubic curve. Only the curve's own property counts. */
typedef pt_transform pt_key_mapping(const void *context, pt_property property, pt_transform key,
                                    bool is_tangent);

/* Maps every value, tangent and turn of a translation, rotation or scale curve. */
bool pt_curve_map(pt_curve *curve, pt_key_mapping *mapping, const void *context);

/* pt_curve_map with a rest conversion. */
bool pt_curve_convert(pt_curve *curve, const pt_rest_conversion *conversion);

#endif

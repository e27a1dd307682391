/* Setting and keying the active object's morphs and expressions. */
#ifndef PT_EDITOR_FACE_FACE_EDITING_H
#define PT_EDITOR_FACE_FACE_EDITING_H

#include "anim/face/channels.h"
#include "editor/editor.h"

/* The largest weight that a user can give a morph, with either sign. */
enum { PT_MAX_MORPH_WEIGHT = 10 };

/* pt_face_channels for the active object at the current time. */
const pt_face_channel *pt_editor_face_channels(const pt_editor *editor);

/* Looks up a name that a user typed, for PT_MORPH or PT_EXPRESSION. The error suggests the nearest. The
 * path's name is valid until the next call. */
pt_status pt_editor_find_face_channel(pt_editor *editor, pt_property property, const char *name,
                                      pt_property_path *path, pt_error *error);

/* Makes an unkeyed edit. Fails for a weight that is out of range. */
pt_status pt_editor_set_face_weight(pt_editor *editor, pt_property_path path, float weight, pt_error *error);

/* Keys one channel alone at the current time: with a weight, or with its present weight if that is NULL. */
pt_status pt_editor_key_face_weight(pt_editor *editor, pt_property_path path, const float *weight,
                                    pt_error *error);

/* Seconds before and after some keys in which a channel leaves its own motion and returns to it. */
typedef struct pt_face_fades {
    float in, out;
} pt_face_fades;

/* Lays the keys of a face curve, whose times count from `start`, over that channel's in the current action,
 * and drops the channel's edit. */
pt_status pt_editor_overlay_face_keys(pt_editor *editor, const pt_curve *keys, float start,
                                      pt_face_fades fades, pt_error *error);

/* Keys a whole blink of one eye, or with PT_SIDES of both. The lids close just as the time comes. */
pt_status pt_editor_key_blink(pt_editor *editor, pt_side side, float time, pt_error *error);

#endif

/* An action: curves bound by name. It may cover a few bones, and plays on any skeleton with those names.
 * A mix is an action made of strips of others, with no curves of its own. */
#ifndef PT_MODEL_ACTION_H
#define PT_MODEL_ACTION_H

#include "base/arena.h"
#include "model/arrays/raw_motion.h"
#include "model/contact.h"
#include "model/curve.h"
#include "model/strip.h"

typedef struct pt_action {
    const char *name;           /* link */
    const pt_curve *curves;     /* link; each has a key */
    const pt_strip *strips;     /* link */
    const pt_contact *contacts; /* link */

    /* link: the name of the object whose armature the action was made for. It may be NULL while the document
     * has only one object. */
    const char *object;

    /* link, or NULL: the name of the action that this one is a converted copy of, and still follows. See
     * ops/retarget/converted_copies.h. */
    const char *original;

    /* link, or NULL: the name of the action whose shot this one is a part of. See model/shot_parts.h. */
    const char *shot;

    float fps; /* of the source file's frames, or 0 if the file states none: see anim/frame_rate.h */

    const char *caption; /* link, or NULL: the text that the motion was generated from */

    /* link, or NULL: the joint positions that the curves were fitted to. An edit of the curves drops them. */
    const pt_raw_motion *raw;

    /* For an action from glTF: a link to the file's JSON (see model/passthrough.h), and the animation's index
     * there. */
    const uint8_t *source_json;
    int source_animation;

    /* link: the keys of the source animation's channels that posetty does not play, such as a material's
     * colour. Each curve's `path.bone` holds its channel's index in the JSON, as text. An export writes these
     * keys if `is_retimed`. */
    const pt_curve *unplayed_curves;
    bool is_retimed;
} pt_action;

extern const pt_block_type pt_actions_type;
extern const pt_schema pt_actions_schema;

/* Strips refer to actions by name, so a function that accepts a mix also takes the document's `actions`. */

/* The index of the action with this name, or -1. */
int pt_actions_find(const pt_action *actions, const char *name);

/* The curves and the contacts that a strip plays. */
const pt_curve *pt_strip_curves(const pt_action *actions, const pt_strip *strip);
const pt_contact *pt_strip_contacts(const pt_action *actions, const pt_strip *strip);

/* Seconds of one repeat at normal speed: the length of the whole shot that the strip's action is in. */
float pt_strip_length(const pt_action *actions, const pt_strip *strip);

/* The time at which a strip ends, in seconds of its mix. */
float pt_strip_end(const pt_action *actions, const pt_strip *strip);

/* Whether a strip's numbers and its end are in range. */
bool pt_strip_is_valid(const pt_action *actions, const pt_strip *strip);

/* The time of an action's last key, or the end of its last strip. Every action starts at 0. */
float pt_action_end(const pt_action *actions, const pt_action *action);

/* Seconds: an action that is no longer than this is a pose. */
#define PT_INSTANT 0.1F

/* False if every curve of the action is constant and the action has no strips. */
bool pt_action_moves(const pt_action *action);

/* The action to play when none is chosen: the first that moves and is longer than PT_INSTANT, or else 0.
 * Downloads often start with a take that is only a T-pose. */
int pt_actions_first_moving(const pt_action *actions);

/* The nearest time after, or before, `time` at which any curve has a key. False if there is none. */
bool pt_action_key_after(const pt_action *action, float time, float *key);
bool pt_action_key_before(const pt_action *action, float time, float *key);

/* Sorts times, drops those that repeat, and returns how many are left. */
int pt_times_sort(float *times, int count);

/* The distinct times that have keys, rising, in the arena. NULL if memory runs out. */
float *pt_action_key_times(const pt_action *action, pt_arena *arena, int *count);

/* The interpolation of the first curve that has a key at that time; PT_LINEAR if no curve has. */
pt_interpolation pt_action_mode_at(const pt_action *action, float time);

/* How many curves of the action, or of its strips, name a bone of the armature. */
int pt_action_bound_curves(const pt_action *actions, const pt_action *action, const pt_armature *armature);

/* Whether the action, or one of its strips, has a curve for a property of this owner. */
bool pt_action_animates(const pt_action *actions, const pt_action *action, pt_owner owner);

/* Whether the action animates its object's placement, the camera or the lights, and so plays on any
 * armature. */
bool pt_action_needs_no_bones(const pt_action *actions, const pt_action *action);

#endif

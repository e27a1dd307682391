/* Storing a face with a pose. Each of its curves keeps its own timing, so it gets no keys at the body's. */
#ifndef PT_ANIM_FACE_KEYS_H
#define PT_ANIM_FACE_KEYS_H

#include "anim/pose.h"

/* Finds the body's keys on either side of a time, as the action's other keys are no poses. Returns how many
 * of the two there are, or -1 if memory runs out. */
int pt_action_neighbouring_poses(const pt_action *action, float time, float neighbours[2]);

/* Keys the edited channels of the face and, with `keys_all`, every other one that has a curve. A new curve is
 * at rest at the body's neighbouring keys or, in a captured clip, at the start. Call this before keying the
 * body. False if memory runs out. */
bool pt_action_key_face(pt_action *action, const pt_pose *pose, const pt_curve *edits, bool keys_all,
                        float time);

/* Whether a key at this time has only to store the face: the action poses the body there already, and all the
 * edits, of which there are some, are the face's. */
bool pt_action_needs_only_face_keys(const pt_action *action, const pt_curve *edits, float time);

#endif

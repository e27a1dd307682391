/* What the keys that move and turn act on. Every other command does the same in any mode. */
#ifndef PT_EDITOR_MODE_H
#define PT_EDITOR_MODE_H

#include "commands/command.h"
#include "ik/ik.h"
#include "model/document.h"

typedef enum pt_mode {
    PT_MODE_POSE,    /* the active joint, by IK */
    PT_MODE_EDIT,    /* the selected bones at rest */
    PT_MODE_OBJECT,  /* the active object */
    PT_MODE_WEIGHTS, /* the brush; turning still poses */
} pt_mode;

#define PT_MODE_NAMES "pose|edit|object|weights"

/* What of a bone edit mode moves. */
typedef enum pt_grip { PT_GRIP_HEAD, PT_GRIP_TAIL, PT_GRIP_BONE, PT_GRIP_COUNT } pt_grip;

#define PT_GRIP_NAMES "head|tail|bone"

/* A new reference to the document as the mode shows it, which in edit mode is at rest. NULL if memory runs
 * out. */
const pt_document *pt_editor_displayed_document(const pt_editor *editor);

/* pt_editor_skeleton, for that. */
pt_skeleton *pt_editor_shown_skeleton(pt_editor *editor, pt_error *error);

/* Whether there is anything to move. The second reports to call->error if not. */
bool pt_editor_has_handle(const pt_editor *editor);
bool pt_call_check_handle(const pt_call *call);

/* What is moved, with its place as the target. Outside pose mode it has no chain. */
pt_ik_goal pt_editor_handle(const pt_editor *editor, const pt_skeleton *shown);

/* Outside pose mode: moves that by an offset in the world. */
pt_status pt_mode_move(const pt_call *call, pt_vec3 offset);

/* In edit and object mode: turns it by a rotation in the world. */
pt_status pt_mode_turn(const pt_call *call, pt_quat turn);

/* What those two and `swivel` come to. The angle is in radians. */
pt_status pt_bones_move(const pt_call *call, pt_vec3 offset);
pt_status pt_bones_turn(const pt_call *call, pt_quat turn);
pt_status pt_bones_twist(const pt_call *call, float angle);
pt_status pt_object_move(const pt_call *call, pt_vec3 offset);
pt_status pt_object_turn(const pt_call *call, pt_quat turn);

#endif

/* Making and changing the active object's actions. A new action becomes the current action. */
#ifndef PT_EDITOR_ACTIONS_H
#define PT_EDITOR_ACTIONS_H

#include "editor/editor.h"

/* Fails for a name that no new action can have. */
pt_status pt_editor_check_action_name(const pt_editor *editor, const char *name, pt_error *error);

/* Fails if no action is current. */
pt_status pt_editor_check_has_action(const pt_editor *editor, pt_error *error);

/* Makes the current action writable. Fails if no action is current, or if the action is a mix of strips. */
pt_status pt_editor_edit_keys(pt_editor *editor, pt_action **action, pt_error *error);

/* pt_editor_edit_keys for any object. */
pt_status pt_editor_edit_keys_of(pt_editor *editor, int object, pt_action **action, pt_error *error);

/* Adds an empty action, and returns it writable. A name in use gets a number. NULL if memory runs out. */
pt_action *pt_editor_start_action(pt_editor *editor, const char *name);

/* Adds an empty action in which the character keeps its pose, as unkeyed edits. The action gets the
 * constraints that were made with no action and, if no action was current, the pins and poles too. */
pt_status pt_editor_new_action(pt_editor *editor, const char *name, pt_error *error);

/* If no action is current, starts one with the pins and constraints that were made with no action. It is a
 * part of the shot that other objects play, if there is one. */
pt_status pt_editor_ensure_action(pt_editor *editor, pt_error *error);

/* pt_editor_ensure_action for the shot of this lead, or for a new shot with PT_NO_ACTION. */
pt_status pt_editor_ensure_action_in(pt_editor *editor, int lead, pt_error *error);

/* For a character whose action has just become current in place of none: props that were keyed before, in
 * actions that the user has not named, join its shot. False if memory runs out. */
bool pt_editor_take_keyed_props(pt_editor *editor);

/* Renames the current action. If the user has named neither that nor its shot, the shot gets the name. */
pt_status pt_editor_rename_action(pt_editor *editor, const char *name, pt_error *error);

/* Adds an action that takes over the curves, also on failure. Goes to its start, and tells the user. */
pt_status pt_editor_add_action_from_curves(pt_editor *editor, const char *name, const pt_curve *curves,
                                           pt_error *error);

/* Copies the current shot, with its pins and constraints. */
pt_status pt_editor_copy_action(pt_editor *editor, const char *name, pt_error *error);

/* Adds an action with a key on each frame of the current action, its strips, pins and constraints included.
 */
pt_status pt_editor_bake_action(pt_editor *editor, const char *name, pt_error *error);

/* Some consecutive actions of another document. */
typedef struct pt_retarget_request {
    const pt_document *source;
    int first_action, action_count;
    bool locks_feet;
    const char *name; /* of the new action, or NULL for the source's */
} pt_retarget_request;

pt_status pt_editor_retarget(pt_editor *editor, const pt_retarget_request *request, pt_error *error);

#endif

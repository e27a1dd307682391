/* Readers of the arguments and options that name joints, and of the actions that a joint's setting is for. */
#ifndef PT_COMMANDS_JOINT_ARGUMENTS_H
#define PT_COMMANDS_JOINT_ARGUMENTS_H

#include "commands/call.h"
#include "editor/pins.h"

/* Fails if the active object has no joints. */
pt_status pt_call_active_joint(const pt_call *call, int *joint);

/* Fails if the mode has nothing to move. */
pt_status pt_call_check_handle(const pt_call *call);

/* A joint of the active object: its name, its humanoid role, or "." for the active joint. */
pt_status pt_call_joint(const pt_call *call, const char *text, int *joint);

/* pt_call_joint for an argument. If the argument was left out, *joint stays as it is. */
pt_status pt_call_joint_argument(const pt_call *call, int argument, int *joint);

/* A new block of the joints that the arguments from `first` on name, each once, or with no such arguments of
 * the selected joints. Fails if that makes no joint. */
pt_status pt_call_joints(const pt_call *call, int first, int **joints);

/* A new block of the joint that an argument names or, for the word "selected", of the selected joints. */
pt_status pt_call_joint_or_selection(const pt_call *call, int argument, int **joints);

/* A TARGET: a joint of the active object, another object, OBJECT/JOINT, or a joint that just one other object
 * has. The active object's joints count only with `own_joints`. An object of one joint stands for that joint.
 */
pt_status pt_call_target(const pt_call *call, const char *text, bool own_joints, pt_bone_handle *target);

/* Appends a reference as a TARGET. */
void pt_bone_reference_write(pt_buffer *text, const pt_bone_reference *reference);

/* A CHAIN above a joint: a number of ancestors, "limb", "body", or the highest joint that rotates. */
pt_status pt_call_chain(const pt_call *call, const char *text, int joint, int *chain);

#define PT_MASK_USAGE "[joints=JOINT,...] [only=JOINT,...]"

/* The options of PT_MASK_USAGE as a new block, or NULL for all joints. Each option has names with commas
 * between them, "all" or "selected". `joints` includes the descendants, and `only` does not. */
pt_status pt_call_mask(const pt_call *call, const pt_bone_mask **mask);

#define PT_SCOPE_NAMES "current|all"
#define PT_SCOPE_USAGE "[actions=" PT_SCOPE_NAMES "]"

/* If the option of PT_SCOPE_USAGE was not given, *scope stays as it is. */
pt_status pt_call_scope_option(const pt_call *call, pt_action_scope *scope);

#endif

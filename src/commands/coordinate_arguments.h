/* Readers of the arguments that say where and which way: amounts, directions, points and rotations. */
#ifndef PT_COMMANDS_COORDINATE_ARGUMENTS_H
#define PT_COMMANDS_COORDINATE_ARGUMENTS_H

#include "commands/call.h"

/* A number, or "step" or "-step". It makes the command repeatable for undo. */
pt_status pt_call_amount(const pt_call *call, const char *text, float step, double *amount);

/* Whether the last argument is "step" or "-step", as in a key's command. */
bool pt_call_uses_step(const pt_call *call);

/* "x", "y" or "z", as a unit vector in world space. The axes are the option's; without the option they are
 * the editor's if the command uses a step, and otherwise the world's. */
pt_status pt_call_direction(const pt_call *call, const char *text, const pt_skeleton *skeleton, int joint,
                            pt_vec3 *direction);

#define PT_UNIT_NAMES "height|arm|leg"
#define PT_FROM_USAGE "[from=JOINT] [unit=" PT_UNIT_NAMES "]"

/* Three arguments: world coordinates or, with the option `from`, body heights or another `unit` along the
 * body's axes from a joint. */
pt_status pt_call_point(const pt_call *call, int first_argument, const pt_skeleton *skeleton, pt_vec3 *point);

/* Gives the target a rotation if an option has one: `rotation`, a quaternion in world space, or `turn`,
 * degrees from the joint's rest about the axes of pt_call_point. With `from`, a humanoid's T-pose stands for
 * its rest. */
pt_status pt_call_rotation(const pt_call *call, const pt_skeleton *skeleton, int joint, pt_ik_target *target);

#endif

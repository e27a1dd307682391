/* How commands say where and which way: steps, axes, points, rotations and chains. Each reader reports to
 * call->error and says whether it succeeded. */
#ifndef PT_COMMANDS_COORDINATE_ARGUMENTS_H
#define PT_COMMANDS_COORDINATE_ARGUMENTS_H

#include "commands/command.h"
#include "rig/skeleton.h"

typedef enum pt_axes {
    PT_AXES_WORLD,
    PT_AXES_LOCAL,
    PT_AXES_VIEW,
    PT_AXES_BODY,
    PT_AXES_BONE,
    PT_AXES_COUNT
} pt_axes;

#define PT_AXES_NAMES "world|local|view|body|bone"

const char *pt_axes_name(pt_axes axes);

/* Takes X, Y and Z to the world. Local axes are the target's if it holds a rotation, else the joint's when
 * the drag began, so that a run of nudges is straight. */
pt_quat pt_editor_axes_rotation(const pt_editor *editor, const pt_skeleton *skeleton, int joint,
                                pt_axes axes);

/* Of the series 1, 2, 5, 10 and so on, the member nearest a positive number. */
float pt_round_step(float size);

/* What a key turns by, in degrees. It grows and shrinks with the step. */
float pt_step_angle(const pt_editor *editor);

/* A number, or "step" or "-step". */
bool pt_call_amount(const pt_call *call, const char *text, float step, double *amount);

/* Whether the last argument is "step" or "-step", as a key's is. */
bool pt_call_uses_step(const pt_call *call);

/* "x", "y" or "z", as a unit vector of the world. The axes are the option's, else the editor's for a push by
 * a step, else the world's. */
bool pt_call_direction(const pt_call *call, const char *text, const pt_skeleton *skeleton, int joint,
                       pt_vec3 *direction);

#define PT_UNIT_NAMES "height|arm|leg"
#define PT_FROM_USAGE "[from=JOINT] [unit=" PT_UNIT_NAMES "]"

/* Three arguments: world coordinates or, with the option `from`, body heights or another `unit` along the
 * body's axes from a joint. */
bool pt_call_point(const pt_call *call, int first_argument, const pt_skeleton *skeleton, pt_vec3 *point);

/* Gives the target a rotation if there is an option for one: `rotation`, a quaternion of the world, or
 * `turn`, degrees from the joint's rest about the axes of pt_call_point. With `from`, a humanoid's T-pose
 * stands for its rest. */
bool pt_call_rotation(const pt_call *call, const pt_skeleton *skeleton, int joint, pt_ik_target *target);

/* A number of ancestors, "limb", "body", or the highest joint that turns. */
bool pt_call_chain(const pt_call *call, const char *text, int joint, int *chain);

#endif

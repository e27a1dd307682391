/* The options that `spring add` and `spring set` share. */
#ifndef PT_COMMANDS_SPRINGS_SPRING_OPTIONS_H
#define PT_COMMANDS_SPRINGS_SPRING_OPTIONS_H

#include "commands/call.h"

#define PT_SPRING_USAGE                                                                     \
    "[stiffness=N] [drag=N] [gravity=N] [sag=on|off] [radius=LENGTH] [colliders=NAME,...] " \
    "[floor=HEIGHT] [centre=JOINT]"

/* Applies the options to the springs at and below a bone of the active object; for PT_NO_BONE, to all. */
pt_status pt_call_apply_spring_options(const pt_call *call, int top);

/* The option `radius`, from world units to the armature's. If it was not given, *radius stays as it is. */
pt_status pt_call_radius_option(const pt_call *call, float *radius);

/* Fails unless the active object has a collider with this name, and suggests the nearest. */
pt_status pt_call_check_collider_name(const pt_call *call, const char *name);

#endif

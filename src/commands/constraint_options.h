/* Readers of a constraint's name and settings. */
#ifndef PT_COMMANDS_CONSTRAINT_OPTIONS_H
#define PT_COMMANDS_CONSTRAINT_OPTIONS_H

#include "commands/call.h"

#define PT_CONSTRAINT_USAGE                                                                            \
    "[influence=SHARE] [along=SHARE] [space=" PT_SPACE_NAMES "] [mix=" PT_MIX_NAMES                    \
    "] [axes=XYZ] [invert=XYZ] "                                                                       \
    "[aim=" PT_AIM_NAMES "] [x=MIN:MAX] [y=MIN:MAX] [z=MIN:MAX] [chain=CHAIN] [pole=TARGET|none|new] " \
    "[match=position|both]"

/* Changes the settings that the options give, except the name, the target and the pole. An option that the
 * constraint's kind has no use for is an error. */
pt_status pt_call_constraint_options(const pt_call *call, int joint, pt_constraint *constraint);

/* The index of a joint's constraint: by name or, with NULL, the last that acts in the current action. */
pt_status pt_call_constraint(const pt_call *call, int joint, const char *name, int *constraint);

#endif

/* A constraint's settings, as the options of a command. */
#ifndef PT_COMMANDS_CONSTRAINT_OPTIONS_H
#define PT_COMMANDS_CONSTRAINT_OPTIONS_H

#include "editor/editor.h"

#define PT_CONSTRAINT_USAGE                                                                            \
    "[influence=SHARE] [along=SHARE] [space=" PT_SPACE_NAMES "] [mix=" PT_MIX_NAMES                    \
    "] [axes=XYZ] [invert=XYZ] "                                                                       \
    "[aim=" PT_AIM_NAMES "] [x=MIN:MAX] [y=MIN:MAX] [z=MIN:MAX] [chain=CHAIN] [pole=TARGET|none|new] " \
    "[match=position|both]"

/* Changes the settings that the options give, but for the name and the addresses. An option that the kind has
 * no use for is an error. */
bool pt_call_constraint_options(const pt_call *call, int joint, pt_constraint *constraint);

/* A new block: the kind's name, with a number if the joint has that, or keys that a deleted constraint left
 * behind do. NULL if memory runs out. */
const char *pt_editor_unused_constraint_name(const pt_editor *editor, int joint, pt_constraint_kind kind);

/* The place of a joint's constraint, by name or, with NULL, of the last that acts in the current action. */
bool pt_call_constraint(const pt_call *call, int joint, const char *name, int *constraint);

#endif

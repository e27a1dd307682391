/* Which joints a command acts on, as its options name them. */
#ifndef PT_COMMANDS_MASK_OPTIONS_H
#define PT_COMMANDS_MASK_OPTIONS_H

#include "commands/call.h"
#include "model/bone_mask.h"

#define PT_MASK_USAGE "[joints=JOINT,...] [only=JOINT,...]"

/* Those options, as a new block or NULL: names with commas between them, "all" or "selected". `joints` takes
 * in what is below, and `only` does not. */
bool pt_call_mask(const pt_call *call, const pt_bone_mask **mask);

#endif

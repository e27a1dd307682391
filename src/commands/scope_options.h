/* The option that says which actions a pin, a pole, a frozen joint or a constraint is for. */
#ifndef PT_COMMANDS_SCOPE_OPTIONS_H
#define PT_COMMANDS_SCOPE_OPTIONS_H

#include "editor/editor.h"

#define PT_SCOPE_NAMES "current|all"
#define PT_SCOPE_USAGE "[actions=" PT_SCOPE_NAMES "]"

enum { PT_SCOPE_CURRENT, PT_SCOPE_ALL };

typedef enum pt_hold_part { PT_HOLD_PIN, PT_HOLD_POLE, PT_HOLD_FROZEN } pt_hold_part;

/* With actions=all, makes that part of a joint's hold the same in every action as in the current one.
 * PT_NO_BONE stands for every joint. */
pt_status pt_call_spread_hold(const pt_call *call, int joint, pt_hold_part part);

/* Before a constraint is changed in the current action: the other actions that share it get a copy under a
 * new name, just before it. `place` follows the original. */
pt_status pt_editor_unshare_constraint(pt_editor *editor, int joint, int *place, pt_error *error);

/* Whether it is for the current action and for another. */
bool pt_editor_shares_constraint(const pt_editor *editor, const pt_constraint *constraint);

#endif

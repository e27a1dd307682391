/* Control bones that an IK constraint makes for itself. */
#ifndef PT_EDITOR_IK_CONTROLS_H
#define PT_EDITOR_IK_CONTROLS_H

#include "editor/editor.h"

/* Each adds a loose control for a joint's chain and gives its index, which leaves other indices stale. The
 * target stands where the joint does, and the pole out before the elbow or knee, both at rest and in the
 * pose. */
pt_status pt_call_add_target(const pt_call *call, int joint, int *control);
pt_status pt_call_add_pole(const pt_call *call, int joint, int chain, int *control);

#endif

/* Merging a binding's duplicate vertex groups. */
#ifndef PT_SKIN_MERGE_GROUPS_H
#define PT_SKIN_MERGE_GROUPS_H

#include "base/error.h"
#include "model/mesh.h"

/* Merges the groups that follow the same bone from the same bind pose, so no vertex moves. The binding must
 * be writable; it gets a mesh of its own if anything is merged. */
pt_status pt_binding_merge_groups(pt_binding *binding, pt_error *error);

#endif

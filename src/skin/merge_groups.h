/* Joining a binding's vertex groups. */
#ifndef PT_SKIN_MERGE_GROUPS_H
#define PT_SKIN_MERGE_GROUPS_H

#include "base/error.h"
#include "model/mesh.h"

/* Makes one group of those that follow the same bone from the same bind pose, so no vertex moves. The binding
 * is writable; it gets a mesh of its own if anything is joined. */
pt_status pt_binding_merge_groups(pt_binding *binding, pt_error *error);

#endif

/* The checks of bindings that depend on every vertex, which model/validate.h leaves out. */
#ifndef PT_EVAL_CHECK_SKINS_H
#define PT_EVAL_CHECK_SKINS_H

#include "base/error.h"
#include "model/mesh.h"

/* Checks that the weights name only vertex groups that their binding has, and that the vertices to be skinned
 * are within the limit. The bindings must have passed pt_validate_bindings. */
pt_status pt_check_skins(const pt_binding *bindings, pt_error *error);

#endif

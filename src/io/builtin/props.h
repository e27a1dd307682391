/* The built-in props, "@box", "@rod", "@ball" and "@chair". Each is centred on the origin with a longest side
 * of 1, and is bound to one joint there that has the prop's name. The rod runs along Y. The chair faces +Z,
 * and its seat is at the origin. */
#ifndef PT_IO_BUILTIN_PROPS_H
#define PT_IO_BUILTIN_PROPS_H

#include "model/document.h"
#include "model/imported_model.h"

bool pt_prop_exists(const char *path);

/* The path must name a prop. The caller releases the model, also on failure. */
pt_status pt_prop_build(const char *path, pt_model *model, pt_error *error);

#endif

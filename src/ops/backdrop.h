/* Tells a character from the sky dome, the huge floor and the scenery that its file may also hold. */
#ifndef PT_OPS_BACKDROP_H
#define PT_OPS_BACKDROP_H

#include "model/document.h"
#include "model/imported_model.h"

/* Sets `backdrop` in the model's bindings, which have been checked, from their shapes at rest. At least one
 * stays PT_BACKDROP_NONE. Fails only if memory runs out. */
pt_status pt_model_mark_backdrops(pt_model *model, pt_error *error);

#endif

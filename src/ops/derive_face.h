/* Giving any character VRM's preset expressions, from the names of its morphs. */
#ifndef PT_OPS_DERIVE_FACE_H
#define PT_OPS_DERIVE_FACE_H

#include "model/imported_model.h"

/* Adds the presets that the morphs can make, unless the file has expressions of its own, and finds the morphs
 * that turn the eyes. A model with neither keeps the face that it had, or none. False if memory runs out. */
bool pt_model_derive_face(pt_model *model);

#endif

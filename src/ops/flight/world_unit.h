/* How long a document's unit is, for gravity. */
#ifndef PT_OPS_FLIGHT_WORLD_UNIT_H
#define PT_OPS_FLIGHT_WORLD_UNIT_H

#include "model/document.h"

/* The world's unit in metres: what the first file states, or else a metre. If that makes a humanoid absurdly
 * large or small, or the file states none, the unit is the one that gives the humanoid a person's height. */
pt_status pt_document_world_unit(const pt_document *document, float *metres, pt_error *error);

#endif

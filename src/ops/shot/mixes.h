/* A strip of a shot plays the whole shot. Each object with a part in it gets a mix of its own, with the same
 * strip, as its part in the mix's shot. */
#ifndef PT_OPS_SHOT_MIXES_H
#define PT_OPS_SHOT_MIXES_H

#include "model/document.h"

/* Brings the parts of every mix into line with the mix's strips. A part that has keys is left as
 * it is. */
pt_status pt_shot_update_mixes(const pt_document **document, pt_error *error);

#endif

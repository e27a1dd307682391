/* Repairs a rig after its file is read, so that it can be posed in one piece. */
#ifndef PT_OPS_REPAIR_REPAIR_RIG_H
#define PT_OPS_REPAIR_REPAIR_RIG_H

#include "model/document.h"

/* Attaches the detached parts of an object's body, adds missing joints, finds the bone map again, and finds
 * the facing of a non-humanoid. The rest pose and the actions look as before. A rig whose map was given is
 * left alone. A failure may leave the document half changed. */
pt_status pt_document_repair_rig(const pt_document **document, int object, pt_error *error);

#endif

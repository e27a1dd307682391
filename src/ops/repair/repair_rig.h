/* What a rig needs after its file is read, to be posed in one piece. */
#ifndef PT_OPS_REPAIR_REPAIR_RIG_H
#define PT_OPS_REPAIR_REPAIR_RIG_H

#include "model/document.h"

/* Joins the loose parts of an object's body, maps it anew, and finds which way it faces if it is no humanoid.
 * The rest and the actions look as they did. A rig whose map was given is left as it is. A failure may leave
 * the document half changed. */
pt_status pt_document_repair_rig(const pt_document **document, int object, pt_error *error);

#endif

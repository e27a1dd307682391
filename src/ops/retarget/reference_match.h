/* Pointing a document's props at the bones of a character that takes the place of its first object. */
#ifndef PT_OPS_RETARGET_REFERENCE_MATCH_H
#define PT_OPS_RETARGET_REFERENCE_MATCH_H

#include "model/document.h"

/* Renames the first object's bones in the other objects' parents, constraints and contacts. A reference to a
 * bone that the character lacks goes to the object's origin. False if memory runs out. */
bool pt_retarget_references(const pt_document **document, const pt_armature *character);

#endif

/* Remembering how opening a glTF file changed its rig, so that an export can write the file's own hierarchy.
 */
#ifndef PT_IO_GLTF_READ_RIG_REPAIR_H
#define PT_IO_GLTF_READ_RIG_REPAIR_H

#include "model/document.h"

/* Stores the repair in the passthrough of the document's only object, if it has one and its tree of bones has
 * changed. `unrepaired` is the document as it was read. */
pt_status pt_gltf_record_repair(const pt_document **document, const pt_document *unrepaired, pt_error *error);

#endif

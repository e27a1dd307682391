/* Adding a later file's document to one that is open: its actions, its objects, or both. */
#ifndef PT_OPS_MERGE_H
#define PT_OPS_MERGE_H

#include "model/document.h"

/* It gives only its actions if it has no mesh, or is animated and has this object's skeleton. They are
 * converted or retargeted for the object, and the last becomes current. Otherwise it gives an object too. */
pt_status pt_document_merge(const pt_document **document, int object, const pt_document *added,
                            pt_error *error);

/* What one of its actions is called in another document: a model's only one after its file. */
const char *pt_document_added_action_name(const pt_document *added, int action);

/* All its objects and actions, whatever they are. Names in use get numbers. */
pt_status pt_document_add_objects(const pt_document **document, const pt_document *added, pt_error *error);

#endif

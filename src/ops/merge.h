/* Merging a later file's document into the open document: its actions, its objects, or both. */
#ifndef PT_OPS_MERGE_H
#define PT_OPS_MERGE_H

#include "model/document.h"

/* `added` contributes only its actions if it has no mesh, or is animated and has this object's skeleton. The
 * actions are converted or retargeted for the object with their pins and constraints, and the last becomes
 * current. Otherwise `added` contributes its objects too. */
pt_status pt_document_merge(const pt_document **document, int object, const pt_document *added,
                            pt_error *error);

/* The name that an action of `added` gets in another document. A model's only action is named after its
 * file. */
const char *pt_document_added_action_name(const pt_document *added, int action);

/* Adds all the objects and actions of `added` unchanged. Names in use get numbers. */
pt_status pt_document_add_objects(const pt_document **document, const pt_document *added, pt_error *error);

#endif

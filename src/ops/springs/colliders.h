/* Adding and removing the colliders that an object's springs hit. */
#ifndef PT_OPS_SPRINGS_COLLIDERS_H
#define PT_OPS_SPRINGS_COLLIDERS_H

#include "model/document.h"

#define PT_BODY_COLLIDERS "body"

/* The number of colliders with a name, or of all if that is NULL. */
int pt_object_count_colliders(const pt_object *object, const char *name);

/* Replaces the colliders named PT_BODY_COLLIDERS by capsules that are fitted to the skin. */
pt_status pt_document_fit_body_colliders(const pt_document **document, int object, pt_error *error);

/* Removes the colliders with a name, or all if that is NULL. False if memory runs out. */
bool pt_document_remove_colliders(const pt_document **document, int object, const char *name);

#endif

/* Strips refer to their actions by name. These edits keep those references valid. */
#ifndef PT_OPS_ACTION_REFERENCES_H
#define PT_OPS_ACTION_REFERENCES_H

#include "model/document.h"

typedef struct pt_strip_ref {
    int mix;   /* an index among the document's actions */
    int strip; /* an index among the mix's strips */
} pt_strip_ref;

/* Finds the first strip that plays an action. False if no strip does. */
bool pt_document_find_strip_playing(const pt_document *document, int action, pt_strip_ref *found);

/* Also renames the action in the strips that play it, and in its parts. No other action may have the name. */
pt_status pt_document_rename_action(const pt_document **document, int action, const char *name,
                                    pt_error *error);

/* pt_document_delete_action, which fails if a strip plays the action. */
pt_status pt_document_delete_unused_action(const pt_document **document, int action, pt_error *error);

#endif

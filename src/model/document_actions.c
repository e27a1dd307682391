/* Deleting an action, and renumbering the references to later actions. */
#include "model/document.h"

/* Removes an object's targets and constraints for an action that is being deleted, and renumbers later
 * actions. */
static bool forget_action(pt_object *object, int action)
{
    object->action = object->action == action ? PT_NO_ACTION : object->action - (object->action > action);
    return pt_object_forget_action(object, action) && pt_object_renumber_actions(object, action + 1, -1);
}

pt_status pt_document_delete_action(const pt_document **document, int action, pt_error *error)
{
    for (int index = 0; index < pt_count((*document)->objects); index++) {
        pt_object *object = pt_document_edit_object(document, index);
        if (!object || !forget_action(object, action)) {
            return pt_fail_memory(error);
        }
    }
    pt_document *own = pt_document_edit(document);
    const pt_action *fewer = own ? pt_block_remove(own->actions, action) : NULL;
    if (!fewer) {
        return pt_fail_memory(error);
    }
    own->actions = fewer;
    return PT_OK;
}

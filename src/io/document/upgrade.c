#include "io/document/upgrade.h"

#include "model/joint_targets.h"
#include "model/validate.h"

/* In version 4, a pin, a pole or a frozen joint held in every action. */
static bool hold_in_every_action(const pt_document **document, int index)
{
    const int action_count = pt_count((*document)->actions);
    pt_object *object = pt_document_edit_object(document, index);
    bool good = object != NULL;
    const int end =
        good && pt_pose_refers_to(object->pose, object->action, object->action) ? action_count : PT_NO_ACTION;
    for (int action = PT_NO_ACTION; good && action < end; action++) {
        good = pt_pose_copy_action(&object->pose, object->action, object->action, action);
    }
    return good;
}

pt_status pt_document_upgrade(const pt_document **document, uint32_t version, pt_error *error)
{
    if (pt_validate_document(*document, error) != PT_OK) {
        return error->status;
    }
    if (version > 4) {
        return PT_OK;
    }
    for (int object = 0; object < pt_count((*document)->objects); object++) {
        if (!hold_in_every_action(document, object)) {
            return pt_fail_memory(error);
        }
    }
    return pt_document_number_repeated_actions(document, error);
}

#include "io/document/upgrade.h"

#include "rig/scope.h"
#include "scene/check.h"
#include "scene/rebind.h"

/* In version 1, names could repeat, and an object was turned only to stand a Z-up file upright. */
static bool upgrade_object(const pt_document **document, int index)
{
    pt_object *object = pt_document_edit_object(document, index);
    pt_armature *armature = object ? pt_block_edit(object->armature) : NULL;
    if (!armature) {
        return false;
    }
    armature->z_up = object->placement.rotation.x != 0;
    object->armature = armature;
    if (pt_document_object_named(*document, object->name) == index) {
        return true;
    }
    const char *name = pt_document_unused_object_name(*document, *document, object->name);
    if (name) {
        pt_block_release(object->name);
        object->name = name;
    }
    return name != NULL;
}

/* Before version 5, a pin, a pole or a frozen joint held in every action. */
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
    for (int object = 0; version < 2 && object < pt_count((*document)->objects); object++) {
        if (!upgrade_object(document, object)) {
            return pt_fail_memory(error);
        }
    }
    pt_status status = pt_check_document(*document, error);

    /* Version 2 had no humanoid map. */
    for (int object = 0; status == PT_OK && version < 3 && object < pt_count((*document)->objects);
         object++) {
        status = pt_document_set_map(document, object, NULL, error);
    }
    for (int object = 0; status == PT_OK && version < 5 && object < pt_count((*document)->objects);
         object++) {
        status = hold_in_every_action(document, object) ? PT_OK : pt_fail_memory(error);
    }
    return status == PT_OK && version < 5 ? pt_document_number_repeated_actions(document, error) : status;
}

#include "io/gltf/read/rig_repair.h"

#include "model/passthrough.h"

static bool have_same_tree(const pt_bone *a, const pt_bone *b)
{
    bool is_same = pt_count(a) == pt_count(b);
    for (int bone = 0; is_same && bone < pt_count(a); bone++) {
        is_same = a[bone].parent == b[bone].parent && a[bone].source_bone == b[bone].source_bone;
    }
    return is_same;
}

pt_status pt_gltf_record_repair(const pt_document **document, const pt_document *unrepaired, pt_error *error)
{
    const pt_armature *repaired = (*document)->objects[0].armature;
    if (!repaired->passthrough || have_same_tree(repaired->bones, repaired->passthrough->bones)) {
        return PT_OK;
    }
    pt_object *object = pt_document_edit_object(document, 0);
    pt_armature *armature = object ? pt_block_edit(object->armature) : NULL;
    if (!armature) {
        return pt_fail_memory(error);
    }
    object->armature = armature;
    pt_passthrough *passthrough = pt_block_edit(armature->passthrough);
    if (!passthrough) {
        return pt_fail_memory(error);
    }
    armature->passthrough = passthrough;
    passthrough->repaired_bones = pt_block_retain(armature->bones);
    passthrough->file_actions = pt_block_retain(unrepaired->actions);
    passthrough->repaired_actions = pt_block_retain((*document)->actions);
    return PT_OK;
}

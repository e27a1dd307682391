#include "eval/rest_pose.h"

/* Takes the object's armature to the world, through the rest poses of its parents. */
static pt_affine rest_placement(const pt_document *document, int object)
{
    const pt_object *own = &document->objects[object];
    pt_affine placement = pt_affine_from_transform(&own->placement);
    for (pt_bone_handle above; pt_document_parent_of(document, object, &above); object = above.object) {
        const pt_object *holder = &document->objects[above.object];
        const pt_affine bone = pt_armature_rest_of(holder->armature, above.bone);
        const pt_affine outer = pt_affine_from_transform(&holder->placement);
        placement = pt_affine_mul(&bone, &placement);
        placement = pt_affine_mul(&outer, &placement);
    }
    return placement;
}

bool pt_rest_skeleton(pt_skeleton *skeleton, const pt_document *document, int object, pt_arena *arena)
{
    if (!pt_skeleton_init(skeleton, document->objects[object].armature, &PT_TRANSFORM_IDENTITY, arena)) {
        return false;
    }
    skeleton->placement = rest_placement(document, object);
    pt_skeleton_update(skeleton);
    return true;
}

const pt_document *pt_document_at_rest(const pt_document *document)
{
    const pt_document *rest = pt_block_retain(document);
    for (int i = 0; i < pt_count(document->objects); i++) {
        pt_object *object = pt_document_edit_object(&rest, i);
        const pt_joint_settings *joints = object ? pt_joint_settings_create(pt_count(object->joints)) : NULL;
        if (!joints) {
            pt_block_release(rest);
            return NULL;
        }
        pt_block_release(object->joints);
        pt_block_release(object->targets);
        pt_object_drop_edits(object);
        object->joints = joints;
        object->targets = NULL;
        object->action = PT_NO_ACTION;
    }
    return rest;
}

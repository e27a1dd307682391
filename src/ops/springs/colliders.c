#include "ops/springs/colliders.h"

#include <string.h>

#include "ops/shape/object_shape.h"

static bool is_named(const pt_collider *collider, const char *name)
{
    return !name || strcmp(collider->name, name) == 0;
}

int pt_object_count_colliders(const pt_object *object, const char *name)
{
    int count = 0;
    for (int bone = 0; bone < pt_count(object->joints); bone++) {
        for (int i = 0; i < pt_count(object->joints[bone].colliders); i++) {
            count += is_named(&object->joints[bone].colliders[i], name);
        }
    }
    return count;
}

/* A collider has one bone and one radius. So a capsule between two bones is left out, and a tapered one gets
 * its mean radius. False if memory runs out. */
static bool add_capsule(pt_joint_settings *joints, const pt_armature *armature,
                        const pt_bone_capsule *capsule)
{
    const int bone = capsule->bones[0];
    if (bone == PT_NO_BONE || bone != capsule->bones[1]) {
        return true;
    }
    const pt_affine rest = pt_armature_rest_of(armature, bone);
    const pt_collider collider = {.name = PT_BODY_COLLIDERS,
                                  .shape = PT_COLLIDER_CAPSULE,
                                  .offset = capsule->solid.ends[0],
                                  .tail = capsule->solid.ends[1],
                                  .radius =
                                      pt_capsule_radius(&capsule->solid, 0.5F) * pt_affine_mean_scale(&rest),
                                  .is_fitted = true};
    return pt_colliders_append(&joints[bone].colliders, &collider);
}

pt_status pt_document_fit_body_colliders(const pt_document **document, int object, pt_error *error)
{
    pt_arena scratch = {0};
    pt_body_shape shape;
    pt_status status = pt_object_shape(*document, object, &shape, &scratch, error);
    if (status == PT_OK) {
        pt_joint_settings *joints = pt_document_remove_colliders(document, object, PT_BODY_COLLIDERS)
                                        ? pt_document_edit_joints(document, object)
                                        : NULL;
        bool good = joints != NULL;
        for (int i = 0; good && i < shape.capsule_count; i++) {
            good = add_capsule(joints, (*document)->objects[object].armature, &shape.capsules[i]);
        }
        status = good ? PT_OK : pt_fail_memory(error);
    }
    pt_arena_release(&scratch);
    return status;
}

static bool remove_named(const pt_collider **colliders, const char *name)
{
    for (int i = pt_count(*colliders) - 1; i >= 0; i--) {
        const pt_collider *fewer =
            is_named(&(*colliders)[i], name) ? pt_block_remove(*colliders, i) : *colliders;
        if (!fewer) {
            return false;
        }
        *colliders = fewer;
    }
    return true;
}

bool pt_document_remove_colliders(const pt_document **document, int object, const char *name)
{
    pt_joint_settings *joints = pt_document_edit_joints(document, object);
    bool good = joints != NULL;
    for (int bone = 0; good && bone < pt_count(joints); bone++) {
        good = remove_named(&joints[bone].colliders, name);
    }
    return good;
}

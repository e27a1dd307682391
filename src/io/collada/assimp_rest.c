/* An FBX's nodes stand as the scene was saved, often in the middle of a clip. Its skin knows the true rest.
 */
#include <string.h>

#include "io/collada/assimp_reader.h"
#include "rig/skeleton.h"
#include "scene/set_rest.h"

/* Where the first skin that has the bone was bound to it, in the armature's space. */
static bool find_bind(const pt_object *object, const char *bone, pt_transform *bind)
{
    for (int i = 0; i < pt_count(object->bindings); i++) {
        const pt_binding *binding = &object->bindings[i];
        for (int group = 0; group < pt_count(binding->groups); group++) {
            pt_affine in_mesh;
            if (strcmp(binding->groups[group].bone, bone) == 0 &&
                pt_affine_invert(&binding->groups[group].inverse_bind, &in_mesh)) {
                const pt_affine mesh =
                    pt_armature_rest_of(object->armature, pt_armature_find(object->armature, binding->node));
                const pt_affine whole = pt_affine_mul(&mesh, &in_mesh);
                *bind = pt_affine_decompose(&whole);
                return pt_transform_is_finite(bind);
            }
        }
    }
    return false;
}

pt_status pt_assimp_rest_as_bound(pt_assimp *reader, const pt_document **document)
{
    const pt_object *object = &(*document)->objects[0];
    pt_skeleton skeleton;
    if (!pt_skeleton_init(&skeleton, object->armature, &PT_TRANSFORM_IDENTITY, &reader->arena)) {
        return pt_fail_memory(reader->error);
    }
    for (int bone = 0; bone < pt_count(object->armature->bones); bone++) {
        pt_transform bind;
        pt_skeleton_update_bone(&skeleton, bone);
        if (find_bind(object, object->armature->bones[bone].name, &bind)) {
            pt_skeleton_move(&skeleton, bone, bind.translation);
            pt_skeleton_orient(&skeleton, bone, bind.rotation);
            pt_skeleton_update_bone(&skeleton, bone);
        }
    }
    int baked = 0;
    return pt_document_set_rest(document, 0, skeleton.locals, &baked, reader->error);
}

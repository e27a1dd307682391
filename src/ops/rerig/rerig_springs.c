/* Springs and colliders through a rig edit: they follow names, and their points stay in place, as a mesh
 * does. */
#include "ops/rerig/rerig_job.h"

static bool convert_spring(const pt_rerig_job *job, int bone, pt_joint_settings *settings)
{
    pt_spring *spring = pt_block_edit(settings->spring);
    if (!spring) {
        return false;
    }
    settings->spring = spring;
    int centre = pt_armature_find(job->edit->before, spring->centre);
    while (centre != PT_NO_BONE && job->edit->bones[centre].deleted) {
        centre = job->edit->before->bones[centre].parent;
    }
    pt_text_link_assign(&spring->centre, pt_rerig_job_new_name(job, centre));

    /* A bone whose head or tail was edited swings by its new tail. */
    const pt_edit_bone *edited = &job->edit->bones[bone];
    if (edited->moved || !pt_vec3_equal(edited->bone.tail, job->edit->before->bones[bone].tail)) {
        spring->tail = (pt_vec3){0, 0, 0};
    }
    return true;
}

static bool convert_colliders(const pt_rerig_job *job, int bone, pt_joint_settings *settings)
{
    pt_collider *colliders = pt_block_edit(settings->colliders);
    if (!colliders) {
        return false;
    }
    settings->colliders = colliders;
    const pt_affine between = pt_rig_change_between(&job->change, bone, bone);
    for (int i = 0; i < pt_count(colliders); i++) {
        pt_collider *own = &colliders[i];
        own->offset = pt_affine_point(&between, own->offset);
        own->tail = own->shape == PT_COLLIDER_PLANE ? pt_affine_direction(&between, own->tail)
                                                    : pt_affine_point(&between, own->tail);
    }
    return true;
}

bool pt_rerig_springs(const pt_rerig_job *job, int bone, pt_joint_settings *joints)
{
    const pt_bone_remap *remaps = job->change.remaps;
    pt_joint_settings *settings = &joints[remaps[bone].bone];
    if (settings->spring && !convert_spring(job, bone, settings)) {
        return false;
    }
    for (int piece = job->edit->bones[bone].next_piece; piece; piece = job->edit->bones[piece].next_piece) {
        joints[remaps[piece].bone].spring = pt_block_retain(settings->spring);
    }
    return !settings->colliders || !remaps[bone].displaced || convert_colliders(job, bone, settings);
}

/* Keeps meshes in place while their bones change. */
#include "base/buffer.h"
#include "ops/rerig/rerig_job.h"
#include "skin/merge_groups.h"

static bool follows_its_node(const pt_binding *binding)
{
    bool follows = !binding->groups;
    for (int i = 0; i < pt_count(binding->mesh->surfaces); i++) {
        follows |= !binding->mesh->surfaces[i].influences;
    }
    return follows;
}

static pt_status add_mesh_node(pt_rerig_job *job, pt_rig_edit *edit, int bone)
{
    if (job->mesh_nodes[bone] != PT_NO_BONE) {
        return PT_OK;
    }
    const pt_affine matrix = pt_armature_rest_of(edit->before, bone);
    const int parent = edit->bones[bone].deleted ? edit->bones[bone].bone.parent : bone;
    pt_buffer name = {0};
    pt_buffer_printf(&name, "%s.mesh", edit->bones[bone].bone.name);
    const pt_status status = name.failed ? pt_fail_memory(job->error)
                                         : pt_rig_edit_add_node(edit, pt_buffer_text(&name), parent, &matrix,
                                                                &job->mesh_nodes[bone], job->error);
    pt_buffer_release(&name);
    return status;
}

/* A node is needed for a rigid mesh, which has no inverse bind to adjust, and for the weights of a deleted
 * bone that has no parent joint. */
pt_status pt_rerig_add_mesh_nodes(pt_rerig_job *job, pt_rig_edit *edit, const pt_binding *bindings)
{
    pt_status status = PT_OK;
    for (int i = 0; status == PT_OK && i < pt_count(bindings); i++) {
        const int node = pt_armature_find(edit->before, bindings[i].node);
        if (edit->bones[node].deleted || (edit->bones[node].moved && follows_its_node(&bindings[i]))) {
            status = add_mesh_node(job, edit, node);
        }
        for (int k = 0; status == PT_OK && k < pt_count(bindings[i].groups); k++) {
            const int bone = pt_armature_find(edit->before, bindings[i].groups[k].bone);
            if (edit->bones[bone].deleted && pt_rig_edit_parent_joint(edit, bone) == PT_NO_BONE) {
                status = add_mesh_node(job, edit, bone);
            }
        }
    }
    return status;
}

/* True if the group has gone to another bone. */
static bool remap_group(const pt_rerig_job *job, pt_vertex_group *group)
{
    const int bone = pt_armature_find(job->edit->before, group->bone);
    int new_bone = bone;
    if (job->edit->bones[bone].deleted) {
        const int weight_receiver = pt_rig_edit_parent_joint(job->edit, bone);
        new_bone = weight_receiver == PT_NO_BONE ? job->mesh_nodes[bone] : weight_receiver;
        job->report->has_orphan_weights |= weight_receiver == PT_NO_BONE;
        job->report->weight_receiver = weight_receiver == PT_NO_BONE
                                           ? job->report->weight_receiver
                                           : pt_rerig_job_new_name(job, weight_receiver);
    }
    if (new_bone != bone || job->change.remaps[bone].displaced) {
        const pt_affine between = pt_rig_change_between(&job->change, bone, new_bone);
        group->inverse_bind = pt_affine_mul(&between, &group->inverse_bind);
    }
    pt_text_link_assign(&group->bone, pt_rerig_job_new_name(job, new_bone));
    return new_bone != bone;
}

static bool keeps_its_shape(const pt_rerig_job *job, int old_node, int node)
{
    const pt_affine between = pt_rig_change_between(&job->change, old_node, node);
    return pt_vec3_distance(between.x, pt_vec3_axis(0)) + pt_vec3_distance(between.y, pt_vec3_axis(1)) +
               pt_vec3_distance(between.z, pt_vec3_axis(2)) <
           2e-3F;
}

static pt_status remap_binding(const pt_rerig_job *job, pt_binding *binding)
{
    const int old_node = pt_armature_find(job->edit->before, binding->node);
    const int node = job->mesh_nodes[old_node] == PT_NO_BONE ? old_node : job->mesh_nodes[old_node];
    if (follows_its_node(binding) && !keeps_its_shape(job, old_node, node)) {
        return pt_fail(job->error, PT_BAD_INPUT,
                       "that would shear the mesh on \"%s\", which is under an uneven scale", binding->node);
    }
    pt_text_link_assign(&binding->node, pt_rerig_job_new_name(job, node));
    if (!binding->groups) {
        return PT_OK;
    }
    pt_vertex_group *groups = pt_block_edit(binding->groups);
    if (!groups) {
        return pt_fail_memory(job->error);
    }
    binding->groups = groups;
    bool has_merged_groups = false;
    for (int i = 0; i < pt_count(groups); i++) {
        has_merged_groups |= remap_group(job, &groups[i]);
    }
    return has_merged_groups ? pt_binding_merge_groups(binding, job->error) : PT_OK;
}

pt_status pt_rerig_bindings(const pt_rerig_job *job, const pt_binding *old, const pt_binding **bindings)
{
    *bindings = pt_block_retain(old);
    pt_binding *own = old ? pt_block_edit(old) : NULL;
    if (old && !own) {
        return pt_fail_memory(job->error);
    }
    *bindings = own;
    for (int i = 0; i < pt_count(own); i++) {
        if (remap_binding(job, &own[i]) != PT_OK) {
            return job->error->status;
        }
    }
    return PT_OK;
}

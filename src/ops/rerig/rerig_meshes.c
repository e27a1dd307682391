/* Keeping meshes where they are while their bones change. */
#include "base/buffer.h"
#include "ops/rerig/rerig_job.h"
#include "skin/merge_groups.h"
#include "skin/packed_surface.h"

static bool follows_its_node(const pt_binding *binding)
{
    bool follows = !binding->groups;
    for (int i = 0; i < pt_count(binding->mesh->surfaces); i++) {
        follows |= !binding->mesh->surfaces[i].influences;
    }
    return follows;
}

static pt_status add_carrier(pt_rerig_job *job, pt_rig_edit *edit, int bone)
{
    if (job->carriers[bone] != PT_NO_BONE) {
        return PT_OK;
    }
    const pt_affine matrix = pt_armature_rest_of(edit->before, bone);
    const int parent = edit->bones[bone].deleted ? edit->bones[bone].bone.parent : bone;
    pt_buffer name = {0};
    pt_buffer_printf(&name, "%s.mesh", edit->bones[bone].bone.name);
    const pt_status status = name.failed ? pt_fail_memory(job->error)
                                         : pt_rig_edit_add_node(edit, pt_buffer_text(&name), parent, &matrix,
                                                                &job->carriers[bone], job->error);
    pt_buffer_release(&name);
    return status;
}

/* A rigid mesh has no inverse bind to adjust, and the weights of a deleted bone may have no joint to go to.
 */
pt_status pt_rerig_add_mesh_nodes(pt_rerig_job *job, pt_rig_edit *edit, const pt_binding *bindings)
{
    pt_status status = PT_OK;
    for (int i = 0; status == PT_OK && i < pt_count(bindings); i++) {
        const int node = pt_armature_find(edit->before, bindings[i].node);
        if (edit->bones[node].deleted || (edit->bones[node].moved && follows_its_node(&bindings[i]))) {
            status = add_carrier(job, edit, node);
        }
        for (int k = 0; status == PT_OK && k < pt_count(bindings[i].groups); k++) {
            const int bone = pt_armature_find(edit->before, bindings[i].groups[k].bone);
            if (edit->bones[bone].deleted && pt_rig_edit_parent_joint(edit, bone) == PT_NO_BONE) {
                status = add_carrier(job, edit, bone);
            }
        }
    }
    return status;
}

/* True if the group has gone to another bone. */
static bool carry_group(const pt_rerig_job *job, pt_vertex_group *group)
{
    const int bone = pt_armature_find(job->edit->before, group->bone);
    int holder = bone;
    if (job->edit->bones[bone].deleted) {
        const int heir = pt_rig_edit_parent_joint(job->edit, bone);
        holder = heir == PT_NO_BONE ? job->carriers[bone] : heir;
        job->report->loose_weights |= heir == PT_NO_BONE;
        job->report->heir = heir == PT_NO_BONE ? job->report->heir : pt_rerig_job_new_name(job, heir);
    }
    if (holder != bone || job->change.fates[bone].displaced) {
        const pt_affine between = pt_rig_change_between(&job->change, bone, holder);
        group->inverse_bind = pt_affine_mul(&between, &group->inverse_bind);
    }
    pt_text_link_assign(&group->bone, pt_rerig_job_new_name(job, holder));
    return holder != bone;
}

static bool keeps_its_shape(const pt_rerig_job *job, int old_node, int node)
{
    const pt_affine between = pt_rig_change_between(&job->change, old_node, node);
    return pt_vec3_distance(between.x, pt_vec3_axis(0)) + pt_vec3_distance(between.y, pt_vec3_axis(1)) +
               pt_vec3_distance(between.z, pt_vec3_axis(2)) <
           2e-3F;
}

static pt_status carry_binding(const pt_rerig_job *job, pt_binding *binding)
{
    const int old_node = pt_armature_find(job->edit->before, binding->node);
    const int node = job->carriers[old_node] == PT_NO_BONE ? old_node : job->carriers[old_node];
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
    bool handed_over = false;
    for (int i = 0; i < pt_count(groups); i++) {
        handed_over |= carry_group(job, &groups[i]);
    }
    return handed_over ? pt_binding_merge_groups(binding, job->error) : PT_OK;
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
        if (carry_binding(job, &own[i]) != PT_OK) {
            return job->error->status;
        }
    }
    return PT_OK;
}

#include "ops/repair/limb_ends.h"

#include "ops/rerig/rerig.h"

/* Where the new bone starts and ends, as fractions of the distance from an elbow or a knee to the tip of its
 * limb. */
static const float HEAD_FACTOR = 0.85F;
static const float TAIL_FACTOR = 1.05F;

/* How far the vertices that the joint mostly moves extend along a unit direction of the joint's space; 0 if
 * there are none. `group` is -1 for a rigid surface. */
static float reach_of_surface(const pt_surface *surface, int group, const pt_affine *to_joint, pt_vec3 along)
{
    float reach = 0;
    for (int vertex = 0; vertex < pt_surface_vertex_count(surface); vertex++) {
        int count = 0;
        const pt_influence *influences = pt_surface_influences(surface, vertex, &count);
        for (int i = 0; i < count; i++) {
            if (influences[i].group == group && influences[i].weight > 0.5F) {
                const pt_vec3 position = pt_affine_point(to_joint, pt_surface_position(surface, vertex));
                reach = pt_maxf(pt_vec3_dot(position, along), reach);
            }
        }
    }
    return reach;
}

static float reach_of_binding(const pt_armature *armature, const pt_binding *binding, int joint,
                              pt_vec3 along)
{
    const int node = pt_armature_find(armature, binding->node);
    float reach = 0;
    for (int group = -1; group < pt_count(binding->groups); group++) {
        const int driving_joint = group < 0 ? pt_nearest_joint(armature, node)
                                            : pt_armature_find(armature, binding->groups[group].bone);
        if (driving_joint != joint) {
            continue;
        }
        const pt_affine to_joint = group < 0 ? pt_armature_between(armature, NULL, node, joint)
                                             : binding->groups[group].inverse_bind;
        for (int i = 0; i < pt_count(binding->mesh->surfaces); i++) {
            reach = pt_maxf(reach_of_surface(&binding->mesh->surfaces[i], group, &to_joint, along), reach);
        }
    }
    return reach;
}

/* The offset from the joint to the tip of its limb, in the armature's space. The bone is taken to lie along
 * the same axis as its parent and, with no mesh to measure, to be as long as its parent. */
static pt_vec3 offset_to_tip(const pt_object *object, int joint)
{
    const pt_armature *armature = object->armature;
    const pt_vec3 upper =
        pt_armature_between(armature, NULL, joint, armature->bones[joint].parent_joint).origin;
    const pt_vec3 along = pt_vec3_normalize(upper);
    float reach = 0;
    for (int i = 0; i < pt_count(object->bindings); i++) {
        if (!pt_binding_is_spare(object->bindings, i)) {
            reach = pt_maxf(reach_of_binding(armature, &object->bindings[i], joint, along), reach);
        }
    }
    const pt_affine rest = pt_armature_rest_of(armature, joint);
    return pt_affine_direction(&rest, reach > 0 ? pt_vec3_scale(along, reach) : upper);
}

static pt_status add_end(pt_rig_edit *edit, const pt_object *object, const pt_missing_joint *end,
                         pt_error *error)
{
    const pt_vec3 middle = pt_rig_edit_head(edit, end->parent);
    const pt_vec3 offset = end->is_placed ? pt_vec3_scale(pt_vec3_sub(end->head, middle), 1 / HEAD_FACTOR)
                                          : offset_to_tip(object, end->parent);
    int added = PT_NO_BONE;
    return pt_rig_edit_add(edit, pt_role_name(end->role).text, end->parent,
                           pt_vec3_mul_add(middle, offset, HEAD_FACTOR),
                           pt_vec3_mul_add(middle, offset, TAIL_FACTOR), &added, error);
}

pt_status pt_document_add_limb_ends(const pt_document **document, int object, const pt_missing_joint *ends,
                                    int count, pt_error *error)
{
    pt_rig_edit edit = {0};
    pt_status status = pt_rig_edit_begin(&edit, (*document)->objects[object].armature, error);
    for (int i = 0; status == PT_OK && i < count; i++) {
        status = add_end(&edit, &(*document)->objects[object], &ends[i], error);
    }
    if (status == PT_OK) {
        status = pt_document_rerig_unreported(document, object, &edit, error);
    }
    pt_rig_edit_release(&edit);
    return status;
}

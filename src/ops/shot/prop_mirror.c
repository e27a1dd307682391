#include "ops/shot/prop_mirror.h"

#include "anim/curve_edit.h"
#include "model/shot_parts.h"
#include "ops/shared_constraints.h"
#include "ops/shot/holders.h"

bool pt_prop_can_be_mirrored(const pt_document *document, int prop)
{
    const pt_object *object = &document->objects[prop];
    bool can = pt_object_is_prop(object) && !object->parent.object;
    for (int bone = 0; bone < pt_count(object->joints); bone++) {
        for (int i = 0; i < pt_count(object->joints[bone].constraints); i++) {
            can &= pt_count(object->joints[bone].constraints[i].actions) > 0;
        }
    }
    return can;
}

/* The stored placement is every action's, so the action gets keys of its own. False if memory runs out. */
static bool reflect_placement(const pt_prop_mirror *mirror, const pt_document **document, int prop)
{
    const pt_transform stored = (*document)->objects[prop].placement;
    pt_action *action = pt_document_edit_action(document, (*document)->objects[prop].action);
    bool good = action != NULL;
    for (pt_property part = PT_TRANSLATION; good && part <= PT_ROTATION; part++) {
        float value[4];
        pt_property_read(&stored, part, value);
        pt_curve *curve = pt_curves_find_or_add(&action->curves,
                                                (pt_property_path){.property = PT_OBJECT_TRANSLATION + part},
                                                pt_property_width(part));
        good = curve && (pt_count(curve->times) > 0 || pt_curve_set_key(curve, 0, value));
    }
    return good && pt_curves_change_placement(&action->curves, &mirror->change);
}

/* The scene at time 0, before and after the character was mirrored. */
typedef struct mirrored_poses {
    pt_evaluation before, after;
} mirrored_poses;

/* The prop is reflected in the world, and again in its own space, so that it keeps its handedness. */
static void reflect_inverse(const pt_prop_mirror *mirror, const mirrored_poses *poses, pt_bone_handle holder,
                            pt_bone_handle twin, pt_affine *inverse)
{
    pt_affine into_twin;
    if (!pt_affine_invert(pt_skeleton_space(&poses->after.skeletons[twin.object], twin.bone), &into_twin)) {
        return;
    }
    const pt_transform own_reflection = {.rotation = mirror->change.inner, .scale = {-1, -1, -1}};
    const pt_affine own = pt_affine_from_transform(&own_reflection);
    *inverse = pt_affine_mul(inverse, &own);
    *inverse =
        pt_affine_mul(pt_skeleton_space(&poses->before.skeletons[holder.object], holder.bone), inverse);
    *inverse = pt_affine_mul(&mirror->change.space, inverse);
    *inverse = pt_affine_mul(&into_twin, inverse);
}

static pt_status pass_to_twins(const pt_prop_mirror *mirror, const mirrored_poses *poses,
                               const pt_document **document, pt_bone_handle bone, pt_error *error)
{
    for (int i = 0; i < pt_count(pt_constraints_of(*document, bone)); i++) {
        const pt_constraint *old = &pt_constraints_of(*document, bone)[i];
        pt_bone_handle holder;
        if (old->kind != PT_CHILD_OF ||
            !pt_constraint_lists_action(old, (*document)->objects[bone.object].action) ||
            !pt_document_resolve(*document, bone.object, &old->target, &holder) ||
            holder.object != mirror->character) {
            continue;
        }
        if (pt_constraint_unshare(document, bone, &i, error) != PT_OK) {
            return error->status;
        }
        pt_constraint *constraints = pt_document_edit_constraints(document, bone);
        if (!constraints) {
            return pt_fail_memory(error);
        }
        const pt_bone_handle twin = {holder.object,
                                     holder.bone == PT_NO_BONE ? PT_NO_BONE : mirror->twins[holder.bone]};
        const pt_bone_reference target = pt_document_reference_to(*document, bone.object, twin);
        pt_bone_reference_assign(&constraints[i].target, &target);
        reflect_inverse(mirror, poses, holder, twin, &constraints[i].inverse);
    }
    return PT_OK;
}

pt_status pt_prop_mirror_apply(const pt_prop_mirror *mirror, const pt_document **document, int prop,
                               pt_error *error)
{
    mirrored_poses poses = {0};
    pt_status status = reflect_placement(mirror, document, prop)
                           ? pt_evaluate_bones(&poses.before, mirror->before, 0, error)
                           : pt_fail_memory(error);
    if (status == PT_OK) {
        status = pt_evaluate_bones(&poses.after, *document, 0, error);
    }
    for (int bone = 0; status == PT_OK && bone < pt_count((*document)->objects[prop].joints); bone++) {
        status = pass_to_twins(mirror, &poses, document, (pt_bone_handle){prop, bone}, error);
    }
    pt_evaluation_release(&poses.before);
    pt_evaluation_release(&poses.after);
    return status;
}

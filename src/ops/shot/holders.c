#include "ops/shot/holders.h"

#include "anim/sample.h"
#include "eval/springs/apply.h"
#include "rig/constraint_solver.h"

pt_property_path pt_holder_path(const pt_document *document, pt_bone_handle bone, int index)
{
    return pt_influence_path(document->objects[bone.object].armature->bones[bone.bone].name,
                             pt_constraints_of(document, bone)[index].name);
}

const pt_curve *pt_holder_curve(const pt_document *document, int action, pt_bone_handle bone, int index)
{
    return pt_constraints_of(document, bone)[index].kind == PT_CHILD_OF && action != PT_NO_ACTION
               ? pt_curves_find(document->actions[action].curves, pt_holder_path(document, bone, index))
               : NULL;
}

float pt_holder_influence(const pt_document *document, pt_bone_handle bone, int index, float time)
{
    const int action = document->objects[bone.object].action;
    const pt_curve *curve = pt_holder_curve(document, action, bone, index);
    float influence = pt_constraint_default_influence(&pt_constraints_of(document, bone)[index], action);
    if (curve) {
        pt_curve_sample_normalized(curve, time, &influence);
    }
    return influence;
}

int pt_holder_at(const pt_document *document, pt_bone_handle bone, float time)
{
    const pt_constraint *constraints = pt_constraints_of(document, bone);
    int index = pt_count(constraints) - 1;
    while (index >= 0 && (constraints[index].kind != PT_CHILD_OF ||
                          pt_holder_influence(document, bone, index, time) <= 0)) {
        index--;
    }
    return index;
}

float pt_next_hand_over(const pt_document *document, int action, pt_bone_handle bone, float time)
{
    const pt_constraint *constraints = pt_constraints_of(document, bone);
    float next = INFINITY;
    for (int i = 0; i < pt_count(constraints); i++) {
        const pt_curve *curve =
            constraints[i].is_hand_over ? pt_holder_curve(document, action, bone, i) : NULL;
        int key = curve ? pt_max(pt_curve_keys_up_to(curve, time + PT_HAND_OVER_MARGIN), 1) : 0;
        while (curve && key < pt_count(curve->times) && curve->values[key] == curve->values[key - 1]) {
            key++;
        }
        next = curve && key < pt_count(curve->times) ? pt_minf(next, curve->times[key]) : next;
    }
    return next;
}

pt_status pt_evaluate_for_hand_over(pt_evaluation *posed, const pt_document *document, pt_bone_handle bone,
                                    const pt_bone_handle *holder, float time, pt_error *error)
{
    bool swings = holder && pt_object_bone_swings(&document->objects[holder->object], holder->bone);
    const pt_constraint *constraints = pt_constraints_of(document, bone);
    for (int i = 0; i < pt_count(constraints); i++) {
        pt_bone_handle other;
        swings |= pt_document_resolve(document, bone.object, &constraints[i].target, &other) &&
                  pt_object_bone_swings(&document->objects[other.object], other.bone);
    }
    return swings ? pt_evaluate_with_springs(posed, document, time, PT_SPRINGS_EXACT, error)
                  : pt_evaluate_bones(posed, document, time, error);
}

bool pt_carried_placement(const pt_evaluation *posed, pt_bone_handle bone, pt_affine *placement)
{
    const pt_skeleton *seen = &posed->skeletons[bone.object];
    const pt_affine local = pt_affine_from_transform(&posed->unconstrained[bone.object][bone.bone]);
    const pt_affine unconstrained = pt_affine_mul(pt_skeleton_parent_space(seen, bone.bone), &local);
    if (!pt_affine_invert(&unconstrained, placement)) {
        return false;
    }
    *placement = pt_affine_mul(placement, &seen->placement);
    *placement = pt_affine_mul(&seen->world[bone.bone], placement);
    return true;
}

bool pt_holder_inverse(const pt_evaluation *posed, pt_bone_handle bone, pt_bone_handle holder,
                       pt_affine *inverse)
{
    const pt_affine holder_matrix = pt_constraint_target_matrix(
        &(pt_constraint_target){&posed->skeletons[holder.object], holder.bone}, 0);
    pt_affine into_holder;
    if (!pt_affine_invert(&holder_matrix, &into_holder) || !pt_carried_placement(posed, bone, inverse)) {
        return false;
    }
    *inverse = pt_affine_mul(&into_holder, inverse);
    return true;
}

const pt_constraint *pt_hand_over_holding(const pt_document *animated, pt_bone_handle bone)
{
    const pt_constraint *constraints = pt_constraints_of(animated, bone);
    for (int i = pt_count(constraints) - 1; i >= 0; i--) {
        if (constraints[i].is_hand_over && constraints[i].influence >= 1) {
            return &constraints[i];
        }
    }
    return NULL;
}

bool pt_hand_over_lets_go_at(const pt_document *document, int object, float time)
{
    bool lets_go = false;
    for (pt_bone_handle bone = {object, 0}; bone.bone < pt_count(document->objects[object].joints);
         bone.bone++) {
        const int before = pt_holder_at(document, bone, time - PT_HAND_OVER_MARGIN);
        lets_go |= before >= 0 && pt_constraints_of(document, bone)[before].is_hand_over &&
                   pt_holder_at(document, bone, time + PT_HAND_OVER_MARGIN) < 0;
    }
    return lets_go;
}

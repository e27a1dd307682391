#include "ops/shot/hand_over_keys.h"

#include "anim/curve_edit.h"
#include "eval/action_scope.h"
#include "ops/shared_constraints.h"
#include "ops/shot/holders.h"

/* Keys an influence to be `value` from `span.first` to just before `span.last`, which may be INFINITY. False
 * if memory runs out. */
static bool key_span(const pt_document **document, int action, pt_bone_handle bone, int index,
                     pt_time_range span, float value)
{
    const float unkeyed = pt_constraint_default_influence(&pt_constraints_of(*document, bone)[index], action);
    const pt_property_path path = pt_holder_path(*document, bone, index);
    pt_action *edited = pt_document_edit_action(document, action);
    pt_curve *curve = edited ? pt_curves_find_or_add(&edited->curves, path, 1) : NULL;
    if (!curve || (pt_count(curve->times) == 0 && !pt_curve_set_key(curve, 0, &unkeyed)) ||
        (span.last < INFINITY && !pt_curve_subdivide(curve, span.last))) {
        return false;
    }
    return pt_curve_set_key(curve, span.first, &value) &&
           pt_curve_splice(curve,
                           (pt_time_range){span.first + PT_HAND_OVER_MARGIN, span.last - PT_HAND_OVER_MARGIN},
                           NULL) &&
           pt_curve_set_mode(curve, (pt_time_range){0, INFINITY}, PT_STEP);
}

/* The constraint acts in `action` alone, or in all actions with PT_NO_ACTION. */
static pt_status insert_holder(const pt_document **document, pt_bone_handle bone, int index,
                               pt_constraint constraint, int action, pt_error *error)
{
    if (pt_constraint_check_room(*document, bone, error) != PT_OK) {
        return error->status;
    }
    constraint.kind = PT_CHILD_OF;
    constraint.axes = PT_ALL_AXES;
    constraint.is_hand_over = true;
    constraint.name = pt_constraint_unused_name(*document, bone, PT_CHILD_OF);
    const bool good = constraint.name &&
                      (action == PT_NO_ACTION || pt_constraint_add_action(&constraint, action)) &&
                      pt_document_insert_constraint(document, bone, index, &constraint);
    pt_block_release(constraint.actions);
    pt_block_release(constraint.name);
    return good ? PT_OK : pt_fail_memory(error);
}

static pt_status add_holder(const pt_document **document, pt_bone_handle bone, pt_bone_handle holder,
                            float time, pt_error *error)
{
    pt_constraint constraint = {.target = pt_document_reference_to(*document, bone.object, holder)};
    pt_evaluation posed = {0};
    pt_status status = pt_evaluate_for_hand_over(&posed, *document, bone, &holder, time, error);
    if (status == PT_OK && !pt_holder_inverse(&posed, bone, holder, &constraint.inverse)) {
        status = pt_fail(error, PT_BAD_INPUT, "the joint or its holder is scaled flat");
    }
    pt_evaluation_release(&posed);
    return status == PT_OK ? insert_holder(document, bone, pt_count(pt_constraints_of(*document, bone)),
                                           constraint, (*document)->objects[bone.object].action, error)
                           : status;
}

/* Keys of the placement had no effect while the object was held, and would once it is let go earlier. False
 * if memory runs out. */
static bool drop_hidden_keys(const pt_document **document, int action, pt_time_range span)
{
    pt_action *edited = pt_document_edit_action(document, action);
    bool good = edited != NULL;
    for (pt_property part = PT_OBJECT_TRANSLATION; good && part <= PT_OBJECT_SCALE; part++) {
        const pt_curve *old = pt_curves_find(edited->curves, (pt_property_path){.property = part});
        if (old && old->times[0] < span.first - PT_KEY_TOLERANCE) {
            pt_curve *curve = pt_curves_find_or_add(&edited->curves, old->path, old->width);
            good = curve &&
                   pt_curve_splice(curve, (pt_time_range){span.first, span.last - PT_HAND_OVER_MARGIN}, NULL);
        }
    }
    return good;
}

pt_status pt_hand_over(const pt_document **document, pt_bone_handle bone, const pt_bone_handle *holder,
                       float time, pt_error *error)
{
    const int action = (*document)->objects[bone.object].action;
    const int old_count = pt_count(pt_constraints_of(*document, bone));
    const pt_time_range span = {time, pt_next_hand_over(*document, action, bone, time)};
    if (holder && add_holder(document, bone, *holder, time, error) != PT_OK) {
        return error->status;
    }
    bool good = holder || drop_hidden_keys(document, action, span);
    for (int i = 0; good && i < pt_count(pt_constraints_of(*document, bone)); i++) {
        const bool may_hold = i >= old_count || (pt_constraints_of(*document, bone)[i].kind == PT_CHILD_OF &&
                                                 pt_constraint_is_active(*document, bone, i));
        good = !may_hold || key_span(document, action, bone, i, span, i >= old_count ? 1 : 0);
    }
    return good ? PT_OK : pt_fail_memory(error);
}

/* The first time at which a child-of constraint of the bone is keyed to act, or INFINITY. */
static float first_taken(const pt_document *document, int action, pt_bone_handle bone)
{
    float first = INFINITY;
    for (int i = 0; i < pt_count(pt_constraints_of(document, bone)); i++) {
        const pt_curve *curve = pt_holder_curve(document, action, bone, i);
        for (int key = 0; curve && key < pt_count(curve->times); key++) {
            first = curve->values[key] > 0 ? pt_minf(first, key == 0 ? 0 : curve->times[key]) : first;
        }
    }
    return first;
}

pt_status pt_hand_over_add_parent(const pt_document **document, pt_bone_handle bone, pt_bone_handle parent,
                                  const pt_affine *placement, pt_error *error)
{
    const pt_constraint constraint = {.target = pt_document_reference_to(*document, bone.object, parent),
                                      .influence = 1,
                                      .inverse = *placement};
    if (insert_holder(document, bone, 0, constraint, PT_NO_ACTION, error) != PT_OK) {
        return error->status;
    }
    bool good = true;
    for (int action = 0; good && action < pt_count((*document)->actions); action++) {
        const float taken = first_taken(*document, action, bone);
        good = taken == INFINITY || !pt_document_action_is_for(*document, action, bone.object) ||
               key_span(document, action, bone, 0, (pt_time_range){taken, INFINITY}, 0);
    }
    return good ? PT_OK : pt_fail_memory(error);
}

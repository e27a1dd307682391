#include "ops/hand_overs.h"

#include "anim/curve_edit.h"
#include "anim/sample.h"
#include "anim/unkeyed_edits.h"
#include "eval/action_scope.h"
#include "eval/assign_actions.h"
#include "eval/evaluate.h"
#include "ops/shared_constraints.h"
#include "rig/constraint_solver.h"

/* Seconds before or after a key, where a curve that steps there has its old or its new value. */
static const float MARGIN = 2 * PT_KEY_TOLERANCE;

static const pt_constraint *constraints_of(const pt_document *document, pt_bone_handle bone)
{
    return document->objects[bone.object].joints[bone.bone].constraints;
}

static pt_property_path path_of(const pt_document *document, pt_bone_handle bone, int index)
{
    return pt_influence_path(document->objects[bone.object].armature->bones[bone.bone].name,
                             constraints_of(document, bone)[index].name);
}

/* The influence's curve in an action, if the constraint is a child-of and has one. */
static const pt_curve *curve_of(const pt_document *document, int action, pt_bone_handle bone, int index)
{
    return constraints_of(document, bone)[index].kind == PT_CHILD_OF && action != PT_NO_ACTION
               ? pt_curves_find(document->actions[action].curves, path_of(document, bone, index))
               : NULL;
}

static float influence_at(const pt_document *document, pt_bone_handle bone, int index, float time)
{
    const int action = document->objects[bone.object].action;
    const pt_curve *curve = curve_of(document, action, bone, index);
    float influence = pt_constraint_default_influence(&constraints_of(document, bone)[index], action);
    if (curve) {
        pt_curve_sample_normalized(curve, time, &influence);
    }
    return influence;
}

/* The last child-of constraint that acts at a time of the current action, or -1. */
static int holder_at(const pt_document *document, pt_bone_handle bone, float time)
{
    const pt_constraint *constraints = constraints_of(document, bone);
    int index = pt_count(constraints) - 1;
    while (index >= 0 &&
           (constraints[index].kind != PT_CHILD_OF || influence_at(document, bone, index, time) <= 0)) {
        index--;
    }
    return index;
}

/* The first key after `time` at which a hand-over's influence has changed, or INFINITY. */
static float next_change(const pt_document *document, int action, pt_bone_handle bone, float time)
{
    const pt_constraint *constraints = constraints_of(document, bone);
    float next = INFINITY;
    for (int i = 0; i < pt_count(constraints); i++) {
        const pt_curve *curve = constraints[i].is_hand_over ? curve_of(document, action, bone, i) : NULL;
        int key = curve ? pt_max(pt_curve_keys_up_to(curve, time + MARGIN), 1) : 0;
        while (curve && key < pt_count(curve->times) && curve->values[key] == curve->values[key - 1]) {
            key++;
        }
        next = curve && key < pt_count(curve->times) ? pt_minf(next, curve->times[key]) : next;
    }
    return next;
}

/* Keys an influence to be `value` from `span.first` to just before `span.last`, which may be INFINITY. False
 * if memory runs out. */
static bool key_span(const pt_document **document, int action, pt_bone_handle bone, int index,
                     pt_time_range span, float value)
{
    const float unkeyed = pt_constraint_default_influence(&constraints_of(*document, bone)[index], action);
    const pt_property_path path = path_of(*document, bone, index);
    pt_action *edited = pt_document_edit_action(document, action);
    pt_curve *curve = edited ? pt_curves_find_or_add(&edited->curves, path, 1) : NULL;
    if (!curve || (pt_count(curve->times) == 0 && !pt_curve_set_key(curve, 0, &unkeyed)) ||
        (span.last < INFINITY && !pt_curve_subdivide(curve, span.last))) {
        return false;
    }
    return pt_curve_set_key(curve, span.first, &value) &&
           pt_curve_splice(curve, (pt_time_range){span.first + MARGIN, span.last - MARGIN}, NULL) &&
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

/* The placement in the world at which the bone would be where it is with no constraint. False if the bone is
 * scaled flat. */
static bool carried_placement(const pt_evaluation *posed, pt_bone_handle bone, pt_affine *placement)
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

/* The inverse with which a holder takes a bone where the bone is, whatever held it until then. False if
 * either is scaled flat. */
static bool find_inverse(const pt_evaluation *posed, pt_bone_handle bone, pt_bone_handle holder,
                         pt_affine *inverse)
{
    const pt_affine holder_matrix = pt_constraint_target_matrix(
        &(pt_constraint_target){&posed->skeletons[holder.object], holder.bone}, 0);
    pt_affine into_holder;
    if (!pt_affine_invert(&holder_matrix, &into_holder) || !carried_placement(posed, bone, inverse)) {
        return false;
    }
    *inverse = pt_affine_mul(&into_holder, inverse);
    return true;
}

static pt_status add_holder(const pt_document **document, pt_bone_handle bone, pt_bone_handle holder,
                            float time, pt_error *error)
{
    pt_constraint constraint = {.target = pt_document_reference_to(*document, bone.object, holder)};
    pt_evaluation posed = {0};
    pt_status status = pt_evaluate_bones(&posed, *document, time, error);
    if (status == PT_OK && !find_inverse(&posed, bone, holder, &constraint.inverse)) {
        status = pt_fail(error, PT_BAD_INPUT, "the joint or its holder is scaled flat");
    }
    pt_evaluation_release(&posed);
    return status == PT_OK ? insert_holder(document, bone, pt_count(constraints_of(*document, bone)),
                                           constraint, (*document)->objects[bone.object].action, error)
                           : status;
}

pt_status pt_hand_over(const pt_document **document, pt_bone_handle bone, const pt_bone_handle *holder,
                       float time, pt_error *error)
{
    const int action = (*document)->objects[bone.object].action;
    const int old_count = pt_count(constraints_of(*document, bone));
    const pt_time_range span = {time, next_change(*document, action, bone, time)};
    if (holder && add_holder(document, bone, *holder, time, error) != PT_OK) {
        return error->status;
    }
    bool good = true;
    for (int i = 0; good && i < pt_count(constraints_of(*document, bone)); i++) {
        const bool may_hold = i >= old_count || (constraints_of(*document, bone)[i].kind == PT_CHILD_OF &&
                                                 pt_constraint_is_active(*document, bone, i));
        good = !may_hold || key_span(document, action, bone, i, span, i >= old_count ? 1 : 0);
    }
    return good ? PT_OK : pt_fail_memory(error);
}

/* The first time at which a child-of constraint of the bone is keyed to act, or INFINITY. */
static float first_taken(const pt_document *document, int action, pt_bone_handle bone)
{
    float first = INFINITY;
    for (int i = 0; i < pt_count(constraints_of(document, bone)); i++) {
        const pt_curve *curve = curve_of(document, action, bone, i);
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

const pt_constraint *pt_hand_over_holding(const pt_document *animated, pt_bone_handle bone)
{
    const pt_constraint *constraints = constraints_of(animated, bone);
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
        const int before = holder_at(document, bone, time - MARGIN);
        lets_go |= before >= 0 && constraints_of(document, bone)[before].is_hand_over &&
                   holder_at(document, bone, time + MARGIN) < 0;
    }
    return lets_go;
}

/* One moment at which a bone changes hands. */
typedef struct change {
    pt_bone_handle bone;
    float time;
    float previous; /* the time of the change before it, or 0 */
} change;

/* Poses the scene at the moment of a change, with the bone still carried as it was before. */
static pt_status evaluate_before(const pt_document *document, const change *moment, float now,
                                 pt_evaluation *posed, pt_error *error)
{
    const pt_document *held =
        fabsf(moment->time - now) < MARGIN ? pt_block_retain(document) : pt_assign_current_actions(document);
    pt_object *object = held ? pt_document_edit_object(&held, moment->bone.object) : NULL;
    bool good = object != NULL;
    for (int i = 0; good && i < pt_count(constraints_of(document, moment->bone)); i++) {
        const float influence = influence_at(document, moment->bone, i, moment->time - MARGIN);
        good = constraints_of(document, moment->bone)[i].kind != PT_CHILD_OF ||
               pt_object_set_edit(object, path_of(document, moment->bone, i), 1, &influence);
    }
    const pt_status status =
        good ? pt_evaluate_bones(posed, held, moment->time, error) : pt_fail_memory(error);
    pt_block_release(held);
    return status;
}

/* Equal but for rounding, which must not count as an edit. */
static bool is_near(const pt_affine *a, const pt_affine *b)
{
    const float size = pt_vec3_length(a->x) + pt_vec3_length(a->y) + pt_vec3_length(a->z);
    const float turned =
        pt_vec3_distance(a->x, b->x) + pt_vec3_distance(a->y, b->y) + pt_vec3_distance(a->z, b->z);
    return turned <= 1e-5F * size &&
           pt_vec3_distance(a->origin, b->origin) <= 1e-5F * (size + pt_vec3_length(a->origin));
}

/* False if memory runs out. */
static bool refresh_inverse(const pt_document **document, const pt_evaluation *posed, pt_bone_handle bone,
                            int index)
{
    const pt_constraint *constraint = &constraints_of(*document, bone)[index];
    pt_bone_handle holder;
    pt_affine inverse;
    if (!constraint->is_hand_over ||
        !pt_document_resolve(*document, bone.object, &constraint->target, &holder) ||
        !find_inverse(posed, bone, holder, &inverse) || is_near(&inverse, &constraint->inverse)) {
        return true;
    }
    pt_constraint *constraints = pt_document_edit_constraints(document, bone);
    if (constraints) {
        constraints[index].inverse = inverse;
    }
    return constraints != NULL;
}

/* A new key at a release follows a step from where the object was taken, so that the motion up to there stays
 * as it is. False if memory runs out. */
static bool key_release(pt_curve *curve, const change *moment, const float *stored, const float *value)
{
    if (pt_curve_key_at(curve, moment->time) >= 0) {
        return pt_curve_set_key(curve, moment->time, value);
    }
    const pt_time_range taken = {moment->previous, moment->previous};
    return (pt_count(curve->times) > 0 ? pt_curve_subdivide(curve, taken.first)
                                       : pt_curve_set_key(curve, taken.first, stored)) &&
           pt_curve_set_key(curve, moment->time, value) && pt_curve_set_mode(curve, taken, PT_STEP);
}

static bool refresh_release(const pt_document **document, const pt_evaluation *posed, const change *moment)
{
    const int object = moment->bone.object;
    const pt_transform stored = (*document)->objects[object].placement;
    const pt_curve *positions = pt_curves_find(pt_document_action_of(*document, object)->curves,
                                               (pt_property_path){.property = PT_OBJECT_TRANSLATION});
    const bool is_keyed = positions && pt_curve_key_at(positions, moment->time) >= 0;
    pt_affine carried;
    if ((*document)->objects[object].parent.object || !carried_placement(posed, moment->bone, &carried) ||
        (is_keyed && is_near(&carried, &posed->skeletons[object].placement))) {
        return true;
    }
    const pt_transform placement = pt_affine_decompose_like(&carried, stored.scale);
    pt_action *action = pt_document_edit_action(document, (*document)->objects[object].action);
    bool good = action != NULL;
    for (pt_property part = PT_TRANSLATION; good && part <= PT_SCALE; part++) {
        float values[2][4];
        pt_property_read(&stored, part, values[0]);
        pt_property_read(&placement, part, values[1]);
        pt_curve *curve = pt_curves_find_or_add(&action->curves,
                                                (pt_property_path){.property = PT_OBJECT_TRANSLATION + part},
                                                pt_property_width(part));
        good = curve && key_release(curve, moment, values[0], values[1]);
    }
    return good;
}

/* A hand-over that faded would blend two holders. False if memory runs out. */
static bool keep_steps(const pt_document **document, pt_bone_handle bone)
{
    const int action = (*document)->objects[bone.object].action;
    bool good = true;
    for (int i = 0; good && i < pt_count(constraints_of(*document, bone)); i++) {
        const pt_curve *curve =
            constraints_of(*document, bone)[i].is_hand_over ? curve_of(*document, action, bone, i) : NULL;
        bool steps = true;
        for (int key = 0; curve && key < pt_count(curve->times); key++) {
            steps &= pt_curve_mode(curve, key) == PT_STEP;
        }
        if (!steps) {
            const pt_property_path path = path_of(*document, bone, i);
            pt_action *edited = pt_document_edit_action(document, action);
            pt_curve *own = edited ? pt_curves_find_or_add(&edited->curves, path, 1) : NULL;
            good = own && pt_curve_set_mode(own, (pt_time_range){0, INFINITY}, PT_STEP);
        }
    }
    return good;
}

static pt_status refresh_bone(const pt_document **document, pt_bone_handle bone, float now,
                              pt_evaluation *posed, pt_error *error)
{
    const int action = (*document)->objects[bone.object].action;
    if (!keep_steps(document, bone)) {
        return pt_fail_memory(error);
    }
    change moment = {bone, next_change(*document, action, bone, 0), 0};
    while (moment.time < INFINITY) {
        if (evaluate_before(*document, &moment, now, posed, error) != PT_OK) {
            return error->status;
        }
        const int taker = holder_at(*document, bone, moment.time + MARGIN);
        if (!(taker >= 0 ? refresh_inverse(document, posed, bone, taker)
                         : refresh_release(document, posed, &moment))) {
            return pt_fail_memory(error);
        }
        moment = (change){bone, next_change(*document, action, bone, moment.time), moment.time};
    }
    return PT_OK;
}

pt_status pt_hand_overs_refresh(const pt_document **document, float now, pt_error *error)
{
    pt_evaluation posed = {0};
    pt_status status = PT_OK;
    for (int object = 0; object < pt_count((*document)->objects); object++) {
        const int count =
            pt_document_action_of(*document, object) ? pt_count((*document)->objects[object].joints) : 0;
        for (int bone = 0; status == PT_OK && bone < count; bone++) {
            status = refresh_bone(document, (pt_bone_handle){object, bone}, now, &posed, error);
        }
    }
    pt_evaluation_release(&posed);
    return status;
}

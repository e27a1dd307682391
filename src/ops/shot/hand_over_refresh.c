#include "ops/shot/hand_over_refresh.h"

#include "anim/curve_edit.h"
#include "anim/unkeyed_edits.h"
#include "eval/assign_actions.h"
#include "model/shot_parts.h"
#include "ops/shared_constraints.h"
#include "ops/shot/holders.h"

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
    const pt_document *held = fabsf(moment->time - now) < PT_HAND_OVER_MARGIN
                                  ? pt_block_retain(document)
                                  : pt_assign_current_actions(document);
    pt_object *object = held ? pt_document_edit_object(&held, moment->bone.object) : NULL;
    bool good = object != NULL;
    for (int i = 0; good && i < pt_count(pt_constraints_of(document, moment->bone)); i++) {
        const float influence =
            pt_holder_influence(document, moment->bone, i, moment->time - PT_HAND_OVER_MARGIN);
        good = pt_constraints_of(document, moment->bone)[i].kind != PT_CHILD_OF ||
               pt_object_set_edit(object, pt_holder_path(document, moment->bone, i), 1, &influence);
    }
    const pt_status status =
        good ? pt_evaluate_for_hand_over(posed, held, moment->bone, NULL, moment->time, error)
             : pt_fail_memory(error);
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

static pt_status refresh_inverse(const pt_document **document, const pt_evaluation *posed,
                                 pt_bone_handle bone, int index, pt_error *error)
{
    const pt_constraint *constraint = &pt_constraints_of(*document, bone)[index];
    pt_bone_handle holder;
    pt_affine inverse;
    if (!constraint->is_hand_over || pt_count(constraint->actions) == 0 ||
        !pt_document_resolve(*document, bone.object, &constraint->target, &holder) ||
        !pt_holder_inverse(posed, bone, holder, &inverse) || is_near(&inverse, &constraint->inverse)) {
        return PT_OK;
    }
    if (pt_constraint_unshare(document, bone, &index, error) != PT_OK) {
        return error->status;
    }
    pt_constraint *constraints = pt_document_edit_constraints(document, bone);
    if (!constraints) {
        return pt_fail_memory(error);
    }
    constraints[index].inverse = inverse;
    return PT_OK;
}

/* The motion up to where the object was taken stays as it is. False if memory runs out. */
static bool key_release(pt_curve *curve, const change *moment, const float *stored, const float *value)
{
    const bool is_new = pt_curve_key_at(curve, moment->time) < 0;
    const int count = pt_count(curve->times);
    const bool moves_on = is_new && count > 0 && curve->times[count - 1] > moment->previous;
    if ((count == 0 && !pt_curve_set_key(curve, 0, stored)) ||
        (moves_on && !pt_curve_subdivide(curve, moment->previous)) ||
        !pt_curve_set_key(curve, moment->time, value)) {
        return false;
    }
    const int key = pt_curve_key_at(curve, moment->time);
    const float earlier = curve->times[pt_max(key - 1, 0)];
    const bool steps_on = is_new && pt_curve_mode(curve, key) == PT_STEP;
    return (key == 0 || pt_curve_set_mode(curve, (pt_time_range){earlier, earlier}, PT_STEP)) &&
           (!steps_on || pt_curve_set_mode(curve, (pt_time_range){moment->time, moment->time}, PT_LINEAR));
}

static bool refresh_release(const pt_document **document, const pt_evaluation *posed, const change *moment)
{
    const int object = moment->bone.object;
    const pt_transform stored = (*document)->objects[object].placement;
    const pt_curve *positions = pt_curves_find(pt_document_action_of(*document, object)->curves,
                                               (pt_property_path){.property = PT_OBJECT_TRANSLATION});
    const bool is_keyed = positions && pt_curve_key_at(positions, moment->time) >= 0;
    pt_affine carried;
    if ((*document)->objects[object].parent.object || !pt_carried_placement(posed, moment->bone, &carried) ||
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
    for (int i = 0; good && i < pt_count(pt_constraints_of(*document, bone)); i++) {
        const pt_curve *curve = pt_constraints_of(*document, bone)[i].is_hand_over
                                    ? pt_holder_curve(*document, action, bone, i)
                                    : NULL;
        bool steps = true;
        for (int key = 0; curve && key < pt_count(curve->times); key++) {
            steps &= pt_curve_mode(curve, key) == PT_STEP;
        }
        if (!steps) {
            const pt_property_path path = pt_holder_path(*document, bone, i);
            pt_action *edited = pt_document_edit_action(document, action);
            pt_curve *own = edited ? pt_curves_find_or_add(&edited->curves, path, 1) : NULL;
            good = own && pt_curve_set_mode(own, (pt_time_range){0, INFINITY}, PT_STEP);
        }
    }
    return good;
}

/* The last key before a release holds, so that the place of release has no effect before the object is taken.
 * False if memory runs out. */
static bool hold_until_release(const pt_document **document, int action, float time)
{
    bool good = true;
    for (pt_property property = PT_OBJECT_TRANSLATION; good && property <= PT_OBJECT_SCALE; property++) {
        const pt_property_path path = {.property = property};
        const pt_curve *curve = pt_curves_find((*document)->actions[action].curves, path);
        const int key = curve ? pt_curve_key_at(curve, time) : -1;
        if (key > 0 && pt_curve_mode(curve, key - 1) != PT_STEP) {
            const pt_time_range earlier = {curve->times[key - 1], curve->times[key - 1]};
            pt_action *edited = pt_document_edit_action(document, action);
            pt_curve *own =
                edited ? pt_curves_find_or_add(&edited->curves, path, pt_property_width(property)) : NULL;
            good = own && pt_curve_set_mode(own, earlier, PT_STEP);
        }
    }
    return good;
}

static bool hold_until_releases(const pt_document **document, pt_bone_handle bone)
{
    const int action = (*document)->objects[bone.object].action;
    float time = pt_next_hand_over(*document, action, bone, 0);
    bool good = true;
    while (good && time < INFINITY) {
        good = pt_holder_at(*document, bone, time + PT_HAND_OVER_MARGIN) >= 0 ||
               hold_until_release(document, action, time);
        time = pt_next_hand_over(*document, action, bone, time);
    }
    return good;
}

static pt_status refresh_bone(const pt_document **document, pt_bone_handle bone, float now,
                              pt_evaluation *posed, pt_error *error)
{
    const int action = (*document)->objects[bone.object].action;
    if (!keep_steps(document, bone) || !hold_until_releases(document, bone)) {
        return pt_fail_memory(error);
    }
    change moment = {bone, pt_next_hand_over(*document, action, bone, 0), 0};
    while (moment.time < INFINITY) {
        if (evaluate_before(*document, &moment, now, posed, error) != PT_OK) {
            return error->status;
        }
        const int taker = pt_holder_at(*document, bone, moment.time + PT_HAND_OVER_MARGIN);
        if (taker < 0 && !refresh_release(document, posed, &moment)) {
            return pt_fail_memory(error);
        }
        if (taker >= 0 && refresh_inverse(document, posed, bone, taker, error) != PT_OK) {
            return error->status;
        }
        moment = (change){bone, pt_next_hand_over(*document, action, bone, moment.time), moment.time};
    }
    return PT_OK;
}

static pt_status refresh_current(const pt_document **document, float now, pt_error *error)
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

static bool has_hand_overs(const pt_document *document, int action)
{
    const pt_curve *curves = document->actions[action].curves;
    const pt_object *object = &document->objects[pt_document_owner_of(document, &document->actions[action])];
    bool has = false;
    for (int i = 0; !has && i < pt_count(curves); i++) {
        const int bone = curves[i].path.property == PT_INFLUENCE
                             ? pt_armature_find(object->armature, curves[i].path.bone)
                             : PT_NO_BONE;
        const pt_constraint *constraints = bone == PT_NO_BONE ? NULL : object->joints[bone].constraints;
        const int index = constraints ? pt_constraints_find(constraints, curves[i].path.constraint) : -1;
        has = index >= 0 && constraints[index].is_hand_over;
    }
    return has;
}

/* Takes the actions and constraints of a document that differs only in what its objects play. False if memory
 * runs out. */
static bool adopt_changes(const pt_document **document, const pt_document *playing)
{
    if (playing->actions != (*document)->actions) {
        pt_document *edited = pt_document_edit(document);
        if (!edited) {
            return false;
        }
        pt_block_release(edited->actions);
        edited->actions = pt_block_retain(playing->actions);
    }
    for (int i = 0; i < pt_count(playing->objects); i++) {
        if (playing->objects[i].joints == (*document)->objects[i].joints) {
            continue;
        }
        pt_object *object = pt_document_edit_object(document, i);
        if (!object) {
            return false;
        }
        pt_block_release(object->joints);
        object->joints = pt_block_retain(playing->objects[i].joints);
    }
    return true;
}

static pt_status refresh_unplayed(const pt_document **document, int action, pt_error *error)
{
    const pt_document *playing = pt_assign_action(*document, pt_shot_lead(*document, action));
    pt_status status = playing ? refresh_current(&playing, INFINITY, error) : pt_fail_memory(error);
    if (status == PT_OK && !adopt_changes(document, playing)) {
        status = pt_fail_memory(error);
    }
    pt_block_release(playing);
    return status;
}

static bool same_rigs_and_placements(const pt_document *a, const pt_document *b)
{
    bool same = pt_count(a->objects) == pt_count(b->objects);
    for (int i = 0; same && i < pt_count(a->objects); i++) {
        const pt_object *first = &a->objects[i];
        const pt_object *second = &b->objects[i];
        same = first->armature == second->armature && first->joints == second->joints &&
               first->targets == second->targets && first->parent.object == second->parent.object &&
               first->parent.bone == second->parent.bone &&
               pt_transform_equal(&first->placement, &second->placement);
    }
    return same;
}

static bool same_keys_in_shot(const pt_document *before, const pt_document *document, int action)
{
    bool same = true;
    for (int i = pt_shot_next_action(document, action, PT_NO_ACTION); same && i != PT_NO_ACTION;
         i = pt_shot_next_action(document, action, i)) {
        same = i < pt_count(before->actions) && before->actions[i].curves == document->actions[i].curves &&
               before->actions[i].contacts == document->actions[i].contacts;
    }
    return same;
}

pt_status pt_hand_overs_refresh(const pt_document **document, const pt_document *before, float now,
                                pt_error *error)
{
    const bool has_same_scene = before && same_rigs_and_placements(before, *document);
    pt_status status = refresh_current(document, now, error);
    for (int action = 0; status == PT_OK && action < pt_count((*document)->actions); action++) {
        const bool is_unplayed_part =
            (*document)->actions[action].shot && pt_document_player_of(*document, action) == PT_NO_OBJECT;
        if (is_unplayed_part && !(has_same_scene && same_keys_in_shot(before, *document, action)) &&
            has_hand_overs(*document, action)) {
            status = refresh_unplayed(document, action, error);
        }
    }
    return status;
}

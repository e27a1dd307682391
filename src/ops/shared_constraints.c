#include "ops/shared_constraints.h"

#include "anim/curve_edit.h"
#include "base/text.h"
#include "base/unused_name.h"
#include "model/joint_targets.h"

static const pt_constraint *constraints_of(const pt_document *document, pt_bone_handle owner)
{
    return document->objects[owner.object].joints[owner.bone].constraints;
}

static pt_property_path influence_path(const pt_document *document, pt_bone_handle owner,
                                       const char *constraint)
{
    return pt_influence_path(document->objects[owner.object].armature->bones[owner.bone].name, constraint);
}

pt_status pt_constraint_check_room(const pt_document *document, pt_bone_handle owner, pt_error *error)
{
    if (pt_count(constraints_of(document, owner)) >= PT_MAX_CONSTRAINTS) {
        return pt_fail(error, PT_BAD_INPUT, "a joint has at most %d constraints", PT_MAX_CONSTRAINTS);
    }
    return PT_OK;
}

typedef struct constrained_joint {
    const pt_document *document;
    pt_bone_handle owner;
} constrained_joint;

static bool is_name_in_use(const void *context, const char *name)
{
    const constrained_joint *joint = context;
    const pt_action *actions = joint->document->actions;
    const pt_property_path path = influence_path(joint->document, joint->owner, name);
    bool in_use = pt_constraints_find(constraints_of(joint->document, joint->owner), name) >= 0 ||
                  pt_curves_find(joint->document->objects[joint->owner.object].edits, path);
    for (int i = 0; i < pt_count(actions); i++) {
        in_use |= pt_curves_find(actions[i].curves, path) != NULL;
    }
    return in_use;
}

const char *pt_constraint_unused_name(const pt_document *document, pt_bone_handle owner,
                                      pt_constraint_kind kind)
{
    const pt_choice_name stem = pt_text_choice_name(PT_CONSTRAINT_NAMES, (int)kind);
    const constrained_joint joint = {document, owner};
    return pt_unused_name_after(stem.text, &(int){0}, (pt_name_test){is_name_in_use, &joint});
}

bool pt_constraint_is_shared(const pt_document *document, pt_bone_handle owner, int index)
{
    const pt_constraint *constraint = &constraints_of(document, owner)[index];
    const int current = document->objects[owner.object].action;
    bool has_other = false;
    for (int i = 0; i < pt_count(constraint->actions); i++) {
        has_other |= constraint->actions[i] != current && constraint->actions[i] != PT_NO_ACTION;
    }
    return has_other && current != PT_NO_ACTION && pt_constraint_applies_to(constraint, current);
}

/* Gives an action's influence curve, if it has one, to the constraint of another name. False if memory runs
 * out. */
static bool rename_curve(const pt_document **document, int action, pt_property_path path, const char *name)
{
    if (action == PT_NO_ACTION || !pt_curves_find((*document)->actions[action].curves, path)) {
        return true;
    }
    pt_action *edited = pt_document_edit_action(document, action);
    pt_curve *curve = edited ? pt_curves_find_or_add(&edited->curves, path, 1) : NULL;
    if (curve) {
        pt_text_link_assign(&curve->path.constraint, name);
    }
    return curve != NULL;
}

/* False if memory runs out. */
static bool restrict_to_current_action(const pt_document **document, pt_bone_handle owner, int index)
{
    pt_constraint *constraints = pt_document_edit_constraints(document, owner);
    if (!constraints) {
        return false;
    }
    pt_block_release(constraints[index].actions);
    constraints[index].actions = NULL;
    return pt_constraint_add_action(&constraints[index], (*document)->objects[owner.object].action);
}

pt_status pt_constraint_unshare(const pt_document **document, pt_bone_handle owner, int *index,
                                pt_error *error)
{
    if (!pt_constraint_is_shared(*document, owner, *index)) {
        return PT_OK;
    }
    if (pt_constraint_check_room(*document, owner, error) != PT_OK) {
        return error->status;
    }
    pt_constraint copy = constraints_of(*document, owner)[*index];
    const pt_property_path path = influence_path(*document, owner, copy.name);
    copy.name = NULL;

    pt_block_retain_links(&pt_constraints_type, &copy);
    copy.name = pt_constraint_unused_name(*document, owner, copy.kind);
    bool good = copy.name && pt_constraint_remove_action(&copy, (*document)->objects[owner.object].action) &&
                restrict_to_current_action(document, owner, *index) &&
                pt_document_insert_constraint(document, owner, (*index)++, &copy);
    for (int i = 0; good && i < pt_count(copy.actions); i++) {
        good = rename_curve(document, copy.actions[i], path, copy.name);
    }
    pt_block_release_links(&pt_constraints_type, &copy);
    return good ? PT_OK : pt_fail_memory(error);
}

pt_status pt_constraint_leave_current_action(const pt_document **document, pt_bone_handle owner, int index,
                                             pt_error *error)
{
    const int current = (*document)->objects[owner.object].action;
    pt_constraint *constraints = pt_document_edit_constraints(document, owner);
    if (!constraints || !pt_constraint_remove_action(&constraints[index], current)) {
        return pt_fail_memory(error);
    }

    const pt_property_path path = influence_path(*document, owner, constraints[index].name);
    pt_object *object = pt_document_edit_object(document, owner.object);
    bool good = object && pt_curves_remove(&object->edits, path);
    if (good && pt_curves_find((*document)->actions[current].curves, path)) {
        pt_action *action = pt_document_edit_action(document, current);
        good = action && pt_curves_remove(&action->curves, path);
    }
    return good ? PT_OK : pt_fail_memory(error);
}

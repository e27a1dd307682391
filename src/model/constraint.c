#include "model/constraint.h"

#include <string.h>

#define CONSTRAINT_FIELDS(ROW, T)                                                 \
    ROW(T, TEXT, name, "name", .required = true)                                  \
    ROW(T, CHOICE, kind, "kind", .choices = PT_CONSTRAINT_NAMES)                  \
    ROW(T, TEXT, target.object, "target_object")                                  \
    ROW(T, TEXT, target.bone, "target_bone")                                      \
    ROW(T, FLOATS, along, "along", PT_RANGE(0, 1))                                \
    ROW(T, CHOICE, space, "space", .choices = PT_SPACE_NAMES)                     \
    ROW(T, CHOICE, mix, "mix", .choices = PT_MIX_NAMES)                           \
    ROW(T, INT, axes, "axes", .initial = {PT_ALL_AXES}, PT_RANGE(0, PT_ALL_AXES)) \
    ROW(T, INT, inverted, "inverted", PT_RANGE(0, PT_ALL_AXES))                   \
    ROW(T, CHOICE, aim, "aim", .choices = PT_AIM_NAMES)                           \
    ROW(T, FLOATS, low, "low")                                                    \
    ROW(T, FLOATS, high, "high")                                                  \
    ROW(T, FLOATS, inverse, "inverse", .initial = {1, 0, 0, 0, 1, 0, 0, 0, 1})    \
    ROW(T, FLAG, is_hand_over, "hand_over")                                       \
    ROW(T, INT, chain, "chain", PT_AT_LEAST(0))                                   \
    ROW(T, FLAG, matches_rotation, "matches_rotation")                            \
    ROW(T, TEXT, pole.object, "pole_object")                                      \
    ROW(T, TEXT, pole.bone, "pole_bone")                                          \
    ROW(T, LINK, actions, "actions", .linked = &pt_ints_schema)

PT_DEFINE_SCHEMA(pt_constraints_type, pt_constraints_schema, pt_constraint, CONSTRAINT_FIELDS,
                 PT_OWNER_CONSTRAINT);

void pt_bone_reference_assign(pt_bone_reference *to, const pt_bone_reference *from)
{
    pt_text_link_assign(&to->object, from->object);
    pt_text_link_assign(&to->bone, from->bone);
}

void pt_bone_reference_release(pt_bone_reference *reference)
{
    pt_block_release(reference->object);
    pt_block_release(reference->bone);
    *reference = (pt_bone_reference){0};
}

int pt_constraints_find(const pt_constraint *constraints, const char *name)
{
    for (int i = 0; i < pt_count(constraints); i++) {
        if (strcmp(constraints[i].name, name) == 0) {
            return i;
        }
    }
    return -1;
}

bool pt_constraint_overrides_position(const pt_constraint *constraint)
{
    const bool copies = constraint->kind == PT_COPY_LOCATION || constraint->kind == PT_COPY_TRANSFORMS;
    return constraint->kind == PT_IK ||
           (copies && constraint->space != PT_SPACE_LOCAL && constraint->mix == PT_MIX_REPLACE &&
            constraint->axes == PT_ALL_AXES);
}

bool pt_constraint_applies_to(const pt_constraint *constraint, int action)
{
    bool listed = pt_count(constraint->actions) == 0;
    for (int i = 0; i < pt_count(constraint->actions); i++) {
        listed |= constraint->actions[i] == action;
    }
    return listed;
}

bool pt_constraint_lists_action(const pt_constraint *constraint, int action)
{
    return pt_count(constraint->actions) > 0 && pt_constraint_applies_to(constraint, action);
}

bool pt_constraint_add_action(pt_constraint *constraint, int action)
{
    if (pt_constraint_lists_action(constraint, action)) {
        return true;
    }
    int index = pt_count(constraint->actions);
    int *actions = pt_block_resize(constraint->actions, &pt_ints_type, index + 1);
    if (!actions) {
        return false;
    }
    for (; index > 0 && actions[index - 1] > action; index--) {
        actions[index] = actions[index - 1];
    }
    actions[index] = action;
    constraint->actions = actions;
    return true;
}

bool pt_constraint_remove_action(pt_constraint *constraint, int action)
{
    for (int i = 0; i < pt_count(constraint->actions); i++) {
        if (constraint->actions[i] == action) {
            const int *fewer = pt_block_remove(constraint->actions, i);
            constraint->actions = fewer ? fewer : constraint->actions;
            return fewer != NULL;
        }
    }
    return true;
}

bool pt_constraint_is_valid(const pt_constraint *constraint)
{
    const pt_vec3 low = constraint->low;
    const pt_vec3 high = constraint->high;
    return !pt_schema_find_invalid(&pt_constraints_schema, constraint, 1) && low.x <= high.x &&
           low.y <= high.y && low.z <= high.z;
}

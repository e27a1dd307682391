#include "ops/retarget/pins_and_constraints.h"

#include <string.h>

#include "anim/curve_edit.h"
#include "eval/bake.h"

/* The rate of exports: slerp between these samples cannot be told from the solved motion. */
static const double BAKED_FPS = 60;

static bool is_same_bone(const pt_bone *a, const pt_bone *b)
{
    return strcmp(a->name, b->name) == 0 && a->parent == b->parent && a->is_joint == b->is_joint &&
           pt_transform_equal(&a->rest, &b->rest) && pt_vec3_equal(a->tail, b->tail) && a->role == b->role &&
           a->limb_part == b->limb_part;
}

/* Compares the limits, stiffnesses and chains. False also if memory runs out, which baking then reports. */
static bool have_same_ik_settings(const pt_object *a, const pt_object *b)
{
    const pt_object *objects[] = {a, b};
    pt_joint_settings *copies[PT_COUNT_OF(objects)];
    for (int i = 0; i < PT_COUNT_OF(objects); i++) {
        copies[i] = pt_joint_settings_create(pt_count(objects[i]->joints));
        for (int bone = 0; bone < pt_count(copies[i]); bone++) {
            copies[i][bone].limits = objects[i]->joints[bone].limits;
            copies[i][bone].stiffness = objects[i]->joints[bone].stiffness;
            copies[i][bone].chain = objects[i]->joints[bone].chain;
        }
    }
    const bool same =
        copies[0] && copies[1] &&
        pt_schema_blocks_equal(&pt_joint_settings_schema, copies[0], copies[1], PT_IGNORE_VIEWS);
    pt_block_release(copies[0]);
    pt_block_release(copies[1]);
    return same;
}

/* The list is ascending, so only a constraint with no real action ends in PT_NO_ACTION. */
static bool belongs_to_actions(const pt_constraint *constraint)
{
    const int count = pt_count(constraint->actions);
    return count > 0 && constraint->actions[count - 1] != PT_NO_ACTION;
}

/* A rig constraint acts in every action. Returns how many of them come first on a bone. */
static int count_leading_rig_constraints(const pt_constraint *constraints)
{
    int count = 0;
    while (count < pt_count(constraints) && pt_count(constraints[count].actions) == 0) {
        count++;
    }
    return count;
}

static bool is_same_text(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

/* For rig constraints, whose only links are texts. */
static bool is_same_constraint(const pt_constraint *a, const pt_constraint *b)
{
    const pt_field_list list = pt_schema_fields(&pt_constraints_schema);
    bool same = true;
    for (int i = 0; same && i < list.count; i++) {
        const pt_field *field = list.fields[i];
        same = field->type == PT_FIELD_TEXT ? is_same_text(pt_field_link(field, a), pt_field_link(field, b))
                                            : memcmp((const char *)a + field->offset,
                                                     (const char *)b + field->offset, field->size) == 0;
    }
    return same;
}

/* The two bones must have the same rig constraints, ahead of all others, so that appending keeps the order.
 */
static bool can_join_constraints(const pt_constraint *added, const pt_constraint *own)
{
    const int common = count_leading_rig_constraints(added);
    bool can_join = common == count_leading_rig_constraints(own) &&
                    pt_count(added) + pt_count(own) - common <= PT_MAX_CONSTRAINTS;
    for (int i = 0; can_join && i < pt_count(added); i++) {
        can_join =
            !added[i].target.object && !added[i].pole.object &&
            (i < common ? is_same_constraint(&added[i], &own[i])
                        : belongs_to_actions(&added[i]) && pt_constraints_find(own, added[i].name) < 0);
    }
    for (int i = common; i < pt_count(own); i++) {
        can_join &= pt_count(own[i].actions) > 0;
    }
    return can_join;
}

bool pt_can_copy_pins_and_constraints(const pt_object *source, const pt_object *character)
{
    const pt_bone *bones = source->armature->bones;
    bool can_copy = pt_count(bones) == pt_count(character->armature->bones) && !source->parent.object &&
                    !character->parent.object &&
                    pt_transform_equal(&source->placement, &character->placement);
    for (int bone = 0; can_copy && bone < pt_count(bones); bone++) {
        can_copy =
            is_same_bone(&bones[bone], &character->armature->bones[bone]) &&
            can_join_constraints(source->joints[bone].constraints, character->joints[bone].constraints);
    }
    return can_copy && have_same_ik_settings(source, character);
}

/* Appends the constraint to a bone's, for the copies of its actions. */
static bool copy_constraint(const pt_constraint *original, const pt_document **document, pt_bone_handle owner,
                            int first_action)
{
    pt_constraint copy = *original;
    copy.actions = NULL;
    bool good = true;
    for (int i = 0; good && i < pt_count(original->actions); i++) {
        good = original->actions[i] == PT_NO_ACTION ||
               pt_constraint_add_action(&copy, first_action + original->actions[i]);
    }
    const int count = pt_count((*document)->objects[owner.object].joints[owner.bone].constraints);
    good = good && pt_document_insert_constraint(document, owner, count, &copy);
    pt_block_release(copy.actions);
    return good;
}

pt_status pt_copy_pins_and_constraints(const pt_object *source, const pt_document **document, int object,
                                       int first_action, pt_error *error)
{
    pt_object *character = pt_document_edit_object(document, object);
    bool good = character != NULL;
    for (int i = 0; good && i < pt_count(source->targets); i++) {
        const pt_action_targets *targets = &source->targets[i];
        good = targets->action == PT_NO_ACTION ||
               pt_targets_set_action(&character->targets, first_action + targets->action, targets->joints);
    }
    for (int bone = 0; bone < pt_count(source->joints); bone++) {
        const pt_constraint *constraints = source->joints[bone].constraints;
        for (int i = count_leading_rig_constraints(constraints); good && i < pt_count(constraints); i++) {
            good = copy_constraint(&constraints[i], document, (pt_bone_handle){object, bone}, first_action);
        }
    }
    return good ? PT_OK : pt_fail_memory(error);
}

/* A constraint acts also in an action that keys its influence. The action's strips are not looked at. */
static bool affects_action(const pt_document *document, const pt_object *object, int action)
{
    bool affects = pt_object_has_scope_for(object, action) || document->actions[action].contacts;
    for (int bone = 0; !affects && bone < pt_count(object->joints); bone++) {
        const pt_constraint *constraints = object->joints[bone].constraints;
        for (int i = 0; i < pt_count(constraints); i++) {
            const pt_property_path path =
                pt_influence_path(object->armature->bones[bone].name, constraints[i].name);
            affects |= pt_constraint_applies_to(&constraints[i], action) ||
                       pt_curves_find(document->actions[action].curves, path);
        }
    }
    return affects;
}

bool pt_action_has_pins_or_constraints(const pt_document *document, int object, int action)
{
    const pt_strip *strips = document->actions[action].strips;
    bool affects = affects_action(document, &document->objects[object], action);
    for (int i = 0; !affects && i < pt_count(strips); i++) {
        affects = affects_action(document, &document->objects[object],
                                 pt_document_action_named(document, strips[i].action));
    }
    return affects;
}

/* Pins and constraints change only bones' transforms, so the action's other curves keep their own keys. */
static bool restore_other_curves(const pt_curve *original, const pt_curve **baked)
{
    for (int i = 0; i < pt_count(original); i++) {
        if (pt_property_is_transform(original[i].path.property) ||
            original[i].path.property == PT_INFLUENCE) {
            continue;
        }
        pt_curve *curve = pt_curves_find_or_add(baked, original[i].path, original[i].width);
        if (!curve) {
            return false;
        }
        pt_curve_release(curve);
        *curve = pt_curve_retain(&original[i]);
    }
    return true;
}

pt_status pt_bake_pins_and_constraints(const pt_document *document, int object, const pt_curve **curves,
                                       pt_error *error)
{
    const pt_curve *baked = NULL;
    if (pt_bake(document, object, BAKED_FPS, PT_BAKE_WITHOUT_SPRINGS, NULL, &baked, error) != PT_OK) {
        return error->status;
    }
    if (!restore_other_curves(pt_document_action_of(document, object)->curves, &baked)) {
        pt_block_release(baked);
        return pt_fail_memory(error);
    }
    *curves = baked;
    return PT_OK;
}

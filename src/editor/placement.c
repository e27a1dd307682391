#include "editor/placement.h"

#include "anim/placement_keys.h"
#include "anim/unkeyed_edits.h"
#include "editor/properties.h"
#include "model/joint_targets.h"
#include "ops/shot/holders.h"

/* The first bone that a hand-over carries in a document from pt_document_at_time, or PT_NO_BONE. A character
 * is not carried by a hand-over of one of its joints. */
static int carried_bone(const pt_document *animated, int object)
{
    const pt_bone *bones = animated->objects[object].armature->bones;
    for (int bone = 0; bone < pt_count(bones); bone++) {
        if (bones[bone].parent_joint == PT_NO_BONE &&
            pt_hand_over_holding(animated, (pt_bone_handle){object, bone})) {
            return bone;
        }
    }
    return PT_NO_BONE;
}

pt_affine pt_editor_carried_space(const pt_document *animated, int object, const pt_skeleton *skeleton)
{
    const int bone = carried_bone(animated, object);
    pt_skeleton carried = *skeleton;
    const pt_affine from_rest =
        bone == PT_NO_BONE ? PT_AFFINE_IDENTITY : pt_armature_rest_of(skeleton->armature, bone);
    pt_affine into_bone;
    if (bone != PT_NO_BONE && pt_affine_invert(&from_rest, &into_bone)) {
        carried.placement = pt_affine_mul(&skeleton->world[bone], &into_bone);
    }
    return pt_skeleton_model_space(&carried);
}

/* The transform of the placement alone. Call pt_editor_evaluate first. */
static pt_transform placed_transform(const pt_editor *editor)
{
    const pt_affine model = pt_skeleton_model_space(pt_editor_skeleton(editor));
    return pt_affine_decompose_like(&model, pt_editor_object(editor)->placement.scale);
}

pt_status pt_editor_object_transform(pt_editor *editor, pt_transform *transform, pt_error *error)
{
    if (pt_editor_evaluate(editor, error) != PT_OK) {
        return error->status;
    }
    const pt_affine model =
        pt_editor_carried_space(editor->posed.document, editor->selection.object, pt_editor_skeleton(editor));
    *transform = pt_affine_decompose_like(&model, pt_editor_object(editor)->placement.scale);
    return PT_OK;
}

bool pt_editor_object_is_carried(const pt_editor *editor)
{
    return carried_bone(editor->posed.document, editor->selection.object) != PT_NO_BONE;
}

static void transform_pin_and_pole(const pt_affine *change, pt_quat rotation, pt_ik_target *pin,
                                   pt_pole *pole)
{
    if (pin->has_position || pole->given) {
        pin->position = pt_affine_point(change, pin->position);
        pin->rotation = pt_quat_normalize(pt_quat_mul(rotation, pin->rotation));
        pole->position = pt_affine_point(change, pole->position);
    }
}

/* Transforms an object's pins and poles in every action. False if memory runs out. */
static bool transform_pins_of(const pt_document **document, int index, const pt_affine *change)
{
    if (pt_count((*document)->objects[index].targets) == 0) {
        return true;
    }
    pt_object *object = pt_document_edit_object(document, index);
    pt_action_targets *targets = object ? pt_block_edit(object->targets) : NULL;
    if (!targets) {
        return false;
    }
    object->targets = targets;
    const pt_quat rotation = pt_affine_decompose(change).rotation;
    for (int i = 0; i < pt_count(targets); i++) {
        pt_joint_target *joints = pt_block_edit(targets[i].joints);
        if (!joints) {
            return false;
        }
        targets[i].joints = joints;
        for (int bone = 0; bone < pt_count(joints); bone++) {
            transform_pin_and_pole(change, rotation, &joints[bone].pin, &joints[bone].pole);
        }
    }
    return true;
}

/* The count of steps ends a cycle of parents, which the check after the edit refuses. */
static bool is_self_or_descendant(const pt_document *document, int object, int ancestor)
{
    pt_bone_handle at = {object, PT_NO_BONE};
    for (int steps = pt_count(document->objects); at.object != ancestor; steps--) {
        if (steps == 0 || !pt_document_parent_of(document, at.object, &at)) {
            return false;
        }
    }
    return true;
}

static pt_status transform_pins(pt_editor *editor, const pt_affine *from, const pt_affine *to,
                                pt_error *error)
{
    pt_affine change;
    if (!pt_affine_invert(from, &change)) {
        return PT_OK;
    }
    change = pt_affine_mul(to, &change);
    for (int object = 0; object < pt_count(editor->document->objects); object++) {
        if (is_self_or_descendant(editor->document, object, editor->selection.object) &&
            !transform_pins_of(&editor->document, object, &change)) {
            return pt_fail_memory(error);
        }
    }
    return PT_OK;
}

/* The identity for an object with no parent. Call pt_editor_evaluate first. */
static pt_affine parent_space(const pt_editor *editor)
{
    pt_bone_handle parent;
    return pt_document_parent_of(editor->document, editor->selection.object, &parent)
               ? *pt_skeleton_space(&editor->posed.skeletons[parent.object], parent.bone)
               : PT_AFFINE_IDENTITY;
}

/* Whether an action or an unkeyed edit overrides a part of the active object's stored placement. */
static bool is_placement_animated(const pt_editor *editor)
{
    bool animated = false;
    for (pt_property part = PT_OBJECT_TRANSLATION; part <= PT_OBJECT_SCALE; part++) {
        pt_property_handle handle = {part, editor->selection.object, PT_NO_BONE,
                                     .width = pt_property_width(part)};
        animated |= pt_property_find_animating_object(editor->document, &handle);
    }
    return animated;
}

/* Pins are shared by all times, so they follow only the part of a change that is stored. */
static pt_status set_animated_placement(pt_editor *editor, const pt_affine *parent,
                                        const pt_transform *placement, pt_error *error)
{
    pt_affine from = pt_affine_from_transform(&pt_editor_object(editor)->placement);
    const pt_transform before = pt_editor_object(editor)->placement;
    if (pt_editor_set_placement(editor, placement, error) != PT_OK) {
        return error->status;
    }
    if (pt_transform_equal(&before, &pt_editor_object(editor)->placement)) {
        return PT_OK;
    }
    pt_affine to = pt_affine_from_transform(&pt_editor_object(editor)->placement);
    from = pt_affine_mul(parent, &from);
    to = pt_affine_mul(parent, &to);
    return transform_pins(editor, &from, &to, error);
}

/* `from` and `to` take armature space to world space. The new scale gets the signs of `signs`. An object with
 * a parent needs pt_editor_evaluate first. */
static pt_status set_placement(pt_editor *editor, const pt_affine *from, const pt_affine *to, pt_vec3 signs,
                               pt_error *error)
{
    const pt_affine space = parent_space(editor);
    pt_affine local;
    if (!pt_affine_invert(&space, &local)) {
        return pt_fail(error, PT_BAD_INPUT, "what it hangs from is scaled flat");
    }
    local = pt_affine_mul(&local, to);
    const pt_transform placement = pt_affine_decompose_like(&local, signs);
    if (!(pt_vec3_length(to->origin) < 1e18F) || !pt_transform_is_finite(&placement)) {
        return pt_fail(error, PT_BAD_INPUT, "that would take \"%s\" beyond what numbers can hold",
                       pt_editor_object(editor)->name);
    }
    if (is_placement_animated(editor)) {
        return set_animated_placement(editor, &space, &placement, error);
    }
    if (pt_editor_set_placement(editor, &placement, error) != PT_OK) {
        return error->status;
    }
    return transform_pins(editor, from, to, error);
}

/* Call pt_editor_evaluate first. */
static pt_status set_transform(pt_editor *editor, const pt_transform *transform, pt_error *error)
{
    const pt_transform to_model = pt_armature_upright(pt_editor_object(editor)->armature);
    const pt_affine upright = pt_affine_from_transform(&to_model);
    const pt_affine model = pt_affine_from_transform(transform);
    const pt_affine placement = pt_affine_mul(&model, &upright);
    return set_placement(editor, &pt_editor_skeleton(editor)->placement, &placement, transform->scale, error);
}

/* A carried object ignores its placement, so its bones move in the holder's grip, as unkeyed edits. */
static pt_status set_grip(pt_editor *editor, const pt_transform *transform, pt_error *error)
{
    const int index = editor->selection.object;
    const pt_skeleton *seen = pt_editor_skeleton(editor);
    const pt_affine from = pt_editor_carried_space(editor->posed.document, index, seen);
    const pt_affine to = pt_affine_from_transform(transform);
    pt_affine change;
    if (!pt_affine_invert(&from, &change)) {
        return pt_fail(error, PT_BAD_INPUT, "what holds it is scaled flat");
    }
    change = pt_affine_mul(&to, &change);
    pt_object *object = pt_editor_edit_object(editor);
    bool good = object != NULL;
    for (int bone = 0; good && bone < pt_count(seen->armature->bones); bone++) {
        const pt_transform *old = &editor->posed.unconstrained[index][bone];
        pt_affine matrix;
        if (!pt_hand_over_holding(editor->posed.document, (pt_bone_handle){index, bone}) ||
            !pt_affine_invert(&seen->world[bone], &matrix)) {
            continue;
        }
        const pt_affine old_matrix = pt_affine_from_transform(old);
        const pt_affine wanted = pt_affine_mul(&change, &seen->world[bone]);
        matrix = pt_affine_mul(&matrix, &wanted);
        matrix = pt_affine_mul(&old_matrix, &matrix);
        const pt_transform local = pt_affine_decompose_like(&matrix, old->scale);
        for (pt_property part = PT_TRANSLATION; good && part <= PT_SCALE; part++) {
            good = pt_object_set_bone_edit(object, bone, part, &local);
        }
    }
    return good ? PT_OK : pt_fail_memory(error);
}

/* Call pt_editor_evaluate first. */
static pt_status move_or_set_grip(pt_editor *editor, const pt_transform *transform, pt_error *error)
{
    return (pt_editor_object_is_carried(editor) ? set_grip : set_transform)(editor, transform, error);
}

pt_status pt_editor_set_object_transform(pt_editor *editor, const pt_transform *transform, pt_error *error)
{
    if (pt_editor_evaluate(editor, error) != PT_OK) {
        return error->status;
    }
    return move_or_set_grip(editor, transform, error);
}

static bool has_constraints(const pt_object *object)
{
    bool has = false;
    for (int bone = 0; !has && bone < pt_count(object->joints); bone++) {
        has = pt_count(object->joints[bone].constraints) > 0;
    }
    return has;
}

/* An object with no parent, constraints or keys of its own moves without an evaluation of all the other
 * objects. */
pt_status pt_editor_move_object(pt_editor *editor, pt_vec3 offset, pt_error *error)
{
    const pt_object *object = pt_editor_object(editor);
    if (!object->parent.object && !is_placement_animated(editor) && !has_constraints(object)) {
        const pt_affine from = pt_affine_from_transform(&object->placement);
        pt_affine to = from;
        to.origin = pt_vec3_add(from.origin, offset);
        return set_placement(editor, &from, &to, object->placement.scale, error);
    }
    pt_transform transform = {0};
    if (pt_editor_object_transform(editor, &transform, error) != PT_OK) {
        return error->status;
    }
    transform.translation = pt_vec3_add(transform.translation, offset);
    return move_or_set_grip(editor, &transform, error);
}

pt_status pt_editor_rotate_object(pt_editor *editor, pt_quat rotation, pt_error *error)
{
    pt_transform transform = {0};
    if (pt_editor_object_transform(editor, &transform, error) != PT_OK) {
        return error->status;
    }
    transform.rotation = pt_quat_normalize(pt_quat_mul(rotation, transform.rotation));
    return move_or_set_grip(editor, &transform, error);
}

static bool owns_placement_keys(const pt_document *document, int object)
{
    bool owns = false;
    for (int i = 0; !owns && i < pt_count(document->actions); i++) {
        const pt_action *action = &document->actions[i];
        owns = pt_document_owner_of(document, action) == object &&
               pt_action_animates(document->actions, action, PT_OWNER_OBJECT);
    }
    return owns;
}

/* `space` acts in the parent's space. */
static pt_status transform_placement_and_keys(pt_editor *editor, const pt_affine *space, pt_error *error)
{
    pt_object *object = pt_document_edit_object(&editor->document, editor->selection.object);
    if (!object) {
        return pt_fail_memory(error);
    }
    const pt_transform before = object->placement;
    const pt_affine old = pt_affine_from_transform(&before);
    const pt_affine moved = pt_affine_mul(space, &old);
    object->placement = pt_affine_decompose_like(&moved, before.scale);
    const pt_placement_change change = pt_placement_change_of_space(space, &before, &object->placement);
    return pt_document_change_placement_keys(&editor->document, editor->selection.object, &change)
               ? PT_OK
               : pt_fail_memory(error);
}

/* Takes the placement and its keys from `old_space` into that of the object's new parent, so that the object
 * stays where it is now, but for `offset` in the world. */
static pt_status rebase_keys(pt_editor *editor, pt_affine old_space, pt_vec3 offset, pt_error *error)
{
    const pt_affine new_space = parent_space(editor);
    pt_affine space;
    if (!pt_affine_invert(&new_space, &space)) {
        return pt_fail(error, PT_BAD_INPUT, "what it hangs from is scaled flat");
    }
    old_space.origin = pt_vec3_add(old_space.origin, offset);
    space = pt_affine_mul(&space, &old_space);
    pt_affine shift = PT_AFFINE_IDENTITY;
    shift.origin = offset;
    if (transform_placement_and_keys(editor, &space, error) != PT_OK) {
        return error->status;
    }
    return transform_pins(editor, &PT_AFFINE_IDENTITY, &shift, error);
}

pt_status pt_editor_move_object_and_keys(pt_editor *editor, pt_vec3 offset, pt_error *error)
{
    return pt_editor_evaluate(editor, error) == PT_OK
               ? rebase_keys(editor, parent_space(editor), offset, error)
               : error->status;
}

pt_status pt_editor_set_object_parent(pt_editor *editor, const pt_bone_handle *parent, bool snaps,
                                      pt_error *error)
{
    const int active = editor->selection.object;
    if (parent && parent->object == active) {
        return pt_fail(error, PT_BAD_INPUT, "\"%s\" cannot hang from itself", pt_editor_object(editor)->name);
    }
    if (pt_editor_evaluate(editor, error) != PT_OK) {
        return error->status;
    }
    pt_transform transform = placed_transform(editor);
    const pt_affine old_space = parent_space(editor);
    const pt_vec3 position = transform.translation;
    if (parent && snaps) {
        transform.translation =
            pt_skeleton_space(&editor->posed.skeletons[parent->object], parent->bone)->origin;
    }
    pt_object *object = pt_document_edit_object(&editor->document, active);
    if (!object) {
        return pt_fail_memory(error);
    }
    const pt_bone_reference reference =
        parent ? pt_document_reference_to(editor->document, active, *parent) : (pt_bone_reference){0};
    pt_bone_reference_assign(&object->parent, &reference);
    if (owns_placement_keys(editor->document, active)) {
        return rebase_keys(editor, old_space, pt_vec3_sub(transform.translation, position), error);
    }
    return set_transform(editor, &transform, error);
}

#include "editor/placement.h"

#include "model/joint_targets.h"

pt_status pt_editor_object_transform(pt_editor *editor, pt_transform *place, pt_error *error)
{
    const pt_skeleton *skeleton = pt_editor_skeleton(editor, error);
    if (!skeleton) {
        return error->status;
    }
    const pt_affine model = pt_skeleton_model_space(skeleton);
    *place = pt_affine_decompose_like(&model, pt_editor_object(editor)->placement.scale);
    return PT_OK;
}

static void carry(const pt_affine *change, pt_quat turn, pt_ik_target *pin, pt_pole *pole)
{
    if (pin->has_position || pole->given) {
        pin->position = pt_affine_point(change, pin->position);
        pin->rotation = pt_quat_normalize(pt_quat_mul(turn, pin->rotation));
        pole->position = pt_affine_point(change, pole->position);
    }
}

/* Those of every action. */
static bool carry_pins_of(pt_editor *editor, int object, const pt_affine *change)
{
    const pt_quat turn = pt_affine_decompose(change).rotation;
    for (int bone = 0; bone < pt_count(editor->document->objects[object].pose); bone++) {
        const pt_channel *seen = &editor->document->objects[object].pose[bone];
        if (!seen->pin.has_position && !seen->pole.given && !seen->holds) {
            continue;
        }
        pt_channel *pose = pt_document_edit_pose(&editor->document, object);
        if (!pose) {
            return false;
        }
        carry(change, turn, &pose[bone].pin, &pose[bone].pole);
        pt_hold *others = pose[bone].holds ? pt_channel_edit_holds(&pose[bone]) : NULL;
        if (pose[bone].holds && !others) {
            return false;
        }
        for (int i = 0; i < pt_count(others); i++) {
            carry(change, turn, &others[i].pin, &others[i].pole);
        }
    }
    return true;
}

/* It is the active object, or hangs from that. The count of steps ends a loop that is about to be refused. */
static bool comes_along(const pt_editor *editor, int object)
{
    pt_bone_handle at = {object, PT_NO_BONE};
    for (int steps = pt_count(editor->document->objects); at.object != editor->object; steps--) {
        if (steps == 0 || !pt_document_parent_of(editor->document, at.object, &at)) {
            return false;
        }
    }
    return true;
}

static pt_status carry_pins(pt_editor *editor, const pt_affine *from, const pt_affine *to, pt_error *error)
{
    pt_affine change;
    if (!pt_affine_invert(from, &change)) {
        return PT_OK;
    }
    change = pt_affine_mul(to, &change);
    for (int object = 0; object < pt_count(editor->document->objects); object++) {
        if (comes_along(editor, object) && !carry_pins_of(editor, object, &change)) {
            return pt_fail_memory(error);
        }
    }
    return PT_OK;
}

/* From one placement in the world to another. If the object hangs, the editor's evaluation must be at hand.
 */
static pt_status settle(pt_editor *editor, const pt_affine *from, const pt_affine *world, pt_vec3 signs,
                        pt_error *error)
{
    const pt_skeleton *skeletons = editor->posed.skeletons;
    pt_affine local = PT_AFFINE_IDENTITY;
    pt_bone_handle parent;
    if (pt_document_parent_of(editor->document, editor->object, &parent) &&
        !pt_affine_invert(pt_skeleton_space(&skeletons[parent.object], parent.bone), &local)) {
        return pt_fail(error, PT_BAD_INPUT, "what it hangs from is scaled flat");
    }
    local = pt_affine_mul(&local, world);
    pt_object *object = pt_document_edit_object(&editor->document, editor->object);
    if (!object) {
        return pt_fail_memory(error);
    }
    object->placement = pt_affine_decompose_like(&local, signs);
    if (!(pt_vec3_length(world->origin) < 1e18F) || !pt_transform_is_finite(&object->placement)) {
        return pt_fail(error, PT_BAD_INPUT, "that would take \"%s\" beyond what numbers can hold",
                       object->name);
    }
    return carry_pins(editor, from, world, error);
}

static pt_affine placement_for(const pt_editor *editor, const pt_transform *place)
{
    const pt_transform turn = pt_armature_upright(pt_editor_object(editor)->armature);
    const pt_affine upright = pt_affine_from_transform(&turn);
    const pt_affine model = pt_affine_from_transform(place);
    return pt_affine_mul(&model, &upright);
}

pt_status pt_editor_set_object_transform(pt_editor *editor, const pt_transform *place, pt_error *error)
{
    const pt_affine world = placement_for(editor, place);
    const pt_skeleton *skeleton = pt_editor_skeleton(editor, error);
    return skeleton ? settle(editor, &skeleton->placement, &world, place->scale, error) : error->status;
}

pt_status pt_editor_set_object_parent(pt_editor *editor, const pt_bone_handle *holder, bool snaps,
                                      pt_error *error)
{
    pt_transform place = {0};
    if (holder && holder->object == editor->object) {
        return pt_fail(error, PT_BAD_INPUT, "\"%s\" cannot hang from itself", pt_editor_object(editor)->name);
    }
    if (pt_editor_object_transform(editor, &place, error) != PT_OK) {
        return error->status;
    }
    if (holder && snaps) {
        place.translation = pt_skeleton_space(&editor->posed.skeletons[holder->object], holder->bone)->origin;
    }
    pt_object *object = pt_document_edit_object(&editor->document, editor->object);
    if (!object) {
        return pt_fail_memory(error);
    }
    const pt_bone_reference parent =
        holder ? pt_document_reference_to(editor->document, editor->object, *holder) : (pt_bone_reference){0};
    pt_bone_reference_assign(&object->parent, &parent);
    const pt_affine world = placement_for(editor, &place);
    return settle(editor, &editor->posed.skeletons[editor->object].placement, &world, place.scale, error);
}

/* One that hangs from nothing moves without an evaluation of all the others. */
pt_status pt_object_move(const pt_call *call, pt_vec3 offset)
{
    const pt_object *object = pt_editor_object(call->editor);
    if (!object->parent.object) {
        const pt_affine from = pt_affine_from_transform(&object->placement);
        pt_affine to = from;
        to.origin = pt_vec3_add(from.origin, offset);
        return settle(call->editor, &from, &to, object->placement.scale, call->error);
    }
    pt_transform place = {0};
    if (pt_editor_object_transform(call->editor, &place, call->error) != PT_OK) {
        return call->error->status;
    }
    place.translation = pt_vec3_add(place.translation, offset);
    return pt_editor_set_object_transform(call->editor, &place, call->error);
}

pt_status pt_object_turn(const pt_call *call, pt_quat turn)
{
    pt_transform place = {0};
    if (pt_editor_object_transform(call->editor, &place, call->error) != PT_OK) {
        return call->error->status;
    }
    place.rotation = pt_quat_normalize(pt_quat_mul(turn, place.rotation));
    return pt_editor_set_object_transform(call->editor, &place, call->error);
}

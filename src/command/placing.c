#include "command/placing.h"

#include "base/text.h"
#include "command/selection.h"

static const float LEAST_SCALE = 1e-9F;
static const float MOST_SCALE = 1e9F;

pt_status pt_editor_place_of(pt_editor *editor, pt_transform *place, pt_error *error)
{
    const pt_skeleton *skeleton = pt_editor_skeleton(editor, error);
    if (!skeleton) {
        return error->status;
    }
    const pt_affine model = pt_skeleton_model_space(skeleton);
    *place = pt_affine_decompose_like(&model, pt_editor_object(editor)->placement.scale);
    return PT_OK;
}

static bool carry_pins_of(pt_editor *editor, int object, const pt_affine *change)
{
    const pt_quat turn = pt_affine_decompose(change).rotation;
    for (int bone = 0; bone < pt_count(editor->document->objects[object].pose); bone++) {
        const pt_channel *seen = &editor->document->objects[object].pose[bone];
        if (!seen->pin.has_position && !seen->pole.given) {
            continue;
        }
        pt_channel *pose = pt_document_edit_pose(&editor->document, object);
        if (!pose) {
            return false;
        }
        pose[bone].pin.position = pt_affine_point(change, pose[bone].pin.position);
        pose[bone].pin.rotation = pt_quat_normalize(pt_quat_mul(turn, pose[bone].pin.rotation));
        pose[bone].pole.position = pt_affine_point(change, pose[bone].pole.position);
    }
    return true;
}

/* It is the active object, or hangs from that. The count of steps ends a loop that is about to be refused. */
static bool comes_along(const pt_editor *editor, int object)
{
    pt_spot at = {object, PT_NO_BONE};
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

/* The editor's evaluation is of the object as it stood, and `world` is the placement that is wanted there. */
static pt_status settle(pt_editor *editor, const pt_affine *world, pt_vec3 signs, pt_error *error)
{
    const pt_skeleton *skeletons = editor->posed.skeletons;
    pt_affine local = PT_AFFINE_IDENTITY;
    pt_spot parent;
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
    return carry_pins(editor, &skeletons[editor->object].placement, world, error);
}

static pt_affine placement_for(const pt_editor *editor, const pt_transform *place)
{
    const pt_transform turn = pt_armature_upright(pt_editor_object(editor)->armature);
    const pt_affine upright = pt_affine_from_transform(&turn);
    const pt_affine model = pt_affine_from_transform(place);
    return pt_affine_mul(&model, &upright);
}

pt_status pt_editor_place(pt_editor *editor, const pt_transform *place, pt_error *error)
{
    const pt_affine world = placement_for(editor, place);
    return pt_editor_skeleton(editor, error) ? settle(editor, &world, place->scale, error) : error->status;
}

pt_status pt_editor_hang(pt_editor *editor, const pt_spot *holder, bool snaps, pt_error *error)
{
    pt_transform place = {0};
    if (holder && holder->object == editor->object) {
        return pt_fail(error, PT_BAD_INPUT, "\"%s\" cannot hang from itself", pt_editor_object(editor)->name);
    }
    if (pt_editor_place_of(editor, &place, error) != PT_OK) {
        return error->status;
    }
    if (holder && snaps) {
        place.translation = pt_skeleton_space(&editor->posed.skeletons[holder->object], holder->bone)->origin;
    }
    pt_object *object = pt_document_edit_object(&editor->document, editor->object);
    if (!object) {
        return pt_fail_memory(error);
    }
    const pt_address parent =
        holder ? pt_document_address(editor->document, editor->object, *holder) : (pt_address){0};
    pt_address_assign(&object->parent, &parent);
    const pt_affine world = placement_for(editor, &place);
    return settle(editor, &world, place.scale, error);
}

pt_status pt_object_move(const pt_call *call, pt_vec3 offset)
{
    pt_transform place = {0};
    if (pt_editor_place_of(call->editor, &place, call->error) != PT_OK) {
        return call->error->status;
    }
    place.translation = pt_vec3_add(place.translation, offset);
    return pt_editor_place(call->editor, &place, call->error);
}

pt_status pt_object_turn(const pt_call *call, pt_quat turn)
{
    pt_transform place = {0};
    if (pt_editor_place_of(call->editor, &place, call->error) != PT_OK) {
        return call->error->status;
    }
    place.rotation = pt_quat_normalize(pt_quat_mul(turn, place.rotation));
    return pt_editor_place(call->editor, &place, call->error);
}

/* Changes a vector by three arguments, if they are there, and then by the options. */
static bool read_vector(const pt_call *call, pt_vec3 *v)
{
    return (call->count != 3 || pt_call_vec3(call, 0, v)) && pt_call_axis_options(call, v);
}

static pt_status move_to(const pt_call *call)
{
    pt_transform place = {0};
    if (pt_editor_place_of(call->editor, &place, call->error) != PT_OK ||
        !read_vector(call, &place.translation)) {
        return call->error->status;
    }
    call->traits->pushes = true;
    return pt_editor_place(call->editor, &place, call->error);
}

static pt_status turn_to(const pt_call *call)
{
    pt_transform place = {0};
    if (pt_editor_place_of(call->editor, &place, call->error) != PT_OK) {
        return call->error->status;
    }
    pt_vec3 degrees = pt_vec3_scale(pt_quat_to_euler(place.rotation), (float)pt_degrees(1));
    if (!read_vector(call, &degrees)) {
        return call->error->status;
    }
    degrees = (pt_vec3){fmodf(degrees.x, 360), fmodf(degrees.y, 360), fmodf(degrees.z, 360)};
    place.rotation = pt_quat_from_euler(pt_vec3_scale(degrees, (float)pt_radians(1)));
    call->traits->pushes = true;
    return pt_editor_place(call->editor, &place, call->error);
}

static bool read_scale(const pt_call *call, pt_vec3 *scale)
{
    if (call->count != 1) {
        return read_vector(call, scale);
    }
    const int change = pt_text_choice(pt_call_text(call, 0), "larger|smaller");
    double factor = 0;
    if (change >= 0) {
        *scale = pt_vec3_scale(*scale, change == 0 ? 1.05F : 1 / 1.05F);
    } else if (pt_call_number(call, pt_call_text(call, 0), &factor)) {
        *scale = (pt_vec3){(float)factor, (float)factor, (float)factor};
    } else {
        return false;
    }
    return pt_call_axis_options(call, scale);
}

static pt_status scale_to(const pt_call *call)
{
    pt_transform place = {0};
    if (pt_editor_place_of(call->editor, &place, call->error) != PT_OK || !read_scale(call, &place.scale)) {
        return call->error->status;
    }
    const pt_vec3 sizes = {fabsf(place.scale.x), fabsf(place.scale.y), fabsf(place.scale.z)};
    if (pt_minf(sizes.x, pt_minf(sizes.y, sizes.z)) < LEAST_SCALE || pt_vec3_length(sizes) > MOST_SCALE) {
        return pt_fail(call->error, PT_BAD_INPUT, "a scale is from %g to %g; a negative one mirrors",
                       (double)LEAST_SCALE, (double)MOST_SCALE);
    }
    call->traits->pushes = true;
    return pt_editor_place(call->editor, &place, call->error);
}

static pt_status hang(const pt_call *call)
{
    pt_spot holder;
    int snaps = 0;
    if (!pt_call_target(call, pt_call_text(call, 0), false, &holder) ||
        !pt_call_choice(call, pt_call_option(call, "place", "keep"), "keep|snap", &snaps)) {
        return call->error->status;
    }
    return pt_editor_hang(call->editor, &holder, snaps, call->error);
}

static pt_status drop(const pt_call *call)
{
    const pt_object *object = pt_editor_object(call->editor);
    return object->parent.object
               ? pt_editor_hang(call->editor, NULL, false, call->error)
               : pt_fail(call->error, PT_BAD_INPUT, "\"%s\" hangs from nothing", object->name);
}

const pt_command pt_placing_commands[] = {
    {"object move", "[X Y Z] " PT_AXIS_USAGE, "Put the active object's origin there.", move_to},
    {"object turn", "[X Y Z] " PT_AXIS_USAGE, "Set how it is turned, in Z-Y-X Euler degrees.", turn_to},
    {"object scale", "[larger|smaller|FACTOR] [Y Z] " PT_AXIS_USAGE,
     "Set its scale, evenly or for each axis.", scale_to},
    {"object hang", "TARGET [place=keep|snap]",
     "Make it follow another object or a joint of one, from where it is or from there.", hang},
    {"object drop", "", "Let it go, where it is.", drop},
    {0},
};

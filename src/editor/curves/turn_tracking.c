#include "editor/curves/turn_tracking.h"

#include "anim/curve_edit.h"
#include "anim/key_storage.h"
#include "anim/sample.h"
#include "anim/unkeyed_edits.h"
#include "editor/curves/property_curve.h"
#include "editor/mode.h"
#include "editor/placement.h"
#include "editor/posing.h"
#include "ops/shot/holders.h"

/* Radians by which a rotation may miss what was asked and still have been made. Limits and IK miss by more.
 */
static const float MAX_MISS = 0.02F;

/* The angles of a longer curve, such as a capture's, are not followed from its start at every frame. */
enum { MAX_FOLLOWED_KEYS = 1000 };

static pt_property_handle joint_rotation(const pt_editor *editor, int joint)
{
    return (pt_property_handle){PT_ROTATION, editor->selection.object, joint, .width = 4};
}

static pt_property_handle object_rotation(const pt_editor *editor)
{
    const int object = editor->selection.object;
    const int bone_count =
        pt_editor_object_is_carried(editor) ? pt_count(pt_editor_object(editor)->joints) : 0;
    for (int bone = 0; bone < bone_count; bone++) {
        if (pt_hand_over_holding(editor->posed.document, (pt_bone_handle){object, bone})) {
            return joint_rotation(editor, bone);
        }
    }
    return (pt_property_handle){PT_OBJECT_ROTATION, object, PT_NO_BONE, .width = 4};
}

pt_property_handle pt_editor_active_rotation(const pt_editor *editor)
{
    const bool is_object = editor->tools.mode == PT_MODE_OBJECT || editor->selection.joint == PT_NO_BONE;
    return is_object ? object_rotation(editor) : joint_rotation(editor, editor->selection.joint);
}

/* In the last evaluation, as a key would store it. */
static pt_quat local_rotation(const pt_editor *editor, pt_property_handle handle)
{
    return handle.bone == PT_NO_BONE ? editor->posed.document->objects[handle.object].placement.rotation
                                     : editor->posed.unconstrained[handle.object][handle.bone].rotation;
}

static pt_quat world_rotation(const pt_editor *editor, pt_property_handle handle)
{
    const pt_skeleton *skeleton = &editor->posed.skeletons[handle.object];
    if (handle.bone == PT_NO_BONE) {
        const pt_vec3 scale = editor->posed.document->objects[handle.object].placement.scale;
        return pt_affine_decompose_like(&skeleton->placement, scale).rotation;
    }
    return pt_affine_decompose_like(&skeleton->world[handle.bone], skeleton->locals[handle.bone].scale)
        .rotation;
}

pt_quat pt_editor_world_to_parent(const pt_editor *editor, pt_property_handle rotation)
{
    return pt_quat_mul(local_rotation(editor, rotation), pt_quat_inverse(world_rotation(editor, rotation)));
}

static const pt_curve *edit_of(const pt_editor *editor, pt_property_handle handle)
{
    return pt_curves_find(editor->document->objects[handle.object].edits,
                          pt_property_path_of(editor->document, handle));
}

/* Whole turns change no value, and so need an edit to be made for them. A placement with no keys has no
 * edits. */
static pt_status record_turns(pt_editor *editor, pt_property_handle handle, const pt_turns *turns,
                              pt_error *error)
{
    const pt_arc arc = {.vectors = {turns->vectors[0], turns->vectors[1], turns->vectors[2]}};
    const bool may_be_edited = handle.bone != PT_NO_BONE || pt_property_curve(editor->document, handle);
    const bool has_edit = edit_of(editor, handle) != NULL;
    if (!has_edit && !(may_be_edited && (double)pt_arc_length(&arc) > PT_PI)) {
        return PT_OK;
    }
    const bool is_dragging = editor->drag.document == editor->document;
    const pt_quat now = local_rotation(editor, handle);
    const pt_property_path path = pt_property_path_of(editor->document, handle);
    pt_object *object = pt_document_edit_object(&editor->document, handle.object);
    if (!object ||
        (!has_edit && !pt_object_set_edit(object, path, 4, (const float[]){now.x, now.y, now.z, now.w}))) {
        return pt_fail_memory(error);
    }
    pt_curve *edit = pt_curves_find_or_add(&object->edits, path, 4);
    if (!edit || !pt_curve_store_turns(edit, 0, turns)) {
        return pt_fail_memory(error);
    }
    if (is_dragging) {
        pt_drag_continue_in(&editor->drag, editor->document);
    }
    return PT_OK;
}

typedef struct pending_turn {
    pt_property_handle handle;
    pt_quat before;
    pt_vec3 wanted; /* a rotation vector in the parent's space */
} pending_turn;

static pending_turn begin_turn(const pt_editor *editor, pt_property_handle handle, pt_vec3 axis,
                               double degrees)
{
    /* Dropping whole turns beyond the limit keeps the end of the turn where it is. */
    const double most = 360 * (PT_MAX_TURNS - 1);
    const double kept = fabs(degrees) <= most + 360 ? degrees : copysign(most, degrees) + fmod(degrees, 360);
    const pt_vec3 local_axis = pt_quat_rotate(pt_editor_world_to_parent(editor, handle), axis);
    return (pending_turn){handle, local_rotation(editor, handle),
                          pt_vec3_scale(local_axis, (float)pt_radians(kept))};
}

/* If the rotation did not go where it was sent, what it did do counts, by the short arc. */
static pt_status finish_turn(pt_editor *editor, const pending_turn *turn, pt_error *error)
{
    if (pt_editor_evaluate(editor, error) != PT_OK) {
        return error->status;
    }
    const pt_quat change = pt_quat_mul(local_rotation(editor, turn->handle), pt_quat_inverse(turn->before));
    const bool arrived = pt_quat_angle_between(change, pt_turn_rotation(turn->wanted)) < MAX_MISS;
    const bool is_limited =
        turn->handle.bone != PT_NO_BONE && pt_editor_object(editor)->joints[turn->handle.bone].limits.limited;
    const pt_curve *edit = edit_of(editor, turn->handle);
    pt_turns turns = edit ? pt_curve_turns(edit, 0) : (pt_turns){0};
    pt_turns_add(&turns, arrived && !is_limited ? turn->wanted : pt_quat_to_rotation_vector(change));
    return record_turns(editor, turn->handle, &turns, error);
}

pt_status pt_editor_turn_joint(pt_editor *editor, int joint, pt_vec3 axis, double degrees, pt_error *error)
{
    const pending_turn turn = begin_turn(editor, joint_rotation(editor, joint), axis, degrees);
    return pt_editor_rotate_joint(editor, joint, pt_rotation_by_degrees(axis, degrees), error) == PT_OK
               ? finish_turn(editor, &turn, error)
               : error->status;
}

pt_status pt_editor_turn_handle(pt_editor *editor, pt_vec3 axis, double degrees, pt_error *error)
{
    const pt_quat rotation = pt_rotation_by_degrees(axis, degrees);
    if (editor->tools.mode == PT_MODE_EDIT) {
        return pt_editor_rotate_handle(editor, rotation, error);
    }
    const pending_turn turn = begin_turn(editor, pt_editor_active_rotation(editor), axis, degrees);
    return pt_editor_rotate_handle(editor, rotation, error) == PT_OK ? finish_turn(editor, &turn, error)
                                                                     : error->status;
}

/* A rotation's angles at the current time. */
typedef struct present_angles {
    pt_property_handle handle;
    pt_euler_frame frame;
    pt_vec3 keyed; /* without the unkeyed edit */
    pt_vec3 shown;
    bool has_turns; /* the curve or its start, so that an angle within 180 degrees means just that */
} present_angles;

/* Completes the angles from their handle and frame. Call pt_editor_evaluate first. */
static pt_status find_angles(const pt_editor *editor, present_angles *angles, pt_error *error)
{
    const pt_curve *curve = pt_property_curve(editor->document, angles->handle);
    angles->keyed = angles->frame.start;
    angles->has_turns = (curve && curve->turns) || pt_vec3_length(angles->frame.start) > 0;
    if (curve && !curve->turns && pt_count(curve->times) > MAX_FOLLOWED_KEYS) {
        float rotation[4];
        pt_curve_sample(curve, editor->time, rotation);
        angles->keyed = pt_euler_nearest(&angles->frame, pt_quat_from_floats(rotation), angles->frame.start);
    } else if (curve) {
        pt_channels channels;
        if (!pt_channels_create(&channels, curve, &angles->frame)) {
            return pt_fail_memory(error);
        }
        float keyed[3];
        pt_channels_sample(&channels, editor->time, keyed);
        angles->keyed = (pt_vec3){keyed[0], keyed[1], keyed[2]};
        pt_channels_release(&channels);
    }
    const pt_curve *edit = edit_of(editor, angles->handle);
    const pt_turns turns = edit ? pt_curve_turns(edit, 0) : (pt_turns){0};
    const pt_quat now = local_rotation(editor, angles->handle);
    angles->shown = pt_turns_are_empty(&turns) ? pt_euler_nearest(&angles->frame, now, angles->keyed)
                                               : pt_euler_follow(&angles->frame, angles->keyed, &turns, now);
    return PT_OK;
}

static pt_status find_joint_angles(pt_editor *editor, int joint, present_angles *angles, pt_error *error)
{
    *angles = (present_angles){.handle = joint_rotation(editor, joint)};
    angles->frame = pt_curve_target_frame(editor->document, (pt_curve_target){.handle = angles->handle});
    return pt_editor_evaluate(editor, error) == PT_OK ? find_angles(editor, angles, error) : error->status;
}

static pt_status find_object_angles(pt_editor *editor, present_angles *angles, pt_transform *transform,
                                    pt_error *error)
{
    *angles = (present_angles){0};
    if (pt_editor_object_transform(editor, transform, error) != PT_OK) {
        return error->status;
    }
    angles->handle = object_rotation(editor);
    angles->frame = (pt_euler_frame){
        .outer = pt_editor_world_to_parent(editor, angles->handle),
        .inner = pt_quat_mul(pt_quat_inverse(transform->rotation), world_rotation(editor, angles->handle)),
        .start = pt_editor_object(editor)->typed_degrees,
    };
    return find_angles(editor, angles, error);
}

pt_status pt_editor_joint_angles(pt_editor *editor, int joint, pt_vec3 *degrees, pt_error *error)
{
    present_angles angles;
    const pt_status status = find_joint_angles(editor, joint, &angles, error);
    *degrees = status == PT_OK ? angles.shown : *degrees;
    return status;
}

pt_status pt_editor_object_angles(pt_editor *editor, pt_vec3 *degrees, pt_error *error)
{
    present_angles angles;
    pt_transform transform;
    const pt_status status = find_object_angles(editor, &angles, &transform, error);
    *degrees = status == PT_OK ? angles.shown : *degrees;
    return status;
}

static bool is_within_half_a_turn(pt_vec3 degrees)
{
    return pt_euler_distance(degrees, (pt_vec3){0, 0, 0}) <= 180;
}

/* After the rotation has been set to the angles. Beyond the limit of turns, only where it ends counts. */
static pt_status record_angles(pt_editor *editor, const present_angles *angles, pt_vec3 degrees,
                               pt_error *error)
{
    if (pt_editor_evaluate(editor, error) != PT_OK) {
        return error->status;
    }
    const pt_quat now = local_rotation(editor, angles->handle);
    const bool arrived = pt_quat_angle_between(now, pt_euler_rotation(&angles->frame, degrees)) < MAX_MISS;
    const float distance = pt_euler_distance(degrees, angles->keyed);
    const bool goes_short_way = distance > 180 && is_within_half_a_turn(degrees) && !angles->has_turns;
    const bool is_followed = arrived && !goes_short_way && distance <= 360 * PT_MAX_TURNS;
    const pt_turns turns =
        is_followed ? pt_euler_turns(&angles->frame, angles->keyed, degrees) : (pt_turns){0};
    return record_turns(editor, angles->handle, &turns, error);
}

pt_status pt_editor_set_joint_angles(pt_editor *editor, int joint, pt_vec3 degrees, pt_error *error)
{
    present_angles angles;
    if (find_joint_angles(editor, joint, &angles, error) != PT_OK ||
        pt_editor_set_local_values(editor, joint, PT_ROTATION, degrees, error) != PT_OK) {
        return error->status;
    }
    return record_angles(editor, &angles, degrees, error);
}

pt_status pt_editor_set_object_angles(pt_editor *editor, pt_vec3 degrees, pt_error *error)
{
    present_angles angles;
    pt_transform transform;
    if (find_object_angles(editor, &angles, &transform, error) != PT_OK) {
        return error->status;
    }
    const pt_vec3 wrapped = {fmodf(degrees.x, 360), fmodf(degrees.y, 360), fmodf(degrees.z, 360)};
    transform.rotation = pt_quat_from_euler(pt_vec3_scale(wrapped, (float)pt_radians(1)));
    if (pt_editor_set_object_transform(editor, &transform, error) != PT_OK) {
        return error->status;
    }
    if (angles.handle.bone != PT_NO_BONE || pt_property_curve(editor->document, angles.handle)) {
        return record_angles(editor, &angles, degrees, error);
    }
    pt_object *object = pt_editor_edit_object(editor);
    if (object) {
        const bool is_kept = !is_within_half_a_turn(degrees) && pt_vec3_length(degrees) <= 360 * PT_MAX_TURNS;
        object->typed_degrees = is_kept ? degrees : (pt_vec3){0, 0, 0};
    }
    return object ? PT_OK : pt_fail_memory(error);
}

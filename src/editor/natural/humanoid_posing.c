#include "editor/natural/humanoid_posing.h"

#include "editor/handles/pose_limits.h"
#include "editor/unkeyed_edits.h"
#include "humanoid/natural/forearm_twist.h"
#include "humanoid/natural/whole_body.h"
#include "ops/rest_measurements.h"
#include "ops/shape/object_scene.h"
#include "rig/limb.h"

static const float WRIST_TO_ANKLE = 0.4F; /* their heights, with the palm and the sole on the floor */

static bool is_natural_humanoid(const pt_editor *editor)
{
    return editor->tools.natural && pt_armature_is_humanoid(pt_editor_object(editor)->armature);
}

/* `ik` asks for the limb first, and for the whole body unless the user has named a chain. */
static bool has_chosen_chain(const pt_object *object, const pt_ik_goal *goal)
{
    const bool is_chosen = goal->limb_first || object->joints[goal->joint].chain > 0;
    return is_chosen && goal->chain != pt_chain_body(object->armature, goal->joint);
}

bool pt_editor_moves_whole_body(const pt_editor *editor, const pt_ik_goal *goal, pt_solver solver)
{
    const pt_object *object = pt_editor_object(editor);
    return is_natural_humanoid(editor) && solver == PT_SOLVER_AUTO && goal->target.has_position &&
           pt_whole_body_can_move(object->armature, goal->joint) && !has_chosen_chain(object, goal);
}

const pt_joint_settings *pt_editor_chain_settings(pt_editor *editor, pt_solver solver,
                                                  const pt_transform *start)
{
    const pt_object *object = pt_editor_object(editor);
    if (!is_natural_humanoid(editor) || solver != PT_SOLVER_AUTO) {
        return pt_block_retain(object->joints);
    }
    const pt_joint_limits *limits = pt_editor_pose_limits(editor);
    pt_joint_settings *joints = limits ? pt_block_edit(pt_block_retain(object->joints)) : NULL;
    for (int bone = 0; bone < pt_count(joints); bone++) {
        joints[bone].limits = limits[bone];
        if (limits[bone].limited && limits[bone].is_human) {
            const pt_swing_twist angles = pt_limits_decompose(
                &limits[bone], object->armature->bones[bone].rest.rotation, start[bone].rotation);
            pt_limits_include(&joints[bone].limits, &angles);
        }
    }
    return joints;
}

/* A joint that the user rotates directly keeps its own twist. False if memory runs out. */
static bool solve_with_twist_bones(pt_skeleton *skeleton, pt_whole_body_request request, pt_arena *arena,
                                   int *iterations)
{
    if (!request.goal) {
        return pt_whole_body_solve(skeleton, &request, arena, iterations);
    }
    const pt_posture_edit edit = {request.humanoid, skeleton, request.rig, request.goal, 1, request.start};
    request.start = pt_posture_gather_twist(&edit, arena);
    if (!request.start || !pt_whole_body_solve(skeleton, &request, arena, iterations)) {
        return false;
    }
    pt_posture_spread_twist(&edit, PT_LEFT);
    pt_posture_spread_twist(&edit, PT_RIGHT);
    return true;
}

static void find_hand_contacts(const pt_editor *editor, pt_whole_body_request *request)
{
    const pt_bone *bones = pt_editor_object(editor)->armature->bones;
    for (int i = 0; i < editor->posed.planted_count; i++) {
        const pt_bone_handle joint = editor->posed.planted[i].joint;
        if (joint.object == editor->selection.object &&
            pt_role_on(bones[joint.bone].role, PT_LEFT) == PT_ROLE_HAND) {
            request->has_contact[pt_role_side(bones[joint.bone].role)] = request->goal != NULL;
        }
    }
}

/* Completes the request. It may borrow from editor->scratch. */
static pt_status solve(pt_editor *editor, pt_whole_body_request request, int *iterations, pt_error *error)
{
    pt_skeleton *skeleton = pt_editor_skeleton(editor);
    const int object = editor->selection.object;
    pt_humanoid humanoid;
    pt_body_scene scene;
    if (pt_object_humanoid(editor->document, object, &humanoid, &editor->scratch, error) != PT_OK ||
        pt_object_scene(editor->document, &editor->posed, object, &scene, &editor->scratch, error) != PT_OK) {
        return error->status;
    }
    request.humanoid = &humanoid;
    request.scene = &scene;
    request.rig = pt_editor_ik_rig(editor);
    request.is_symmetric = editor->tools.symmetric;
    find_hand_contacts(editor, &request);
    return solve_with_twist_bones(skeleton, request, &editor->scratch, iterations)
               ? pt_editor_set_pose(editor, skeleton, error)
               : pt_fail_memory(error);
}

pt_status pt_editor_move_whole_body(pt_editor *editor, const pt_ik_target *from, pt_drag *drag,
                                    pt_error *error)
{
    pt_arena_reset(&editor->scratch);
    const pt_whole_body_request request = {.start = drag->start_locals, .goal = &drag->goal, .from = from};
    return solve(editor, request, &drag->result.iterations, error);
}

pt_status pt_editor_keep_above_floor(pt_editor *editor, int joint, pt_ik_target *target, pt_error *error)
{
    const pt_skeleton *skeleton = pt_editor_skeleton(editor);
    const pt_role role = pt_role_on(skeleton->armature->bones[joint].role, PT_LEFT);
    if (!is_natural_humanoid(editor) || (role != PT_ROLE_FOOT && role != PT_ROLE_HAND)) {
        return PT_OK;
    }
    pt_humanoid humanoid;
    pt_body_scene scene;
    if (pt_editor_humanoid(editor, &humanoid, error) != PT_OK ||
        pt_object_scene(editor->document, &editor->posed, editor->selection.object, &scene, &editor->scratch,
                        error) != PT_OK) {
        return error->status;
    }
    const float ankle = humanoid.sole.depth * pt_affine_mean_scale(&skeleton->placement);
    const float lowest = scene.floor + (role == PT_ROLE_FOOT ? ankle : WRIST_TO_ANKLE * ankle);
    if (scene.has_floor) {
        target->position.y = pt_maxf(target->position.y, pt_minf(lowest, skeleton->world[joint].origin.y));
    }
    return PT_OK;
}

/* Begins or continues a run of rotations of a joint. The drag's start rotation is the local rotation that the
 * user has asked for so far, from which the floor may have kept the joint. False if memory runs out. */
static bool add_to_run(pt_editor *editor, int joint, pt_quat before)
{
    pt_drag *drag = &editor->drag;
    const pt_skeleton *skeleton = pt_editor_skeleton(editor);
    const pt_quat rotated = skeleton->locals[joint].rotation;
    if (drag->is_rotating && drag->document == editor->document && drag->time == editor->time &&
        drag->goal.joint == joint) {
        drag->start_rotation = pt_quat_normalize(
            pt_quat_mul(pt_quat_mul(rotated, pt_quat_inverse(before)), drag->start_rotation));
        return true;
    }
    pt_transform *start = pt_drag_copy_locals(skeleton->locals, pt_count(skeleton->armature->bones));
    if (!start) {
        return false;
    }
    start[joint].rotation = before;
    pt_drag_release(drag);
    *drag = (pt_drag){.time = editor->time,
                      .goal.joint = joint,
                      .start_rotation = rotated,
                      .start_locals = start,
                      .is_rotating = true};
    return true;
}

/* Symmetry mirrors only a joint whose twin is unchanged, so the body does not answer a rotation on one side.
 */
pt_status pt_editor_store_rotation(pt_editor *editor, int joint, pt_quat before, pt_error *error)
{
    pt_skeleton *skeleton = pt_editor_skeleton(editor);
    const bool is_mirrored =
        editor->tools.symmetric && pt_role_has_side(skeleton->armature->bones[joint].role);
    if (!is_natural_humanoid(editor) || !pt_whole_body_can_rotate(skeleton->armature, joint) || is_mirrored) {
        return pt_editor_set_pose(editor, skeleton, error);
    }
    if (!add_to_run(editor, joint, before)) {
        return pt_fail_memory(error);
    }
    const pt_transform *start = editor->drag.start_locals;
    pt_skeleton_restore(skeleton, start);
    skeleton->locals[joint].rotation = editor->drag.start_rotation;
    pt_skeleton_update(skeleton);
    pt_arena_reset(&editor->scratch);
    const pt_whole_body_request request = {.start = start, .rotated_joint = joint};
    const pt_status status = solve(editor, request, &editor->drag.result.iterations, error);
    pt_drag_continue_in(&editor->drag, editor->document);
    return status;
}

#include "editor/natural/creature_posing.h"

#include "editor/natural/creature_floor.h"
#include "editor/natural/creature_legs.h"
#include "editor/unkeyed_edits.h"
#include "ik/ik.h"
#include "rig/limb.h"

enum { LIFT_PASSES = 6 };

static const float NO_DEPTH = 1e-3F; /* of a leg's length */

/* How far a head on the trunk moves about its parent, in lengths of the bone between them. */
static const float MAX_NOD = 0.6F;

/* The fraction of a dragged neck's tilt that the head takes back. */
static const float HEAD_LEVELLING = 0.7F;

bool pt_editor_moves_creature(const pt_editor *editor, int joint)
{
    const pt_armature *armature = pt_editor_object(editor)->armature;
    const int body = editor->tools.natural ? pt_creature_body(armature) : PT_NO_BONE;
    return body != PT_NO_BONE && pt_armature_is_above(armature, body, joint);
}

/* The part that has a joint in its chain, or NULL. */
static const pt_creature_part *part_with(const pt_creature *creature, int joint)
{
    const int index = creature->part_of[joint];
    const bool is_in_chain = index != PT_NO_PART && pt_armature_is_above(creature->skeleton->armature, joint,
                                                                         creature->parts[index].chain.end);
    return is_in_chain ? &creature->parts[index] : NULL;
}

/* Takes back what the previous move added, apart from the rotations of the joints from `lowest` up to
 * `highest`. */
static void return_to_start(const pt_creature *creature, int highest, int lowest)
{
    for (int i = 0; i < creature->part_count; i++) {
        if (!creature->parts[i].is_held) {
            pt_creature_reset_part(creature, &creature->parts[i], highest, lowest);
        }
    }
    creature->skeleton->locals[creature->body].translation =
        creature->start.locals[creature->body].translation;
    pt_skeleton_update(creature->skeleton);
}

static void shift_body(const pt_creature *creature, pt_vec3 shift)
{
    pt_skeleton *skeleton = creature->skeleton;
    if (pt_vec3_length(shift) > 0) {
        pt_skeleton_move(skeleton, creature->body,
                         pt_vec3_add(skeleton->world[creature->body].origin, shift));
        pt_skeleton_update(skeleton);
    }
}

/* Sets *depth to how far any foot is still in the floor, as when a leg cannot fold further. Knees count too
 * if `with_knees`. */
static bool plant_legs(const pt_creature *creature, const pt_creature_part *dragged, bool with_knees,
                       float *depth)
{
    *depth = 0;
    for (int i = 0; i < creature->part_count; i++) {
        const pt_creature_part *leg = &creature->parts[i];
        if (!leg->is_leg || leg->is_held || leg == dragged) {
            continue;
        }
        if (!pt_creature_plant_leg(creature, leg)) {
            return false;
        }
        const float sunk = pt_maxf(leg->floor - pt_creature_end_bottom(creature, creature->skeleton, leg),
                                   with_knees ? pt_creature_knee_depth(creature, leg) : 0);
        *depth = pt_maxf(sunk - NO_DEPTH * leg->length, *depth);
    }
    return true;
}

/* `dragged` is a part that is not to be posed anew, or NULL. The last pass lifts the feet with the body, so
 * it is only for the feet. */
static bool stand(const pt_creature *creature, const pt_creature_part *dragged)
{
    const float lift = pt_maxf(pt_creature_trunk_depth(creature), pt_creature_room_for_legs(creature));
    shift_body(creature, (pt_vec3){0, lift, 0});
    float depth = 1;
    for (int pass = 0; pass < LIFT_PASSES && depth > 0; pass++) {
        if (!plant_legs(creature, dragged, pass + 1 < LIFT_PASSES, &depth)) {
            return false;
        }
        shift_body(creature, (pt_vec3){0, depth, 0});
    }
    for (int i = 0; i < creature->part_count; i++) {
        if (!creature->parts[i].is_leg && !creature->parts[i].is_held) {
            pt_creature_lay_on_floor(creature, &creature->parts[i]);
        }
    }
    pt_skeleton_update(creature->skeleton);
    return true;
}

/* Whether a goal is a head's, on the chain that the user has left it with. */
static bool draws_the_body(const pt_creature *creature, const pt_ik_goal *goal)
{
    const pt_armature *armature = creature->skeleton->armature;
    return armature->bones[goal->joint].limb_part == PT_LIMB_HEAD && goal->target.has_position &&
           creature->rig.joints[goal->joint].chain == 0 && !goal->limb_first &&
           goal->chain == pt_chain_limb(armature, goal->joint);
}

static void lean_toward(const pt_creature *creature, const pt_ik_goal *goal)
{
    const pt_vec3 miss = pt_vec3_sub(goal->target.position, creature->skeleton->world[goal->joint].origin);
    shift_body(creature, pt_creature_limit_shift(creature, miss));
}

/* Brings a head's target near enough to where the head started for its parent to turn only a little. */
static void limit_nod(const pt_creature *creature, int head, pt_ik_target *target)
{
    const pt_vec3 start = creature->start.world[head].origin;
    const pt_vec3 offset = pt_vec3_sub(target->position, start);
    const float farthest = MAX_NOD * pt_chain_length(&creature->start, head, 1);
    target->position =
        pt_vec3_mul_add(start, pt_vec3_normalize(offset), pt_minf(pt_vec3_length(offset), farthest));
}

/* For a head that sits on the trunk, whose chain would swing the legs about a point nearby. The body does
 * most of the work, and all of it if the head is the body's own child. */
static pt_status move_neckless_head(const pt_creature *creature, pt_editor *editor, const pt_ik_target *from,
                                    pt_drag *drag, pt_chain_solver *solve_chain, pt_error *error)
{
    const pt_ik_goal *goal = &drag->goal;
    if (creature->skeleton->armature->bones[goal->joint].parent_joint != creature->body) {
        pt_drag nod = *drag;
        pt_ik_target nod_from = from ? *from : goal->target;
        limit_nod(creature, goal->joint, &nod.goal.target);
        limit_nod(creature, goal->joint, &nod_from);
        if (solve_chain(editor, from ? &nod_from : NULL, &nod, error) != PT_OK) {
            return error->status;
        }
    } else if (goal->target.has_rotation) {
        pt_creature_orient(creature, goal->joint, goal->target.rotation);
        pt_skeleton_update(creature->skeleton);
    }
    lean_toward(creature, goal);
    return PT_OK;
}

/* A head that its neck cannot bring to the target draws the body after it. */
static pt_status solve_or_lean(const pt_creature *creature, pt_editor *editor, const pt_ik_target *from,
                               pt_drag *drag, pt_chain_solver *solve_chain, pt_error *error)
{
    pt_skeleton *skeleton = creature->skeleton;
    const pt_ik_goal *goal = &drag->goal;
    const bool leans = goal->joint != creature->body && draws_the_body(creature, goal);
    if (leans && creature->is_trunk[skeleton->armature->bones[goal->joint].parent_joint]) {
        return move_neckless_head(creature, editor, from, drag, solve_chain, error);
    }
    const pt_status status = solve_chain(editor, from, drag, error);
    if (status != PT_OK || !leans || pt_ik_measure(skeleton, goal).reached) {
        return status;
    }
    lean_toward(creature, goal);
    const pt_ik_request request = {.goals = goal, .goal_count = 1, .home = creature->start.locals};
    pt_ik_result result;
    return pt_ik_solve(skeleton, creature->rig, &request, creature->scratch, &result) ? PT_OK
                                                                                      : pt_fail_memory(error);
}

/* An animal that lowers or raises its head still looks mostly ahead. */
static void level_head(const pt_creature *creature, const pt_ik_goal *goal)
{
    pt_skeleton *skeleton = creature->skeleton;
    if (skeleton->armature->bones[goal->joint].limb_part != PT_LIMB_HEAD || goal->target.has_rotation) {
        return;
    }
    const pt_quat start = pt_affine_decompose(&creature->start.world[goal->joint]).rotation;
    const pt_quat present = pt_affine_decompose(&skeleton->world[goal->joint]).rotation;
    const pt_vec3 up = pt_vec3_axis(1);
    const pt_vec3 tilted = pt_quat_rotate(pt_quat_mul(present, pt_quat_inverse(start)), up);

    /* An upturned head could be levelled to either side. */
    const float factor = HEAD_LEVELLING * pt_smooth_step(2 * (1 + tilted.y));
    const pt_quat levelling = pt_quat_slerp(PT_QUAT_IDENTITY, pt_quat_from_to(tilted, up), factor);
    pt_creature_orient(creature, goal->joint, pt_quat_mul(levelling, present));
    pt_skeleton_update(skeleton);
}

static void keep_above_floor(const pt_creature *creature, const pt_creature_part *part, pt_ik_target *target)
{
    target->position.y = pt_maxf(target->position.y, pt_creature_lowest_end(creature, part));
}

/* The drag keeps its own target, so that one that comes back out of the floor restores the pose. */
static pt_status move(const pt_creature *creature, pt_editor *editor, const pt_ik_target *from, pt_drag *drag,
                      pt_chain_solver *solve_chain, pt_error *error)
{
    const pt_armature *armature = creature->skeleton->armature;
    const pt_creature_part *part = part_with(creature, drag->goal.joint);
    pt_drag floored = *drag;
    const pt_ik_goal *goal = &floored.goal;
    pt_ik_target floored_from = from ? *from : goal->target;
    const bool is_end = part && part->chain.end == goal->joint;
    if (is_end && !part->is_held) {
        keep_above_floor(creature, part, &floored.goal.target);
        keep_above_floor(creature, part, &floored_from);
    }
    const int lowest = goal->target.has_rotation ? goal->joint : armature->bones[goal->joint].parent_joint;
    return_to_start(creature, pt_joint_ancestor(armature, goal->joint, goal->chain), lowest);
    if (solve_or_lean(creature, editor, from ? &floored_from : NULL, &floored, solve_chain, error) != PT_OK) {
        return error->status;
    }
    drag->result = floored.result;
    if (is_end && !part->is_held) {
        level_head(creature, goal);
    }
    const bool is_free_leg = part && part->is_leg && !part->is_held;
    const bool good =
        stand(creature, part) &&
        (!is_free_leg || pt_creature_finish_dragged_leg(creature, part, goal->target.has_rotation));
    return good ? PT_OK : pt_fail_memory(error);
}

pt_status pt_editor_solve_creature(pt_editor *editor, const pt_ik_target *from, pt_drag *drag,
                                   pt_chain_solver *solve_chain, pt_error *error)
{
    pt_creature creature;
    bool stands = false;
    pt_status status = pt_creature_init(&creature, editor, drag->start_locals, &stands, error);
    if (status == PT_OK) {
        const int joint = drag->goal.joint;
        const bool is_natural =
            stands && (creature.part_of[joint] == PT_NO_PART || part_with(&creature, joint));
        status = is_natural ? move(&creature, editor, from, drag, solve_chain, error)
                            : solve_chain(editor, from, drag, error);
    }
    pt_creature_release(&creature);
    return status;
}

/* A new reference to the pose before the run of rotations. NULL if memory runs out. */
static pt_transform *start_of_rotations(const pt_editor *editor, int joint, pt_quat before)
{
    const pt_drag *drag = &editor->drag;
    if (drag->is_rotating && drag->document == editor->document && drag->time == editor->time) {
        return pt_drag_copy_locals(drag->start_locals, pt_count(drag->start_locals));
    }
    const pt_skeleton *skeleton = pt_editor_skeleton(editor);
    pt_transform *start = pt_drag_copy_locals(skeleton->locals, pt_count(skeleton->armature->bones));
    if (start) {
        start[joint].rotation = before;
    }
    return start;
}

static pt_status rotate_trunk(const pt_creature *creature, pt_editor *editor, pt_transform **start,
                              pt_error *error)
{
    return_to_start(creature, PT_NO_BONE, PT_NO_BONE);
    if (!stand(creature, NULL)) {
        return pt_fail_memory(error);
    }
    if (pt_editor_set_pose(editor, creature->skeleton, error) != PT_OK) {
        return error->status;
    }
    pt_drag *drag = &editor->drag;
    pt_transform *old = drag->start_locals;
    drag->start_locals = *start;
    *start = old;
    drag->is_rotating = true;
    drag->time = editor->time;
    pt_drag_continue_in(drag, editor->document);
    return PT_OK;
}

pt_status pt_editor_store_creature_rotation(pt_editor *editor, int joint, pt_quat before, pt_error *error)
{
    pt_transform *start = start_of_rotations(editor, joint, before);
    if (!start) {
        return pt_fail_memory(error);
    }
    pt_creature creature;
    bool stands = false;
    pt_status status = pt_creature_init(&creature, editor, start, &stands, error);
    if (status == PT_OK) {
        const bool is_trunk = stands && creature.is_trunk[joint] && creature.part_of[joint] == PT_NO_PART;
        status = is_trunk ? rotate_trunk(&creature, editor, &start, error)
                          : pt_editor_set_pose(editor, creature.skeleton, error);
    }
    pt_creature_release(&creature);
    pt_block_release(start);
    return status;
}

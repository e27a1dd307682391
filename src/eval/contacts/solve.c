#include "eval/contacts/solve.h"

#include "eval/contacts/goal.h"
#include "ik/ik.h"
#include "rig/limb.h"

/* In limb lengths: the distance from which a limb that falls short gets help from other joints. */
static const float HELP_DISTANCE = 1e-3F;

/* In limb lengths: the most that the body sinks. */
static const float DEEPEST_DROP = 0.08F;

typedef struct contact_pass {
    pt_evaluation *posed;
    const pt_document *document;
    float time;
    pt_active_contacts *active; /* by object */
    pt_error *error;
} contact_pass;

/* What all the contacts of one joint ask for together. */
typedef struct joint_goal {
    pt_limb_joints limb;
    pt_joint_sample present;
    pt_vec3 shift;
    pt_quat turn, toes_turn;
    bool holds_rotation, lowers_body;
    const pt_active_contact *firm; /* the contact that alone decides where the joint is, or NULL */
} joint_goal;

static pt_quat add_turn(pt_quat sum, pt_quat from, pt_quat to, float factor)
{
    return pt_quat_mul(pt_quat_slerp(PT_QUAT_IDENTITY, pt_quat_mul(to, pt_quat_inverse(from)), factor), sum);
}

static pt_status add_goal(const contact_pass *job, pt_joint_probe *probe, const pt_active_contact *active,
                          joint_goal *sum)
{
    if (active->strip != PT_NO_STRIP) {
        const pt_action *mix = pt_document_action_of(job->document, probe->object);
        const float mix_time = pt_minf(job->time, pt_action_end(job->document->actions, mix));
        if (pt_joint_probe_follow_strip(probe, active->strip, mix_time, active->time, job->error) != PT_OK) {
            return job->error->status;
        }
    }
    sum->limb = probe->limb;
    sum->present = pt_joint_probe_read(probe, job->posed);
    pt_joint_sample goal;
    if (pt_contact_goal(active, probe, &sum->present, &goal, job->error) != PT_OK) {
        return job->error->status;
    }
    sum->shift =
        pt_vec3_mul_add(sum->shift, pt_vec3_sub(goal.position, sum->present.position), active->influence);
    sum->turn = add_turn(sum->turn, sum->present.rotation, goal.rotation, active->influence);
    sum->toes_turn = add_turn(sum->toes_turn, sum->present.toes, goal.toes, active->influence);
    sum->holds_rotation |= active->contact->holds_rotation;
    sum->lowers_body |= active->contact->lowers_body;
    sum->firm = active->influence == 1 && pt_time_range_contains(active->contact->range, active->time)
                    ? active
                    : sum->firm;
    return PT_OK;
}

static pt_status sum_goals(const contact_pass *job, int object, const pt_active_contact *active, int count,
                           joint_goal *sum)
{
    *sum = (joint_goal){.turn = PT_QUAT_IDENTITY, .toes_turn = PT_QUAT_IDENTITY};
    pt_status status = PT_OK;
    for (int i = 0; status == PT_OK && i < count; i++) {
        pt_joint_probe probe;
        status = pt_joint_probe_open(&probe, job->document, (pt_bone_handle){object, active[i].joint},
                                     &active[i].contact->on, job->error);
        if (status == PT_OK) {
            status = add_goal(job, &probe, &active[i], sum);
        }
        pt_joint_probe_release(&probe);
    }
    return status;
}

/* A limb that falls short is helped by the chain that the user chose, and after a pin by the trunk, as the
 * pin was. False if memory runs out. */
static bool help_limb(pt_skeleton *skeleton, pt_ik_rig rig, const joint_goal *goal, pt_vec3 position)
{
    const int joint = goal->limb.joint;
    const bool is_from_pin = goal->firm && goal->firm->contact->from_pin;
    const int chosen = rig.joints[joint].chain;
    const int chain = chosen == 0 && is_from_pin ? pt_chain_trunk(skeleton->armature, joint) : chosen;
    if (chain <= pt_chain_limb(skeleton->armature, joint) ||
        pt_vec3_distance(skeleton->world[joint].origin, position) <=
            HELP_DISTANCE * goal->present.limb_length) {
        return true;
    }
    const pt_ik_goal wanted = {joint, chain, .target = {.has_position = true, .position = position}};
    pt_arena scratch = {0};
    pt_ik_result result;
    pt_skeleton_update(skeleton);
    const bool good =
        pt_ik_solve(skeleton, rig, &(pt_ik_request){.goals = &wanted, .goal_count = 1}, &scratch, &result);
    pt_arena_release(&scratch);
    return good;
}

static void orient_joint(pt_skeleton *skeleton, const joint_goal *goal)
{
    const pt_quat rotation = pt_quat_normalize(pt_quat_mul(goal->turn, goal->present.rotation));
    pt_skeleton_orient(skeleton, goal->limb.joint, rotation);
    if (goal->limb.toes != PT_NO_BONE && pt_quat_angle_between(goal->toes_turn, PT_QUAT_IDENTITY) > 1e-5F) {
        for (int bone = goal->limb.joint; bone <= goal->limb.toes; bone++) {
            pt_skeleton_update_bone(skeleton, bone);
        }
        const pt_quat toes = pt_quat_mul(goal->toes_turn, goal->present.toes);
        pt_skeleton_orient(skeleton, goal->limb.toes, pt_quat_normalize(pt_quat_mul(rotation, toes)));
    }
}

/* A key stores the solution only where solving it again would change nothing. */
static void note_changes(const contact_pass *job, int object, const pt_transform *before,
                         const joint_goal *goal)
{
    const pt_skeleton *skeleton = &job->posed->skeletons[object];
    pt_transform *unconstrained = job->posed->unconstrained[object];
    const bool is_stored =
        goal->firm && pt_time_range_contains(pt_contact_flat_range(goal->firm->contact), goal->firm->time);
    for (int bone = 0; bone < pt_count(skeleton->armature->bones); bone++) {
        if (pt_transform_equal(&before[bone], &skeleton->locals[bone])) {
            continue;
        }
        job->posed->is_held[object][bone] = true;
        if (is_stored && pt_transform_equal(&before[bone], &unconstrained[bone])) {
            unconstrained[bone] = skeleton->locals[bone];
        }
    }
}

/* False if memory runs out. */
static bool move_to_goal(const contact_pass *job, int object, const joint_goal *goal)
{
    pt_evaluation *posed = job->posed;
    pt_skeleton *skeleton = &posed->skeletons[object];
    const pt_ik_rig rig = pt_evaluation_ik_rig(posed, object);
    const pt_vec3 position = pt_vec3_add(goal->present.position, goal->shift);
    if (!pt_vec3_is_finite(position)) {
        return true;
    }
    const pt_transform *before = pt_skeleton_copy_locals(skeleton, &posed->arena);
    pt_limb_reach(skeleton, rig, &goal->limb, position);
    if (!before || !help_limb(skeleton, rig, goal, position)) {
        return false;
    }
    if (goal->holds_rotation && !pt_ik_rig_target(rig, goal->limb.joint)->frozen) {
        orient_joint(skeleton, goal);
    }
    pt_skeleton_update(skeleton);
    note_changes(job, object, before, goal);
    if (goal->firm) {
        posed->planted[posed->planted_count++] = (pt_planted_joint){
            {object, goal->limb.joint}, goal->firm->contact, position, goal->present.limb_length};
    }
    return true;
}

/* A pin on the joint's hand or foot, or below it, wins over a contact. */
static bool is_pinned(const contact_pass *job, int object, int joint)
{
    const pt_armature *armature = job->posed->skeletons[object].armature;
    const pt_ik_rig rig = pt_evaluation_ik_rig(job->posed, object);
    for (int bone = 0; bone < pt_count(rig.targets); bone++) {
        if (rig.targets[bone].pin.has_position &&
            pt_armature_is_above(armature, pt_limb_joints_of(armature, joint).end, bone)) {
            return true;
        }
    }
    return false;
}

/* How far the body must sink for a leg to reach its goal without straightening. */
static float shortfall(const joint_goal *goal)
{
    const pt_joint_sample *present = &goal->present;
    const pt_vec3 span = pt_vec3_sub(present->top, pt_vec3_add(present->position, goal->shift));
    const float length = present->limb_length;
    const float allowed =
        pt_maxf(PT_LONGEST_SPAN * length, pt_vec3_distance(present->top, present->position));
    const float height = sqrtf(pt_maxf(allowed * allowed - span.x * span.x - span.z * span.z, 0));
    const float uprightness = pt_smooth_step(2 * span.y / length);
    return pt_clampf(span.y - height, 0, DEEPEST_DROP * length) * uprightness;
}

/* A key does not store the drop. */
static void lower_body(const contact_pass *job, int object, const joint_goal *goals, int count)
{
    pt_skeleton *skeleton = &job->posed->skeletons[object];
    const int body = pt_armature_body(skeleton->armature);
    float drop = 0;
    for (int i = 0; body != PT_NO_BONE && i < count; i++) {
        const pt_limb_joints *limb = &goals[i].limb;
        if (goals[i].lowers_body && limb->top != limb->end &&
            pt_armature_is_above(skeleton->armature, body, limb->top)) {
            drop = pt_maxf(drop, shortfall(&goals[i]));
        }
    }
    if (drop > 0) {
        pt_skeleton_move(skeleton, body, pt_vec3_sub(skeleton->world[body].origin, (pt_vec3){0, drop, 0}));
        pt_skeleton_update(skeleton);
        job->posed->is_held[object][body] = true;
    }
}

/* The goals of the joints that have a contact on a prop, or else of the others. */
static pt_status find_goals(const contact_pass *job, int object, bool on_props, joint_goal *goals, int *count)
{
    const pt_active_contacts *active = &job->active[object];
    for (int first = 0, end = 0; first < active->count; first = end) {
        const int joint = active->list[first].joint;
        bool is_on_prop = false;
        for (end = first; end < active->count && active->list[end].joint == joint; end++) {
            is_on_prop |= pt_bone_reference_is_given(&active->list[end].contact->on);
        }
        if (is_on_prop == on_props && !is_pinned(job, object, joint) &&
            sum_goals(job, object, &active->list[first], end - first, &goals[(*count)++]) != PT_OK) {
            return job->error->status;
        }
    }
    return PT_OK;
}

/* Adds the number of joints to *solved_count. */
static pt_status solve_object(const contact_pass *job, int object, bool on_props, int *solved_count)
{
    joint_goal *goals = pt_arena_allocate(&job->posed->arena, job->active[object].count, sizeof *goals);
    if (!goals) {
        return pt_fail_memory(job->error);
    }
    int count = 0;
    if (find_goals(job, object, on_props, goals, &count) != PT_OK) {
        return job->error->status;
    }
    lower_body(job, object, goals, count);
    for (int i = 0; i < count; i++) {
        if (!move_to_goal(job, object, &goals[i])) {
            return pt_fail_memory(job->error);
        }
    }
    *solved_count += count;
    return PT_OK;
}

static pt_status solve_round(const contact_pass *job, bool on_props)
{
    int solved_count = 0;
    for (int object = 0; object < pt_count(job->document->objects); object++) {
        if (solve_object(job, object, on_props, &solved_count) != PT_OK) {
            return job->error->status;
        }
    }
    return solved_count > 0 ? pt_evaluate_around_held_bones(job->posed, job->error) : PT_OK;
}

/* False if memory runs out. */
static bool find_contacts(contact_pass *job)
{
    pt_arena *arena = &job->posed->arena;
    const int object_count = pt_count(job->document->objects);
    job->active = pt_arena_allocate(arena, object_count, sizeof *job->active);
    bool good = job->active && pt_evaluation_allocate_held_flags(job->posed);
    int total = 0;
    for (int object = 0; good && object < object_count; object++) {
        good = pt_active_contacts_find(&job->active[object], job->posed->document, object, job->time, arena);
        total += job->active[object].count;
    }
    job->posed->planted = pt_arena_allocate(arena, total + 1, sizeof *job->posed->planted);
    return good && job->posed->planted;
}

pt_status pt_contacts_solve(pt_evaluation *posed, const pt_document *document, float time, pt_error *error)
{
    if (!pt_document_has_contacts(document)) {
        return PT_OK;
    }
    contact_pass job = {.posed = posed, .document = document, .time = time, .error = error};
    if (!find_contacts(&job)) {
        return pt_fail_memory(error);
    }
    return solve_round(&job, false) == PT_OK ? solve_round(&job, true) : error->status;
}

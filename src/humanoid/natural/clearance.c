/* Each limb in turn is a small least-squares problem: springs draw it to the pose that was wanted, and
 * contacts push it out. Gauss-Newton steps are damped and never rejected, so the result is continuous
 * wherever the contacts' directions are. */
#include "humanoid/natural/clearance.h"

#include "humanoid/natural/body_maths.h"
#include "humanoid/natural/body_posture.h"
#include "humanoid/natural/clearance_contacts.h"
#include "humanoid/natural/clearance_palm.h"
#include "ik/linear_algebra.h"

/* A limb's parameters. The first three are a vector: the end's offset from its target or, for a limb that
 * follows the trunk, a rotation about its top. Two bend the wrist or the ankle, and the last brings a
 * shoulder forward. */
enum { SHIFT = 0, SWIVEL = 3, END_BEND = 4, PROTRACTION = 6, PARAMETERS = 7 };

/* Stiffnesses, for the model's unit and radians. An offset's spring gives way beyond SHIFT_YIELD, so a target
 * deep in a solid wrenches the elbow and the wrist no more than a shallow one does. */
static const float SHIFT_STIFFNESS = 300;
static const float SHIFT_YIELD = 0.012F;
static const float FAR_STIFFNESS = 15; /* what is left of the spring then */
static const float SWING_STIFFNESS = 1.5F;
static const float END_STIFFNESS = 0.8F;
static const float SHOULDER_STIFFNESS = 3;
static const float CONTACT_STIFFNESS[] = {
    [PT_LIMB_FOLLOWS] = 1200, [PT_LIMB_RESTS] = 300, [PT_LIMB_PINNED] = 300, [PT_LIMB_DRAGGED] = 4000};

/* A contact that the limb has little leverage on gives way, and does not fling the limb about. */
static const float MAX_FORCE = 40;

/* In the model's unit. Flesh takes up an offset as small as SHIFT_SLACK, so that a target that can be reached
 * is.
 */
static const float SHIFT_SLACK = 0.004F;
static const float MAX_SHIFT_STEP = 0.08F;
static const float MARGIN = 0.06F;
static const float CROWDED = 0.03F;
static const float TOUCHING = 1e-5F;

/* An overlap that a dragged limb starts with is undone while the limb moves by this, plus a few depths. */
static const float FORGETTING = 0.1F;

/* A group's bias is full when a sphere is this fraction of the way to a capsule's axis. */
static const float DEEP = 0.6F;

static const float FOOT_SLIP = 5e-4F; /* leg lengths */
static const float MAX_ANGLE_STEP = 0.35F;
static const float DIFFERENCE = 4e-3F;
static const float CONVERGED = 2e-3F; /* as a fraction of the largest step */

/* As multiples of each stiffness. */
static const float DAMPING[] = {0.5F, 0.5F, 0.5F, 0.5F, 0.5F, 0.5F, 0.7F, 1, 1, 1.5F, 2, 3, 5, 10};
enum { ACTIVE_SET_ROUNDS = 5, FOOTHOLD_ROUNDS = 8 };

typedef struct limb_solver {
    const pt_body *body;
    const pt_limb_task *task;
    const pt_body_pose *wanted;
    float swivel;
    pt_quat end_turn;            /* in the end's own axes, before its bend */
    float stiffness[PARAMETERS]; /* 0 for what may not change */
    float parameters[PARAMETERS];
    pt_clearance_model model;
    pt_limb_contacts contacts;
    float gradients[PT_MAX_LIMB_CONTACTS][PARAMETERS]; /* how fast each parameter lessens each depth */
} limb_solver;

static pt_vec3 shift_of(const float parameters[PARAMETERS])
{
    return (pt_vec3){parameters[SHIFT], parameters[SHIFT + 1], parameters[SHIFT + 2]};
}

static void swing_following_limb(const limb_solver *job, pt_vec3 rotation, pt_body_pose *pose)
{
    const pt_body_limb *limb = &job->task->limb;
    const pt_role last = limb->is_leg && pt_body_has(job->body, limb->end + 1) ? limb->end + 1 : limb->end;
    pose->rotations[limb->top] = pt_quat_mul(pt_quat_about(rotation), pose->rotations[limb->top]);
    for (pt_role role = limb->middle; role <= last; role++) {
        pt_body_attach(job->body, pose, role, pt_body_relative(job->body, job->wanted, role));
    }
    pt_body_finish_limb(job->body, job->task, pose);
}

static void place(const limb_solver *job, const float parameters[PARAMETERS], pt_body_pose *pose)
{
    *pose = *job->wanted;
    if (job->task->mode == PT_LIMB_FOLLOWS) {
        swing_following_limb(job, shift_of(parameters), pose);
        return;
    }
    pt_limb_task task = *job->task;
    const float swivel = job->swivel + parameters[SWIVEL];
    task.target.position = pt_vec3_mul_add(task.target.position, shift_of(parameters), job->model.unit);
    task.collarbone = pt_quat_mul(pt_quat_about((pt_vec3){0, parameters[PROTRACTION], 0}), task.collarbone);
    pt_body_place_limb(job->body, &task, pose, swivel);
    if (job->stiffness[END_BEND] > 0) {
        const pt_vec3 bend = task.limb.is_leg ? (pt_vec3){parameters[END_BEND], 0, parameters[END_BEND + 1]}
                                              : (pt_vec3){0, parameters[END_BEND], parameters[END_BEND + 1]};
        task.target.has_rotation = true;
        task.target.rotation =
            pt_quat_mul(pose->rotations[task.limb.end], pt_quat_mul(job->end_turn, pt_quat_about(bend)));
        pt_body_place_limb(job->body, &task, pose, swivel);
        task.target.has_rotation = false;
    }
    pt_body_finish_limb(job->body, &task, pose);
}

static void choose_stiffness(limb_solver *job)
{
    const pt_limb_task *task = job->task;
    const bool is_dragged = task->mode == PT_LIMB_DRAGGED;
    const bool follows = task->mode == PT_LIMB_FOLLOWS;
    const bool bends_end =
        is_dragged && !task->target.has_rotation && job->body->bones[task->limb.end].mobility > 0;
    const float swing = follows ? SWING_STIFFNESS : 0;
    for (int axis = 0; axis < 3; axis++) {
        job->stiffness[SHIFT + axis] = is_dragged ? SHIFT_STIFFNESS : swing;
    }
    job->stiffness[SWIVEL] = follows || task->pole.given || task->is_kneeling ? 0 : SWING_STIFFNESS;
    job->stiffness[PROTRACTION] = is_dragged && !task->limb.is_leg ? SHOULDER_STIFFNESS : 0;
    job->stiffness[END_BEND] = job->stiffness[END_BEND + 1] = bends_end ? END_STIFFNESS : 0;
}

/* The start pose is the user's, however it overlaps. */
static void allow_start(limb_solver *job)
{
    pt_clearance_model *model = &job->model;
    float depths[PT_MAX_NEAR_SOLIDS][PT_MAX_LIMB_PARTS] = {{0}};
    pt_limb_contacts_at_start(&job->contacts, model, job->body);
    for (int i = 0; i < job->contacts.count; i++) {
        const pt_limb_contact *contact = &job->contacts.list[i];
        float *deepest = &depths[contact->solid][model->spheres[contact->sphere].part];
        const float forgotten =
            pt_smooth_step(job->task->moved / (FORGETTING * model->unit + 3 * contact->depth));
        *deepest = pt_maxf(contact->depth * (1 - forgotten), *deepest);
    }
    for (int solid = 0; solid < model->solid_count; solid++) {
        for (int part = 0; part < model->part_count; part++) {
            model->solids[solid].allowed[part] += depths[solid][part];
        }
    }
}

/* A limb that only presses on a capsule comes out at the nearest point. So do two arms, which interlock in
 * many ways, unless the trunk is so near that one would wedge behind the other. */
static void choose_biases(limb_solver *job)
{
    pt_clearance_model *model = &job->model;
    float biases[PT_OTHER_GROUP + 1] = {0};
    float crowding = 0;
    pt_limb_contacts_find(&job->contacts, model, job->wanted, CROWDED * model->unit);
    for (int i = 0; i < job->contacts.count; i++) {
        const pt_limb_contact *contact = &job->contacts.list[i];
        const pt_near_solid *solid = &model->solids[contact->solid];
        if (solid->group == PT_TRUNK_GROUP) {
            crowding = pt_maxf(pt_smooth_step(1 + contact->depth / (CROWDED * model->unit)), crowding);
        }
        if (!solid->now.is_box) {
            const float radius =
                pt_capsule_radius(&solid->now.capsule, 0.5F) + model->spheres[contact->sphere].radius;
            biases[solid->group] =
                pt_maxf(pt_smooth_step(contact->depth / (DEEP * radius)), biases[solid->group]);
        }
    }
    biases[PT_LIMB_GROUPS + PT_LEFT_ARM] *= crowding;
    biases[PT_LIMB_GROUPS + PT_RIGHT_ARM] *= crowding;
    for (int i = 0; i < model->solid_count; i++) {
        model->solids[i].bias = biases[model->solids[i].group];
    }
}

static void differentiate(limb_solver *job, const pt_body_pose *pose)
{
    for (int p = 0; p < PARAMETERS; p++) {
        pt_body_pose moved = *pose;
        if (job->stiffness[p] > 0) {
            const float original = job->parameters[p];
            job->parameters[p] += DIFFERENCE;
            place(job, job->parameters, &moved);
            job->parameters[p] = original;
        }
        for (int i = 0; i < job->contacts.count; i++) {
            const pt_limb_contact *contact = &job->contacts.list[i];
            const pt_vec3 travel =
                pt_vec3_sub(pt_clearance_sphere_centre(&job->model, &moved, contact->sphere),
                            pt_clearance_sphere_centre(&job->model, pose, contact->sphere));
            job->gradients[i][p] = pt_vec3_dot(travel, contact->direction) / (DIFFERENCE * job->model.unit);
        }
    }
}

static float present_stiffness(const limb_solver *job, int parameter)
{
    const bool yields = parameter < SWIVEL && job->task->mode == PT_LIMB_DRAGGED;
    const float stretch = yields ? pt_maxf(pt_vec3_length(shift_of(job->parameters)) / SHIFT_YIELD, 1) : 1;
    return job->stiffness[parameter] / stretch + (yields ? FAR_STIFFNESS : 0);
}

/* Adds the contacts that a step would leave too deep to the normal equations. */
static void add_contacts(const limb_solver *job, const double step[PARAMETERS], double *matrix, double *right)
{
    for (int i = 0; i < job->contacts.count; i++) {
        const float *gradient = job->gradients[i];
        const double depth = (double)pt_minf(job->contacts.list[i].depth / job->model.unit, MAX_SHIFT_STEP);
        double left = depth;
        for (int p = 0; p < PARAMETERS; p++) {
            left -= (double)gradient[p] * step[p];
        }
        const double stiffness = fmin((double)CONTACT_STIFFNESS[job->task->mode], (double)MAX_FORCE / left);
        for (int p = 0; left > 0 && p < PARAMETERS; p++) {
            right[p] += stiffness * (double)gradient[p] * depth;
            for (int q = 0; q <= p; q++) {
                matrix[p * PARAMETERS + q] += stiffness * (double)gradient[p] * (double)gradient[q];
            }
        }
    }
}

static void find_step(const limb_solver *job, float damping, double step[PARAMETERS])
{
    for (int round = 0; round < ACTIVE_SET_ROUNDS; round++) {
        double matrix[PARAMETERS * PARAMETERS] = {0};
        double factor[PARAMETERS * PARAMETERS];
        double right[PARAMETERS];
        for (int p = 0; p < PARAMETERS; p++) {
            const float stiffness = present_stiffness(job, p);
            matrix[p * PARAMETERS + p] = stiffness > 0 ? (double)(stiffness * (1 + damping)) : 1;
            right[p] = -(double)(stiffness * job->parameters[p]);
        }
        add_contacts(job, step, matrix, right);
        pt_solve_shifted(matrix, PARAMETERS, 0, right, step, factor);
    }
}

/* Returns the step's size as a fraction of the largest that is allowed. */
static float take_step(limb_solver *job, const double step[PARAMETERS])
{
    float size = 0;
    for (int p = 0; p < PARAMETERS; p++) {
        const bool is_length = p < SWIVEL && job->task->mode == PT_LIMB_DRAGGED;
        size = pt_maxf(fabsf((float)step[p]) / (is_length ? MAX_SHIFT_STEP : MAX_ANGLE_STEP), size);
    }
    for (int p = 0; p < PARAMETERS; p++) {
        job->parameters[p] += isfinite(step[p]) ? (float)step[p] / pt_maxf(size, 1) : 0;
    }
    return size;
}

static void take_up_slack(limb_solver *job)
{
    const float length = pt_vec3_length(shift_of(job->parameters));
    for (int axis = 0; job->task->mode == PT_LIMB_DRAGGED && axis < 3; axis++) {
        job->parameters[SHIFT + axis] *= length > SHIFT_SLACK ? 1 - SHIFT_SLACK / length : 0;
    }
}

/* A wrist that starts deep in the trunk has its arm folded flat, where small steps lead nowhere. So the
 * search starts with the wrist or ankle taken out. */
static void start_outside(limb_solver *job)
{
    const pt_clearance_model *model = &job->model;
    int wrist = 0;
    for (int part = 0; part < model->part_count; part++) {
        wrist = model->parts[part].role == job->task->limb.middle ? model->parts[part].end - 1 : wrist;
    }
    pt_vec3 sum = {0, 0, 0};
    float deepest = 0;
    for (int i = 0; i < job->contacts.count; i++) {
        const pt_limb_contact *contact = &job->contacts.list[i];
        if (contact->sphere == wrist) {
            sum = pt_vec3_mul_add(sum, contact->direction, contact->depth);
            deepest = pt_maxf(contact->depth, deepest);
        }
    }
    const pt_vec3 shift = pt_vec3_scale(pt_vec3_normalize(sum), deepest / model->unit);
    job->parameters[SHIFT] = shift.x;
    job->parameters[SHIFT + 1] = shift.y;
    job->parameters[SHIFT + 2] = shift.z;
}

static bool keeps_foothold(const limb_solver *job, const pt_body_pose *pose)
{
    const pt_role foot = job->task->limb.end;
    const pt_vec3 toes = {0, 0, job->body->sole.tip};
    return pt_vec3_distance(pt_body_point(pose, foot, toes), pt_body_point(job->wanted, foot, toes)) <=
           FOOT_SLIP;
}

/* A knee that swings beyond the ankle's range would twist a resting foot on the ground. */
static void keep_foothold(limb_solver *job, pt_body_pose *pose)
{
    if (!job->task->limb.is_leg || job->task->mode != PT_LIMB_RESTS || keeps_foothold(job, pose)) {
        return;
    }
    float allowed = 0;
    float too_far = job->parameters[SWIVEL];
    for (int round = 0; round < FOOTHOLD_ROUNDS; round++) {
        job->parameters[SWIVEL] = (allowed + too_far) / 2;
        place(job, job->parameters, pose);
        *(keeps_foothold(job, pose) ? &allowed : &too_far) = job->parameters[SWIVEL];
    }
    job->parameters[SWIVEL] = allowed;
    place(job, job->parameters, pose);
}

static void solve(limb_solver *job, pt_body_pose *pose)
{
    for (int iteration = 0; iteration < PT_COUNT_OF(DAMPING); iteration++) {
        double step[PARAMETERS] = {0};
        place(job, job->parameters, pose);
        pt_limb_contacts_find(&job->contacts, &job->model, pose, MARGIN * job->model.unit);
        differentiate(job, pose);
        find_step(job, DAMPING[iteration], step);
        if (take_step(job, step) < CONVERGED) {
            break;
        }
    }
    take_up_slack(job);
    place(job, job->parameters, pose);
}

static bool is_touching(limb_solver *job)
{
    pt_limb_contacts_find(&job->contacts, &job->model, job->wanted, -TOUCHING);
    return job->contacts.count > 0;
}

static void clear_limb(const pt_body *body, const pt_limb_task *task, float swivel, unsigned avoided_limbs,
                       pt_body_pose *pose)
{
    const pt_body_pose wanted = *pose;
    limb_solver job = {body, task, &wanted, swivel, .end_turn = PT_QUAT_IDENTITY};
    pt_clearance_model_create(&job.model, body, task, &wanted, avoided_limbs);
    if (!is_touching(&job)) {
        return;
    }
    allow_start(&job);
    if (!is_touching(&job)) {
        return;
    }
    choose_stiffness(&job);
    choose_biases(&job);
    pt_limb_contacts_find(&job.contacts, &job.model, &wanted, 0);
    if (task->mode == PT_LIMB_DRAGGED) {
        start_outside(&job);
    }
    if (!task->limb.is_leg && job.stiffness[END_BEND] > 0) {
        job.end_turn = pt_palm_turn(&job.model, &job.contacts, &task->limb, &wanted);
    }
    solve(&job, pose);
    keep_foothold(&job, pose);
}

/* A limb keeps out of those that are cleared before it. Legs do not give way to loose arms. */
static int turn_of(const pt_limb_task *task)
{
    if (task->is_literal || task->mode == PT_LIMB_PINNED) {
        return 0;
    }
    if (task->mode == PT_LIMB_RESTS) {
        return task->limb.is_leg ? 0 : 2;
    }
    return task->limb.is_leg ? 1 : 3;
}

/* Someone who crouches moves a knee aside for an arm that reaches past it. */
static unsigned arms_to_admit(const pt_body_task *task, const pt_limb_task *limb)
{
    const bool stands = limb->limb.is_leg && limb->mode == PT_LIMB_RESTS && !task->is_seated;
    unsigned arms = 0;
    for (int arm = PT_LEFT_ARM; stands && arm <= PT_RIGHT_ARM; arm++) {
        arms |= task->limbs[arm].mode == PT_LIMB_DRAGGED ? 1U << arm : 0;
    }
    return arms;
}

enum { TURNS = 4 };

/* Within a turn, a dragged limb comes last, so that it slides over its twin. */
void pt_body_clear_limbs(const pt_body_task *task, const float swivels[PT_BODY_LIMB_COUNT],
                         pt_body_pose *pose)
{
    unsigned cleared = 0;
    for (int slot = 0; slot < 2 * TURNS * PT_BODY_LIMB_COUNT; slot++) {
        const int index = slot % PT_BODY_LIMB_COUNT;
        const pt_limb_task *limb = &task->limbs[index];
        if (2 * turn_of(limb) + (limb->mode == PT_LIMB_DRAGGED) != slot / PT_BODY_LIMB_COUNT) {
            continue;
        }
        if (!limb->is_literal && task->body->bones[limb->limb.top].mobility > 0) {
            clear_limb(task->body, limb, swivels[index], cleared | arms_to_admit(task, limb), pose);
        }
        cleared |= 1U << index;
    }
}

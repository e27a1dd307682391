#include "eval/springs/step.h"

#include <string.h>

#include "eval/springs/collision.h"

/* A posed tail has jumped if, in one step, it goes this part of the skeleton's size, and this many times as
 * far as in the step before. */
static const float JUMP_SIZE = 0.25F;
static const float JUMP_RATIO = 4;

typedef struct stepper {
    const pt_spring_rig *rig;
    const pt_skeleton *posed;
    pt_spring_step step;
    float scale;

    /* The bones and colliders before these two indices have followed the springs above them. */
    int next_bone, next_collider;
    pt_skeleton swung;
    pt_collider *colliders; /* in the world */
} stepper;

/* The space that a spring's state is kept in. */
typedef struct centre_space {
    pt_affine to_world, from_world;
} centre_space;

/* A centre that is scaled flat counts as the world. */
static centre_space centre_of(const pt_spring_bone *own, const pt_skeleton *posed)
{
    centre_space space = {PT_AFFINE_IDENTITY, PT_AFFINE_IDENTITY};
    if (own->centre != PT_NO_BONE && pt_affine_invert(&posed->world[own->centre], &space.from_world)) {
        space.to_world = posed->world[own->centre];
    }
    return space;
}

static pt_vec3 posed_tail(const pt_spring_bone *own, const pt_skeleton *posed, const centre_space *centre)
{
    return pt_affine_point(&centre->from_world, pt_affine_point(&posed->world[own->bone], own->tail));
}

static pt_spring_state state_at_rest(pt_vec3 tail)
{
    return (pt_spring_state){
        .tail = tail, .previous_tail = tail, .posed_tail = tail, .swing = PT_QUAT_IDENTITY};
}

void pt_springs_start(const pt_spring_rig *rig, const pt_skeleton *posed, pt_spring_state *states)
{
    for (int i = 0; i < pt_count(rig->bones); i++) {
        const centre_space centre = centre_of(&rig->bones[i], posed);
        states[i] = state_at_rest(posed_tail(&rig->bones[i], posed, &centre));
    }
}

void pt_springs_carry(const pt_spring_rig *rig, const pt_affine *motion, pt_spring_state *states)
{
    for (int i = 0; i < pt_count(rig->bones); i++) {
        pt_spring_state *state = &states[i];
        if (rig->bones[i].centre == PT_NO_BONE) {
            state->tail = pt_affine_point(motion, state->tail);
            state->previous_tail = pt_affine_point(motion, state->previous_tail);
            state->posed_tail = pt_affine_point(motion, state->posed_tail);
            state->posed_motion = pt_affine_direction(motion, state->posed_motion);
        }
    }
}

/* A stepped key or the start of a strip can move the character at once. The tail then jumps along, where it
 * would otherwise crack like a whip. */
static void follow_jump(const stepper *job, const centre_space *centre, pt_vec3 posed, pt_spring_state *state)
{
    const pt_vec3 motion = pt_vec3_sub(posed, state->posed_tail);
    if (pt_vec3_length(motion) > JUMP_RATIO * pt_vec3_length(state->posed_motion) &&
        pt_vec3_length(pt_affine_direction(&centre->to_world, motion)) >
            JUMP_SIZE * job->rig->size * job->scale) {
        const pt_vec3 jump = pt_vec3_sub(motion, state->posed_motion);
        state->tail = pt_vec3_add(state->tail, jump);
        state->previous_tail = pt_vec3_add(state->previous_tail, jump);
    }
    state->posed_tail = posed;
    state->posed_motion = motion;
}

static void place_collider(const stepper *job, int index)
{
    const pt_bone_collider *carried = &job->rig->colliders[index];
    job->colliders[index] =
        pt_collider_in_world(carried->collider, &job->swung.world[carried->bone], job->scale);
}

/* Brings the bones up to this one, and the colliders before it, in line with the springs that are done. */
static void advance_to_bone(stepper *job, int bone)
{
    for (; job->next_bone <= bone; job->next_bone++) {
        pt_skeleton_update_bone(&job->swung, job->next_bone);
    }
    const pt_bone_collider *colliders = job->rig->colliders;
    for (; job->next_collider < pt_count(colliders) && colliders[job->next_collider].bone < bone;
         job->next_collider++) {
        place_collider(job, job->next_collider);
    }
}

static pt_vec3 at_length(pt_vec3 head, pt_vec3 tail, float length)
{
    return pt_vec3_mul_add(head, pt_vec3_normalize(pt_vec3_sub(tail, head)), length);
}

static pt_vec3 push_out_of_colliders(const stepper *job, const pt_spring_bone *own, pt_vec3 head,
                                     float length, pt_vec3 tail)
{
    for (int i = 0; i < pt_count(own->obstacles); i++) {
        const pt_spring_obstacle *obstacle = &own->obstacles[i];
        pt_vec3 direction;
        const float depth = obstacle->clearance * job->scale -
                            pt_collider_clearance(&job->colliders[obstacle->collider], tail, &direction);
        if (depth > 0) {
            tail = at_length(head, pt_vec3_mul_add(tail, pt_vec3_normalize(direction), depth), length);
        }
    }
    return tail;
}

/* The floor lifts a tail no higher than its head, so a character can go below it. */
static pt_vec3 lift_onto_floor(const pt_spring_bone *own, pt_vec3 head, float length, pt_vec3 tail)
{
    const float lowest = pt_minf(own->lowest, head.y);
    if (!own->spring->hits_floor || tail.y >= lowest) {
        return tail;
    }
    const float drop = head.y - lowest;
    const pt_vec3 sideways = {tail.x - head.x, 0, tail.z - head.z};
    const pt_vec3 outward = pt_vec3_length(sideways) > 0 ? pt_vec3_normalize(sideways) : (pt_vec3){0, 0, -1};
    return pt_vec3_mul_add((pt_vec3){head.x, lowest, head.z}, outward,
                           sqrtf(pt_maxf((length - drop) * (length + drop), 0)));
}

/* The tail's next place in the world. */
static pt_vec3 integrate(const stepper *job, const pt_spring_bone *own, const centre_space *centre,
                         const pt_spring_state *state)
{
    const pt_spring *spring = own->spring;
    const pt_affine *space = &job->swung.world[own->bone];
    const pt_vec3 axis = pt_affine_direction(space, own->tail);
    const float length = pt_vec3_length(axis);
    const pt_vec3 weight =
        pt_vec3_mul_add(spring->gravity_direction, pt_affine_direction(space, own->lift), 1 / length);
    const float metre_seconds = spring->metre * job->scale * job->step.seconds;
    const float kept_speed = 1 - pt_maxf(spring->drag, job->step.least_drag);

    pt_vec3 tail = pt_vec3_mul_add(state->tail, pt_vec3_sub(state->tail, state->previous_tail), kept_speed);
    tail = pt_affine_point(&centre->to_world, tail);
    tail = pt_vec3_mul_add(tail, pt_vec3_normalize(axis), spring->stiffness * metre_seconds);
    tail = pt_vec3_mul_add(tail, weight, spring->gravity * metre_seconds);
    tail = at_length(space->origin, tail, length);
    tail = push_out_of_colliders(job, own, space->origin, length, tail);
    return lift_onto_floor(own, space->origin, length, tail);
}

/* The shortest rotation that points a posed bone at a tail. False if the bone's parent is scaled flat. */
static bool find_swing(const pt_skeleton *skeleton, const pt_spring_bone *own, pt_vec3 tail, pt_quat *swing)
{
    pt_affine into_parent;
    if (!pt_affine_invert(pt_skeleton_parent_space(skeleton, own->bone), &into_parent)) {
        return false;
    }
    const pt_transform *local = &skeleton->locals[own->bone];
    const pt_vec3 aim =
        pt_affine_direction(&into_parent, pt_vec3_sub(tail, skeleton->world[own->bone].origin));
    *swing = pt_quat_from_to(pt_vec3_mul(own->tail, local->scale),
                             pt_quat_rotate(pt_quat_inverse(local->rotation), aim));
    return true;
}

static void step_bone(stepper *job, const pt_spring_bone *own, pt_spring_state *state)
{
    const centre_space centre = centre_of(own, job->posed);
    follow_jump(job, &centre, posed_tail(own, job->posed, &centre), state);
    advance_to_bone(job, own->bone);
    const pt_vec3 tail = integrate(job, own, &centre, state);
    if (!pt_vec3_is_finite(tail) || !find_swing(&job->swung, own, tail, &state->swing)) {
        *state = state_at_rest(state->posed_tail);
        return;
    }
    state->previous_tail = state->tail;
    state->tail = pt_affine_point(&centre.from_world, tail);
    pt_quat *rotation = &job->swung.locals[own->bone].rotation;
    *rotation = pt_quat_mul(*rotation, state->swing);
    pt_skeleton_update_bone(&job->swung, own->bone);
}

bool pt_springs_step(const pt_spring_rig *rig, const pt_skeleton *posed, pt_spring_step step,
                     pt_spring_state *states, pt_arena *scratch)
{
    const int bone_count = pt_count(posed->armature->bones);
    stepper job = {.rig = rig,
                   .posed = posed,
                   .step = step,
                   .scale = pt_skeleton_scale(posed),
                   .next_bone = rig->bones[0].bone,
                   .swung = *posed};
    job.swung.locals = pt_skeleton_copy_locals(posed, scratch);
    job.swung.world = pt_arena_allocate(scratch, bone_count, sizeof *job.swung.world);
    job.colliders = pt_arena_allocate(scratch, pt_count(rig->colliders) + 1, sizeof *job.colliders);
    if (!job.swung.locals || !job.swung.world || !job.colliders) {
        return false;
    }
    memcpy(job.swung.world, posed->world, (size_t)bone_count * sizeof *posed->world);
    for (int i = 0; i < pt_count(rig->colliders); i++) {
        place_collider(&job, i);
    }
    for (int i = 0; i < pt_count(rig->bones); i++) {
        step_bone(&job, &rig->bones[i], &states[i]);
    }
    return true;
}

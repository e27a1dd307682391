#include "eval/contacts/goal.h"

/* The heel, as multiples of the drop and of the level distance from the ankle to the ball. */
static const float HEEL_DROP = 1.25F;
static const float HEEL_SETBACK = 0.35F;

/* In limb lengths: a fading joint lingers until the action has moved it about this far. */
static const float LINGERING_DISTANCE = 0.015F;

/* Offsets below this, in limb lengths or as a quaternion's parts, are rounding. */
static const float NEGLIGIBLE = 1e-5F;

pt_joint_sample pt_joint_sample_carry(pt_joint_sample sample, const pt_affine *carrier)
{
    pt_affine inverse;
    if (memcmp(&sample.carrier, carrier, sizeof *carrier) == 0 ||
        !pt_affine_invert(&sample.carrier, &inverse)) {
        return sample;
    }
    const pt_quat turn = pt_quat_mul(pt_affine_decompose(carrier).rotation,
                                     pt_quat_inverse(pt_affine_decompose(&sample.carrier).rotation));
    sample.position = pt_affine_point(carrier, pt_affine_point(&inverse, sample.position));
    sample.rotation = pt_quat_mul(turn, sample.rotation);
    sample.body = pt_quat_mul(turn, sample.body);
    sample.carrier = *carrier;
    return sample;
}

static pt_vec3 out_of_body(const pt_joint_sample *anchor, pt_vec3 offset)
{
    return pt_quat_rotate(anchor->body, pt_vec3_scale(offset, anchor->limb_length));
}

pt_joint_sample pt_contact_place(const pt_contact *contact, const pt_joint_sample *anchor)
{
    const pt_quat turn = pt_quat_mul(anchor->body, pt_quat_mul(contact->turn, pt_quat_inverse(anchor->body)));
    pt_joint_sample place = *anchor;
    place.position = pt_vec3_add(anchor->position, out_of_body(anchor, contact->offset));
    place.rotation = pt_quat_normalize(pt_quat_mul(turn, anchor->rotation));
    return place;
}

void pt_contact_set_place(pt_contact *contact, const pt_joint_sample *anchor, const pt_joint_sample *wanted)
{
    const pt_joint_sample place = pt_joint_sample_carry(*wanted, &anchor->carrier);
    const pt_quat into_body = pt_quat_inverse(anchor->body);
    const pt_vec3 offset = pt_vec3_scale(
        pt_quat_rotate(into_body, pt_vec3_sub(place.position, anchor->position)), 1 / anchor->limb_length);
    const pt_quat in_world = pt_quat_mul(place.rotation, pt_quat_inverse(anchor->rotation));
    const pt_quat turn = pt_quat_normalize(pt_quat_mul(into_body, pt_quat_mul(in_world, anchor->body)));
    const bool moves = pt_vec3_length(offset) > NEGLIGIBLE && pt_vec3_is_finite(offset);
    contact->offset = moves ? offset : (pt_vec3){0, 0, 0};
    contact->turn = pt_vec3_length((pt_vec3){turn.x, turn.y, turn.z}) > NEGLIGIBLE ? turn : PT_QUAT_IDENTITY;
}

typedef struct goal_job {
    const pt_contact *contact;
    pt_joint_probe *probe;
    const pt_joint_sample *present;
    pt_joint_sample anchor; /* like every sample here, carried to the present */
    pt_error *error;
} goal_job;

static pt_status sample_at(const goal_job *job, float time, pt_joint_sample *sample)
{
    const pt_status status = pt_joint_probe_sample(job->probe, time, sample, job->error);
    if (status == PT_OK) {
        *sample = pt_joint_sample_carry(*sample, &job->present->carrier);
    }
    return status;
}

static pt_vec3 drift_over(const goal_job *job, float seconds)
{
    const float length = pt_contact_length(job->contact);
    return out_of_body(&job->anchor, pt_vec3_scale(job->contact->drift, length > 0 ? seconds / length : 0));
}

/* From the ankle of a flat foot, in the world. */
static pt_vec3 pivot_offset(pt_pivot pivot, pt_vec3 ball)
{
    if (pivot == PT_PIVOT_HEEL) {
        return (pt_vec3){-HEEL_SETBACK * ball.x, HEEL_DROP * pt_minf(ball.y, 0), -HEEL_SETBACK * ball.z};
    }
    return pivot == PT_PIVOT_BALL ? ball : (pt_vec3){0, 0, 0};
}

pt_vec3 pt_pivot_of(const pt_joint_sample *flat, pt_pivot pivot)
{
    return pt_quat_rotate(pt_quat_inverse(flat->rotation),
                          pivot_offset(pivot, pt_quat_rotate(flat->rotation, flat->ball)));
}

/* Adds to the turn of a flat foot what it takes to raise the end opposite the pivot by at least `angle`. */
static pt_quat raise_at_least(pt_quat turn, pt_vec3 ball, pt_pivot pivot, double angle)
{
    const pt_vec3 forward = pt_vec3_normalize((pt_vec3){ball.x, 0, ball.z});
    const pt_vec3 turned = pt_quat_rotate(turn, ball);
    const double pitch = pt_atan2((double)-turned.y, (double)pt_vec3_dot(turned, forward)) -
                         pt_atan2((double)-ball.y, (double)pt_vec3_dot(ball, forward));
    const double missing = pivot == PT_PIVOT_BALL ? fmax(angle - pitch, 0) : fmin(-angle - pitch, 0);
    const pt_quat raise = pt_quat_from_axis_angle(pt_vec3_cross(pt_vec3_axis(1), forward), missing);
    return pt_quat_normalize(pt_quat_mul(raise, turn));
}

/* One moment of a roll. */
typedef struct roll_phase {
    const pt_foot_roll *roll;
    float elapsed;        /* seconds from the flat part */
    float fade;           /* of the contact's end on this side */
    pt_joint_sample edge; /* the action's joint at that end of the flat part */
} roll_phase;

/* Turns a flat foot about its pivot, toward the rotation that the action gives it. On the ball, the toes stay
 * down. */
static void roll_foot(const roll_phase *phase, const pt_joint_sample *animated, pt_joint_sample *foot)
{
    const pt_foot_roll *roll = phase->roll;
    const pt_quat flat = foot->rotation;
    const pt_quat correction =
        pt_quat_slerp(pt_quat_mul(flat, pt_quat_inverse(phase->edge.rotation)), PT_QUAT_IDENTITY,
                      pt_smooth_step(phase->elapsed / pt_maxf(roll->seconds, phase->fade)));
    const pt_vec3 ball = pt_quat_rotate(flat, foot->ball);
    pt_quat turn = pt_quat_mul(pt_quat_mul(correction, animated->rotation), pt_quat_inverse(flat));
    if (roll->degrees > 0) {
        const double progress = (double)pt_smooth_step(phase->elapsed / roll->seconds);
        turn = raise_at_least(turn, ball, roll->pivot, pt_radians((double)roll->degrees) * progress);
    }
    const pt_vec3 pivot = pivot_offset(roll->pivot, ball);
    foot->position = pt_vec3_add(foot->position, pt_vec3_sub(pivot, pt_quat_rotate(turn, pivot)));
    foot->rotation = pt_quat_normalize(pt_quat_mul(turn, flat));
    if (roll->pivot == PT_PIVOT_BALL) {
        foot->toes = pt_quat_mul(pt_quat_inverse(foot->rotation), pt_quat_mul(flat, phase->edge.toes));
    }
}

/* The goal at a time within the range, where the action has the joint as `animated`. */
static pt_status goal_within(const goal_job *job, float time, const pt_joint_sample *animated,
                             pt_joint_sample *goal)
{
    const pt_contact *contact = job->contact;
    const pt_time_range flat = pt_contact_flat_range(contact);
    *goal = pt_contact_place(contact, &job->anchor);
    goal->position = pt_vec3_add(goal->position, drift_over(job, time - flat.first));
    goal->toes = animated->toes;
    if (!contact->holds_rotation) {
        goal->rotation = animated->rotation;
    } else if (time < flat.first) {
        roll_foot(&(roll_phase){&contact->landing, flat.first - time, contact->fade_in, job->anchor},
                  animated, goal);
    } else if (time > flat.last) {
        roll_phase phase = {&contact->leaving, time - flat.last, contact->fade_out, job->anchor};
        if (sample_at(job, flat.last, &phase.edge) != PT_OK) {
            return job->error->status;
        }
        roll_foot(&phase, animated, goal);
    }
    return PT_OK;
}

/* The distance between the goal and the action at the range's end dies away, so the action's own swing is
 * kept. Close to that end the joint also lingers, so that it starts and stops gently. */
static pt_status goal_in_fade(const goal_job *job, const pt_active_contact *active, pt_joint_sample *goal)
{
    const pt_time_range range = job->contact->range;
    const float end = pt_clampf(active->time, range.first, range.last);
    pt_joint_sample animated;
    pt_joint_sample held;
    if (sample_at(job, end, &animated) != PT_OK || goal_within(job, end, &animated, &held) != PT_OK) {
        return job->error->status;
    }
    const float fade = active->fade;
    const pt_joint_sample *present = job->present;
    const pt_vec3 drift = drift_over(job, active->time - end);
    const float moved = pt_vec3_distance(present->position, pt_vec3_add(animated.position, drift)) /
                        (LINGERING_DISTANCE * present->limb_length);
    const float lingering = fade * fade * fade / (1 + moved * moved);
    const pt_vec3 position =
        pt_vec3_mul_add(present->position, pt_vec3_sub(held.position, animated.position), fade);
    const pt_quat turn =
        pt_quat_slerp(PT_QUAT_IDENTITY, pt_quat_mul(held.rotation, pt_quat_inverse(animated.rotation)), fade);
    const pt_quat bend =
        pt_quat_slerp(PT_QUAT_IDENTITY, pt_quat_mul(held.toes, pt_quat_inverse(animated.toes)), fade);
    *goal = *present;
    goal->position = pt_vec3_lerp(position, pt_vec3_add(held.position, drift), lingering);
    if (job->contact->holds_rotation) {
        goal->rotation = pt_quat_slerp(pt_quat_mul(turn, present->rotation), held.rotation, lingering);
        goal->toes = pt_quat_mul(bend, present->toes);
    }
    return PT_OK;
}

/* How far the action's rotation of the joint has come from a key to the next. */
static float progress_between_keys(const goal_job *job, float time)
{
    const pt_time_range range = job->contact->range;
    const pt_action *action = pt_document_action_of(job->probe->document, job->probe->object);
    const pt_curve *curves = job->probe->strip < 0 ? action->curves
                                                   : pt_strip_curves(job->probe->document->actions,
                                                                     &action->strips[job->probe->strip]);
    const pt_curve *curve = pt_curves_find(curves, pt_bone_path(job->contact->bone, PT_ROTATION));
    const pt_interpolation mode =
        curve ? pt_curve_mode(curve, pt_max(pt_curve_keys_up_to(curve, time) - 1, 0)) : PT_LINEAR;
    const float fraction = (time - range.first) / (range.last - range.first);
    if (mode == PT_STEP) {
        return 0;
    }
    return mode == PT_LINEAR || mode == PT_NLERP ? fraction : pt_smooth_step(fraction);
}

/* The joint goes from its pose at one key to that at the other, so it meets both exactly. */
static pt_status goal_between_keys(const goal_job *job, float time, pt_joint_sample *goal)
{
    pt_joint_sample last;
    if (sample_at(job, job->contact->range.last, &last) != PT_OK) {
        return job->error->status;
    }
    const float progress = progress_between_keys(job, time);
    *goal = *job->present;
    goal->position = pt_vec3_lerp(job->anchor.position, last.position, progress);
    if (job->contact->holds_rotation) {
        goal->rotation = pt_quat_slerp(job->anchor.rotation, last.rotation, progress);
    }
    return PT_OK;
}

pt_status pt_contact_goal(const pt_active_contact *active, pt_joint_probe *probe,
                          const pt_joint_sample *present, pt_joint_sample *goal, pt_error *error)
{
    const pt_contact *contact = active->contact;
    goal_job job = {.contact = contact, .probe = probe, .present = present, .error = error};
    if (sample_at(&job, pt_contact_flat_range(contact).first, &job.anchor) != PT_OK) {
        return error->status;
    }
    if (!pt_time_range_contains(contact->range, active->time)) {
        return goal_in_fade(&job, active, goal);
    }
    const float time = pt_clampf(active->time, contact->range.first, contact->range.last);
    return contact->from_pin ? goal_between_keys(&job, time, goal) : goal_within(&job, time, present, goal);
}

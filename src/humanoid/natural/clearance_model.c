#include "humanoid/natural/clearance_model.h"

#include "humanoid/natural/body_maths.h"
#include "humanoid/shape/segments.h"

/* In the model's unit. */
static const float SKIN_GIVE = 0.007F; /* how far two parts of a body press into each other, at least */
static const float BEYOND_END = 0.35F; /* how far a hand or a foot reaches past its joint, at most */
static const float FLOOR_HALF_SIZE = 8;

/* As fractions of the thinner radius. The reserve keeps a limb short of what counts as an overlap. */
static const float FLESH_RESERVE = 0.2F;
static const float FLESH_GIVE = 0.2F;
static const float HARD_GIVE = 0.1F;

/* The lengths of `escape`. */
static const float TRUNK_ESCAPE = 1.3F;
static const float ARM_ESCAPE = 0.8F;
static const float ESCAPE = 0.7F;
static const float LEG_ESCAPE = 1;

/* Spheres are about this many radii apart. */
static const float SPACING = 1;
enum { MAX_PART_SPHERES = 8 };

static pt_role role_of(const pt_bone_capsule *capsule)
{
    return pt_role_is_finger(capsule->role) ? pt_segment_of_role(capsule->role) : capsule->role;
}

static int group_of(pt_role role)
{
    if (!pt_role_has_side(role)) {
        return role < PT_ROLE_NECK ? PT_TRUNK_GROUP : PT_HEAD_GROUP;
    }
    const bool is_leg = pt_role_on(role, PT_LEFT) >= PT_ROLE_UPPER_LEG;
    return PT_LIMB_GROUPS + (is_leg ? PT_LEFT_LEG : PT_LEFT_ARM) + (int)pt_role_side(role);
}

static pt_vec3 into_bone(const pt_body_pose *pose, pt_role role, pt_vec3 point)
{
    return pt_quat_rotate(pt_quat_inverse(pose->rotations[role]), pt_vec3_sub(point, pose->heads[role]));
}

static void add_part(pt_clearance_model *model, const pt_body *body, int source)
{
    const pt_role role = role_of(&body->scene->shape.capsules[source]);
    const pt_tapered_capsule solid = pt_body_shape_capsule(&body->scene->shape, &body->skeleton, source);
    const float length = pt_vec3_distance(solid.ends[0], solid.ends[1]);
    const float gaps =
        pt_clampf(length / (SPACING * pt_capsule_radius(&solid, 0.5F)), 0, MAX_PART_SPHERES - 2);
    const int count = pt_min(2 + (int)gaps, PT_MAX_LIMB_SPHERES - model->sphere_count);
    if (count < 2 || model->part_count == PT_MAX_LIMB_PARTS) {
        return;
    }
    model->parts[model->part_count] = (pt_limb_capsule){
        role, source, model->sphere_count, model->sphere_count + count, pt_capsule_reach(&solid)};
    for (int i = 0; i < count; i++) {
        const float along = (float)i / (float)(count - 1);
        model->spheres[model->sphere_count++] =
            (pt_limb_sphere){into_bone(&body->start, role, pt_capsule_point(&solid, along)),
                             pt_capsule_radius(&solid, along), model->part_count};
    }
    model->part_count++;
}

static pt_vec3 with_length(pt_vec3 vector, float length)
{
    return pt_vec3_scale(pt_vec3_normalize(vector), length);
}

/* A hand that is pushed through the trunk slides around its own side of the body, from the chest to the back.
 * So the only jump is behind the far side, where no hand reaches. */
static pt_vec3 escape_from_trunk(const pt_body *body, const pt_body_limb *arm, const pt_body_pose *pose)
{
    const float side = pt_side_sign(arm->side);
    const pt_vec3 shoulder = into_bone(pose, arm->base, pose->heads[arm->top]);
    const pt_vec3 middle = pt_vec3_lerp(pose->heads[PT_ROLE_HIPS], pose->heads[arm->base], 0.5F);
    const pt_vec3 hand = pt_quat_rotate(pt_quat_inverse(pose->rotations[arm->base]),
                                        pt_vec3_sub(pose->heads[arm->end], middle));
    const float half_width = pt_maxf(0.8F * fabsf(shoulder.x), body->bones[PT_ROLE_HIPS].radius);
    const float outward = side * hand.x;
    const pt_vec3 escape = {side * pt_maxf(outward + half_width, 0), 0,
                            hand.z + 0.1F * half_width + 0.4F * pt_maxf(-outward, 0)};
    return pt_quat_rotate(pose->rotations[arm->base], with_length(escape, TRUNK_ESCAPE));
}

/* Limbs pass in front of each other and over a foot, and an arm keeps to its own side of the head and legs.
 */
static pt_vec3 escape_from_own(const pt_body *body, const pt_body_limb *limb, const pt_body_pose *pose,
                               pt_role role)
{
    const int group = group_of(role);
    const float outward = limb->is_leg ? 0 : 0.7F * pt_side_sign(limb->side);
    if (group == PT_TRUNK_GROUP && !limb->is_leg) {
        return escape_from_trunk(body, limb, pose);
    }
    if (group >= PT_LIMB_GROUPS + PT_LEFT_ARM) {
        return pt_quat_rotate(pose->rotations[limb->base], with_length((pt_vec3){0, 1, 1}, ARM_ESCAPE));
    }
    const float upward = pt_role_on(role, PT_LEFT) >= PT_ROLE_FOOT ? 0.3F : 0;
    return pt_quat_rotate(pose->rotations[role],
                          with_length((pt_vec3){outward, upward, 1}, limb->is_leg ? LEG_ESCAPE : ESCAPE));
}

static float part_radius(const pt_clearance_model *model, int part)
{
    return model->spheres[model->parts[part].end - 1].radius;
}

/* The solid is found by its `source` later, to allow the parts that its pairs name. */
static void add_own_capsule(pt_clearance_model *model, const pt_body *body, const pt_body_limb *limb,
                            const pt_body_pose *pose, int source)
{
    const pt_role role = role_of(&body->scene->shape.capsules[source]);
    const pt_tapered_capsule at_start = pt_body_shape_capsule(&body->scene->shape, &body->skeleton, source);
    pt_tapered_capsule now = at_start;
    for (int end = 0; end < 2; end++) {
        now.ends[end] = pt_body_point(pose, role, into_bone(&body->start, role, at_start.ends[end]));
    }
    pt_near_solid *solid = &model->solids[model->solid_count++];
    *solid = (pt_near_solid){pt_obstacle_from_capsule(&now, 0), pt_obstacle_from_capsule(&at_start, 0),
                             source, group_of(role), .escape = escape_from_own(body, limb, pose, role)};
    for (int part = 0; part < model->part_count; part++) {
        solid->allowed[part] = INFINITY;
    }
}

static void allow_pairs(pt_clearance_model *model, const pt_body *body)
{
    const pt_body_shape *shape = &body->scene->shape;
    const float scale = pt_affine_mean_scale(&body->skeleton.placement);
    int part_of[PT_MAX_CAPSULES];
    int solid_of[PT_MAX_CAPSULES];
    for (int i = 0; i < shape->capsule_count; i++) {
        part_of[i] = solid_of[i] = -1;
    }
    for (int i = 0; i < model->part_count; i++) {
        part_of[model->parts[i].source] = i;
    }
    for (int i = 0; i < model->solid_count; i++) {
        solid_of[model->solids[i].source] = i;
    }
    for (int i = 0; i < shape->pair_count; i++) {
        const pt_capsule_pair *pair = &shape->pairs[i];
        const int part = pt_max(part_of[pair->first], part_of[pair->second]);
        const int index = pt_max(solid_of[pair->first], solid_of[pair->second]);
        if (part >= 0 && index >= 0) {
            pt_near_solid *solid = &model->solids[index];
            const float radius =
                pt_minf(part_radius(model, part), pt_capsule_radius(&solid->now.capsule, 0.5F));
            const float softness =
                pt_segments_softness(shape->capsules[pair->first].role, shape->capsules[pair->second].role);
            solid->allowed[part] = pt_maxf((softness - FLESH_RESERVE) * radius, SKIN_GIVE * model->unit) +
                                   scale * pair->rest_depth;
        }
    }
}

/* A ball or a rod has no faces to speak of, so it becomes a capsule. */
static pt_obstacle rounded_or_box(const pt_rounded_box *box)
{
    int longest = 0;
    for (int axis = 1; axis < 3; axis++) {
        longest = box->half_size[axis] > box->half_size[longest] ? axis : longest;
    }
    const float radius = pt_maxf(box->half_size[(longest + 1) % 3], box->half_size[(longest + 2) % 3]);
    if (box->radius < 0.5F * radius) {
        return pt_obstacle_from_box(box, 0);
    }
    const float reach = box->half_size[longest] - radius;
    const pt_tapered_capsule capsule = {{pt_vec3_mul_add(box->centre, box->axes[longest], -reach),
                                         pt_vec3_mul_add(box->centre, box->axes[longest], reach)},
                                        {radius, radius}};
    return pt_obstacle_from_capsule(&capsule, 0);
}

static pt_obstacle obstacle_in_body(const pt_body *body, const pt_obstacle *obstacle)
{
    const float scale = body->from_world.y.y;
    if (!obstacle->is_box) {
        pt_tapered_capsule capsule = obstacle->capsule;
        for (int end = 0; end < 2; end++) {
            capsule.ends[end] = pt_affine_point(&body->from_world, capsule.ends[end]);
            capsule.radii[end] *= scale;
        }
        return pt_obstacle_from_capsule(&capsule, 0);
    }
    pt_rounded_box box = obstacle->box;
    box.centre = pt_affine_point(&body->from_world, box.centre);
    box.radius *= scale;
    for (int axis = 0; axis < 3; axis++) {
        box.axes[axis] = pt_vec3_normalize(pt_affine_direction(&body->from_world, box.axes[axis]));
        box.half_size[axis] *= scale;
    }
    return rounded_or_box(&box);
}

/* A limb comes out of another object on the side of its own top, and rather above than below. */
static void add_obstacle(pt_clearance_model *model, const pt_obstacle *obstacle, pt_vec3 top, float reach)
{
    const pt_separation from_top = pt_point_from_obstacle(top, obstacle);
    if (from_top.gap > reach || model->solid_count == PT_MAX_NEAR_SOLIDS) {
        return;
    }
    pt_near_solid *solid = &model->solids[model->solid_count++];
    *solid = (pt_near_solid){*obstacle, *obstacle, -1, PT_OTHER_GROUP,
                             .escape = with_length(pt_vec3_mul_add(from_top.normal, PT_UP, 0.5F), ESCAPE)};
    for (int part = 0; part < model->part_count; part++) {
        solid->allowed[part] = (obstacle->is_box ? HARD_GIVE : FLESH_GIVE) * part_radius(model, part);
    }
}

static void add_obstacles(pt_clearance_model *model, const pt_body *body, const pt_body_limb *limb,
                          pt_vec3 top)
{
    const float reach = limb->upper + limb->lower + BEYOND_END * model->unit;
    if (body->has_floor) {
        const pt_rounded_box floor = {{top.x, -FLOOR_HALF_SIZE, top.z},
                                      {pt_vec3_axis(0), pt_vec3_axis(1), pt_vec3_axis(2)},
                                      {FLOOR_HALF_SIZE, FLOOR_HALF_SIZE, FLOOR_HALF_SIZE},
                                      0};
        const pt_obstacle obstacle = pt_obstacle_from_box(&floor, 0);
        add_obstacle(model, &obstacle, top, reach);
    }
    for (int i = 0; i < body->scene->obstacle_count; i++) {
        const pt_obstacle obstacle = obstacle_in_body(body, &body->scene->obstacles[i]);
        add_obstacle(model, &obstacle, top, reach);
    }
}

void pt_clearance_model_create(pt_clearance_model *model, const pt_body *body, const pt_limb_task *task,
                               const pt_body_pose *pose, unsigned avoided_limbs)
{
    const pt_body_shape *shape = &body->scene->shape;
    const pt_body_limb *limb = &task->limb;
    model->unit = pt_body_shape_size(shape, &body->skeleton) / 2;
    model->part_count = model->sphere_count = model->solid_count = 0;

    /* A socket hardly moves with its limb, so pushing on it would only wrench the limb. */
    for (int i = 0; i < shape->capsule_count; i++) {
        if (group_of(shape->capsules[i].role) == group_of(limb->top) && !shape->capsules[i].is_socket) {
            add_part(model, body, i);
        }
    }
    for (int i = 0; i < shape->capsule_count; i++) {
        const int group = group_of(shape->capsules[i].role);
        const bool is_hand = pt_role_on(role_of(&shape->capsules[i]), PT_LEFT) == PT_ROLE_HAND;
        const bool rests_on_knee = is_hand && limb->is_leg && task->mode == PT_LIMB_RESTS;
        if (group < PT_LIMB_GROUPS || ((avoided_limbs >> (group - PT_LIMB_GROUPS) & 1U) && !rests_on_knee)) {
            add_own_capsule(model, body, limb, pose, i);
        }
    }
    allow_pairs(model, body);
    add_obstacles(model, body, limb, pose->heads[limb->top]);
}

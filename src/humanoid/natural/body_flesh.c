#include "humanoid/natural/body_flesh.h"

static const float FAR = 0.5F; /* leg lengths */

/* The role of the body's bone that carries a joint. */
static pt_role carrying_role(const pt_body *body, int joint)
{
    const pt_bone *bones = body->skeleton.armature->bones;
    while (joint != PT_NO_BONE && !pt_body_has(body, bones[joint].role)) {
        joint = bones[joint].parent;
    }
    return joint == PT_NO_BONE ? PT_ROLE_HIPS : bones[joint].role;
}

static pt_vec3 into_bone(const pt_body *body, pt_role role, pt_vec3 point)
{
    return pt_quat_rotate(pt_quat_inverse(body->start.rotations[role]),
                          pt_vec3_sub(point, body->start.heads[role]));
}

static void add_mass(pt_body *body, const pt_point_mass *mass)
{
    const pt_role role = carrying_role(body, mass->bone);
    const pt_vec3 centre = pt_affine_point(pt_skeleton_space(&body->skeleton, mass->bone), mass->centre);
    pt_body_bone *bone = &body->bones[role];
    if (mass->fraction > 0) {
        bone->mass += mass->fraction;
        bone->centre = pt_vec3_lerp(bone->centre, into_bone(body, role, centre), mass->fraction / bone->mass);
    }
}

static void add_capsule(pt_body *body, const pt_body_shape *shape, int index)
{
    const pt_role role = carrying_role(body, shape->capsules[index].bones[0]);
    pt_tapered_capsule solid = pt_body_shape_capsule(shape, &body->skeleton, index);
    if (body->bones[role].radius == 0) {
        body->bones[role].radius = solid.radii[0];
    }
    if (!pt_role_has_side(role)) {
        solid.ends[0] = into_bone(body, role, solid.ends[0]);
        solid.ends[1] = into_bone(body, role, solid.ends[1]);
        body->trunk_capsules[body->trunk_capsule_count++] = (pt_body_capsule){role, solid};
    }
}

static pt_box bounds_of(const pt_body *body, const pt_obstacle *obstacle)
{
    pt_vec3 extent = {obstacle->reach, obstacle->reach, obstacle->reach};
    if (obstacle->is_box) {
        extent = (pt_vec3){0, 0, 0};
        for (int axis = 0; axis < 3; axis++) {
            const pt_vec3 side = obstacle->box.axes[axis];
            extent = pt_vec3_mul_add(extent, pt_vec3_max(side, pt_vec3_scale(side, -1)),
                                     obstacle->box.half_size[axis]);
        }
    }
    const pt_vec3 centre = pt_affine_point(&body->from_world, obstacle->centre);
    extent = pt_vec3_scale(extent, body->from_world.y.y);
    return (pt_box){pt_vec3_sub(centre, extent), pt_vec3_add(centre, extent)};
}

bool pt_body_add_flesh(pt_body *body, pt_arena *arena)
{
    pt_box *bounds = pt_arena_allocate(arena, body->scene->obstacle_count + 1, sizeof *bounds);
    for (int i = 0; bounds && i < body->scene->obstacle_count; i++) {
        bounds[i] = bounds_of(body, &body->scene->obstacles[i]);
    }
    body->obstacle_bounds = bounds;
    const pt_body_shape *shape = &body->scene->shape;
    for (int i = 0; i < shape->mass_count; i++) {
        add_mass(body, &shape->masses[i]);
    }
    for (int i = 0; i < shape->capsule_count; i++) {
        add_capsule(body, shape, i);
    }
    return bounds != NULL;
}

static bool may_be_within(const pt_box *bounds, pt_vec3 point, float distance)
{
    const pt_vec3 outside = pt_vec3_max(pt_vec3_sub(bounds->low, point), pt_vec3_sub(point, bounds->high));
    return pt_maxf(outside.x, pt_maxf(outside.y, outside.z)) < distance;
}

static float gap_within(const pt_body *body, pt_vec3 point, float range)
{
    float gap = body->has_floor ? pt_minf(point.y, FAR) : FAR;
    for (int i = 0; i < body->scene->obstacle_count; i++) {
        if (may_be_within(&body->obstacle_bounds[i], point, pt_minf(gap, range))) {
            const pt_vec3 in_world = pt_affine_point(&body->to_world, point);
            gap = pt_minf(
                pt_point_from_obstacle(in_world, &body->scene->obstacles[i]).gap * body->from_world.y.y, gap);
        }
    }
    return gap;
}

float pt_body_point_gap(const pt_body *body, pt_vec3 point)
{
    return gap_within(body, point, FAR);
}

float pt_body_trunk_gap(const pt_body *body, const pt_body_pose *pose, pt_role role, float range)
{
    float gap = FAR;
    for (int i = 0; i < body->trunk_capsule_count; i++) {
        const pt_body_capsule *capsule = &body->trunk_capsules[i];
        for (int end = 0; capsule->role == role && end < 2; end++) {
            const float radius = capsule->solid.radii[end];
            const pt_vec3 centre = pt_body_point(pose, role, capsule->solid.ends[end]);
            gap = pt_minf(gap_within(body, centre, radius + pt_minf(gap, range)) - radius, gap);
        }
    }
    return gap;
}

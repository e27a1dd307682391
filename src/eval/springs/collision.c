#include "eval/springs/collision.h"

/* A normal stays perpendicular to its plane under any scale. */
static pt_vec3 transform_normal(const pt_affine *space, pt_vec3 normal)
{
    const pt_affine cofactors = {.x = pt_vec3_cross(space->y, space->z),
                                 .y = pt_vec3_cross(space->z, space->x),
                                 .z = pt_vec3_cross(space->x, space->y)};
    return pt_vec3_scale(pt_vec3_normalize(pt_affine_direction(&cofactors, normal)),
                         pt_affine_is_mirrored(space) ? -1 : 1);
}

pt_collider pt_collider_in_world(const pt_collider *collider, const pt_affine *space, float scale)
{
    pt_collider placed = *collider;
    placed.offset = pt_affine_point(space, collider->offset);
    placed.tail = collider->shape == PT_COLLIDER_PLANE ? transform_normal(space, collider->tail)
                                                       : pt_affine_point(space, collider->tail);
    placed.radius *= scale;
    return placed;
}

float pt_collider_clearance(const pt_collider *collider, pt_vec3 point, pt_vec3 *direction)
{
    pt_vec3 away = pt_vec3_sub(point, collider->offset);
    if (collider->shape == PT_COLLIDER_PLANE) {
        *direction = collider->tail;
        return pt_vec3_dot(away, collider->tail);
    }
    if (collider->shape == PT_COLLIDER_CAPSULE) {
        const pt_vec3 axis = pt_vec3_sub(collider->tail, collider->offset);
        const float along = pt_clampf(pt_vec3_dot(away, axis) / pt_vec3_dot(axis, axis), 0, 1);
        away = pt_vec3_mul_add(away, axis, -along);
    }
    const float side = collider->is_inside ? -1 : 1;
    *direction = pt_vec3_scale(away, side);
    return side * (pt_vec3_length(away) - collider->radius);
}

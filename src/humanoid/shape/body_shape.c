#include "humanoid/shape/body_shape.h"

/* Of about 2.5 degrees. */
static const float UPRIGHT_COSINE = 0.999F;

float pt_affine_mean_scale(const pt_affine *matrix)
{
    return (pt_vec3_length(matrix->x) + pt_vec3_length(matrix->y) + pt_vec3_length(matrix->z)) / 3;
}

pt_tapered_capsule pt_body_shape_capsule(const pt_body_shape *shape, const pt_skeleton *skeleton, int index)
{
    const pt_bone_capsule *own = &shape->capsules[index];
    pt_tapered_capsule posed;
    for (int end = 0; end < 2; end++) {
        const pt_affine *space = &skeleton->world[own->bones[end]];
        posed.ends[end] = pt_affine_point(space, own->solid.ends[end]);
        posed.radii[end] = own->solid.radii[end] * pt_affine_mean_scale(space);
    }
    return posed;
}

/* Under an uneven scale the rounding takes the smallest of the three. Any shear is dropped. */
pt_rounded_box pt_body_shape_box(const pt_body_shape *shape, const pt_skeleton *skeleton, int index)
{
    const pt_bone_box *own = &shape->boxes[index];
    const pt_affine *space = pt_skeleton_space(skeleton, own->bone);
    const pt_transform parts = pt_affine_decompose(space);
    const pt_vec3 sides = pt_vec3_sub(own->bounds.high, own->bounds.low);
    pt_rounded_box posed = {.centre = pt_affine_point(space, pt_box_centre(&own->bounds)),
                            .radius = INFINITY};
    for (int axis = 0; axis < 3; axis++) {
        const float scale = fabsf(pt_vec3_dot(parts.scale, pt_vec3_axis(axis)));
        posed.axes[axis] = pt_quat_rotate(parts.rotation, pt_vec3_axis(axis));
        posed.half_size[axis] = pt_vec3_dot(sides, pt_vec3_axis(axis)) / 2 * scale;
        posed.radius = pt_minf(posed.radius, own->radius * scale);
    }
    return posed;
}

pt_vec3 pt_body_shape_centre_of_mass(const pt_body_shape *shape, const pt_skeleton *skeleton)
{
    /* Summing offsets from one mass keeps the precision of a body that is far from the origin. */
    const pt_vec3 base = pt_skeleton_space(skeleton, shape->masses[0].bone)->origin;
    pt_vec3 offset = {0, 0, 0};
    for (int i = 0; i < shape->mass_count; i++) {
        const pt_point_mass *mass = &shape->masses[i];
        const pt_vec3 centre = pt_affine_point(pt_skeleton_space(skeleton, mass->bone), mass->centre);
        offset = pt_vec3_mul_add(offset, pt_vec3_sub(centre, base), mass->fraction);
    }
    return pt_vec3_add(base, offset);
}

float pt_body_shape_size(const pt_body_shape *shape, const pt_skeleton *skeleton)
{
    return shape->size * pt_affine_mean_scale(&skeleton->placement);
}

bool pt_body_shape_floor(const pt_body_shape *shape, const pt_skeleton *skeleton, float *height)
{
    const pt_affine model = pt_skeleton_model_space(skeleton);
    *height = model.origin.y + model.y.y * shape->floor;
    return shape->stands && pt_vec3_normalize(model.y).y > UPRIGHT_COSINE;
}

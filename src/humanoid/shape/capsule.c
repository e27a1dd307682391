/* A tapered capsule is the union of the spheres along its axis. The gap between one of those spheres and a
 * convex solid is a convex function of the sphere's place on the axis, so it has one minimum. */
#include "humanoid/shape/capsule.h"

enum { BISECTIONS = 14 };

float pt_capsule_reach(const pt_tapered_capsule *capsule)
{
    return pt_vec3_distance(capsule->ends[0], capsule->ends[1]) / 2 +
           pt_maxf(capsule->radii[0], capsule->radii[1]);
}

/* As a truncated cone and two hemispheres. */
float pt_capsule_volume(const pt_tapered_capsule *capsule)
{
    const float a = capsule->radii[0];
    const float b = capsule->radii[1];
    const float length = pt_vec3_distance(capsule->ends[0], capsule->ends[1]);
    return (float)(PT_PI / 3) * (length * (a * a + a * b + b * b) + 2 * (a * a * a + b * b * b));
}

static pt_vec3 axis_of(const pt_tapered_capsule *capsule)
{
    return pt_vec3_sub(capsule->ends[1], capsule->ends[0]);
}

/* The place on the axis of the sphere whose surface is nearest to a point. */
static float nearest_sphere(const pt_tapered_capsule *capsule, pt_vec3 point)
{
    const pt_vec3 axis = axis_of(capsule);
    const float square = pt_vec3_dot(axis, axis);
    const float growth = capsule->radii[1] - capsule->radii[0];
    if (!(square > growth * growth)) {
        return growth > 0 ? 1 : 0;
    }
    const pt_vec3 offset = pt_vec3_sub(point, capsule->ends[0]);
    const float foot = pt_vec3_dot(offset, axis) / square;
    const float height = pt_vec3_length(pt_vec3_mul_add(offset, axis, -foot));
    return pt_clampf(foot + height * growth / (sqrtf(square) * sqrtf(square - growth * growth)), 0, 1);
}

static pt_separation between_spheres(const pt_tapered_capsule *capsule, float along, pt_vec3 centre,
                                     float radius)
{
    const pt_vec3 offset = pt_vec3_sub(pt_capsule_point(capsule, along), centre);
    const float distance = pt_vec3_length(offset);
    const pt_vec3 normal = distance > 0 ? pt_vec3_scale(offset, 1 / distance) : pt_vec3_axis(1);
    return (pt_separation){distance - radius - pt_capsule_radius(capsule, along), normal, along};
}

pt_separation pt_capsule_from_point(const pt_tapered_capsule *capsule, pt_vec3 point)
{
    return between_spheres(capsule, nearest_sphere(capsule, point), point, 0);
}

/* The place on the first axis at which the two cones, continued without end, are nearest. There the normal
 * makes each cone's own angle with that cone's axis. -1 if the cones are parallel or have no such normal. */
static float nearest_on_cones(const pt_tapered_capsule *capsule, const pt_tapered_capsule *other)
{
    const float length = pt_vec3_length(axis_of(capsule));
    const float other_length = pt_vec3_length(axis_of(other));
    if (!(length > 0 && other_length > 0)) {
        return -1;
    }
    const pt_vec3 u = pt_vec3_scale(axis_of(capsule), 1 / length);
    const pt_vec3 v = pt_vec3_scale(axis_of(other), 1 / other_length);
    const pt_vec3 across = pt_vec3_cross(u, v);
    const float sine_square = pt_vec3_dot(across, across);
    if (sine_square < 1e-8F) {
        return -1;
    }
    const float cosine = pt_vec3_dot(u, v);
    const float slope_u = (capsule->radii[1] - capsule->radii[0]) / length;
    const float slope_v = (other->radii[0] - other->radii[1]) / other_length;
    const float normal_u = (slope_u - cosine * slope_v) / sine_square;
    const float normal_v = (slope_v - cosine * slope_u) / sine_square;
    const float across_square = 1 - normal_u * slope_u - normal_v * slope_v;
    if (!(across_square > 0)) {
        return -1;
    }
    const pt_vec3 offset = pt_vec3_sub(capsule->ends[0], other->ends[0]);
    const float distance = fabsf(pt_vec3_dot(offset, across)) / sqrtf(sine_square * across_square);
    const float offset_u = pt_vec3_dot(offset, pt_vec3_cross(v, across)) / sine_square;
    return (distance * normal_u - offset_u) / length;
}

static pt_separation from_sphere_at(const pt_tapered_capsule *capsule, float along,
                                    const pt_tapered_capsule *other)
{
    const float other_along = nearest_sphere(other, pt_capsule_point(capsule, along));
    return between_spheres(capsule, along, pt_capsule_point(other, other_along),
                           pt_capsule_radius(other, other_along));
}

static pt_separation nearer(pt_separation a, pt_separation b)
{
    return b.gap < a.gap ? b : a;
}

/* The minimum is at an end of either capsule, or else where their cones are nearest. */
pt_separation pt_capsule_from_capsule(const pt_tapered_capsule *capsule, const pt_tapered_capsule *other)
{
    pt_separation best = nearer(from_sphere_at(capsule, 0, other), from_sphere_at(capsule, 1, other));
    for (int end = 0; end < 2; end++) {
        const float along = nearest_sphere(capsule, other->ends[end]);
        best = nearer(best, between_spheres(capsule, along, other->ends[end], other->radii[end]));
    }
    const float along = nearest_on_cones(capsule, other);
    return along > 0 && along < 1 ? nearer(best, from_sphere_at(capsule, along, other)) : best;
}

float pt_rounded_box_distance(const pt_rounded_box *box, pt_vec3 point, pt_vec3 *normal)
{
    const pt_vec3 offset = pt_vec3_sub(point, box->centre);
    pt_vec3 outside = {0, 0, 0};
    float greatest = -INFINITY;
    *normal = box->axes[0];
    for (int axis = 0; axis < 3; axis++) {
        const float coordinate = pt_vec3_dot(offset, box->axes[axis]);
        const pt_vec3 outward = pt_vec3_scale(box->axes[axis], coordinate < 0 ? -1.0F : 1.0F);
        const float excess = fabsf(coordinate) - (box->half_size[axis] - box->radius);
        outside = pt_vec3_mul_add(outside, outward, pt_maxf(excess, 0));
        if (excess > greatest) {
            greatest = excess;
            *normal = outward;
        }
    }
    const float distance = pt_vec3_length(outside);
    if (distance > 0) {
        *normal = pt_vec3_scale(outside, 1 / distance);
    }
    return distance + pt_minf(greatest, 0) - box->radius;
}

static pt_separation from_box_at(const pt_tapered_capsule *capsule, float along, const pt_rounded_box *box)
{
    pt_separation separation = {.along = along};
    separation.gap = pt_rounded_box_distance(box, pt_capsule_point(capsule, along), &separation.normal) -
                     pt_capsule_radius(capsule, along);
    return separation;
}

/* Whether the gap shrinks toward the capsule's second end. */
static bool shrinks_onward(const pt_tapered_capsule *capsule, const pt_separation *separation)
{
    return pt_vec3_dot(separation->normal, axis_of(capsule)) < capsule->radii[1] - capsule->radii[0];
}

pt_separation pt_capsule_from_box(const pt_tapered_capsule *capsule, const pt_rounded_box *box)
{
    pt_separation low = from_box_at(capsule, 0, box);
    pt_separation high = from_box_at(capsule, 1, box);
    const bool is_between = shrinks_onward(capsule, &low) && !shrinks_onward(capsule, &high);
    for (int step = 0; is_between && step < BISECTIONS; step++) {
        const pt_separation middle = from_box_at(capsule, (low.along + high.along) / 2, box);
        *(shrinks_onward(capsule, &middle) ? &low : &high) = middle;
    }
    return nearer(low, high);
}

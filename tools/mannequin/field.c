/* The ellipsoid's distance bound and the cubic smooth minimum follow Inigo Quilez's articles. */
#include "field.h"

static float magnitude(pt_vec3 v)
{
    return sqrtf(pt_vec3_dot(v, v));
}

static pt_vec3 divide(pt_vec3 a, pt_vec3 b)
{
    return (pt_vec3){a.x / b.x, a.y / b.y, a.z / b.z};
}

float pt_egg(pt_vec3 offset, pt_vec3 radii, float squareness)
{
    const pt_vec3 unit = divide(offset, radii);
    const float round = magnitude(unit);
    if (round < 1e-4F) {
        return -pt_minf(radii.x, pt_minf(radii.y, radii.z));
    }
    const float square = sqrtf(magnitude(pt_vec3_mul(unit, unit)));
    return (round + (square - round) * squareness - 1) * round / magnitude(divide(unit, radii));
}

static void add_slice(pt_slice *sum, const pt_slice *slice, float fraction)
{
    for (int i = 0; i < 2; i++) {
        sum->centre[i] += slice->centre[i] * fraction;
        sum->radius[i] += slice->radius[i] * fraction;
    }
    sum->squareness += slice->squareness * fraction;
}

/* Adds the slope at a slice times `run`. The ends are level, so that they meet their domes smoothly. */
static void add_slope(pt_slice *sum, const pt_loft *loft, int index, float run)
{
    if (index > 0 && index < loft->count - 1) {
        const pt_slice *slice = &loft->slices[index];
        const float fraction = run / (slice[1].at - slice[-1].at);
        add_slice(sum, slice + 1, fraction);
        add_slice(sum, slice - 1, -fraction);
    }
}

/* A cubic Hermite spline through the slices. */
static pt_slice slice_at(const pt_loft *loft, float at)
{
    int index = 0;
    while (index < loft->count - 2 && at > loft->slices[index + 1].at) {
        index++;
    }
    const pt_slice *low = &loft->slices[index];
    const float span = low[1].at - low->at;
    const float t = pt_clampf((at - low->at) / span, 0, 1);
    const float eased = t * t * (3 - 2 * t);
    pt_slice slice = {.at = low->at + span * t};
    add_slice(&slice, low, 1 - eased);
    add_slice(&slice, low + 1, eased);
    add_slope(&slice, loft, index, span * t * (1 - t) * (1 - t));
    add_slope(&slice, loft, index + 1, span * t * t * (t - 1));
    return slice;
}

float pt_loft_distance(const pt_loft *loft, pt_vec3 point)
{
    const float along = pt_vec3_dot(point, pt_vec3_axis(loft->axis));
    const float first = loft->axis == 0 ? point.y : point.x;
    const float second = loft->axis == 2 ? point.y : point.z;
    const pt_slice slice = slice_at(loft, along);
    const pt_vec3 offset = {first - slice.centre[0], second - slice.centre[1], along - slice.at};
    const pt_vec3 radii = {slice.radius[0], slice.radius[1], loft->dome[offset.z > 0]};
    return pt_egg(offset, radii, slice.squareness);
}

float pt_rod(pt_vec3 point, pt_vec3 from, float from_radius, pt_vec3 to, float to_radius)
{
    const pt_vec3 axis = pt_vec3_sub(to, from);
    const pt_vec3 offset = pt_vec3_sub(point, from);
    const float length = magnitude(axis);
    const float along = pt_vec3_dot(offset, axis) / length;
    const float across = magnitude(pt_vec3_mul_add(offset, axis, -along / length));

    /* The nearest of the swept spheres lies towards the thick end. */
    const float taper = (to_radius - from_radius) / length;
    const float t = pt_clampf((along + across * taper / sqrtf(1 - taper * taper)) / length, 0, 1);
    return magnitude(pt_vec3_mul_add(offset, axis, -t)) - (from_radius + (to_radius - from_radius) * t);
}

float pt_join(float a, float b, float blend)
{
    const float overlap = pt_maxf(1 - fabsf(a - b) / blend, 0);
    return pt_minf(a, b) - overlap * overlap * overlap * blend / 6;
}

float pt_carve(float solid, float hollow, float blend)
{
    return -pt_join(-solid, hollow, blend);
}

pt_vec3 pt_fold(pt_vec3 point, float softness)
{
    return (pt_vec3){sqrtf(point.x * point.x + softness * softness), point.y, point.z};
}

float pt_ramp(float value, float from, float to)
{
    const float t = pt_clampf((value - from) / (to - from), 0, 1);
    return t * t * (3 - 2 * t);
}

float pt_bone_handle(pt_vec3 point, pt_vec3 centre, pt_vec3 radii)
{
    const pt_vec3 unit = divide(pt_vec3_sub(point, centre), radii);
    const float inside = pt_maxf(1 - pt_vec3_dot(unit, unit), 0);
    return inside * inside * inside;
}

static pt_vec3 gradient(pt_field *field, pt_vec3 point)
{
    const float step = 0.4F;
    float slopes[3];
    for (int axis = 0; axis < 3; axis++) {
        const float ahead = field(pt_vec3_mul_add(point, pt_vec3_axis(axis), step));
        const float behind = field(pt_vec3_mul_add(point, pt_vec3_axis(axis), -step));
        slopes[axis] = (ahead - behind) / (2 * step);
    }
    return (pt_vec3){slopes[0], slopes[1], slopes[2]};
}

pt_vec3 pt_field_normal(pt_field *field, pt_vec3 point)
{
    return pt_vec3_normalize(gradient(field, point));
}

pt_vec3 pt_field_project(pt_field *field, pt_vec3 point)
{
    for (int step = 0; step < 4; step++) {
        const float distance = field(point);
        if (fabsf(distance) < 0.02F) {
            break;
        }
        const pt_vec3 slope = gradient(field, point);
        point = pt_vec3_mul_add(point, slope, -distance / pt_maxf(pt_vec3_dot(slope, slope), 0.25F));
    }
    return point;
}

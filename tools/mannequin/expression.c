#include "expression.h"

#include "bones.h"
#include "head.h"

/* Offsets shorter than this, in millimetres, are left out, so that a target lists few vertices. */
#define MIN_OFFSET 0.1F

/* How far a point moves. Skin on the two sides of the mouth's line parts, so `is_lower` says which side the
 * point belongs to. */
typedef pt_vec3 warp(pt_vec3 point, bool is_lower);

/* How far a point lies under the line between the lips, which rises behind the mouth toward the ear. */
static float below_lips(pt_vec3 p)
{
    return pt_head_smile(pt_minf(p.x, 30)) - p.y + 0.3F * pt_maxf(70 - p.z, 0);
}

/* How freely the lips part: 1 in the middle and 0 at the corners. It widens away from the mouth, where it
 * would leave a crease. */
static float parting(pt_vec3 p)
{
    const float below = below_lips(p);
    const float across = p.x / (MOUTH_HALF_WIDTH + 0.05F * below * below);
    return pt_maxf(1 - across * across * across * across, 0);
}

static float jaw_share(pt_vec3 p, bool is_lower)
{
    const float blended = pt_ramp(below_lips(p), -16, 30);
    return (blended + ((is_lower ? 1.0F : 0.0F) - blended) * parting(p)) * pt_ramp(p.z, 0, 55);
}

float pt_expression_jaw_share(pt_vec3 point)
{
    return jaw_share(point, below_lips(point) > 0);
}

static pt_vec3 blink(pt_vec3 p, bool is_lower)
{
    (void)is_lower;
    const float brow = pt_bone_handle(p, (pt_vec3){35, 1654, 80}, (pt_vec3){34, 16, 40});
    return (pt_vec3){0, -2 * brow, 0};
}

/* The corners go up, out and back, the cheeks and brows rise, and the lips part to show the teeth. */
static pt_vec3 smile(pt_vec3 p, bool is_lower)
{
    const float corner =
        pt_bone_handle(p, (pt_vec3){29, 1572, 78}, (pt_vec3){42, 36, 55}) * pt_ramp(p.x, 0, 26);
    const float cheek = pt_bone_handle(p, (pt_vec3){41, 1597, 76}, (pt_vec3){34, 34, 45});
    const float brow = pt_bone_handle(p, (pt_vec3){33, 1657, 80}, (pt_vec3){40, 20, 40});
    const float lip =
        parting(p) * pt_ramp(p.z, 50, 70) * pt_ramp(fabsf(below_lips(p)), is_lower ? 36 : 24, 0);
    pt_vec3 offset = pt_vec3_scale((pt_vec3){6, 6, -3.5F}, corner);
    offset = pt_vec3_mul_add(offset, (pt_vec3){2, 3, 3}, cheek);
    offset = pt_vec3_mul_add(offset, (pt_vec3){0, 2.5F, -0.3F}, brow);
    return pt_vec3_mul_add(offset, is_lower ? (pt_vec3){0, -3.5F, -1} : (pt_vec3){0, 2.5F, -0.5F}, lip);
}

/* The jaw swings about a hinge in front of the ears, and the corners of the mouth draw in. */
static pt_vec3 mouth_open(pt_vec3 p, bool is_lower)
{
    const pt_vec3 from_hinge = pt_vec3_sub(p, (pt_vec3){0, 1590, 0});
    const pt_quat swing = pt_quat_from_axis_angle(pt_vec3_axis(0), pt_radians(12));
    const pt_vec3 swung = pt_vec3_sub(pt_quat_rotate(swing, from_hinge), from_hinge);
    const float jaw = jaw_share(p, is_lower) * pt_ramp(p.y + 0.6F * p.z, 1508, 1562);
    const float corner =
        pt_bone_handle(p, (pt_vec3){26, 1568, 78}, (pt_vec3){40, 36, 50}) * pt_ramp(p.x, 0, 26);
    const float upper_lip = is_lower ? 0 : parting(p) * pt_ramp(p.z, 50, 70) * pt_ramp(below_lips(p), -24, 0);
    return pt_vec3_add(pt_vec3_scale(swung, jaw), (pt_vec3){-2.5F * corner, 2.5F * upper_lip, 0});
}

/* A direction along the surface, after the warp. */
static pt_vec3 warp_tangent(warp *move, pt_vec3 point, bool is_lower, pt_vec3 tangent)
{
    const float step = 1.5F;
    pt_vec3 ends[2];
    for (int i = 0; i < 2; i++) {
        const pt_vec3 end = pt_vec3_mul_add(point, tangent, i ? step : -step);
        ends[i] = pt_vec3_add(end, end.x < 0 ? pt_mirror_point(move(pt_mirror_point(end), is_lower))
                                             : move(end, is_lower));
    }
    return pt_vec3_sub(ends[1], ends[0]);
}

static pt_vec3 warp_normal(warp *move, pt_vec3 point, bool is_lower, pt_vec3 normal)
{
    const pt_vec3 first =
        pt_vec3_normalize(pt_vec3_cross(normal, pt_vec3_axis(fabsf(normal.x) < 0.9F ? 0 : 1)));
    const pt_vec3 second = pt_vec3_cross(normal, first);
    return pt_vec3_normalize(pt_vec3_cross(warp_tangent(move, point, is_lower, first),
                                           warp_tangent(move, point, is_lower, second)));
}

void pt_expression_add(pt_figure_vertex *vertex, pt_vec3 anchor)
{
    static warp *const WARPS[] = {[BLINK] = blink, [SMILE] = smile, [MOUTH_OPEN] = mouth_open};
    const bool is_lower = below_lips(anchor) > 0;
    for (int target = 0; target < PT_COUNT_OF(WARPS); target++) {
        pt_target_offset offset = {
            WARPS[target](anchor, is_lower),
            pt_vec3_sub(warp_normal(WARPS[target], anchor, is_lower, vertex->normal), vertex->normal)};
        if (vertex->position.x == 0) {
            offset.position.x = offset.normal.x = 0;
        }
        if (pt_vec3_length(offset.position) >= MIN_OFFSET) {
            vertex->offsets[target] = offset;
        }
    }
}

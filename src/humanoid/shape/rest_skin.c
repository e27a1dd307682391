/* A girth is measured by a fan of rays in the plane. */
#include "humanoid/shape/rest_skin.h"

#include <stddef.h>

#include "base/box.h"

enum { RAYS = 24, LAYERS = 4, MIN_HITS = RAYS / 3, CLOSED_HITS = RAYS - 4 };

/* A layer clings to the innermost skin if it is at most this many times as far from the origin. */
static const float CLINGING = 1.15F;

/* Points of the plane have their u and v in x and y. */
typedef struct ray_fan {
    pt_vec3 origin;
    pt_vec3 directions[RAYS];
    float hits[RAYS][LAYERS]; /* the nearest distances in rising order, then infinity */
} ray_fan;

static void record_hit(float hits[LAYERS], float distance)
{
    for (int layer = 0; layer < LAYERS; layer++) {
        const float further = pt_maxf(hits[layer], distance);
        hits[layer] = pt_minf(hits[layer], distance);
        distance = further;
    }
}

static void cast_at_edge(ray_fan *fan, pt_vec3 from, pt_vec3 to)
{
    from = pt_vec3_sub(from, fan->origin);
    to = pt_vec3_sub(to, fan->origin);
    for (int ray = 0; ray < RAYS; ray++) {
        const float from_side = pt_vec3_cross(fan->directions[ray], from).z;
        const float to_side = pt_vec3_cross(fan->directions[ray], to).z;
        if ((from_side > 0) != (to_side > 0)) {
            const pt_vec3 crossing = pt_vec3_lerp(from, to, from_side / (from_side - to_side));
            const float distance = pt_vec3_dot(crossing, fan->directions[ray]);
            if (distance > 0) {
                record_hit(fan->hits[ray], distance);
            }
        }
    }
}

static void cast_at_triangle(ray_fan *fan, const pt_slice_plane *plane, pt_vec3 normal,
                             const pt_vec3 corners[3])
{
    float heights[3];
    for (int i = 0; i < 3; i++) {
        heights[i] = pt_vec3_dot(pt_vec3_sub(corners[i], plane->origin), normal);
    }
    pt_vec3 cut[3];
    int count = 0;
    for (int i = 0; i < 3; i++) {
        const int next = (i + 1) % 3;
        if ((heights[i] > 0) != (heights[next] > 0)) {
            const pt_vec3 point =
                pt_vec3_lerp(corners[i], corners[next], heights[i] / (heights[i] - heights[next]));
            const pt_vec3 offset = pt_vec3_sub(point, plane->origin);
            cut[count++] = (pt_vec3){pt_vec3_dot(offset, plane->u), pt_vec3_dot(offset, plane->v), 0};
        }
    }
    if (count == 2) {
        cast_at_edge(fan, cut[0], cut[1]);
    }
}

static void cast_fan(ray_fan *fan, const pt_rest_skin *skin, const bool *uses_bone,
                     const pt_slice_plane *plane)
{
    const pt_vec3 normal = pt_vec3_cross(plane->u, plane->v);
    for (int ray = 0; ray < RAYS; ray++) {
        const double angle = 2 * PT_PI * (ray + 0.5) / RAYS;
        fan->directions[ray] = (pt_vec3){(float)pt_cos(angle), (float)pt_sin(angle), 0};
        for (int layer = 0; layer < LAYERS; layer++) {
            fan->hits[ray][layer] = INFINITY;
        }
    }
    for (int bone = 0; bone < skin->bone_count; bone++) {
        for (int i = skin->starts[bone]; uses_bone[bone] && i < skin->starts[bone + 1]; i++) {
            cast_at_triangle(fan, plane, normal, skin->corners + 3 * (size_t)i);
        }
    }
}

/* Infinite if the ray hit nothing. */
static float skin_distance(const ray_fan *fan, int ray)
{
    const float *hits = fan->hits[(ray + RAYS) % RAYS];
    int layer = 0;
    while (layer + 1 < LAYERS && hits[layer + 1] <= CLINGING * hits[0]) {
        layer++;
    }
    return hits[layer];
}

/* A ray may reach only a little beyond its neighbours, since it may have run along a spike or through a hole.
 */
static float trimmed_distance(const ray_fan *fan, int ray)
{
    const float before = skin_distance(fan, ray - 1);
    const float after = skin_distance(fan, ray + 1);
    const float limit = isfinite(before + after) ? pt_maxf(before, after) : pt_minf(before, after);
    return pt_minf(skin_distance(fan, ray), limit * 1.05F);
}

/* Returns how many rays hit the skin. */
static int bound_hits(const ray_fan *fan, pt_box *bounds)
{
    int count = 0;
    *bounds = PT_BOX_EMPTY;
    for (int ray = 0; ray < RAYS; ray++) {
        if (isfinite(fan->hits[ray][0])) {
            pt_box_include(bounds,
                           pt_vec3_mul_add(fan->origin, fan->directions[ray], trimmed_distance(fan, ray)));
            count++;
        }
    }
    return count;
}

/* A bone may run close to the skin, as a spine does, so a second fan starts from the middle that the first
 * found. */
bool pt_rest_skin_girth(const pt_rest_skin *skin, const bool *uses_bone, const pt_slice_plane *plane,
                        pt_girth *girth)
{
    ray_fan fan = {.origin = {0, 0, 0}};
    pt_box bounds = PT_BOX_EMPTY;
    int hits = 0;
    for (int pass = 0; pass < 2; pass++) {
        cast_fan(&fan, skin, uses_bone, plane);
        hits = bound_hits(&fan, &bounds);
        if (hits == 0) {
            return false;
        }
        fan.origin = pt_box_centre(&bounds);
    }
    const pt_vec3 sides = pt_vec3_sub(bounds.high, bounds.low);
    if (hits < MIN_HITS || !(sides.x > 0 && sides.y > 0)) {
        return false;
    }
    *girth = (pt_girth){fan.origin.x, fan.origin.y, sides.x / 2, sides.y / 2, hits >= CLOSED_HITS};
    return true;
}

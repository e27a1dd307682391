#include "ops/snap/patch.h"

#include "autorig/triangle_queries.h"

/* Cosines. */
static const float MIN_UPWARD = 0.707F;
static const float MIN_SAME_SIDE = 0.3F;

void *pt_patch_allocate(pt_patch_memory *memory, int count, size_t element_size)
{
    void *elements = pt_arena_allocate(&memory->arena, pt_max(count, 1), element_size);
    memory->failed |= !elements;
    return elements;
}

static pt_vec3 doubled_area_vector(const pt_patch_triangle *triangle)
{
    const pt_vec3 *corners = triangle->corners;
    return pt_vec3_cross(pt_vec3_sub(corners[1], corners[0]), pt_vec3_sub(corners[2], corners[0]));
}

pt_vec3 pt_patch_triangle_normal(const pt_patch_triangle *triangle)
{
    return pt_vec3_normalize(doubled_area_vector(triangle));
}

pt_vec3 pt_patch_triangle_centre(const pt_patch_triangle *triangle)
{
    const pt_vec3 *corners = triangle->corners;
    return pt_vec3_lerp(pt_vec3_lerp(corners[0], corners[1], 0.5F), corners[2], 1.0F / 3);
}

float pt_patch_triangle_area(const pt_patch_triangle *triangle)
{
    return pt_vec3_length(doubled_area_vector(triangle)) / 2;
}

pt_patch pt_patch_select(pt_patch patch, pt_patch_filter *keeps, const void *context, pt_patch_memory *memory)
{
    bool *is_kept = pt_patch_allocate(memory, patch.count, sizeof *is_kept);
    int count = 0;
    for (int i = 0; is_kept && i < patch.count; i++) {
        is_kept[i] = keeps(context, &patch.triangles[i]);
        count += is_kept[i];
    }
    pt_patch kept = {pt_patch_allocate(memory, count, sizeof *kept.triangles), 0};
    for (int i = 0; kept.triangles && kept.count < count; i++) {
        if (is_kept[i]) {
            kept.triangles[kept.count++] = patch.triangles[i];
        }
    }
    return kept;
}

static bool is_of_object(const void *context, const pt_patch_triangle *triangle)
{
    return triangle->owner.object == *(const int *)context;
}

pt_patch pt_patch_of_object(pt_patch patch, int object, pt_patch_memory *memory)
{
    return pt_patch_select(patch, is_of_object, &object, memory);
}

typedef struct ball {
    pt_vec3 centre;
    float radius;
} ball;

static bool is_beyond(float a, float b, float c, float centre, float radius)
{
    return pt_minf(a, pt_minf(b, c)) > centre + radius || pt_maxf(a, pt_maxf(b, c)) < centre - radius;
}

/* A quick test of the bounding boxes, which rules out most triangles. */
static bool may_be_within(const pt_vec3 at[3], pt_vec3 centre, float radius)
{
    return !is_beyond(at[0].x, at[1].x, at[2].x, centre.x, radius) &&
           !is_beyond(at[0].y, at[1].y, at[2].y, centre.y, radius) &&
           !is_beyond(at[0].z, at[1].z, at[2].z, centre.z, radius);
}

static bool is_in_ball(const void *context, const pt_patch_triangle *triangle)
{
    const ball *within = context;
    const pt_vec3 *corners = triangle->corners;
    float barycentric[3];
    return may_be_within(corners, within->centre, within->radius) &&
           (pt_vec3_distance(corners[0], within->centre) <= within->radius ||
            pt_triangle_distance(corners, within->centre, barycentric) <= within->radius);
}

bool pt_patch_is_within(pt_patch patch, pt_vec3 centre, float radius)
{
    for (int i = 0; i < patch.count; i++) {
        if (is_in_ball(&(ball){centre, radius}, &patch.triangles[i])) {
            return true;
        }
    }
    return false;
}

pt_patch pt_patch_near(pt_patch patch, pt_vec3 centre, float radius, pt_patch_memory *memory)
{
    return pt_patch_select(patch, is_in_ball, &(ball){centre, radius}, memory);
}

static bool faces_up(const void *context, const pt_patch_triangle *triangle)
{
    (void)context;
    return pt_patch_triangle_normal(triangle).y > MIN_UPWARD;
}

pt_patch pt_patch_facing_up(pt_patch patch, pt_patch_memory *memory)
{
    return pt_patch_select(patch, faces_up, NULL, memory);
}

void pt_patch_move(pt_patch patch, pt_vec3 from, pt_quat rotation, pt_vec3 to)
{
    for (int i = 0; i < 3 * patch.count; i++) {
        pt_vec3 *corner = &patch.triangles[i / 3].corners[i % 3];
        *corner = pt_vec3_add(to, pt_quat_rotate(rotation, pt_vec3_sub(*corner, from)));
    }
}

pt_box pt_patch_bounds(pt_patch patch)
{
    pt_box box = PT_BOX_EMPTY;
    for (int i = 0; i < 3 * patch.count; i++) {
        pt_box_include(&box, patch.triangles[i / 3].corners[i % 3]);
    }
    return box;
}

float pt_patch_extent(pt_patch patch, pt_vec3 from, pt_vec3 direction)
{
    float extent = -INFINITY;
    for (int i = 0; i < 3 * patch.count; i++) {
        const pt_vec3 offset = pt_vec3_sub(patch.triangles[i / 3].corners[i % 3], from);
        extent = pt_maxf(pt_vec3_dot(offset, direction), extent);
    }
    return extent;
}

pt_patch_hit pt_patch_raycast(pt_patch patch, pt_vec3 from, pt_vec3 direction)
{
    pt_patch_hit hit = {.distance = INFINITY};
    for (const pt_patch_triangle *at = patch.triangles; at < patch.triangles + patch.count; at++) {
        const float distance = pt_triangle_intersect(at->corners, from, direction);
        if (distance >= 0 && distance < hit.distance && pt_vec3_dot(doubled_area_vector(at), direction) < 0) {
            hit = (pt_patch_hit){true, pt_vec3_mul_add(from, direction, distance),
                                 pt_patch_triangle_normal(at), distance, at->owner};
        }
    }
    return hit;
}

pt_patch_hit pt_patch_nearest(pt_patch patch, pt_vec3 point)
{
    pt_patch_hit hit = {.distance = INFINITY};
    for (const pt_patch_triangle *at = patch.triangles; at < patch.triangles + patch.count; at++) {
        float barycentric[3] = {1, 0, 0};
        const float distance = may_be_within(at->corners, point, hit.distance)
                                   ? pt_triangle_distance(at->corners, point, barycentric)
                                   : INFINITY;
        if (distance < hit.distance) {
            hit = (pt_patch_hit){true, pt_triangle_point(at->corners, barycentric),
                                 pt_patch_triangle_normal(at), distance, at->owner};
        }
    }
    return hit;
}

pt_vec3 pt_patch_smooth_normal(pt_patch patch, const pt_patch_hit *hit, float radius)
{
    const ball within = {hit->point, radius};
    pt_vec3 sum = {0, 0, 0};
    for (const pt_patch_triangle *at = patch.triangles; at < patch.triangles + patch.count; at++) {
        if (at->owner.object != hit->owner.object || !is_in_ball(&within, at)) {
            continue;
        }
        const pt_vec3 normal = pt_patch_triangle_normal(at);
        if (pt_vec3_dot(normal, hit->normal) > MIN_SAME_SIDE) {
            sum = pt_vec3_mul_add(sum, normal, pt_minf(pt_patch_triangle_area(at), radius * radius));
        }
    }
    return pt_vec3_length(sum) > 0 ? pt_vec3_normalize(sum) : hit->normal;
}

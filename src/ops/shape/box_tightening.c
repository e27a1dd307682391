#include "ops/shape/box_tightening.h"

#include <string.h>

enum { MAX_CLIPPED_CORNERS = 16, FACES = 6 };

/* A face moves to the surface behind it if that covers this fraction of the face. */
static const float COVERAGE = 0.25F;

/* The mesh in the layer of cells behind a face. Depths and areas are in cells, and areas are as seen from the
 * face. */
typedef struct face_layer {
    float least_depth;
    float area, depth_sum, square_sum; /* the sums are weighted by area */
} face_layer;

/* Sutherland and Hodgman's clipping: keeps the part of a polygon that is at most `limit` along a direction.
 */
static int clip_polygon(pt_vec3 polygon[MAX_CLIPPED_CORNERS], int count, pt_vec3 direction, float limit)
{
    pt_vec3 kept[MAX_CLIPPED_CORNERS];
    int kept_count = 0;
    for (int i = 0; i < count && kept_count < MAX_CLIPPED_CORNERS - 1; i++) {
        const pt_vec3 next = polygon[(i + 1) % count];
        const float excess = pt_vec3_dot(polygon[i], direction) - limit;
        const float next_excess = pt_vec3_dot(next, direction) - limit;
        if (excess <= 0) {
            kept[kept_count++] = polygon[i];
        }
        if ((excess <= 0) != (next_excess <= 0)) {
            kept[kept_count++] = pt_vec3_lerp(polygon[i], next, excess / (excess - next_excess));
        }
    }
    memcpy(polygon, kept, (size_t)kept_count * sizeof *kept);
    return kept_count;
}

static pt_vec3 face_normal(int face)
{
    return pt_vec3_scale(pt_vec3_axis(face / 2), face % 2 ? 1.0F : -1.0F);
}

static void add_to_layer(face_layer *layer, const pt_vec3 *inside, int count, pt_vec3 normal, float limit)
{
    pt_vec3 polygon[MAX_CLIPPED_CORNERS];
    memcpy(polygon, inside, (size_t)count * sizeof *polygon);
    count = clip_polygon(polygon, count, pt_vec3_scale(normal, -1), 1 - limit);
    for (int i = 0; i < count; i++) {
        layer->least_depth = pt_minf(layer->least_depth, limit - pt_vec3_dot(polygon[i], normal));
    }
    for (int i = 2; i < count; i++) {
        const pt_vec3 twice_area =
            pt_vec3_cross(pt_vec3_sub(polygon[i - 1], polygon[0]), pt_vec3_sub(polygon[i], polygon[0]));
        const float area = fabsf(pt_vec3_dot(twice_area, normal)) / 2;
        const float depth =
            limit - pt_vec3_dot(pt_vec3_add(pt_vec3_add(polygon[0], polygon[i - 1]), polygon[i]), normal) / 3;
        layer->area += area;
        layer->depth_sum += area * depth;
        layer->square_sum += area * depth * depth;
    }
}

/* A chair's legs cross the layer under its seat, so the mean depth counts and not the least. Less the
 * standard deviation, that is also the nearer side of a sheet that lies wholly in the layer. */
static float surface_depth(const face_layer *layer, float face_area)
{
    if (layer->area < COVERAGE * face_area) {
        return isfinite(layer->least_depth) ? layer->least_depth : 0;
    }
    const float mean = layer->depth_sum / layer->area;
    return pt_maxf(mean - sqrtf(pt_maxf(layer->square_sum / layer->area - mean * mean, 0)),
                   layer->least_depth);
}

pt_box pt_tighten_box(const pt_triangle_soup *mesh, pt_box box, float cell)
{
    const pt_vec3 centre = pt_box_centre(&box);
    const pt_vec3 half = pt_vec3_scale(pt_vec3_sub(box.high, centre), 1 / cell);
    const float limits[3] = {half.x, half.y, half.z};
    face_layer layers[FACES];
    for (int face = 0; face < FACES; face++) {
        layers[face] = (face_layer){.least_depth = INFINITY};
    }
    for (int triangle = 0; triangle < mesh->count; triangle++) {
        pt_vec3 polygon[MAX_CLIPPED_CORNERS];
        int count = 3;
        for (int i = 0; i < count; i++) {
            polygon[i] = pt_vec3_scale(pt_vec3_sub(mesh->corners[3 * triangle + i], centre), 1 / cell);
        }
        for (int face = 0; count > 0 && face < FACES; face++) {
            count = clip_polygon(polygon, count, face_normal(face), limits[face / 2]);
        }
        for (int face = 0; count > 0 && face < FACES; face++) {
            add_to_layer(&layers[face], polygon, count, face_normal(face), limits[face / 2]);
        }
    }
    for (int face = 0; face < FACES; face++) {
        const float area = 4 * half.x * half.y * half.z / limits[face / 2];
        pt_vec3 *corner = face % 2 ? &box.high : &box.low;
        *corner = pt_vec3_mul_add(*corner, face_normal(face), -cell * surface_depth(&layers[face], area));
    }
    return (pt_box){pt_vec3_min(box.low, box.high), pt_vec3_max(box.low, box.high)};
}

#include "render/texel_density.h"

#include "base/scalar.h"

/* A larger draw is sampled at this many evenly spaced triangles. */
enum { MAX_TRIANGLES = 32768 };

enum { MAX_POWER = 14, NEGLIGIBLE_DIVISOR = 256 };

typedef struct textured_corner {
    pt_vec3 position;
    float u, v; /* texture coordinates, without the transform's translation */
} textured_corner;

static textured_corner corner_of(const pt_draw *draw, const pt_texture_map *map, int vertex)
{
    const float *uvs = draw->uvs[map->uv_set];
    const float u = uvs ? uvs[2 * vertex] : 0;
    const float v = uvs ? uvs[2 * vertex + 1] : 0;
    const float(*m)[3] = map->transform;
    return (textured_corner){
        {draw->positions[0][vertex], draw->positions[1][vertex], draw->positions[2][vertex]},
        m[0][0] * u + m[0][1] * v,
        m[1][0] * u + m[1][1] * v};
}

/* Pixels per world unit at the triangle's nearest corner; 0 if the whole triangle is behind the camera. */
static float magnification_of(const textured_corner corners[3], const pt_camera *camera,
                              pt_framebuffer_format format)
{
    float nearest = INFINITY;
    float farthest = -INFINITY;
    for (int i = 0; i < 3; i++) {
        const float depth = pt_vec3_dot(pt_vec3_sub(corners[i].position, camera->eye), camera->forward);
        nearest = pt_minf(nearest, depth);
        farthest = pt_maxf(farthest, depth);
    }
    const float zoom = (float)format.height / 2 / camera->half_height;
    const float scale = camera->orthographic ? zoom : zoom / pt_maxf(nearest, camera->near);
    return farthest >= camera->near ? scale : 0;
}

/* The filter picks its level by the longer step along the picture's axes, which is at least 1 / sqrt(2) of
 * the step along any edge. So the edge with the most texels to its length bounds the need. */
static int power_needed(const textured_corner corners[3], float magnification)
{
    float densest = 0; /* squared texture distance per world unit */
    for (int i = 0; i < 3; i++) {
        const textured_corner *a = &corners[i];
        const textured_corner *b = &corners[(i + 1) % 3];
        const pt_vec3 edge = pt_vec3_sub(b->position, a->position);
        const float step = (b->u - a->u) * (b->u - a->u) + (b->v - a->v) * (b->v - a->v);
        densest = pt_maxf(densest, step / pt_vec3_dot(edge, edge));
    }
    int power = 0;
    while (power < MAX_POWER && (float)(1 << 2 * power) * densest < 2 * magnification * magnification) {
        power++;
    }
    return power;
}

float pt_texture_side_needed(const pt_draw *draw, const pt_texture_map *map, const pt_camera *camera,
                             pt_framebuffer_format format)
{
    const int stride = pt_divide_up(draw->triangle_count, MAX_TRIANGLES);
    const float picture_area = (float)format.width * (float)format.height / (float)stride;
    float areas[MAX_POWER + 1] = {0}; /* in pixels, if the triangles faced the camera */
    float total = 0;
    for (int triangle = 0; triangle < draw->triangle_count; triangle += stride) {
        const int *indices = draw->indices + 3 * triangle;
        const textured_corner corners[3] = {corner_of(draw, map, indices[0]),
                                            corner_of(draw, map, indices[1]),
                                            corner_of(draw, map, indices[2])};
        const float magnification = magnification_of(corners, camera, format);
        const pt_vec3 normal = pt_vec3_cross(pt_vec3_sub(corners[1].position, corners[0].position),
                                             pt_vec3_sub(corners[2].position, corners[0].position));
        const float area = pt_vec3_length(normal) / 2 * magnification * magnification;
        if (area > 0) {
            areas[power_needed(corners, magnification)] += area;
            total += area;
        }
    }
    float negligible = pt_minf(total, picture_area) / NEGLIGIBLE_DIVISOR;
    int power = MAX_POWER;
    for (; power > 0 && areas[power] <= negligible; power--) {
        negligible -= areas[power];
    }
    return (float)(1 << power);
}

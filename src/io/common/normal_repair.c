#include "io/common/normal_repair.h"

#include <stdlib.h>
#include <string.h>

static const float DEVIATING_COSINE = 0.5F;
static const float DEVIATING_FRACTION =
    0.05F; /* of the vertices: no valid mesh has so many deviating normals */

/* Vertices with equal keys are one smooth corner. */
typedef struct smooth_corner {
    pt_vec3 key[2]; /* the position and the file's normal */
    int vertex;
} smooth_corner;

static int compare_corners(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(smooth_corner));
}

static pt_vec3 normal_of(const pt_surface *surface, int vertex)
{
    const float *xyz = surface->normals + 3 * vertex;
    return (pt_vec3){xyz[0], xyz[1], xyz[2]};
}

/* Adds each face's normal, weighted by its area, to the sums of its vertices. */
static void sum_face_normals(const pt_surface *surface, pt_vec3 *sums)
{
    for (const int *face = surface->indices; face < surface->indices + pt_count(surface->indices);
         face += 3) {
        const pt_vec3 first = pt_surface_position(surface, face[0]);
        const pt_vec3 normal = pt_vec3_cross(pt_vec3_sub(pt_surface_position(surface, face[1]), first),
                                             pt_vec3_sub(pt_surface_position(surface, face[2]), first));
        for (int i = 0; i < 3; i++) {
            sums[face[i]] = pt_vec3_add(sums[face[i]], normal);
        }
    }
}

static bool average_within_corners(const pt_surface *surface, pt_vec3 *sums)
{
    const int count = pt_surface_vertex_count(surface);
    smooth_corner *corners = calloc((size_t)pt_max(count, 1), sizeof *corners);
    if (!corners) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        corners[i] = (smooth_corner){{pt_surface_position(surface, i), normal_of(surface, i)}, i};
    }
    qsort(corners, (size_t)count, sizeof *corners, compare_corners);
    for (int first = 0, end = 0; first < count; first = end) {
        pt_vec3 sum = {0, 0, 0};
        for (; end < count && memcmp(&corners[end], &corners[first], sizeof corners->key) == 0; end++) {
            sum = pt_vec3_add(sum, sums[corners[end].vertex]);
        }
        for (int i = first; i < end; i++) {
            sums[corners[i].vertex] = pt_vec3_is_finite(sum) ? pt_vec3_normalize(sum) : (pt_vec3){0, 0, 0};
        }
    }
    free(corners);
    return true;
}

static bool many_deviate(const pt_surface *surface, const pt_vec3 *sums)
{
    const int count = pt_surface_vertex_count(surface);
    int deviating = 0;
    for (int i = 0; i < count; i++) {
        deviating += pt_vec3_dot(sums[i], normal_of(surface, i)) < DEVIATING_COSINE * pt_vec3_length(sums[i]);
    }
    return (float)deviating > DEVIATING_FRACTION * (float)count;
}

/* Most meshes pass the first test, which avoids the sorting. */
bool pt_surface_repair_normals(pt_surface *surface)
{
    if (!surface->influences || pt_count(surface->normals) == 0) {
        return true;
    }
    float *values = pt_block_create(&pt_floats_type, pt_count(surface->normals));
    pt_vec3 *normals = (pt_vec3 *)values;
    if (!normals) {
        return false;
    }
    sum_face_normals(surface, normals);
    const bool is_suspect = many_deviate(surface, normals);
    const bool had_memory = !is_suspect || average_within_corners(surface, normals);
    const bool replaces = is_suspect && had_memory && many_deviate(surface, normals);
    pt_block_release(replaces ? surface->normals : values);
    surface->normals = replaces ? values : surface->normals;
    return had_memory;
}

/* Normals for the corners of an OBJ file that gives none. */
#include <stdlib.h>

#include "base/arena.h"
#include "io/common/triangulate.h"
#include "io/obj/obj_data.h"

/* Without smoothing groups, faces more than 60 degrees apart meet in a crease. Just under that, so that
 * rounding does not decide for the sides of a hexagonal prism. */
#define CREASE_COSINE 0.505F

/* A corner is smoothed with at most this many others on either side of it, which keeps the time linear. */
enum { MAX_NEIGHBOURS = 64 };

/* One face, as it meets a vertex. */
typedef struct wedge {
    pt_vec3 normal;
    float angle;
    int smoothing;
    int corner;
} wedge;

static bool copy_stated_normals(const pt_obj_data *obj, pt_vec3 *normals)
{
    bool complete = true;
    for (int i = 0; i < obj->corner_count; i++) {
        if (obj->corners[i].normal != PT_OBJ_NONE) {
            normals[i] = obj->normals[obj->corners[i].normal];
        }
        complete &= !pt_vec3_equal(normals[i], (pt_vec3){0, 0, 0});
    }
    return complete;
}

static float corner_angle(const pt_polygon_corner *outline, int count, int corner)
{
    const pt_vec3 at = outline[corner].point;
    const pt_vec3 to_previous =
        pt_vec3_normalize(pt_vec3_sub(outline[(corner + count - 1) % count].point, at));
    const pt_vec3 to_next = pt_vec3_normalize(pt_vec3_sub(outline[(corner + 1) % count].point, at));
    return (float)pt_acos((double)pt_clampf(pt_vec3_dot(to_previous, to_next), -1, 1));
}

/* Sorts the wedges by vertex, leaving in `ends` where each vertex's wedges end. */
static void gather_wedges(const pt_obj_data *obj, pt_polygon_corner *outline, int *ends, wedge *wedges)
{
    for (int i = 0; i < obj->corner_count; i++) {
        ends[obj->corners[i].position + 1]++;
    }
    for (int i = 0; i < obj->position_count; i++) {
        ends[i + 1] += ends[i];
    }
    for (const pt_obj_face *face = obj->faces; face < obj->faces + obj->face_count; face++) {
        const pt_obj_corner *corners = obj->corners + face->first;
        for (int i = 0; i < face->count; i++) {
            outline[i].point = obj->positions[corners[i].position];
        }
        const pt_vec3 normal = pt_polygon_normal(outline, face->count);
        for (int i = 0; i < face->count; i++) {
            wedges[ends[corners[i].position]++] =
                (wedge){normal, corner_angle(outline, face->count, i), face->smoothing, face->first + i};
        }
    }
}

static bool blends_with(const wedge *own, const wedge *other)
{
    if (own->smoothing != other->smoothing || own->smoothing == PT_OBJ_FLAT) {
        return false;
    }
    return own->smoothing != PT_OBJ_BY_ANGLE || pt_vec3_dot(own->normal, other->normal) > CREASE_COSINE;
}

static pt_vec3 smoothed_normal(const wedge *wedges, int count, int own)
{
    pt_vec3 sum = {0, 0, 0};
    for (int i = pt_max(own - MAX_NEIGHBOURS, 0); i < pt_min(own + MAX_NEIGHBOURS, count); i++) {
        if (blends_with(&wedges[own], &wedges[i])) {
            sum = pt_vec3_mul_add(sum, wedges[i].normal, wedges[i].angle);
        }
    }
    if (pt_vec3_length(sum) > 1e-6F) {
        return pt_vec3_normalize(sum);
    }
    return pt_vec3_length(wedges[own].normal) > 0 ? wedges[own].normal : pt_vec3_axis(1);
}

static bool smooth_missing_normals(const pt_obj_data *obj, pt_arena *arena, pt_vec3 *normals)
{
    int max_corners = 0;
    for (int i = 0; i < obj->face_count; i++) {
        max_corners = pt_max(max_corners, obj->faces[i].count);
    }
    pt_polygon_corner *outline = pt_arena_allocate(arena, max_corners, sizeof *outline);
    int *ends = pt_arena_allocate_zeroed(arena, obj->position_count + 1, sizeof *ends);
    wedge *wedges = pt_arena_allocate(arena, obj->corner_count, sizeof *wedges);
    if (!outline || !ends || !wedges) {
        return false;
    }
    gather_wedges(obj, outline, ends, wedges);
    for (int vertex = 0; vertex < obj->position_count; vertex++) {
        const int first = vertex ? ends[vertex - 1] : 0;
        for (int i = first; i < ends[vertex]; i++) {
            if (pt_vec3_equal(normals[wedges[i].corner], (pt_vec3){0, 0, 0})) {
                normals[wedges[i].corner] = smoothed_normal(wedges + first, ends[vertex] - first, i - first);
            }
        }
    }
    return true;
}

pt_vec3 *pt_obj_corner_normals(const pt_obj_data *obj)
{
    pt_vec3 *normals = calloc((size_t)obj->corner_count, sizeof *normals);
    pt_arena arena = {0};
    if (normals && !copy_stated_normals(obj, normals) && !smooth_missing_normals(obj, &arena, normals)) {
        free(normals);
        normals = NULL;
    }
    pt_arena_release(&arena);
    return normals;
}

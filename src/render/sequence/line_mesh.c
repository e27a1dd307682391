#include "render/sequence/line_mesh.h"

#include <assert.h>

/* A segment is one convex polygon, with half a circle at each end. */
enum { END_VERTICES = 5, VERTICES = 2 * END_VERTICES, TRIANGLES = VERTICES - 2 };

/* The cosine and sine of each vertex's angle from the segment's side. */
static const float HALF_CIRCLE[END_VERTICES][2] = {
    {1, 0}, {0.7071F, 0.7071F}, {0, 1}, {-0.7071F, 0.7071F}, {-1, 0}};

static const pt_material INK = {
    .colour = {1, 1, 1}, .alpha = 1, .roughness = 1, .unlit = true, .double_sided = true};

bool pt_line_mesh_init(pt_line_mesh *mesh, const pt_camera *camera, int capacity, pt_arena *arena)
{
    *mesh = (pt_line_mesh){.camera = *camera, .capacity = capacity};
    bool good = true;
    for (int i = 0; i < 3; i++) {
        mesh->positions[i] =
            pt_arena_allocate_zeroed(arena, capacity * VERTICES + PT_VERTEX_PADDING, sizeof(float));
        good &= mesh->positions[i] != NULL;
    }
    mesh->colours = pt_arena_allocate(arena, capacity * VERTICES, sizeof(float[4]));
    mesh->indices = pt_arena_allocate(arena, capacity * TRIANGLES, sizeof(int[3]));
    return good && mesh->colours && mesh->indices;
}

/* `side` and `outward` are unit vectors across the view. */
static void put_end(const pt_line_mesh *mesh, int first, const pt_line_end *end, pt_vec3 side,
                    pt_vec3 outward)
{
    const pt_camera *camera = &mesh->camera;
    const float depth =
        camera->orthographic ? 1 : pt_vec3_dot(pt_vec3_sub(end->position, camera->eye), camera->forward);
    const float radius = end->radius * 2 * camera->half_height * pt_maxf(depth, 0);
    for (int i = 0; i < END_VERTICES; i++) {
        const pt_vec3 spoke =
            pt_vec3_mul_add(pt_vec3_scale(side, HALF_CIRCLE[i][0]), outward, HALF_CIRCLE[i][1]);
        const pt_vec3 position = pt_vec3_mul_add(end->position, spoke, radius);
        mesh->positions[0][first + i] = position.x;
        mesh->positions[1][first + i] = position.y;
        mesh->positions[2][first + i] = position.z;
        float *colour = mesh->colours + 4 * (first + i);
        colour[0] = end->colour.x;
        colour[1] = end->colour.y;
        colour[2] = end->colour.z;
        colour[3] = 1;
    }
}

void pt_line_mesh_add(pt_line_mesh *mesh, const pt_line_end *from, const pt_line_end *to)
{
    assert(mesh->count < mesh->capacity);
    const pt_camera *camera = &mesh->camera;
    const pt_vec3 away =
        camera->orthographic ? camera->forward : pt_vec3_normalize(pt_vec3_sub(from->position, camera->eye));
    pt_vec3 side = pt_vec3_normalize(pt_vec3_cross(pt_vec3_sub(to->position, from->position), away));
    side = pt_vec3_length(side) > 0 ? side : camera->up;
    const pt_vec3 along = pt_vec3_cross(away, side);
    const int first = mesh->count * VERTICES;
    put_end(mesh, first, to, side, along);
    put_end(mesh, first + END_VERTICES, from, pt_vec3_scale(side, -1), pt_vec3_scale(along, -1));
    int *index = mesh->indices + 3 * TRIANGLES * mesh->count++;
    for (int i = 1; i <= TRIANGLES; i++) {
        *index++ = first;
        *index++ = first + i;
        *index++ = first + i + 1;
    }
}

pt_render_item pt_line_mesh_item(const pt_line_mesh *mesh)
{
    const pt_draw draw = {
        .vertex_count = mesh->count * VERTICES,
        .positions = {mesh->positions[0], mesh->positions[1], mesh->positions[2]},
        .colours = mesh->colours,
        .triangle_count = mesh->count * TRIANGLES,
        .indices = mesh->indices,
        .casts_no_shadow = true,
    };
    return (pt_render_item){.draw = draw, .material = INK};
}

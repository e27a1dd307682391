#include "render/capsule_mesh.h"

enum {
    SIDES = PT_CAPSULE_SIDES,
    CAP_RINGS = PT_CAPSULE_RINGS / 2, /* from a capsule's side to its end: a quarter of the circle */
    VERTICES = SIDES * PT_CAPSULE_RINGS,
    INDICES = 3 * PT_CAPSULE_TRIANGLES,
};

static const pt_material CLAY = {.colour = {1, 1, 1}, .alpha = 1, .roughness = 0.6F};

bool pt_capsule_mesh_init(pt_capsule_mesh *mesh, int capacity, pt_arena *arena)
{
    *mesh = (pt_capsule_mesh){.capacity = pt_min(capacity, PT_MAX_CAPSULES)};
    const int vertices = mesh->capacity * VERTICES;
    bool good = true;
    for (int i = 0; i < 3; i++) {
        mesh->positions[i] = pt_arena_allocate_zeroed(arena, vertices + PT_VERTEX_PADDING, sizeof(float));
        mesh->normals[i] = pt_arena_allocate_zeroed(arena, vertices + PT_VERTEX_PADDING, sizeof(float));
        good &= mesh->positions[i] && mesh->normals[i];
    }
    mesh->colours = pt_arena_allocate(arena, vertices, sizeof(float[4]));
    mesh->indices = pt_arena_allocate(arena, mesh->capacity * INDICES, sizeof(int));
    for (int i = 0; i < SIDES; i++) {
        mesh->circle[i] =
            (pt_vec3){(float)pt_cos(2 * PT_PI * i / SIDES), (float)pt_sin(2 * PT_PI * i / SIDES), 0};
    }
    return good && mesh->colours && mesh->indices;
}

static void put_vertex(const pt_capsule_mesh *mesh, int vertex, pt_vec3 position, pt_vec3 normal,
                       pt_vec3 colour)
{
    const float parts[3][3] = {
        {position.x, position.y, position.z}, {normal.x, normal.y, normal.z}, {colour.x, colour.y, colour.z}};
    for (int i = 0; i < 3; i++) {
        mesh->positions[i][vertex] = parts[0][i];
        mesh->normals[i][vertex] = parts[1][i];
        mesh->colours[4 * vertex + i] = parts[2][i];
    }
    mesh->colours[4 * vertex + 3] = 1;
}

bool pt_capsule_mesh_add(pt_capsule_mesh *mesh, const pt_capsule_shape *shape)
{
    if (mesh->count == mesh->capacity) {
        return false;
    }
    const pt_vec3 along = pt_vec3_normalize(pt_vec3_sub(shape->ends[1], shape->ends[0]));
    const pt_quat rotation =
        pt_vec3_length(along) > 0 ? pt_quat_from_to(pt_vec3_axis(1), along) : PT_QUAT_IDENTITY;
    const int first = mesh->count * VERTICES;
    int *index = mesh->indices + mesh->count++ * INDICES;
    for (int vertex = 0; vertex < VERTICES; vertex++) {
        const int ring = vertex / SIDES;
        const int end = ring >= CAP_RINGS;
        const pt_vec3 slope = mesh->circle[end ? ring - CAP_RINGS : CAP_RINGS - 1 - ring];
        const pt_vec3 around = mesh->circle[vertex % SIDES];
        const pt_vec3 normal = pt_quat_rotate(
            rotation, (pt_vec3){around.x * slope.x, end ? slope.y : -slope.y, around.y * slope.x});
        put_vertex(mesh, first + vertex, pt_vec3_mul_add(shape->ends[end], normal, shape->radii[end]), normal,
                   shape->colour);
        const int beside = ring * SIDES + (vertex + 1) % SIDES;
        const int quad[] = {vertex, vertex + SIDES, beside, beside, vertex + SIDES, beside + SIDES};
        for (int i = 0; ring < PT_CAPSULE_RINGS - 1 && i < PT_COUNT_OF(quad); i++) {
            *index++ = first + quad[i];
        }
    }
    return true;
}

pt_render_item pt_capsule_mesh_item(const pt_capsule_mesh *mesh)
{
    const pt_draw draw = {
        .vertex_count = mesh->count * VERTICES,
        .positions = {mesh->positions[0], mesh->positions[1], mesh->positions[2]},
        .normals = {mesh->normals[0], mesh->normals[1], mesh->normals[2]},
        .colours = mesh->colours,
        .triangle_count = mesh->count * PT_CAPSULE_TRIANGLES,
        .indices = mesh->indices,
    };
    return (pt_render_item){.draw = draw, .material = CLAY};
}

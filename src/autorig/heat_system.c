#include "autorig/heat_system.h"

/* Every edge has a positive conductance, so weights stay within 0..1, and slivers cannot swamp the system. */
static const double MIN_CONDUCTANCE = 1e-4;
static const double MAX_COTANGENT = 1e3;

/* The paper has 1. At 4, joints bend as tightly as under Blender's automatic weights. */
static const double HEAT = 4;

double pt_heat_system_intake(const pt_heat_system *system, int point)
{
    return HEAT * system->sources.areas[point] * (double)system->sources.of_points[point].strength;
}

pt_cholesky_row pt_heat_system_right_side(const pt_heat_system *system, int point, int batch)
{
    const pt_heat_source *source = &system->sources.of_points[point];
    pt_cholesky_row heat = {{0}};
    for (int i = 0; i < source->bone_count; i++) {
        const int column = system->column_of[source->bones[i]];
        if (column / PT_CHOLESKY_COLUMNS == batch) {
            heat.columns[column % PT_CHOLESKY_COLUMNS] =
                pt_heat_system_intake(system, point) / source->bone_count;
        }
    }
    return heat;
}

static void add_conductances(const pt_welded_mesh *mesh, int triangle, double *conductances)
{
    const int *corners = mesh->corners + 3 * triangle;
    for (int i = 0; i < 3; i++) {
        const int from = corners[(i + 1) % 3];
        const int to = corners[(i + 2) % 3];
        const pt_vec3 a = pt_vec3_sub(mesh->points[from], mesh->points[corners[i]]);
        const pt_vec3 b = pt_vec3_sub(mesh->points[to], mesh->points[corners[i]]);
        const double cosine = (double)pt_vec3_dot(a, b);
        const double sine = (double)pt_vec3_length(pt_vec3_cross(a, b));
        const double cotangent =
            fabs(cosine) < MAX_COTANGENT * sine ? cosine / sine : copysign(MAX_COTANGENT, cosine);
        conductances[pt_adjacency_edge(&mesh->edges, from, to)] += cotangent / 2;
        conductances[pt_adjacency_edge(&mesh->edges, to, from)] += cotangent / 2;
    }
}

static bool build_matrix(pt_heat_system *system, pt_arena *arena)
{
    const pt_adjacency *edges = &system->mesh->edges;
    double *diagonal = pt_arena_allocate(arena, edges->count, sizeof *diagonal);
    double *entries = pt_arena_allocate_zeroed(arena, edges->starts[edges->count], sizeof *entries);
    if (!diagonal || !entries) {
        return false;
    }
    for (int triangle = 0; triangle < system->mesh->triangle_count; triangle++) {
        add_conductances(system->mesh, triangle, entries);
    }
    for (int point = 0; point < edges->count; point++) {
        diagonal[point] = pt_heat_system_intake(system, point);
        for (int edge = edges->starts[point]; edge < edges->starts[point + 1]; edge++) {
            entries[edge] = entries[edge] > MIN_CONDUCTANCE ? -entries[edge] : -MIN_CONDUCTANCE;
            diagonal[point] -= entries[edge];
        }
    }
    system->matrix = (pt_sparse_matrix){edges, diagonal, entries};
    return true;
}

static void assign_columns(pt_heat_system *system, const pt_heat_bones *bones)
{
    for (int i = 0; i < bones->count; i++) {
        const int bone = bones->segments[i].bone;
        if (i == 0 || bone != bones->segments[i - 1].bone) {
            system->column_of[bone] = system->bone_count;
            system->bones[system->bone_count++] = bone;
        }
    }
}

bool pt_heat_system_build(pt_heat_system *system, const pt_welded_mesh *mesh, const pt_skeleton *rest,
                          const pt_heat_role *roles, pt_thread_pool *pool, pt_arena *arena)
{
    const int count = pt_count(rest->armature->bones);
    *system = (pt_heat_system){
        .mesh = mesh,
        .bones = pt_arena_allocate(arena, count, sizeof(int)),
        .column_of = pt_arena_allocate(arena, count, sizeof(int)),
    };
    pt_aabb_tree tree;
    pt_heat_bones bones;
    if (!system->bones || !system->column_of || !pt_aabb_tree_build(&tree, mesh, arena) ||
        !pt_heat_bones_build(&bones, rest, roles, &tree, arena)) {
        return false;
    }
    assign_columns(system, &bones);
    return pt_heat_sources_find(&system->sources, &tree, &bones, pool, arena) && build_matrix(system, arena);
}

/* Every part of a prop is the same shape with its own dimensions: a sphere cut into octants, which are moved
 * apart. */
#include "io/builtin/props.h"

#include <string.h>

#include "model/imported_model.h"

enum { MAX_PARTS = 6 };

typedef struct prop_shape {
    pt_vec3 box_half_size; /* half the sides of the box that the octants sit on */
    float cylinder_radius; /* how much further the octants are from the Y axis, which makes a cylinder */
    float sphere_radius;   /* the sphere's radius */
    int steps;             /* segments in 90 degrees; 0 ends a list of parts */
    pt_vec3 centre;
} prop_shape;

typedef struct prop {
    const char *path;
    pt_vec3 colour;
    float roughness;
    prop_shape parts[MAX_PARTS + 1];
} prop;

static const prop PROPS[] = {
    {"@box", {0.07F, 0.27F, 0.52F}, 0.55F, {{{0.45F, 0.45F, 0.45F}, 0, 0.05F, 4, {0, 0, 0}}}},
    {"@rod", {0.42F, 0.2F, 0.06F}, 0.5F, {{{0, 0.492F, 0}, 0.017F, 0.008F, 6, {0, 0, 0}}}},
    {"@ball", {0.68F, 0.07F, 0.05F}, 0.35F, {{{0, 0, 0}, 0, 0.5F, 12, {0, 0, 0}}}},
    {"@chair",
     {0.42F, 0.2F, 0.06F},
     0.5F,
     {
         {{0.24F, 0.01F, 0.24F}, 0, 0.01F, 3, {0, -0.02F, 0}},
         {{0.2F, 0.08F, 0.003F}, 0, 0.01F, 3, {0, 0.39F, -0.225F}},
         {{0.01F, 0.225F, 0.01F}, 0, 0.01F, 3, {0.22F, -0.265F, 0.22F}},
         {{0.01F, 0.225F, 0.01F}, 0, 0.01F, 3, {-0.22F, -0.265F, 0.22F}},
         {{0.01F, 0.49F, 0.01F}, 0, 0.01F, 3, {0.22F, 0, -0.225F}},
         {{0.01F, 0.49F, 0.01F}, 0, 0.01F, 3, {-0.22F, 0, -0.225F}},
     }},
};

static const prop *find_prop(const char *path)
{
    for (int i = 0; i < PT_COUNT_OF(PROPS); i++) {
        if (strcmp(path, PROPS[i].path) == 0) {
            return &PROPS[i];
        }
    }
    return NULL;
}

bool pt_prop_exists(const char *path)
{
    return find_prop(path) != NULL;
}

/* Vertices lie on a grid. The columns go around Y a quadrant at a time. The rows run from the middle of the
 * top, over the upper and lower octants, to the middle of the bottom. */
static int column_count(const prop_shape *shape)
{
    return 4 * (shape->steps + 1);
}

static int row_count(const prop_shape *shape)
{
    return 2 * (shape->steps + 2);
}

/* The sine of step / steps of 90 degrees. It is exact at both ends, so that the octants meet. */
static float quadrant_sine(int step, int steps)
{
    return step == steps ? 1 : (float)pt_sin(PT_PI / 2 * step / steps);
}

static void compute_vertex(const prop_shape *shape, int row, int column, pt_vec3 *position, pt_vec3 *normal)
{
    const int steps = shape->steps;
    const int quarter = column / (steps + 1);
    const int round = quarter % 2 ? steps - column % (steps + 1) : column % (steps + 1);
    const bool lower = row >= row_count(shape) / 2;
    const int from_middle = lower ? row_count(shape) - 1 - row : row;
    const int down = pt_max(from_middle - 1, 0);
    const pt_vec3 signs = {quarter < 2 ? 1 : -1, lower ? -1 : 1, quarter == 0 || quarter == 3 ? 1 : -1};
    const pt_vec3 outward = {quadrant_sine(round, steps), 0, quadrant_sine(steps - round, steps)};
    const pt_vec3 facing = pt_vec3_mul_add((pt_vec3){0, quadrant_sine(steps - down, steps), 0}, outward,
                                           quadrant_sine(down, steps));
    const pt_vec3 centre = from_middle
                               ? pt_vec3_mul_add(shape->box_half_size, outward, shape->cylinder_radius)
                               : (pt_vec3){0, shape->box_half_size.y, 0};
    *position =
        pt_vec3_add(shape->centre, pt_vec3_mul(pt_vec3_mul_add(centre, facing, shape->sphere_radius), signs));
    *normal = pt_vec3_mul(facing, signs);
}

/* Numbers the grid's distinct vertices from `count` on, and returns the new count. A repeated vertex is next
 * to the original in the grid, or closes its row. */
static int generate_vertices(const prop_shape *shape, pt_vec3 *positions, pt_vec3 *normals, int count,
                             int *grid)
{
    const int columns = column_count(shape);
    for (int cell = 0; cell < row_count(shape) * columns; cell++) {
        compute_vertex(shape, cell / columns, cell % columns, &positions[count], &normals[count]);
        const int earlier[] = {cell - 1, cell - columns, cell - cell % columns};
        grid[cell] = count;
        for (int i = 0; i < PT_COUNT_OF(earlier); i++) {
            if (earlier[i] >= 0 && pt_vec3_equal(positions[grid[earlier[i]]], positions[count])) {
                grid[cell] = grid[earlier[i]];
            }
        }
        count += grid[cell] == count;
    }
    return count;
}

/* Writes the triangles, and returns the number of indices. */
static int generate_triangles(const prop_shape *shape, const int *grid, int *indices)
{
    const int columns = column_count(shape);
    int count = 0;
    for (int cell = 0; cell < (row_count(shape) - 1) * columns; cell++) {
        const int next_column = cell - cell % columns + (cell + 1) % columns;
        const int quad[] = {grid[cell], grid[cell + columns], grid[next_column + columns], grid[next_column]};
        for (int i = 1; i <= 2; i++) {
            if (quad[0] != quad[i] && quad[i] != quad[i + 1] && quad[i + 1] != quad[0]) {
                indices[count++] = quad[0];
                indices[count++] = quad[i];
                indices[count++] = quad[i + 1];
            }
        }
    }
    return count;
}

static bool build_geometry(const prop_shape *parts, pt_surface *surface)
{
    int cells = 0;
    for (const prop_shape *part = parts; part->steps > 0; part++) {
        cells += row_count(part) * column_count(part);
    }
    void *positions = pt_block_create(&pt_floats_type, 3 * cells);
    void *normals = pt_block_create(&pt_floats_type, 3 * cells);
    int *indices = pt_block_create(&pt_ints_type, 6 * cells);
    int *grid = pt_block_create(&pt_ints_type, cells);
    const bool good = positions && normals && indices && grid;
    if (good) {
        int count = 0;
        int index_count = 0;
        for (const prop_shape *part = parts; part->steps > 0; part++) {
            count = generate_vertices(part, positions, normals, count, grid);
            index_count += generate_triangles(part, grid, indices + index_count);
        }
        positions = pt_block_resize(positions, &pt_floats_type, 3 * count);
        normals = pt_block_resize(normals, &pt_floats_type, 3 * count);
        indices = pt_block_resize(indices, &pt_ints_type, index_count);
    }
    surface->positions = positions;
    surface->normals = normals;
    surface->indices = indices;
    pt_block_release(grid);
    return good;
}

/* Adds the material and the weights. The mesh is skinned and not a rigid child, so that its bone is still a
 * joint after an export. */
static bool add_material_and_weights(const prop *source, pt_surface *surface)
{
    const int count = pt_surface_vertex_count(surface);
    int *starts = pt_block_create(&pt_ints_type, count + 1);
    pt_influence *influences = pt_block_create(&pt_influences_type, count);
    pt_material *material = pt_material_create();
    surface->influence_starts = starts;
    surface->influences = influences;
    surface->material = material;
    if (!starts || !influences || !material) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        starts[i + 1] = i + 1;
        influences[i].weight = 1;
    }
    material->colour = source->colour;
    material->roughness = source->roughness;
    return true;
}

static pt_status build_binding(const prop *source, const char *joint, pt_binding *binding, pt_error *error)
{
    pt_vertex_group *group = pt_block_create(&pt_vertex_groups_type, 1);
    pt_mesh *mesh = pt_block_create(&pt_mesh_type, 1);
    binding->mesh = mesh;
    binding->node = pt_block_retain(joint);
    binding->groups = group;
    pt_surface *surface = group && mesh ? pt_block_create(&pt_surfaces_type, 1) : NULL;
    if (!surface) {
        return pt_fail_memory(error);
    }
    *group = (pt_vertex_group){.bone = pt_block_retain(joint), .inverse_bind = PT_AFFINE_IDENTITY};
    *mesh = (pt_mesh){.name = pt_block_retain(joint), .surfaces = surface};
    return build_geometry(source->parts, surface) && add_material_and_weights(source, surface)
               ? PT_OK
               : pt_fail_memory(error);
}

pt_status pt_prop_build(const char *path, pt_model *model, pt_error *error)
{
    pt_binding *binding = pt_bindings_resize(NULL, 1);
    model->bindings = binding;
    const char *name = binding ? pt_block_from_text(path + 1) : NULL;
    pt_bone *bone = name ? pt_block_create(&pt_bones_type, 1) : NULL;
    if (!bone) {
        pt_block_release(name);
        return pt_fail_memory(error);
    }
    *bone = (pt_bone){.name = name, .parent = PT_NO_BONE, .rest = PT_TRANSFORM_IDENTITY, .is_joint = true};
    if (pt_armature_create(bone, &model->armature, error) != PT_OK) {
        return error->status;
    }
    return build_binding(find_prop(path), model->armature->bones[0].name, binding, error);
}

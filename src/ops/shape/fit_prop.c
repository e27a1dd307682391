#include "ops/shape/fit_prop.h"

#include "humanoid/shape/fit_steps.h"
#include "ops/shape/box_cover.h"
#include "ops/shape/box_tightening.h"

enum { MAX_PARTS = 3, GRID_CELLS = 48 };

/* Of the longest side: how far a mesh may stray from a single rounded box. */
static const float ROUNDED_BOX_TOLERANCE = 0.025F;

/* All that one joint moves, in the space of the bone that has most of its triangles. */
typedef struct prop_part {
    int joint; /* PT_NO_BONE for what no joint moves */
    int bone;
    pt_triangle_soup mesh;
    pt_box bounds;
} prop_part;

static int triangles_of(const pt_rest_skin *skin, int bone)
{
    return skin->starts[bone + 1] - skin->starts[bone];
}

/* Sets each part's joint and bone, and returns the count; MAX_PARTS + 1 if there are more. */
static int find_parts(const pt_armature *armature, const pt_rest_skin *skin, prop_part parts[MAX_PARTS])
{
    int count = 0;
    for (int bone = 0; bone < skin->bone_count; bone++) {
        if (triangles_of(skin, bone) == 0) {
            continue;
        }
        const int joint = pt_nearest_joint(armature, bone);
        int part = 0;
        while (part < count && parts[part].joint != joint) {
            part++;
        }
        if (part == MAX_PARTS) {
            return MAX_PARTS + 1;
        }
        if (part == count || triangles_of(skin, bone) > triangles_of(skin, parts[part].bone)) {
            parts[part] = (prop_part){.joint = joint, .bone = bone, .bounds = PT_BOX_EMPTY};
        }
        count += part == count;
    }
    return count;
}

bool pt_skin_is_prop(const pt_armature *armature, const pt_rest_skin *skin)
{
    prop_part parts[MAX_PARTS];
    const int count = find_parts(armature, skin, parts);
    return count > 0 && count <= MAX_PARTS;
}

/* A part that is scaled flat gets no triangles. False if memory runs out. */
static bool gather_part(prop_part *part, const pt_skeleton *rest, const pt_rest_skin *skin, pt_arena *arena)
{
    pt_vec3 *corners = pt_arena_allocate(arena, 3 * pt_rest_skin_triangle_count(skin), sizeof *corners);
    pt_affine into_bone;
    if (!corners || !pt_affine_invert(&rest->world[part->bone], &into_bone)) {
        return corners != NULL;
    }
    int count = 0;
    for (int bone = 0; bone < skin->bone_count; bone++) {
        const bool belongs = pt_nearest_joint(rest->armature, bone) == part->joint;
        for (int i = 3 * skin->starts[bone]; belongs && i < 3 * skin->starts[bone + 1]; i++) {
            corners[count] = pt_affine_point(&into_bone, skin->corners[i]);
            pt_box_include(&part->bounds, corners[count++]);
        }
    }
    part->mesh = (pt_triangle_soup){corners, count / 3};
    return true;
}

/* The rounding is what the mesh leaves off the corners of its bounds. */
static pt_rounded_box round_bounds(const prop_part *part)
{
    const pt_vec3 centre = pt_box_centre(&part->bounds);
    const pt_vec3 half = pt_vec3_sub(part->bounds.high, centre);
    float reach = 0;
    for (int i = 0; i < 3 * part->mesh.count; i++) {
        const pt_vec3 offset = pt_vec3_sub(part->mesh.corners[i], centre);
        reach = pt_maxf(reach, fabsf(offset.x) + fabsf(offset.y) + fabsf(offset.z));
    }
    const float radius = (half.x + half.y + half.z - reach) / (3 - sqrtf(3));
    return (pt_rounded_box){centre,
                            {pt_vec3_axis(0), pt_vec3_axis(1), pt_vec3_axis(2)},
                            {half.x, half.y, half.z},
                            pt_clampf(radius, 0, pt_minf(half.x, pt_minf(half.y, half.z)))};
}

static bool follows_surface(const prop_part *part, const pt_rounded_box *box)
{
    const float tolerance = ROUNDED_BOX_TOLERANCE * pt_box_longest_side(&part->bounds);
    for (int i = 0; i < 3 * part->mesh.count; i++) {
        const pt_vec3 *corners = part->mesh.corners + (i - i % 3);
        const pt_vec3 edge_middle = pt_vec3_lerp(corners[i % 3], corners[(i + 1) % 3], 0.5F);
        pt_vec3 normal;
        if (!(fabsf(pt_rounded_box_distance(box, corners[i % 3], &normal)) < tolerance &&
              fabsf(pt_rounded_box_distance(box, edge_middle, &normal)) < tolerance)) {
            return false;
        }
    }
    return true;
}

static void add_part_mass(pt_body_shape *shape, const pt_skeleton *rest, const prop_part *part,
                          const pt_voxel_grid *grid)
{
    double sums[3] = {0, 0, 0};
    int count = 0;
    for (int cell = 0; cell < pt_voxel_grid_cell_count(grid); cell++) {
        if (pt_voxel_is_solid(grid, cell)) {
            const pt_vec3 at = pt_voxel_grid_centre(grid, cell);
            sums[0] += (double)at.x;
            sums[1] += (double)at.y;
            sums[2] += (double)at.z;
            count++;
        }
    }
    if (count > 0) {
        const pt_affine *space = &rest->world[part->bone];
        const pt_vec3 mean = {(float)(sums[0] / count), (float)(sums[1] / count), (float)(sums[2] / count)};
        const float side = grid->cell * pt_affine_mean_scale(space) / shape->size;
        pt_body_shape_add_mass(shape, rest, part->bone,
                               pt_affine_point(space, pt_voxel_grid_to_mesh(grid, mean)),
                               (float)count * side * side * side);
    }
}

static bool fit_part(pt_body_shape *shape, const pt_skeleton *rest, const prop_part *part, int most_boxes,
                     pt_arena *arena)
{
    const float size = pt_box_longest_side(&part->bounds);
    pt_voxel_grid grid;
    if (!(size > 1e-18F && size < 1e18F)) {
        return true;
    }
    if (!pt_voxel_grid_build_enclosed(&grid, &part->mesh, &part->bounds, GRID_CELLS, arena)) {
        return false;
    }
    add_part_mass(shape, rest, part, &grid);
    const pt_rounded_box whole = round_bounds(part);
    if (pt_voxel_is_solid(&grid, pt_voxel_grid_cell_count(&grid) / 2) && follows_surface(part, &whole)) {
        shape->boxes[shape->box_count++] = (pt_bone_box){part->bounds, whole.radius, part->bone};
        return true;
    }
    pt_box boxes[PT_MAX_BOXES];
    const int count = pt_cover_with_boxes(&grid, boxes, most_boxes, arena);
    for (int i = 0; i < count; i++) {
        shape->boxes[shape->box_count++] =
            (pt_bone_box){pt_tighten_box(&part->mesh, boxes[i], grid.cell), 0, part->bone};
    }
    return count >= 0;
}

bool pt_fit_prop_shape(pt_body_shape *shape, const pt_skeleton *rest, const pt_rest_skin *skin,
                       pt_arena *arena)
{
    prop_part parts[MAX_PARTS];
    const int count = pt_min(find_parts(rest->armature, skin, parts), MAX_PARTS);
    bool good = pt_body_shape_init(shape, rest->armature, arena);
    pt_body_shape_measure(shape, rest, skin);
    for (int i = 0; good && i < count; i++) {
        good = gather_part(&parts[i], rest, skin, arena) &&
               fit_part(shape, rest, &parts[i], PT_MAX_BOXES / count, arena);
    }
    if (good) {
        pt_body_shape_normalize_masses(shape);
    }
    return good;
}

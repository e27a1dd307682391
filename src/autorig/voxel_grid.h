/* A voxelised mesh: cubic cells that each hold their depth below the surface. The mesh may be open, in many
 * parts or wound either way. Points and lengths are in cells, whose centres have whole coordinates. */
#ifndef PT_AUTORIG_VOXEL_GRID_H
#define PT_AUTORIG_VOXEL_GRID_H

#include <stdint.h>

#include "base/arena.h"
#include "base/box.h"

enum {
    PT_VOXEL_MARGIN = 4,        /* empty cells around the box, at least */
    PT_VOXEL_OUTSIDE = 0,       /* the depth of a cell outside */
    PT_VOXEL_NEAR = 1,          /* of a cell just outside, by which a path can cross a gap between parts */
    PT_VOXEL_DEPTH_PER_CELL = 3 /* the depth that each cell inward adds */
};

typedef struct pt_triangle_soup {
    const pt_vec3 *corners; /* three a triangle */
    int count;
} pt_triangle_soup;

typedef struct pt_voxel_grid {
    pt_vec3 origin; /* of cell (0, 0, 0), in the mesh's space */
    float cell;     /* a cell's side, in the mesh's space */
    int size[3];
    uint8_t *depths; /* X runs fastest, then Y */
} pt_voxel_grid;

/* Voxelises the part of the mesh within a box, which is not empty and is centred in the grid. The box's
 * longest side gets `cells` cells, or fewer if the grid would be too large. False if memory runs out. */
bool pt_voxel_grid_build(pt_voxel_grid *grid, const pt_triangle_soup *mesh, const pt_box *box, int cells,
                         pt_arena *arena);

/* As pt_voxel_grid_build, but a hollow that is open on one side, as in a cup, stays empty. */
bool pt_voxel_grid_build_enclosed(pt_voxel_grid *grid, const pt_triangle_soup *mesh, const pt_box *box,
                                  int cells, pt_arena *arena);

static inline int pt_voxel_grid_cell_count(const pt_voxel_grid *grid)
{
    return grid->size[0] * grid->size[1] * grid->size[2];
}

static inline pt_vec3 pt_voxel_grid_to_mesh(const pt_voxel_grid *grid, pt_vec3 point)
{
    return pt_vec3_mul_add(grid->origin, point, grid->cell);
}

static inline pt_vec3 pt_voxel_grid_from_mesh(const pt_voxel_grid *grid, pt_vec3 point)
{
    return pt_vec3_scale(pt_vec3_sub(point, grid->origin), 1 / grid->cell);
}

/* The cell that holds a point; -1 outside the grid. */
int pt_voxel_grid_cell(const pt_voxel_grid *grid, pt_vec3 point);
pt_vec3 pt_voxel_grid_centre(const pt_voxel_grid *grid, int cell);

/* A point's distance from the outside; 0 if it is outside. */
float pt_voxel_grid_depth(const pt_voxel_grid *grid, pt_vec3 point);

/* How far a ray goes from a point, along a unit direction, before it leaves the inside. */
float pt_voxel_grid_ray_length(const pt_voxel_grid *grid, pt_vec3 from, pt_vec3 direction);

/* The offsets to a cell's 26 neighbours. The first 13 lead to earlier cells, and the rest are their
 * opposites. */
enum { PT_VOXEL_NEIGHBOURS = 26 };

typedef struct pt_voxel_neighbour {
    int offset;
    int length; /* in units of depth */
} pt_voxel_neighbour;

void pt_voxel_grid_neighbours(const pt_voxel_grid *grid, pt_voxel_neighbour steps[PT_VOXEL_NEIGHBOURS]);

/* A cutting plane. If `clip_normal` is not zero, only what lies in front of the clip plane counts. */
typedef struct pt_section_plane {
    pt_vec3 point, normal;
    pt_vec3 clip_point, clip_normal;
} pt_section_plane;

typedef struct pt_cross_section {
    pt_vec3 centre; /* weighted toward the thick part, so that a cape or a strap hardly moves it */
    float area;     /* 0 if nothing is near; the centre is then the plane's point */
} pt_cross_section;

/* The connected piece of the cross-section that is nearest to the plane's point. */
pt_cross_section pt_voxel_grid_section(const pt_voxel_grid *grid, const pt_section_plane *plane);

#endif

/* The space that a mesh fills, as cubic cells that know how deep they lie. The mesh may be open, in many
 * parts or wound either way. Points and lengths are in cells, whose centres have whole coordinates. */
#ifndef PT_AUTORIG_VOXEL_GRID_H
#define PT_AUTORIG_VOXEL_GRID_H

#include <stdint.h>

#include "base/arena.h"
#include "base/box.h"

enum {
    PT_VOXEL_MARGIN = 4,        /* empty cells around the box, at least */
    PT_VOXEL_OUTSIDE = 0,       /* the depth of a cell outside */
    PT_VOXEL_NEAR = 1,          /* of one outside but close, by which a route can cross a gap between parts */
    PT_VOXEL_DEPTH_PER_CELL = 3 /* depth inside, for each cell down */
};

typedef struct pt_triangle_soup {
    const pt_vec3 *corners; /* three a triangle */
    int count;
} pt_triangle_soup;

typedef struct pt_voxel_grid {
    pt_vec3 origin; /* of cell (0, 0, 0), in the mesh's space */
    float cell;     /* a cell's side there */
    int size[3];
    uint8_t *depths; /* X runs fastest, then Y */
} pt_voxel_grid;

/* Of what lies within a box, which has some size and is centred in the grid. Its longest side gets `cells`
 * cells, or fewer if it is bulky. False if memory runs out. */
bool pt_voxel_grid_build(pt_voxel_grid *solid, const pt_triangle_soup *mesh, const pt_box *box, int cells,
                         pt_arena *arena);

static inline int pt_voxel_grid_cell_count(const pt_voxel_grid *solid)
{
    return solid->size[0] * solid->size[1] * solid->size[2];
}

static inline pt_vec3 pt_voxel_grid_to_mesh(const pt_voxel_grid *solid, pt_vec3 point)
{
    return pt_vec3_mul_add(solid->origin, point, solid->cell);
}

static inline pt_vec3 pt_voxel_grid_from_mesh(const pt_voxel_grid *solid, pt_vec3 point)
{
    return pt_vec3_scale(pt_vec3_sub(point, solid->origin), 1 / solid->cell);
}

/* The cell that holds a point; -1 outside the grid. */
int pt_voxel_grid_cell(const pt_voxel_grid *solid, pt_vec3 point);
pt_vec3 pt_voxel_grid_centre(const pt_voxel_grid *solid, int cell);

/* How far a point is from the air; 0 outside. */
float pt_voxel_grid_depth(const pt_voxel_grid *solid, pt_vec3 point);

/* How far one can go from a point, along a unit direction, before the air. */
float pt_voxel_grid_ray_length(const pt_voxel_grid *solid, pt_vec3 from, pt_vec3 direction);

/* The steps to a cell's 26 neighbours. The first 13 lead to earlier cells, and the rest are their opposites.
 */
enum { PT_VOXEL_NEIGHBOURS = 26 };

typedef struct pt_voxel_neighbour {
    int offset;
    int length; /* in units of depth */
} pt_voxel_neighbour;

void pt_voxel_grid_neighbours(const pt_voxel_grid *solid, pt_voxel_neighbour steps[PT_VOXEL_NEIGHBOURS]);

/* A plane through a solid. Only what lies on one side of a wall counts, if that has a normal. */
typedef struct pt_section_plane {
    pt_vec3 point, normal;
    pt_vec3 wall_point, wall_normal;
} pt_section_plane;

typedef struct pt_cross_section {
    pt_vec3 centre; /* weighted toward the thick part, so that a cape or a strap hardly moves it */
    float area;     /* 0 if nothing is near, and the centre is then the slice's point */
} pt_cross_section;

/* The piece of the cut that is nearest to the slice's point. */
pt_cross_section pt_voxel_grid_section(const pt_voxel_grid *solid, const pt_section_plane *slice);

#endif

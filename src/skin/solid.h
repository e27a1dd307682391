/* The space that a mesh fills, as cubic cells that know how deep they lie. The mesh may be open, in many
 * parts or wound either way. Points and lengths are in cells, whose centres have whole coordinates. */
#ifndef PT_SOLID_H
#define PT_SOLID_H

#include <stdint.h>

#include "base/arena.h"
#include "base/box.h"

enum {
    PT_SOLID_MARGIN = 4,  /* empty cells around the box, at least */
    PT_SOLID_AIR = 0,     /* the depth of a cell outside */
    PT_SOLID_NEAR = 1,    /* of one outside but close, by which a route can cross a gap between parts */
    PT_SOLID_PER_CELL = 3 /* depth inside, for each cell down */
};

typedef struct pt_triangles {
    const pt_vec3 *corners; /* three a triangle */
    int count;
} pt_triangles;

typedef struct pt_solid {
    pt_vec3 origin; /* of cell (0, 0, 0), in the mesh's space */
    float cell;     /* a cell's side there */
    int size[3];
    uint8_t *depths; /* X runs fastest, then Y */
} pt_solid;

/* Of what lies within a box, which has some size and is centred in the grid. Its longest side gets `cells`
 * cells, or fewer if it is bulky. False if memory runs out. */
bool pt_solid_build(pt_solid *solid, const pt_triangles *mesh, const pt_box *box, int cells, pt_arena *arena);

static inline int pt_solid_cell_count(const pt_solid *solid)
{
    return solid->size[0] * solid->size[1] * solid->size[2];
}

static inline pt_vec3 pt_solid_to_mesh(const pt_solid *solid, pt_vec3 point)
{
    return pt_vec3_along(solid->origin, point, solid->cell);
}

static inline pt_vec3 pt_solid_from_mesh(const pt_solid *solid, pt_vec3 point)
{
    return pt_vec3_scale(pt_vec3_sub(point, solid->origin), 1 / solid->cell);
}

/* The cell that holds a point; -1 outside the grid. */
int pt_solid_cell(const pt_solid *solid, pt_vec3 point);
pt_vec3 pt_solid_centre(const pt_solid *solid, int cell);

/* How far a point is from the air; 0 outside. */
float pt_solid_depth(const pt_solid *solid, pt_vec3 point);

/* How far one can go from a point, along a unit direction, before the air. */
float pt_solid_run(const pt_solid *solid, pt_vec3 from, pt_vec3 direction);

/* The steps to a cell's 26 neighbours. The first 13 lead to earlier cells, and the rest are their opposites.
 */
enum { PT_SOLID_NEIGHBOURS = 26 };

typedef struct pt_solid_step {
    int offset;
    int length; /* in units of depth */
} pt_solid_step;

void pt_solid_steps(const pt_solid *solid, pt_solid_step steps[PT_SOLID_NEIGHBOURS]);

/* A plane through a solid. Only what lies on one side of a wall counts, if that has a normal. */
typedef struct pt_slice {
    pt_vec3 point, normal;
    pt_vec3 wall_point, wall_normal;
} pt_slice;

typedef struct pt_section {
    pt_vec3 centre; /* weighted toward the thick part, so that a cape or a strap hardly moves it */
    float area;     /* 0 if nothing is near, and the centre is then the slice's point */
} pt_section;

/* The piece of the cut that is nearest to the slice's point. */
pt_section pt_solid_section(const pt_solid *solid, const pt_slice *slice);

#endif

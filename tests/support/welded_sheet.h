/* A small mesh for the tests of autorig. */
#ifndef WELDED_SHEET_H
#define WELDED_SHEET_H

#include "autorig/welded_mesh.h"

enum { SHEET_SIDE = 30 }; /* quads */

/* A bumpy unit square, welded from triangles that have no vertex in common and do not quite meet. */
pt_welded_mesh weld_sheet(pt_arena *arena);

#endif

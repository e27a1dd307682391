/* The packed form of a surface, for tests that have no evaluation. */
#ifndef PACKING_H
#define PACKING_H

#include "eval/surface_cache.h"

/* Of the first surface in a block of surfaces, from which it is borrowed. */
static inline const pt_packed_surface *packing_of(const pt_surface *surfaces)
{
    return pt_mesh_packed_surfaces(&(pt_mesh){.surfaces = surfaces})[0];
}

#endif

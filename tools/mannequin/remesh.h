/* Turns a rough mesh of a field's surface into well-shaped triangles whose size follows the curvature. */
#ifndef MANNEQUIN_REMESH_H
#define MANNEQUIN_REMESH_H

#include "field.h"
#include "patch.h"

/* Leaves every node used, on the surface and with the field's normal. */
void pt_remesh(pt_patch *patch, pt_field *field, pt_field *edge_limit);

#endif

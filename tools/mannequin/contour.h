/* A first mesh of a field's surface, fine and irregular, by marching tetrahedra. */
#ifndef MANNEQUIN_CONTOUR_H
#define MANNEQUIN_CONTOUR_H

#include "base/error.h"
#include "field.h"
#include "patch.h"

/* Replaces the patch's contents. The surface must lie within the figure's reach. */
pt_status pt_contour(pt_field *field, pt_patch *patch, pt_error *error);

#endif

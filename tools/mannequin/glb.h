/* Writes the figure, its skeleton and its wave as binary glTF 2.0, in metres. */
#ifndef MANNEQUIN_GLB_H
#define MANNEQUIN_GLB_H

#include "base/error.h"
#include "figure.h"

pt_status pt_glb_write(const pt_figure *figure, const char *path, pt_error *error);

#endif

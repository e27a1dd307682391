/* How the flesh of the face moves in each morph target. The eyelids are separate pieces: see face.c. */
#ifndef MANNEQUIN_EXPRESSION_H
#define MANNEQUIN_EXPRESSION_H

#include "figure.h"

/* How much a point of the head follows the jaw, from 0 to 1. */
float pt_expression_jaw_share(pt_vec3 point);

/* The morph offsets of a vertex of the left half that moves as the skin at `anchor` does. */
void pt_expression_add(pt_figure_vertex *vertex, pt_vec3 anchor);

#endif

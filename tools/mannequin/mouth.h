/* The opening between the lips, the pocket behind it, and the teeth. */
#ifndef MANNEQUIN_MOUTH_H
#define MANNEQUIN_MOUTH_H

#include "figure.h"
#include "patch.h"

/* Lays edges along the line between the lips. */
void pt_mouth_outline(pt_patch *patch);

/* For a figure that has only its skin: parts the lips along those edges, and closes the gap with a pocket.
 * Gives all the skin its morph offsets. */
void pt_mouth_add(pt_figure *figure);

/* A point of the upper lip's edge. */
pt_vec3 pt_mouth_upper_lip(float x);

#endif

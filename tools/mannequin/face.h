/* The small separate pieces of the face, which are crisper than paint on the skin could be. */
#ifndef MANNEQUIN_FACE_H
#define MANNEQUIN_FACE_H

#include "figure.h"

/* Adds the left eyeball, eyelid, lashes and brow, and the left half of the line between the lips. */
void pt_face_add(pt_figure *figure);

/* Adds a glint to each eye. Both lie on the same side of their pupils, so they are not to be mirrored. */
void pt_face_add_glints(pt_figure *figure);

#endif

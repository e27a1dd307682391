/* The vertices and weights of an editor's first object, to compare before and after. */
#ifndef SKINS_H
#define SKINS_H

#include "scene/weights.h"
#include "support/rigs.h"

/* It keeps the document as it was. */
typedef struct skin {
    const pt_document *document;
    pt_arena arena;
    pt_skin_sheet sheet;
    const pt_vec3 *posed;
    int count;
} skin;

/* Checks that every vertex's weights sum to 1. */
void skin_open(skin *made, desk *from);
void skin_close(skin *made);

float skin_weight(const skin *own, int vertex, const char *bone);

/* How far a vertex is at most from where the editor has it now. */
float skin_farthest_move(const skin *before, desk *now);

/* Fails unless vertices that are at one place at rest have the same weights. */
void skin_check_seams(const skin *own);

#endif

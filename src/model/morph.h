/* A morph target of one surface. Most move a few vertices, as of a face, and list only those. */
#ifndef PT_MODEL_MORPH_H
#define PT_MODEL_MORPH_H

#include <stdbool.h>

#include "model/schema.h"

/* The pointers are links. */
typedef struct pt_morph {
    const float *positions; /* x, y, z to add to each listed vertex at weight 1, or NULL */
    const float *normals;   /* offsets in the layout of `positions`, or NULL */
    const float *tangents;  /* offsets in the layout of `positions`, or NULL */
    const int *vertices;    /* the list: at least one, ascending. NULL lists every vertex */
} pt_morph;

extern const pt_block_type pt_morphs_type;
extern const pt_schema pt_morphs_schema;

/* The vertex's index in the morph's list, or -1. */
int pt_morph_index_of(const pt_morph *morph, int vertex);

/* Makes a morph that lists every vertex list only those that it moves, if that is smaller. False if memory
 * runs out. */
bool pt_morph_make_sparse(pt_morph *morph);

/* Whether the morph's arrays fit a surface with this many vertices. */
bool pt_morph_fits(const pt_morph *morph, int vertex_count);

#endif

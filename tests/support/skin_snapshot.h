/* The vertices and weights of an editor's first object, to compare before and after. */
#ifndef SKIN_SNAPSHOT_H
#define SKIN_SNAPSHOT_H

#include "ops/weights/object_weights.h"
#include "support/rigs.h"

/* A snapshot retains the document as it was. */
typedef struct skin_snapshot {
    const pt_document *document;
    pt_arena arena;
    pt_object_weights sheet;
    const pt_vec3 *posed;
    int count;
} skin_snapshot;

/* Checks that every vertex's weights sum to 1. */
void skin_open(skin_snapshot *made, fixture *from);
void skin_close(skin_snapshot *made);

float skin_weight(const skin_snapshot *own, int vertex, const char *bone);

/* How far a vertex is at most from where the editor has it now. */
float skin_farthest_move(const skin_snapshot *before, fixture *now);

/* Fails unless vertices that are at one place at rest have the same weights. */
void skin_check_seams(const skin_snapshot *own);

#endif

/* The outermost points of each bone's skin, which tell how near a posed bone comes to the floor. */
#ifndef PT_OPS_SHAPE_BONE_HULLS_H
#define PT_OPS_SHAPE_BONE_HULLS_H

#include "model/document.h"

/* Toward the faces, edges and corners of a cube. */
enum { PT_HULL_DIRECTIONS = 26 };

/* A joint that has no skin has its head as its only point, and any other such bone has none. */
typedef struct pt_bone_hull {
    int count;
    pt_vec3 points[PT_HULL_DIRECTIONS]; /* in the bone's space */
} pt_bone_hull;

/* A new reference to a cached block, with a hull for each bone. Pass the stored document. */
pt_status pt_object_bone_hulls(const pt_document *document, int object, const pt_bone_hull **hulls,
                               pt_error *error);

/* The height of the lowest point of a hull whose bone has this matrix; INFINITY if it has no points. */
float pt_bone_hull_bottom(const pt_bone_hull *hull, const pt_affine *world);

#endif

/* Where a body is inside itself, an obstacle or the floor, by more than flesh gives way. */
#ifndef PT_HUMANOID_SHAPE_OVERLAPS_H
#define PT_HUMANOID_SHAPE_OVERLAPS_H

#include "humanoid/shape/body_scene.h"

typedef enum pt_overlap_kind { PT_OVERLAP_SELF, PT_OVERLAP_OBSTACLE, PT_OVERLAP_FLOOR } pt_overlap_kind;

typedef struct pt_body_overlap {
    pt_overlap_kind kind;
    int joint;
    int other;   /* a joint of the same body, or an obstacle's object; 0 for the floor */
    float depth; /* beyond any overlap that the rest pose has */
    pt_vec3 position;
} pt_body_overlap;

enum { PT_MAX_OVERLAPS = 32 };

/* The deepest overlaps, deepest first, with at most one for a segment of the body and what it is inside. */
typedef struct pt_body_overlaps {
    int count;
    pt_body_overlap list[PT_MAX_OVERLAPS];
} pt_body_overlaps;

void pt_body_overlaps_find(pt_body_overlaps *overlaps, const pt_body_scene *scene);

#endif

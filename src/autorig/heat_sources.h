/* Where each point of a welded mesh gets its heat from: the nearest bone, or another part that lies under it.
 */
#ifndef PT_AUTORIG_HEAT_SOURCES_H
#define PT_AUTORIG_HEAT_SOURCES_H

#include "autorig/heat_bones.h"
#include "os/thread_pool.h"

enum { PT_MAX_TIED_BONES = 4 };

typedef struct pt_heat_source {
    float strength; /* one over the square of a distance; 0 if the point has only its neighbours' heat */
    int bone_count; /* of the nearest bones; more than one at a joint */
    int bones[PT_MAX_TIED_BONES];
    bool copies_surface; /* the point takes the weights at `surface`, and `bones` is only a first guess */
    pt_surface_point surface;
} pt_heat_source;

typedef enum pt_part_kind {
    PT_PART_DEFORMING,   /* sees bones, or parts that cover bones */
    PT_PART_OCCLUDED,    /* sees too little of either, and copies the nearest surface or bone */
    PT_PART_ATTACHED,    /* small, like a button or a patch: copies the nearest surface or bone */
    PT_PART_SINGLE_BONE, /* small and around one bone, like an eye: moves with that bone alone */
} pt_part_kind;

typedef struct pt_heat_part {
    pt_part_kind kind;
    bool rigid; /* all its points get the same weights */
    int bone;   /* of a PT_PART_SINGLE_BONE */
    pt_box box;
    float size;    /* the box's diagonal */
    float outward; /* 1, or -1 if its triangles face inward */
    double area;
    int triangle_count;
} pt_heat_part;

typedef struct pt_heat_sources {
    pt_heat_source *of_points;
    double *areas; /* for each point; never 0 */
    pt_heat_part *parts;
} pt_heat_sources;

/* There must be a bone. Every part gets some heat. False if memory runs out. */
bool pt_heat_sources_find(pt_heat_sources *sources, const pt_aabb_tree *tree, const pt_heat_bones *bones,
                          pt_thread_pool *pool, pt_arena *arena);

#endif

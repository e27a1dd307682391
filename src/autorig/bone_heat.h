/* Automatic weights by bone heat (Baran and Popovic, "Automatic Rigging and Animation of 3D Characters",
 * 2007). A bone's weights are the temperatures of the skin when that bone is kept at 1 and all others at 0.
 */
#ifndef PT_AUTORIG_BONE_HEAT_H
#define PT_AUTORIG_BONE_HEAT_H

#include "autorig/heat_bones.h"
#include "autorig/weight_table.h"
#include "os/thread_pool.h"

typedef struct pt_heat_request {
    const pt_welded_mesh *mesh;
    const pt_skeleton *rest;   /* in the space of the mesh's source vertices */
    const pt_heat_role *roles; /* for each bone; not all PT_HEAT_NONE */
    int max_influences;
} pt_heat_request;

typedef struct pt_heat_result {
    pt_weight_table weights; /* a row for each point of the mesh */
    int bone_count;          /* how many bones emitted heat */
    int part_count;
    int rigid_parts;    /* small parts that move as one piece */
    int occluded_parts; /* larger parts that see no bone, and copy the nearest surface or bone */
} pt_heat_result;

/* The result lives in the arena, and does not depend on the number of threads. */
pt_status pt_bone_heat(const pt_heat_request *request, pt_thread_pool *pool, pt_arena *arena,
                       pt_heat_result *result, pt_error *error);

#endif

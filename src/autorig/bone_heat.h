/* Automatic weights by bone heat (Baran and Popovic, "Automatic Rigging and Animation of 3D Characters",
 * 2007). A bone's weights are the temperatures of the skin when that bone is kept at 1 and all others at 0.
 */
#ifndef PT_AUTORIG_BONE_HEAT_H
#define PT_AUTORIG_BONE_HEAT_H

#include "autorig/heat_bones.h"
#include "autorig/weight_table.h"
#include "os/thread_pool.h"

typedef struct pt_heat_request {
    const pt_welded_mesh *shell;
    const pt_skeleton *rest;   /* in the space of the shell's soup */
    const pt_heat_role *roles; /* for each bone; not all PT_HEAT_NONE */
    int max_influences;
} pt_heat_request;

typedef struct pt_heat_result {
    pt_weight_table weights; /* a row for each point of the shell */
    int bone_count;          /* that gave heat */
    int part_count;
    int rigid_parts;    /* small ones that move as one piece */
    int occluded_parts; /* larger ones that saw no bone, and follow what is nearest */
} pt_heat_result;

/* The result lives in the arena, and does not depend on the pool. */
pt_status pt_bone_heat(const pt_heat_request *request, pt_thread_pool *pool, pt_arena *arena,
                       pt_heat_result *result, pt_error *error);

#endif

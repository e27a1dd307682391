/* The linear system of bone heat, (L + A H) w = A H p for each bone: L is the cotangent Laplacian, A the
 * points' areas, H the strengths of their sources, and p the bone's part of each source. All bones have the
 * same matrix. */
#ifndef PT_AUTORIG_HEAT_SYSTEM_H
#define PT_AUTORIG_HEAT_SYSTEM_H

#include "autorig/heat_sources.h"
#include "autorig/sparse_cholesky.h"

typedef struct pt_heat_system {
    const pt_welded_mesh *mesh; /* borrowed */
    pt_heat_sources sources;
    pt_sparse_matrix matrix;
    int bone_count;
    int *bones; /* the bone of each right-hand side, ascending; PT_CHOLESKY_COLUMNS of them make a batch */
    int *column_of; /* for each bone that emits heat, its index in `bones` */
} pt_heat_system;

/* The system lives in the arena. `rest` and `roles` are as for pt_heat_bones_build. False if memory runs out.
 */
bool pt_heat_system_build(pt_heat_system *system, const pt_welded_mesh *mesh, const pt_skeleton *rest,
                          const pt_heat_role *roles, pt_thread_pool *pool, pt_arena *arena);

/* A point's entry of A H. */
double pt_heat_system_intake(const pt_heat_system *system, int point);

/* A point's entries of the right-hand sides of one batch of bones. */
pt_cholesky_row pt_heat_system_right_side(const pt_heat_system *system, int point, int batch);

#endif

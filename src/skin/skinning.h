/* Morph targets, then linear blend or dual-quaternion skinning. */
#ifndef PT_SKIN_SKINNING_H
#define PT_SKIN_SKINNING_H

#include "base/arena.h"
#include "os/cpu.h"
#include "os/thread_pool.h"
#include "skin/packed_surface.h"
#include "skin/polar_decomposition.h"

/* One surface at one moment. */
typedef struct pt_skinned_surface {
    const pt_surface *surface;
    const pt_affine *palette;            /* the packed surface's palette_size matrices, from mesh to world */
    const float *morph_weights;          /* one for each of the surface's targets */
    bool mirrored;                       /* so that its front faces wind clockwise */
    pt_backdrop backdrop;                /* its binding's */
    const pt_polar_decomposition *turns; /* one for each of the used entries; NULL blends linearly */

    /* In world space and in the packed order, padded to whole batches. Normals are unit or zero, and NULL
     * if the surface has none. */
    float *positions[3];
    float *normals[3];
} pt_skinned_surface;

/* Borrows the inputs and takes room for the results from the arena. False if memory runs out. */
bool pt_skinned_surface_init(pt_skinned_surface *skinned, const pt_surface *surface, const pt_affine *palette,
                             const float *morph_weights, pt_arena *arena);

/* After pt_skinned_surface_init, and with the palette filled: makes pt_skin blend this surface by dual
 * quaternions. A vertex is still blended linearly if one of its joints is scaled flat, or if some are
 * mirrored and some not, since no rotation lies between those. False, with nothing changed, if memory runs
 * out. */
bool pt_skinned_surface_use_dqs(pt_skinned_surface *skinned, pt_arena *arena);

/* Fills the positions and normals. The results do not depend on the pool or the instruction set. */
void pt_skin(const pt_skinned_surface *surfaces, int count, pt_thread_pool *pool, pt_isa isa);

static inline pt_vec3 pt_skinned_position(const pt_skinned_surface *skinned, int slot)
{
    return (pt_vec3){skinned->positions[0][slot], skinned->positions[1][slot], skinned->positions[2][slot]};
}

typedef struct pt_skin_kernel {
    void (*linear)(const pt_skinned_surface *skinned, int first, int end);
    void (*dual)(const pt_skinned_surface *skinned, int first, int end);
} pt_skin_kernel;

PT_KERNEL_DECLARE(pt_skin_kernel, pt_skin_kernel);

#endif

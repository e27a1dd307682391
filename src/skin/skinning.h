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
    const pt_packed_surface *packed;
    const pt_affine *palette;   /* the packed surface's palette_size matrices, from mesh to world */
    const float *morph_weights; /* one for each of the surface's targets */
    bool mirrored;              /* the front faces wind clockwise */
    bool hidden;                /* pt_skin leaves the positions and normals unset */
    pt_backdrop backdrop;       /* the binding's */
    const pt_polar_decomposition
        *decompositions; /* for each of the packed surface's used entries; NULL blends linearly */

    /* In world space and in the packed order, padded to whole batches. Normals are unit or zero, and NULL
     * if the surface has none. */
    float *positions[3];
    float *normals[3];
} pt_skinned_surface;

/* Borrows the inputs, and allocates the results in the arena. False if memory runs out. */
bool pt_skinned_surface_init(pt_skinned_surface *skinned, const pt_surface *surface,
                             const pt_packed_surface *packed, const pt_affine *palette,
                             const float *morph_weights, pt_arena *arena);

/* Makes pt_skin blend this surface by dual quaternions. Call it after pt_skinned_surface_init, with the
 * palette filled. A vertex is still blended linearly if one of its joints is scaled flat, or if some of its
 * joints are mirrored and some not, since no rotation lies between them. False, with nothing changed, if
 * memory runs out. */
bool pt_skinned_surface_use_dqs(pt_skinned_surface *skinned, pt_arena *arena);

/* Fills the positions and normals. The results do not depend on the pool or the instruction set. */
void pt_skin(const pt_skinned_surface *surfaces, int count, pt_thread_pool *pool, pt_isa isa);

/* Whether the surface is shown and is no backdrop, and so gets framed, measured and picked. */
static inline bool pt_skinned_is_subject(const pt_skinned_surface *skinned)
{
    return !skinned->hidden && !skinned->backdrop;
}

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

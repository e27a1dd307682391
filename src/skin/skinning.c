#include "skin/skinning.h"

/* Work is dealt out in runs of batches across all surfaces, each run some tens of microseconds. */
enum { BATCHES_PER_RUN = 512 };

typedef struct skin_job {
    const pt_skinned_surface *surfaces;
    int count;
    const pt_skin_kernel *kernel;
} skin_job;

bool pt_skinned_surface_init(pt_skinned_surface *skinned, const pt_surface *surface,
                             const pt_packed_surface *packed, const pt_affine *palette,
                             const float *morph_weights, pt_arena *arena)
{
    const int padded = pt_packed_batch_count(packed) * PT_BATCH;
    float *results = pt_arena_allocate(arena, padded * (surface->normals ? 6 : 3), sizeof *results);
    if (!results) {
        return false;
    }
    *skinned = (pt_skinned_surface){
        .surface = surface,
        .packed = packed,
        .palette = palette,
        .morph_weights = morph_weights,
        .mirrored = pt_affine_is_mirrored(&palette[packed->main_entry]),
    };
    for (int axis = 0; axis < 3; axis++) {
        skinned->positions[axis] = results + axis * padded;
        skinned->normals[axis] = surface->normals ? results + (3 + axis) * padded : NULL;
    }
    return true;
}

bool pt_skinned_surface_use_dqs(pt_skinned_surface *skinned, pt_arena *arena)
{
    const int *entries = skinned->packed->used_entries;
    if (pt_count(entries) < 2) {
        return true; /* there is nothing to blend */
    }
    pt_polar_decomposition *decompositions =
        pt_arena_allocate(arena, pt_count(entries), sizeof *decompositions);
    if (!decompositions) {
        return false;
    }
    for (int i = 0; i < pt_count(entries); i++) {
        decompositions[i] = pt_polar_decompose(&skinned->palette[entries[i]]);
    }
    skinned->decompositions = decompositions;
    return true;
}

static void skin_run(void *context, int run, int worker)
{
    (void)worker;
    const skin_job *job = context;
    int first = run * BATCHES_PER_RUN; /* counted from the start of the current surface */
    for (int i = 0; i < job->count && first + BATCHES_PER_RUN > 0; i++) {
        const int batch_count = pt_packed_batch_count(job->surfaces[i].packed);
        if (first < batch_count && !job->surfaces[i].hidden) {
            const int start = pt_max(first, 0);
            const int end = pt_min(first + BATCHES_PER_RUN, batch_count);
            if (job->surfaces[i].decompositions) {
                job->kernel->dual(&job->surfaces[i], start, end);
            } else {
                job->kernel->linear(&job->surfaces[i], start, end);
            }
        }
        first -= batch_count;
    }
}

void pt_skin(const pt_skinned_surface *surfaces, int count, pt_thread_pool *pool, pt_isa isa)
{
    static const pt_skin_kernel *const kernels[] = {PT_KERNEL_VARIANTS(pt_skin_kernel)};
    int batch_count = 0;
    for (int i = 0; i < count; i++) {
        batch_count += pt_packed_batch_count(surfaces[i].packed);
    }
    skin_job job = {surfaces, count, kernels[isa]};
    pt_thread_pool_run(pool, pt_divide_up(batch_count, BATCHES_PER_RUN), skin_run, &job);
}

/* Shading, for a batch of one part's fragments. Each step runs over the whole batch: short loops with
 * independent turns keep more of the processor busy than one long chain for each vector would. */
#ifndef PT_RASTER_SHADING_H
#define PT_RASTER_SHADING_H

#include "raster/coverage.h"

enum { PT_FRAGMENT_BATCH_SIZE = 128 };

/* Kernels work on whole vectors, and repeat the last fragment to fill the last one. */
typedef struct pt_fragment_batch {
    _Alignas(64) int32_t places[PT_FRAGMENT_BATCH_SIZE];
    int32_t triangles[PT_FRAGMENT_BATCH_SIZE];
    float nearness[PT_FRAGMENT_BATCH_SIZE]; /* kept for the caller */

    float x[PT_FRAGMENT_BATCH_SIZE], y[PT_FRAGMENT_BATCH_SIZE]; /* on the screen */
    int32_t vertices[3][PT_FRAGMENT_BATCH_SIZE];
    float at[2][PT_FRAGMENT_BATCH_SIZE]; /* the shares of the second and third corner */
    float per_x[2][PT_FRAGMENT_BATCH_SIZE], per_y[2][PT_FRAGMENT_BATCH_SIZE];
    int32_t clockwise[PT_FRAGMENT_BATCH_SIZE]; /* a mask */
    float depths[PT_FRAGMENT_BATCH_SIZE];
    float reach[PT_SHADOWED_LIGHTS][PT_FRAGMENT_BATCH_SIZE]; /* the share of each light that arrives */
    float numbers[4][PT_FRAGMENT_BATCH_SIZE];                /* from the last map that holds no colours */
    float eye[3][PT_FRAGMENT_BATCH_SIZE], normals[3][PT_FRAGMENT_BATCH_SIZE];
    float emission[4][PT_FRAGMENT_BATCH_SIZE];
    float colours[4][PT_FRAGMENT_BATCH_SIZE];

    const pt_prepared_draw *part;
    int count;
} pt_fragment_batch;

/* In the order of use. */
typedef struct pt_shade_kernel {
    /* Finds the places in their triangles, and starts the colours as the material's. */
    void (*locate)(pt_fragment_batch *batch, const pt_coverage *cover, const pt_screen_vertex *corners);
    void (*apply_vertex_colours)(pt_fragment_batch *batch);
    void (*find_normals)(pt_fragment_batch *batch,
                         const pt_frame_setup *plan); /* in the world, and the way to the eye */

    /* Sets the numbers to 1, for a map to multiply. The next two take them from theirs. */
    void (*start_numbers)(pt_fragment_batch *batch);
    void (*bend_normals)(pt_fragment_batch *batch);
    void (*occlude)(pt_fragment_batch *batch);

    /* Adds the emission if asked, clamps, and premultiplies. */
    void (*finish)(pt_fragment_batch *batch, bool emissive);
} pt_shade_kernel;

typedef struct pt_light_kernel {
    void (*find_shadows)(pt_fragment_batch *batch, const pt_frame_setup *plan);

    /* One or the other. The first takes the numbers from the material's finish map, if it has one. */
    void (*light)(pt_fragment_batch *batch, const pt_frame_setup *plan);
    void (*light_toon)(pt_fragment_batch *batch, const pt_frame_setup *plan);
} pt_light_kernel;

typedef struct pt_texture_kernel {
    /* Multiplies located fragments' colours by a texture, which must exist. */
    void (*apply)(const pt_fragment_batch *batch, const pt_sampler *sampler, bool use_alpha,
                  float colours[4][PT_FRAGMENT_BATCH_SIZE]);
} pt_texture_kernel;

PT_KERNEL_DECLARE(pt_shade_kernel, pt_shade_kernel);
PT_KERNEL_DECLARE(pt_light_kernel, pt_light_kernel);
PT_KERNEL_DECLARE(pt_texture_kernel, pt_texture_kernel);

#endif

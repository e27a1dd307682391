/* Shading, for a batch of one draw's fragments. Each step runs over the whole batch: short loops with
 * independent iterations keep more of the processor busy than one long chain for each vector would. */
#ifndef PT_RASTER_SHADING_H
#define PT_RASTER_SHADING_H

#include "raster/coverage.h"

enum { PT_FRAGMENT_BATCH_SIZE = 128 };

/* Kernels work on whole vectors, and repeat the last fragment to fill the last vector. */
typedef struct pt_fragment_batch {
    _Alignas(64) int32_t locations[PT_FRAGMENT_BATCH_SIZE];
    int32_t triangles[PT_FRAGMENT_BATCH_SIZE];
    float nearness[PT_FRAGMENT_BATCH_SIZE]; /* kept for the caller */

    float x[PT_FRAGMENT_BATCH_SIZE], y[PT_FRAGMENT_BATCH_SIZE]; /* on the screen */
    int32_t vertices[3][PT_FRAGMENT_BATCH_SIZE];
    float barycentrics[2][PT_FRAGMENT_BATCH_SIZE]; /* the weights of the second and third corner */
    float per_x[2][PT_FRAGMENT_BATCH_SIZE], per_y[2][PT_FRAGMENT_BATCH_SIZE];
    int32_t clockwise[PT_FRAGMENT_BATCH_SIZE]; /* a mask */
    float depths[PT_FRAGMENT_BATCH_SIZE];
    float visibility[PT_SHADOWED_LIGHTS]
                    [PT_FRAGMENT_BATCH_SIZE]; /* the fraction of each light that arrives */
    float data[4][PT_FRAGMENT_BATCH_SIZE];    /* from the last data map that was sampled */
    float eye[3][PT_FRAGMENT_BATCH_SIZE], normals[3][PT_FRAGMENT_BATCH_SIZE];
    float emission[4][PT_FRAGMENT_BATCH_SIZE];
    float colours[4][PT_FRAGMENT_BATCH_SIZE];

    const pt_prepared_draw *prepared;
    int count;
} pt_fragment_batch;

/* In the order of use. */
typedef struct pt_shade_kernel {
    /* Finds the fragments' barycentric coordinates, and sets their colours to the material's. */
    void (*locate)(pt_fragment_batch *batch, const pt_coverage *coverage, const pt_screen_vertex *corners);
    void (*apply_vertex_colours)(pt_fragment_batch *batch);
    void (*find_normals)(pt_fragment_batch *batch, const pt_frame_setup *setup); /* and the eye vectors */

    /* Sets `data` to 1, for a map to multiply. apply_normal_map and apply_occlusion_map then read it. */
    void (*start_data)(pt_fragment_batch *batch);
    void (*apply_normal_map)(pt_fragment_batch *batch);
    void (*apply_occlusion_map)(pt_fragment_batch *batch);

    /* Adds the emission if asked, clamps, and premultiplies. */
    void (*finish)(pt_fragment_batch *batch, bool emissive);
} pt_shade_kernel;

typedef struct pt_light_kernel {
    void (*find_shadows)(pt_fragment_batch *batch, const pt_frame_setup *setup);

    /* A frame uses either of these. `light` reads `data` if the material has a metallic-roughness map. */
    void (*light)(pt_fragment_batch *batch, const pt_frame_setup *setup);
    void (*light_toon)(pt_fragment_batch *batch, const pt_frame_setup *setup);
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

/* A tile's colours, from the ground up to sRGB. */
#ifndef PT_RASTER_RESOLVE_H
#define PT_RASTER_RESOLVE_H

#include "raster/ground.h"
#include "raster/shading.h"

/* Most pixels show one thing and go straight to `pixels`. The mixed ones, on edges and under blended
 * triangles, keep a colour for each sample until they are resolved. Colours are premultiplied. */
typedef struct pt_tile_colours {
    _Alignas(64) pt_rgba pixels[PT_TILE_PIXELS];
    pt_float4 backdrop[PT_TILE_PIXELS];     /* only if has_ground */
    pt_float4 samples[PT_TILE_SAMPLES + 1]; /* by pixel; the last takes writes that are to be lost */
    int32_t mixed[PT_TILE_PIXELS + PT_MAX_LANES];
    uint8_t is_mixed[PT_TILE_PIXELS];
    int mixed_count;
    bool has_ground;
} pt_tile_colours;

typedef struct pt_resolve_kernel {
    /* Paints the background, and the ground unless it is NULL. No pixel is mixed. */
    void (*start)(pt_tile_colours *paint, const pt_frame_setup *plan, const pt_ground_setup *ground,
                  pt_rect rect);

    /* These take finished fragments. The first wants them opaque and whole; the others mix their pixels. */
    void (*set_pixels)(pt_tile_colours *paint, const pt_frame_setup *plan, const pt_fragment_batch *batch);
    void (*set_samples)(pt_tile_colours *paint, const pt_frame_setup *plan, const pt_fragment_batch *batch);
    void (*blend_samples)(pt_tile_colours *paint, const pt_frame_setup *plan, const pt_fragment_batch *batch);

    /* Resolves the mixed pixels and copies all to the picture. False if they are all background. */
    bool (*deliver)(pt_tile_colours *paint, const pt_frame_setup *plan, pt_rect rect, pt_picture *picture);

    /* Fills a rectangle of the picture with the background. */
    void (*blank)(const pt_frame_setup *plan, pt_rect rect, pt_picture *picture);
} pt_resolve_kernel;

PT_KERNEL_DECLARE(pt_resolve_kernel, pt_resolve_kernel);

#endif

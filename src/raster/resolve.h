/* A tile's colours, from the ground up to sRGB. */
#ifndef PT_RASTER_RESOLVE_H
#define PT_RASTER_RESOLVE_H

#include "raster/ground.h"
#include "raster/shading.h"

/* Most pixels show one thing and go straight to `pixels`. Mixed pixels, on edges and under blended triangles,
 * keep a colour for each sample until they are resolved. Colours are premultiplied. */
typedef struct pt_tile_colours {
    _Alignas(64) pt_rgba pixels[PT_TILE_PIXELS];
    pt_float4 backdrop[PT_TILE_PIXELS];     /* only if has_ground */
    pt_float4 samples[PT_TILE_SAMPLES + 1]; /* by pixel; the last absorbs unwanted writes */
    int32_t mixed[PT_TILE_PIXELS + PT_MAX_LANES];
    uint8_t is_mixed[PT_TILE_PIXELS];
    int mixed_count;
    bool has_ground;
} pt_tile_colours;

typedef struct pt_resolve_kernel {
    /* Fills the tile with the background, and the ground unless that is NULL. No pixel is mixed. */
    void (*start)(pt_tile_colours *output, const pt_frame_setup *setup, const pt_ground_setup *ground,
                  pt_rect rect);

    /* All three take finished fragments. set_pixels needs opaque fragments that fill their pixels; the other
     * two make their pixels mixed. */
    void (*set_pixels)(pt_tile_colours *output, const pt_frame_setup *setup, const pt_fragment_batch *batch);
    void (*set_samples)(pt_tile_colours *output, const pt_frame_setup *setup, const pt_fragment_batch *batch);
    void (*blend_samples)(pt_tile_colours *output, const pt_frame_setup *setup,
                          const pt_fragment_batch *batch);

    /* Resolves the mixed pixels and copies the tile to the picture. False if the tile is all background. */
    bool (*write_to_picture)(pt_tile_colours *output, const pt_frame_setup *setup, pt_rect rect,
                             pt_picture *picture);

    /* Fills a rectangle of the picture with the background. */
    void (*clear_rect)(const pt_frame_setup *setup, pt_rect rect, pt_picture *picture);
} pt_resolve_kernel;

PT_KERNEL_DECLARE(pt_resolve_kernel, pt_resolve_kernel);

#endif

/* A tile's colours, from the ground up to sRGB. */
#ifndef PT_PAINT_H
#define PT_PAINT_H

#include "raster/ground.h"
#include "raster/shading.h"

/* Most pixels show one thing and go straight to `pixels`. The mixed ones, on edges and under blended
 * triangles, keep a colour for each sample until they are resolved. Colours are premultiplied. */
typedef struct pt_paint {
    _Alignas(64) pt_rgba pixels[PT_TILE_PIXELS];
    pt_quad backdrop[PT_TILE_PIXELS];     /* only if has_ground */
    pt_quad samples[PT_TILE_SAMPLES + 1]; /* by pixel; the last takes writes that are to be lost */
    int32_t mixed[PT_TILE_PIXELS + PT_MOST_LANES];
    uint8_t is_mixed[PT_TILE_PIXELS];
    int mixed_count;
    bool has_ground;
} pt_paint;

typedef struct pt_paint_kernel {
    /* Paints the background, and the ground unless it is NULL. No pixel is mixed. */
    void (*start)(pt_paint *paint, const pt_plan *plan, const pt_ground_plan *ground, pt_rect rect);

    /* These take finished fragments. The first wants them opaque and whole; the others mix their pixels. */
    void (*set_pixels)(pt_paint *paint, const pt_plan *plan, const pt_shading *batch);
    void (*set_samples)(pt_paint *paint, const pt_plan *plan, const pt_shading *batch);
    void (*blend_samples)(pt_paint *paint, const pt_plan *plan, const pt_shading *batch);

    /* Resolves the mixed pixels and copies all to the picture. False if they are all background. */
    bool (*deliver)(pt_paint *paint, const pt_plan *plan, pt_rect rect, pt_picture *picture);

    /* Fills a rectangle of the picture with the background. */
    void (*blank)(const pt_plan *plan, pt_rect rect, pt_picture *picture);
} pt_paint_kernel;

PT_KERNEL_DECLARE(pt_paint_kernel, pt_paint_kernel);

#endif

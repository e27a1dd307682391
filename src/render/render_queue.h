/* What one frame draws, while its materials can still be changed and their images are not yet textures. */
#ifndef PT_RENDER_RENDER_QUEUE_H
#define PT_RENDER_RENDER_QUEUE_H

#include "model/material.h"
#include "skin/skinning.h"

typedef struct pt_render_item {
    pt_draw draw;         /* with no material yet */
    pt_material material; /* a copy, which borrows its images */
    bool colour_map_is_alpha_only;
} pt_render_item;

typedef struct pt_render_queue {
    pt_render_item *items;
    int count;
} pt_render_queue;

/* Borrows from the skinned surface. */
pt_render_item pt_render_item_from_surface(const pt_skinned_surface *skinned);

/* The item's material as the rasterizer takes it, with no textures yet; render/textures.h adds them. */
pt_draw_material pt_render_item_draw_material(const pt_render_item *item);

#endif

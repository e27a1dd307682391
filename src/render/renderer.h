/* From a document and a time to pixels. */
#ifndef PT_RENDER_RENDERER_H
#define PT_RENDER_RENDERER_H

#include "raster/raster.h"
#include "render/textures.h"
#include "render/weight_heat_map.h"

/* Start with {.pool = ...}. It keeps memory between frames, and the results of the last one. */
typedef struct pt_renderer {
    pt_thread_pool *pool;     /* borrowed, or NULL */
    const pt_material *paint; /* if given, every surface is drawn in it */
    pt_drawing_style style;   /* unless it is painted or a heat map */
    pt_heat_map heat;         /* if it has a document, that object is drawn as a heat map */
    pt_rasterizer *rasterizer;
    pt_evaluation posed;
    pt_arena draws;
    pt_textures textures;
    pt_framebuffer frame;
} pt_renderer;

void pt_renderer_release(pt_renderer *renderer);

/* `studio` gives everything but the draws. */
pt_status pt_renderer_draw(pt_renderer *renderer, const pt_document *document, float time,
                           const pt_draw_list *studio, pt_framebuffer_format format, pt_error *error);

/* The same for surfaces that have been skinned already. */
pt_status pt_renderer_draw_posed(pt_renderer *renderer, const pt_evaluation *posed,
                                 const pt_draw_list *studio, pt_framebuffer_format format, pt_error *error);

/* Borrows from the skinned surface. */
pt_draw pt_draw_from_surface(const pt_skinned_surface *skinned);

#endif

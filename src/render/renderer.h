/* From a document and a time to pixels. */
#ifndef PT_RENDER_RENDERER_H
#define PT_RENDER_RENDERER_H

#include "raster/raster.h"
#include "render/text/typesetter.h"
#include "render/textures.h"
#include "render/weight_heat_map.h"

/* Initialise with {.pool = ...}. A renderer keeps its memory between frames, and the results of the last
 * frame. */
typedef struct pt_renderer {
    pt_thread_pool *pool;                 /* borrowed, or NULL */
    const pt_material *override_material; /* if not NULL, replaces every surface's material */
    pt_drawing_style style;               /* ignored with an override material or a heat map */
    pt_heat_map heat;                     /* drawn if its document is not NULL */
    const float *tints; /* borrowed, or NULL: the linear red, green and blue that each object is painted in */
    pt_rasterizer *rasterizer;
    pt_evaluation posed;
    pt_arena arena; /* of the last frame */
    pt_textures textures;
    pt_typesetter typesetter;
    pt_framebuffer frame;
    pt_framebuffer scene; /* the part of the frame below a caption */
} pt_renderer;

void pt_renderer_release(pt_renderer *renderer);

/* `studio` gives everything but the draws. Springs are as the viewport shows them. */
pt_status pt_renderer_draw(pt_renderer *renderer, const pt_document *document, float time,
                           const pt_draw_list *studio, pt_framebuffer_format format, pt_error *error);

/* Like pt_renderer_draw, for a document that has been evaluated already. */
pt_status pt_renderer_draw_posed(pt_renderer *renderer, const pt_evaluation *posed,
                                 const pt_draw_list *studio, pt_framebuffer_format format, pt_error *error);

#endif

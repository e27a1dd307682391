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

/* One moment of a document, as a part of a picture. */
typedef struct pt_render_layer {
    const pt_evaluation *posed;
    float time;
    bool shows_raw; /* the skeleton style draws an array's raw positions, at `time` */

    /* Objects that move are painted in `colour`, which is linear. Those that have a tint, and stick figures
     * unless `paints_sticks` is set, keep their own colours and are made pale instead. */
    bool is_painted, paints_sticks;
    pt_vec3 colour;
    float paleness; /* 0..1 */

    bool omits_backdrops, omits_fixed_objects; /* which another layer has already */
} pt_render_layer;

typedef struct pt_render_scene {
    const pt_render_layer *layers;
    int layer_count;
    const pt_render_item *lines; /* drawn as they are, in every style; or NULL */
} pt_render_scene;

/* Like pt_renderer_draw_posed, for several moments that share the depths, the floor and the shadows. */
pt_status pt_renderer_draw_scene(pt_renderer *renderer, const pt_render_scene *scene,
                                 const pt_draw_list *studio, pt_framebuffer_format format, pt_error *error);

/* The renderer must have tints. */
static inline pt_vec3 pt_renderer_tint(const pt_renderer *renderer, int object)
{
    const float *tint = renderer->tints + 3 * object;
    return (pt_vec3){tint[0], tint[1], tint[2]};
}

#endif

/* Gives the draws of a frame their textures, each with no finer mipmaps than the frame needs. The levels
 * that are sampled depend on the frame alone, and never on what was decoded for an earlier frame. */
#ifndef PT_RENDER_TEXTURES_H
#define PT_RENDER_TEXTURES_H

#include "base/arena.h"
#include "raster/raster.h"
#include "render/render_queue.h"

enum { PT_TEXTURE_BUDGET = 512 << 20 };

/* Start it zeroed. */
typedef struct pt_textures {
    size_t budget; /* in bytes, or 0 for PT_TEXTURE_BUDGET; past the budget, the largest textures lose their
                      finest levels */
    const pt_image **images;     /* a block of links: images that still have textures from earlier frames */
    struct pt_texture_use *uses; /* of the frame that is being drawn */
    int use_count;
} pt_textures;

void pt_textures_release(pt_textures *textures);

/* Gives the list the queue's draws, with their materials and textures, in the arena. The pool may be NULL.
 * The caller unbinds once it has drawn, also on failure, and before it resets the arena. */
pt_status pt_textures_bind(pt_textures *textures, const pt_render_queue *queue, pt_draw_list *list,
                           pt_framebuffer_format format, pt_thread_pool *pool, pt_arena *arena,
                           pt_error *error);
void pt_textures_unbind(pt_textures *textures);

#endif

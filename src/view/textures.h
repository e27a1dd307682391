/* Gives the draws of a frame their textures, each with no finer mipmaps than the frame needs. The levels
 * that are sampled depend on the frame alone, and never on what was decoded for an earlier one. */
#ifndef PT_VIEW_TEXTURES_H
#define PT_VIEW_TEXTURES_H

#include "base/arena.h"
#include "raster/raster.h"

enum { PT_TEXTURE_BUDGET = 512 << 20 };

/* Start with the first two members. */
typedef struct pt_bound_textures {
    size_t budget; /* in bytes; past it, the largest textures lose their finest levels */
    pt_pool *pool; /* borrowed, or NULL */
    struct pt_texture_use *uses;
    int use_count;
} pt_bound_textures;

/* `draws` are the list's, and get copies of their materials in the arena. The caller releases the textures
 * once it has drawn, also on failure, and before it resets the arena. */
pt_status pt_textures_bind(pt_bound_textures *textures, const pt_draw_list *list, pt_draw *draws,
                           pt_frame_format format, pt_arena *arena, pt_error *error);
void pt_textures_release(pt_bound_textures *textures);

#endif

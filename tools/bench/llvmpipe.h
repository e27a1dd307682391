/* The rasterizer's peer: Mesa's llvmpipe, through OSMesa. It draws from vertex buffers into a framebuffer
 * object, with a trilinear texture and Lambert shading for each pixel. It stays in sRGB throughout, which is
 * the cheapest way for it to make the picture. */
#ifndef LLVMPIPE_H
#define LLVMPIPE_H

#include "raster/raster.h"

typedef struct llvmpipe llvmpipe;

/* Mesa reads its thread count once, so all of a process's peers must have the same. Uploads the list, which
 * has a perspective camera, one light, even ambient light and opaque draws. `far` is beyond them all. */
pt_status llvmpipe_create(const pt_draw_list *list, float far, pt_framebuffer_format format, int threads,
                          llvmpipe **peer, pt_error *error);
void llvmpipe_destroy(llvmpipe *peer);

/* Clears, draws, resolves and waits for the end. */
void llvmpipe_draw(void *peer);

/* Into a picture of the same size. */
void llvmpipe_read(const llvmpipe *peer, pt_picture *picture);

#endif

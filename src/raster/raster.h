/* Triangles to pixels, in floating point. The fast rasterizer and the plain reference agree bit for bit, for
 * any thread count and instruction set, and nothing carries over from one frame to the next. */
#ifndef PT_RASTER_RASTER_H
#define PT_RASTER_RASTER_H

#include "os/cpu.h"
#include "os/thread_pool.h"
#include "raster/draw_list.h"

typedef struct pt_framebuffer_format {
    int width, height;
    int samples;                  /* 1 or 4 a pixel */
    bool keep_depths_and_normals; /* also fill the frame's depths and normals */

} pt_framebuffer_format;

/* A zeroed framebuffer is empty. Drawing into it again reuses its memory. */
typedef struct pt_framebuffer {
    pt_picture picture;

    /* Only with keep_depths_and_normals: for each pixel, of the nearest triangle at its first sample. The
     * ground does not count. */
    float *depths;    /* along the camera's forward direction; INFINITY where there is no triangle */
    pt_vec3 *normals; /* unit, in the camera's axes: right, up, toward the eye; zero where there is none */

    /* Set by the frame's owner. `covered` then has 1 for each pixel that would have a finite depth, and 0 for
     * the others, at far less cost. The reference rasterizer leaves it all 0. */
    bool keeps_coverage;
    uint8_t *covered;
} pt_framebuffer;

void pt_framebuffer_release(pt_framebuffer *frame);

/* Holds scratch memory between frames. One thread uses it at a time. */
typedef struct pt_rasterizer pt_rasterizer;

/* Borrows the pool, which may be NULL. The instruction set must be usable. NULL if memory runs out. */
pt_rasterizer *pt_rasterizer_create(pt_thread_pool *pool, pt_isa isa);
void pt_rasterizer_destroy(pt_rasterizer *rasterizer);

pt_status pt_rasterizer_draw(pt_rasterizer *rasterizer, const pt_draw_list *list,
                             pt_framebuffer_format format, pt_framebuffer *frame, pt_error *error);

/* Draws the same picture as pt_rasterizer_draw in the plainest way: one triangle and one sample at a time. */
pt_status pt_raster_reference_draw(const pt_draw_list *list, pt_framebuffer_format format,
                                   pt_framebuffer *frame, pt_error *error);

#endif

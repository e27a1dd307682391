/* Projection, clipping and culling of one triangle. The fast rasterizer does this for many at once, and uses
 * this code only for clipped triangles. */
#ifndef PT_RASTER_TRIANGLE_H
#define PT_RASTER_TRIANGLE_H

#include "raster/frame_setup.h"

enum {
    PT_GUARD_BAND = 16384,        /* pixels from the centre within which a corner needs no clipping */
    PT_MAX_CLIPPED_TRIANGLES = 6, /* five planes leave at most eight corners */
};

/* A vertex on the screen. A vertex that needs clipping has a nearness of NaN, and x and y multiplied by w. */
typedef struct pt_screen_vertex {
    float x, y;
    float nearness; /* linear across the screen: 1 / depth, or -depth if orthographic */
    float w;        /* the depth, or 1 if orthographic */
} pt_screen_vertex;

/* Pixels, ends included. */
typedef struct pt_rect {
    int left, top, right, bottom;
} pt_rect;

static inline pt_rect pt_rect_union(pt_rect a, pt_rect b)
{
    return (pt_rect){pt_min(a.left, b.left), pt_min(a.top, b.top), pt_max(a.right, b.right),
                     pt_max(a.bottom, b.bottom)};
}

/* Some or all of a triangle, clockwise on the screen, with the pixels in which it may hold a sample. */
typedef struct pt_screen_triangle {
    pt_screen_vertex corners[3];
    pt_rect box;
} pt_screen_triangle;

/* A blended triangle's position in the order of drawing. */
typedef struct pt_sort_key {
    float depth; /* the sum of the corners' depths, added so that winding does not matter */
    int triangle;
} pt_sort_key;

pt_screen_vertex pt_screen_vertex_project(const pt_projection *projection, pt_vec3 position);

/* Returns how many screen triangles are left after clipping and culling. */
int pt_triangle_clip(const pt_frame_setup *setup, const pt_prepared_draw *prepared, int triangle,
                     pt_screen_triangle pieces[PT_MAX_CLIPPED_TRIANGLES]);

pt_sort_key pt_triangle_sort_key(const pt_frame_setup *setup, const pt_prepared_draw *prepared, int triangle);

/* For qsort: from far to near, then by number. */
int pt_sort_key_compare(const void *a, const void *b);

static inline float pt_depth_of(const pt_projection *projection, float nearness)
{
    if (nearness == -INFINITY) {
        return INFINITY;
    }
    return projection->orthographic ? -nearness : 1 / nearness;
}

#endif

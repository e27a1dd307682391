/* What is computed once a frame, for the reference and the fast rasterizer alike. */
#ifndef PT_RASTER_FRAME_SETUP_H
#define PT_RASTER_FRAME_SETUP_H

#include "base/arena.h"
#include "base/simd128.h"
#include "raster/raster.h"

enum { PT_MAX_SAMPLES = 4, PT_NO_TRIANGLE = -1 };

/* From the world to the screen: pixels from the top left corner, with the first pixel's centre at (0.5, 0.5).
 */
typedef struct pt_projection {
    pt_vec3 eye, forward;
    pt_vec3 across, down; /* right and down, scaled to pixels at a depth of 1 */
    float centre_x, centre_y;
    float near;
    bool orthographic;

    /* The vector toward the eye from screen point (x, y) is back + x * back_per_x + y * back_per_y. */
    pt_vec3 back, back_per_x, back_per_y;
    pt_vec3 start, start_per_x, start_per_y; /* in the same way, where the point's ray has a depth of 0 */
} pt_projection;

/* Where a pixel is sampled, from its top left corner. */
typedef struct pt_sample_pattern {
    int count;
    float x[PT_MAX_SAMPLES], y[PT_MAX_SAMPLES];
    float margin; /* the least distance from a sample to the pixel's border */

    /* The centroid of each set of samples, by its mask. A triangle that covers the set is shaded there. */
    float centroid_x[1 << PT_MAX_SAMPLES], centroid_y[1 << PT_MAX_SAMPLES];
} pt_sample_pattern;

/* A draw that can be seen. Triangles are numbered through all draws. */
typedef struct pt_prepared_draw {
    pt_draw draw;
    int first_triangle;
    int first_vertex;         /* its first vertex among all draws' padded vertices */
    pt_alpha_mode alpha_mode; /* opaque where the material's alpha turns out to have no effect */
    float alpha_cutoff;       /* blended draws have one too, for shadows, depths and normals */
    bool always_passes;       /* its alpha is the same everywhere, and reaches the cutoff */
    bool double_sided;
    bool emissive;
} pt_prepared_draw;

/* The depths of a light's occluders: see raster/shadow_map.h. */
typedef struct pt_shadow_map {
    pt_float4 *texels; /* how much is covered, and that times the depth and times its square; NULL for none */
    int side, blur_radius;
    pt_vec3 origin, across, down, away; /* from the world to texels from the middle, and to depths */
    float per_unit;                     /* depths to a unit of the world */
    float lift;                         /* of a point off its own surface, in the world */
    float min_variance, falloff, gain, strength;
} pt_shadow_map;

typedef struct pt_frame_setup {
    pt_framebuffer_format format;
    pt_sample_pattern pattern;
    pt_projection projection;
    pt_camera camera;
    pt_lighting lighting;
    pt_vec3 light_reflection; /* the lights as a shiny surface mirrors them: spread over the sky */
    pt_shadow_map shadow_maps[PT_SHADOWED_LIGHTS];
    pt_rgba background;
    pt_float4 linear_background; /* premultiplied */
    int draw_count;
    pt_prepared_draw *draws;
    int vertex_count;
} pt_frame_setup;

/* Allocates the prepared draws from the arena. False if memory runs out. */
bool pt_frame_setup_init(pt_frame_setup *setup, const pt_draw_list *list, pt_framebuffer_format format,
                         pt_arena *arena);

/* The setup of a square view of all that casts a shadow. Nothing in it is blended. A texel is two pixels by
 * two, and not one pixel with four samples, since small triangles that fall between pixels are then dropped
 * early. */
bool pt_frame_setup_init_shadow(pt_frame_setup *setup, const pt_draw_list *list, const pt_camera *camera,
                                int side, pt_arena *arena);

/* Takes the nearness of a texel's four pixels in a shadow's view. Threads may set different texels. */
typedef void pt_texel_sink(const void *target, int x, int y, const float *nearness);

static inline bool pt_is_shadowed(const pt_lighting *lighting, int light)
{
    return lighting->self_shadows.radius > 0 && lighting->self_shadows.strengths[light] > 0;
}

const pt_prepared_draw *pt_prepared_draw_of_triangle(const pt_frame_setup *setup, int triangle);

/* Checks the format and resizes the framebuffer to it. */
pt_status pt_framebuffer_prepare(pt_framebuffer *frame, pt_framebuffer_format format, pt_error *error);

static inline const int *pt_triangle_indices(const pt_prepared_draw *prepared, int triangle)
{
    return prepared->draw.indices + 3 * (triangle - prepared->first_triangle);
}

static inline pt_vec3 pt_vec3_from_rows(const float *const rows[3], int index)
{
    return (pt_vec3){rows[0][index], rows[1][index], rows[2][index]};
}

#endif

/* The parts of the reference rasterizer, each for one point at a time. Colours are linear r, g, b, a. The
 * kernels repeat these operations in the same order, so a change here must be made in the kernels too. */
#ifndef PT_RASTER_REFERENCE_H
#define PT_RASTER_REFERENCE_H

#include "raster/ground.h"

/* A texture coordinate, and its change a pixel to the right and a pixel down. */
typedef struct pt_texture_footprint {
    float u, v;
    float u_per_x, v_per_x;
    float u_per_y, v_per_y;
} pt_texture_footprint;

/* With `use_alpha`, texels count by their alpha; without, alpha is 1. */
pt_float4 pt_reference_sample(const pt_sampler *sampler, pt_texture_footprint footprint, bool use_alpha);

/* These three evaluate a triangle at the screen point (x, y). The colour is premultiplied. */
float pt_reference_alpha(const pt_frame_setup *setup, int triangle, float x, float y);
pt_float4 pt_reference_colour(const pt_frame_setup *setup, int triangle, float x, float y);
pt_vec3 pt_reference_normal(const pt_frame_setup *setup, int triangle, float x,
                            float y); /* in the camera's axes */

/* All that lighting needs to know of a point. */
typedef struct pt_lit_point {
    pt_vec3 colour;
    pt_vec3 normal, eye; /* unit, in the world */
    float metallic, roughness;
    float visibility[PT_SHADOWED_LIGHTS]; /* the fraction of each light that arrives */
} pt_lit_point;

float pt_reference_visibility(const pt_shadow_map *map, pt_vec3 position, pt_vec3 normal);
pt_vec3 pt_reference_light(const pt_frame_setup *setup, const pt_lit_point *point);

/* The ground over the background, premultiplied. */
pt_float4 pt_reference_backdrop(const pt_frame_setup *setup, const pt_ground_setup *ground, float x, float y);

pt_rgba pt_reference_encode(const pt_frame_setup *setup, pt_float4 premultiplied);

#endif

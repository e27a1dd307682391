/* The ground and its shadow.
 *
 * The draws are rasterized from below, along the light, which gives the height of the lowest caster over each
 * point of the ground. Low, middle and high casters go to three layers that are blurred more and more, so the
 * shadow is tight and dark where a foot touches and soft under the head. */
#ifndef PT_RASTER_GROUND_H
#define PT_RASTER_GROUND_H

#include "raster/triangle.h"

enum { PT_GROUND_SHADOW_SIDE = 192, PT_GROUND_SHADOW_LAYERS = 3 };

/* A square of texels over the disc, +X to the right and +Z down. */
typedef struct pt_ground_shadow {
    float radius;     /* of the disc */
    float blur_scale; /* 0..1: a factor on the blurs, and on the heights of the layers */
    float *layers[PT_GROUND_SHADOW_LAYERS]; /* how much of each texel is covered */
    float *scratch;
    float *darkness; /* 0..1, once blurred; rows of PT_GROUND_SHADOW_SIDE */
    pt_rect bounds;  /* darkness is 0 outside */
} pt_ground_shadow;

/* With p = (x, y, 1) on the screen, the ground there is (u . p, v . p) / (w . p) in radii from its centre, if
 * the divisor is positive. */
typedef struct pt_ground_setup {
    bool visible;
    pt_vec3 u, v, w;
    float fade_rate; /* per radius */
    pt_vec3 colour;
    float opacity;
    float checker_contrast, squares_per_radius;
    float centre_u, centre_v; /* in squares, within one period of the pattern */
    float shadow_strength;    /* 0 if there is no shadow */
    pt_ground_shadow shadow;
} pt_ground_setup;

/* Sets up everything but the shadow. */
pt_ground_setup pt_ground_setup_of(const pt_ground *ground, const pt_frame_setup *setup);

/* False only where the ground leaves all of the rectangle as background. */
bool pt_ground_may_touch(const pt_ground_setup *ground, pt_rect rect);

/* Starts an empty shadow and gives the setup of the view that fills it. False if memory runs out. */
bool pt_ground_shadow_begin(pt_ground_shadow *shadow, const pt_draw_list *list, pt_arena *arena,
                            pt_frame_setup *view);

/* A pt_texel_sink for a pt_ground_shadow. */
void pt_ground_shadow_set(const void *target, int x, int y, const float *nearness);

void pt_ground_shadow_blur(pt_ground_shadow *shadow);

#endif

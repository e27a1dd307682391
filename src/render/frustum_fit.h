/* Fitting a camera's view frustum around points: each side plane is pushed outward until all points lie
 * inside. */
#ifndef PT_RENDER_FRUSTUM_FIT_H
#define PT_RENDER_FRUSTUM_FIT_H

#include "base/box.h"
#include "eval/evaluate.h"
#include "raster/draw_list.h"

/* Opposite sides are neighbours. */
enum { PT_FRUSTUM_RIGHT, PT_FRUSTUM_LEFT, PT_FRUSTUM_TOP, PT_FRUSTUM_BOTTOM, PT_FRUSTUM_SIDES };

typedef struct pt_frustum_fit {
    pt_camera camera;               /* gives the axes and the projection, and has no eye */
    float slopes[PT_FRUSTUM_SIDES]; /* how far a plane leans out for each unit of depth */
    pt_vec3 normals[PT_FRUSTUM_SIDES];
    float offsets[PT_FRUSTUM_SIDES];
    pt_box bounds; /* of the points */

    /* For a turntable: each point stands for its circle about the vertical line through `axis`. */
    bool revolves;
    pt_vec3 axis;
} pt_frustum_fit;

/* With no points yet. The points will take the fraction `fill` of the picture's width or height. */
pt_frustum_fit pt_frustum_fit_start(const pt_camera *camera, float aspect, float fill);

/* Ignores a point that is not finite. */
void pt_frustum_fit_add_point(pt_frustum_fit *fit, pt_vec3 point);

/* Adds the vertices and the bare skeletons, relative to `origin`, without hidden meshes, backdrops and
 * outliers. */
void pt_frustum_fit_add_scene(pt_frustum_fit *fit, const pt_document *document, const pt_evaluation *posed,
                              pt_vec3 origin);

/* Changes an evaluation so that pt_frustum_fit_add_scene leaves out one object. */
void pt_exclude_from_fit(pt_evaluation *posed, int object);

/* The eye's distance from the centre of the bounds at which the points fill the picture between
 * PT_FRUSTUM_RIGHT or PT_FRUSTUM_TOP and the opposite side. */
float pt_frustum_fit_distance(const pt_frustum_fit *fit, int side);

/* The point in the middle of the picture, at the depth of the centre of the bounds. */
pt_vec3 pt_frustum_fit_pivot(const pt_frustum_fit *fit);

static inline float pt_horizontal_length(pt_vec3 v)
{
    return sqrtf(v.x * v.x + v.z * v.z);
}

#endif

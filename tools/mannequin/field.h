/* Sculpting with fields: functions that give roughly the distance to a surface, negative inside it. */
#ifndef MANNEQUIN_FIELD_H
#define MANNEQUIN_FIELD_H

#include "base/vec3.h"

typedef float pt_field(pt_vec3 point);

/* An oval slice of a loft. The pairs are the other two axes, in the order X, Y, Z. */
typedef struct pt_slice {
    float at;
    float centre[2];
    float radius[2];
    float squareness; /* 0 is an ellipse, 1 nearly a rounded box */
} pt_slice;

/* A smooth solid through slices that rise along an axis, with a dome on each end. */
typedef struct pt_loft {
    int axis;
    float dome[2]; /* heights, at the first and the last slice */
    const pt_slice *slices;
    int count;
} pt_loft;

float pt_loft_distance(const pt_loft *loft, pt_vec3 point);

/* An ellipsoid about the origin, squared off as a slice is. */
float pt_egg(pt_vec3 offset, pt_vec3 radii, float squareness);

/* A rod with round ends, whose radius changes evenly. */
float pt_rod(pt_vec3 point, pt_vec3 from, float from_radius, pt_vec3 to, float to_radius);

/* Union and difference, with the crease rounded wherever the two distances are within `blend`. */
float pt_join(float a, float b, float blend);
float pt_carve(float solid, float hollow, float blend);

/* Mirrors a point onto the left side, rounding the fold over about `softness`. */
pt_vec3 pt_fold(pt_vec3 point, float softness);

/* Eases from 0 at `from` to 1 at `to`, which may be the lower. */
float pt_ramp(float value, float from, float to);

/* 1 at the centre of an ellipsoid, easing to 0 at its surface. */
float pt_bone_handle(pt_vec3 point, pt_vec3 centre, pt_vec3 radii);

pt_vec3 pt_field_normal(pt_field *field, pt_vec3 point);

/* Moves a point that is near the surface onto it. */
pt_vec3 pt_field_project(pt_field *field, pt_vec3 point);

#endif

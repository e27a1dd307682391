/* Triangulating faces with any number of corners, which may be concave or not quite flat. */
#ifndef PT_IO_COMMON_TRIANGULATE_H
#define PT_IO_COMMON_TRIANGULATE_H

#include "base/vec3.h"

/* The caller sets the point; the rest is scratch. */
typedef struct pt_polygon_corner {
    pt_vec3 point;
    double x, y;
    int previous, next;
} pt_polygon_corner;

/* A unit vector on the side from which the corners run counter-clockwise; zero if there is no area. */
pt_vec3 pt_polygon_normal(const pt_polygon_corner *corners, int count);

/* Writes count - 2 triangles with the face's winding, as indices of corners. An outline that crosses itself,
 * or is concave with many thousands of corners, may get triangles that overlap. */
void pt_polygon_triangulate(pt_polygon_corner *corners, int count, int *triangles);

#endif

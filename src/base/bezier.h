/* One coordinate of a cubic Bezier curve, from its four control points. */
#ifndef PT_BASE_BEZIER_H
#define PT_BASE_BEZIER_H

/* The parameter runs from 0 to 1. */
double pt_bezier(const double points[4], double parameter);

/* The parameter at which a non-decreasing curve reaches a value. */
double pt_bezier_solve(const double points[4], double value);

#endif

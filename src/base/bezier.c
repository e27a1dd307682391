#include "base/bezier.h"

enum { BISECTIONS = 32 };

double pt_bezier(const double points[4], double parameter)
{
    const double u = parameter;
    const double v = 1 - u;
    return v * v * (v * points[0] + 3 * u * points[1]) + u * u * (3 * v * points[2] + u * points[3]);
}

double pt_bezier_solve(const double points[4], double value)
{
    double low = 0;
    double high = 1;
    for (int i = 0; i < BISECTIONS; i++) {
        const double middle = (low + high) / 2;
        if (pt_bezier(points, middle) < value) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return (low + high) / 2;
}

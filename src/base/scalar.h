/* Scalar maths that gives the same bits on every machine. libm's sin, pow and the like differ by CPU, so
 * nothing on the way to a pose or a pixel calls them; sqrt, floor and fabs are exact and may be used. */
#ifndef PT_BASE_SCALAR_H
#define PT_BASE_SCALAR_H

#define PT_PI 3.14159265358979323846
#define PT_COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

static inline int pt_min(int a, int b)
{
    return a < b ? a : b;
}

static inline int pt_max(int a, int b)
{
    return a > b ? a : b;
}

static inline int pt_clamp(int value, int low, int high)
{
    return pt_min(pt_max(value, low), high);
}

/* Like the x86 instructions, pt_minf and pt_maxf give `b` if either is NaN. */
static inline float pt_minf(float a, float b)
{
    return a < b ? a : b;
}

static inline float pt_maxf(float a, float b)
{
    return a > b ? a : b;
}

/* NaN becomes `low`. */
static inline float pt_clampf(float value, float low, float high)
{
    return pt_minf(pt_maxf(value, low), high);
}

/* Smoothstep: rises from 0 to 1 over 0..1, with zero slope at both ends. */
static inline float pt_smooth_step(float factor)
{
    const float u = pt_clampf(factor, 0, 1);
    return u * u * (3 - 2 * u);
}

/* For counts that are not negative. */
static inline int pt_divide_up(int count, int step)
{
    return (count + step - 1) / step;
}

static inline double pt_radians(double degrees)
{
    return degrees * (PT_PI / 180);
}

static inline double pt_degrees(double radians)
{
    return radians * (180 / PT_PI);
}

/* Angles are radians. Errors are about 1e-15 for arguments of everyday size. */
double pt_sin(double angle);
double pt_cos(double angle);
double pt_atan2(double y, double x);
double pt_acos(double cosine); /* clamps its argument to -1..1 */
double pt_exp2(double exponent);
double pt_log2(double positive);
double pt_pow(double base, double exponent); /* 0 if the base is not positive */

/* The sRGB transfer curve and its inverse, on 0..1. Slow: for tables and single colours. */
float pt_srgb_to_linear(float encoded);
float pt_linear_to_srgb(float linear);

#endif

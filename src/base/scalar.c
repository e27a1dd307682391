/* Each function shrinks its argument until a short Taylor series converges, and sums that by Horner's rule.
 */
#include "base/scalar.h"

#include <math.h>

static const double LN2 = 0.69314718055994530942;

/* 1 - x²/(n(n+1)) * (1 - x²/((n+2)(n+3)) * ...): cos(x) for n = 1, and sin(x)/x for n = 2. */
static inline double alternating_series(double x, int n)
{
    double sum = 1;
#pragma GCC unroll 8
    for (int k = n + 14; k >= n; k -= 2) {
        sum = 1 - x * x * (1.0 / (k * (k + 1))) * sum;
    }
    return sum;
}

/* sin(angle + quarter_turns * pi/2). */
static double shifted_sine(double angle, double quarter_turns)
{
    /* pi/2 in two parts; the first has few enough bits for its multiples to be exact. */
    const double half_pi_head = 1.57079632673412561417;
    const double half_pi_tail = 6.07710050650619224932e-11;
    if (fabs(angle) > 1e6) {
        angle = fmod(angle, 2 * PT_PI);
    }
    const double turns = floor(angle * (2 / PT_PI) + 0.5);
    const double x = angle - turns * half_pi_head - turns * half_pi_tail;
    const double quadrant = turns + quarter_turns - 4 * floor((turns + quarter_turns) / 4);
    const double value =
        quadrant == 0 || quadrant == 2 ? x * alternating_series(x, 2) : alternating_series(x, 1);
    return quadrant < 2 ? value : -value;
}

double pt_sin(double angle)
{
    return shifted_sine(angle, 0);
}

double pt_cos(double angle)
{
    return shifted_sine(angle, 1);
}

/* 1 + s/3 + s²/5 + ...: atan(x)/x for s = -x², and atanh(x)/x for s = x². Exact to rounding for |x| < 0.2. */
static inline double odd_series(double s)
{
    double sum = 0;
#pragma GCC unroll 11
    for (int k = 21; k >= 1; k -= 2) {
        sum = 1.0 / k + s * sum;
    }
    return sum;
}

/* For a tangent of 0..1. */
static double small_atan(double tangent)
{
    double scale = 1;
    while (tangent > 0.2) {
        tangent /= 1 + sqrt(1 + tangent * tangent); /* halves the angle */
        scale *= 2;
    }
    return scale * tangent * odd_series(-tangent * tangent);
}

double pt_atan2(double y, double x)
{
    if (x == 0 && y == 0) {
        return 0;
    }
    double angle = fabs(y) <= fabs(x) ? small_atan(fabs(y / x)) : PT_PI / 2 - small_atan(fabs(x / y));
    if (x < 0) {
        angle = PT_PI - angle;
    }
    return y < 0 ? -angle : angle;
}

double pt_acos(double cosine)
{
    const double sine_squared = (1 - cosine) * (1 + cosine);
    return pt_atan2(sine_squared > 0 ? sqrt(sine_squared) : 0, cosine);
}

double pt_exp2(double exponent)
{
    if (!(fabs(exponent) < 2000)) {
        return exponent > 0 ? HUGE_VAL : 0;
    }
    const double whole = floor(exponent + 0.5);
    const double x = (exponent - whole) * LN2;
    double sum = 1;
#pragma GCC unroll 13
    for (int k = 13; k >= 1; k--) {
        sum = 1 + x * (1.0 / k) * sum;
    }
    return ldexp(sum, (int)whole);
}

double pt_log2(double positive)
{
    int exponent = 0;
    double mantissa = frexp(positive, &exponent);
    if (mantissa < 0.7071) {
        mantissa *= 2;
        exponent--;
    }
    const double x = (mantissa - 1) / (mantissa + 1);
    return exponent + 2 * x * odd_series(x * x) / LN2;
}

double pt_pow(double base, double exponent)
{
    return base > 0 ? pt_exp2(exponent * pt_log2(base)) : 0;
}

float pt_srgb_to_linear(float encoded)
{
    const double value = (double)encoded;
    return (float)(value <= 0.04045 ? value / 12.92 : pt_pow((value + 0.055) / 1.055, 2.4));
}

float pt_linear_to_srgb(float linear)
{
    const double value = (double)linear;
    return (float)(value <= 0.0031308 ? value * 12.92 : 1.055 * pt_pow(value, 1 / 2.4) - 0.055);
}

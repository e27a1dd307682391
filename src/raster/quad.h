/* Four floats at once, such as a colour, on any instruction set. */
#ifndef PT_QUAD_H
#define PT_QUAD_H

#include <math.h>
#include <string.h>

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

typedef float pt_quad __attribute__((vector_size(4 * sizeof(float))));

static inline pt_quad pt_quad_load(const void *from)
{
    pt_quad quad;
    memcpy(&quad, from, sizeof quad);
    return quad;
}

static inline void pt_quad_store(void *to, pt_quad quad)
{
    memcpy(to, &quad, sizeof quad);
}

static inline pt_quad pt_quad_sqrt(pt_quad quad)
{
#ifdef __x86_64__
    return _mm_sqrt_ps(quad);
#else
    return (pt_quad){sqrtf(quad[0]), sqrtf(quad[1]), sqrtf(quad[2]), sqrtf(quad[3])};
#endif
}

#endif

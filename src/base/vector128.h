/* Vectors of 128 bits, which are the same on every instruction set. For the widest, see base/lanes.h. */
#ifndef PT_VECTOR128_H
#define PT_VECTOR128_H

#include <math.h>
#include <stdint.h>
#include <string.h>

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

typedef float pt_quad __attribute__((vector_size(4 * sizeof(float))));
typedef int32_t pt_quad_ints __attribute__((vector_size(4 * sizeof(int32_t))));
typedef uint8_t pt_sixteen_bytes __attribute__((vector_size(16)));

/* Addresses need no alignment. */
static inline pt_sixteen_bytes pt_sixteen_bytes_load(const void *from)
{
    pt_sixteen_bytes bytes;
    memcpy(&bytes, from, sizeof bytes);
    return bytes;
}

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

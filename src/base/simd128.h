/* Vectors of 128 bits, which are the same on every instruction set. For the widest, see base/simd.h. */
#ifndef PT_BASE_SIMD128_H
#define PT_BASE_SIMD128_H

#include <math.h>
#include <stdint.h>
#include <string.h>

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

typedef float pt_float4 __attribute__((vector_size(4 * sizeof(float))));
typedef int32_t pt_int4 __attribute__((vector_size(4 * sizeof(int32_t))));
typedef uint8_t pt_byte16 __attribute__((vector_size(16)));

/* Addresses need no alignment. */
static inline pt_byte16 pt_byte16_load(const void *from)
{
    pt_byte16 bytes;
    memcpy(&bytes, from, sizeof bytes);
    return bytes;
}

static inline pt_float4 pt_float4_load(const void *from)
{
    pt_float4 quad;
    memcpy(&quad, from, sizeof quad);
    return quad;
}

static inline void pt_float4_store(void *to, pt_float4 quad)
{
    memcpy(to, &quad, sizeof quad);
}

static inline pt_float4 pt_float4_sqrt(pt_float4 quad)
{
#ifdef __x86_64__
    return _mm_sqrt_ps(quad);
#else
    return (pt_float4){sqrtf(quad[0]), sqrtf(quad[1]), sqrtf(quad[2]), sqrtf(quad[3])};
#endif
}

#endif

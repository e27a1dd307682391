/* The vector types of *_kernel.c files: PT_LANES values at once, on the compiler's own vector arithmetic.
 * Every operation here rounds as its scalar counterpart does. A comparison gives a mask of 0 or -1 a lane. */
#ifndef PT_BASE_SIMD_H
#define PT_BASE_SIMD_H

#include <math.h>
#include <stdint.h>
#include <string.h>

#ifdef __x86_64__
#include <immintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

typedef float pt_floats __attribute__((vector_size(PT_LANES * sizeof(float))));
typedef int32_t pt_ints __attribute__((vector_size(PT_LANES * sizeof(int32_t))));

#define PT_INLINE static inline __attribute__((always_inline))

PT_INLINE pt_floats pt_floats_splat(float value)
{
    /* Subtracting zero keeps the sign of -0, which adding would lose. */
    return value - (pt_floats){0};
}

/* Addresses need no alignment. */
PT_INLINE pt_floats pt_floats_load(const float *from)
{
    pt_floats values;
    memcpy(&values, from, sizeof values);
    return values;
}

PT_INLINE void pt_floats_store(float *to, pt_floats values)
{
    memcpy(to, &values, sizeof values);
}

PT_INLINE pt_floats pt_floats_select(pt_ints mask, pt_floats if_set, pt_floats otherwise)
{
#if PT_LANES == 8 && defined(__AVX2__)
    return _mm256_blendv_ps(otherwise, if_set, (pt_floats)mask);
#else
    return (pt_floats)((mask & (pt_ints)if_set) | (~mask & (pt_ints)otherwise));
#endif
}

PT_INLINE pt_floats pt_floats_sqrt(pt_floats values)
{
#if PT_LANES == 16 && defined(__AVX512F__)
    return _mm512_sqrt_ps(values);
#elif PT_LANES == 8 && defined(__AVX2__)
    return _mm256_sqrt_ps(values);
#elif PT_LANES == 4 && defined(__x86_64__)
    return _mm_sqrt_ps(values);
#elif PT_LANES == 4 && defined(__aarch64__)
    return vsqrtq_f32(values);
#else
    for (int lane = 0; lane < PT_LANES; lane++) {
        values[lane] = sqrtf(values[lane]);
    }
    return values;
#endif
}

PT_INLINE pt_ints pt_ints_splat(int32_t value)
{
    return value + (pt_ints){0};
}

/* 0, 1, 2 and so on. */
PT_INLINE pt_ints pt_ints_lane_indices(void)
{
    static const int32_t counting[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    pt_ints values;
    memcpy(&values, counting, sizeof values);
    return values;
}

PT_INLINE pt_ints pt_ints_load(const void *from)
{
    pt_ints values;
    memcpy(&values, from, sizeof values);
    return values;
}

PT_INLINE void pt_ints_store(void *to, pt_ints values)
{
    memcpy(to, &values, sizeof values);
}

/* Stores past the caches, to an address aligned to the vector's size. Call pt_stream_fence after the last. */
PT_INLINE void pt_ints_stream(void *to, pt_ints values)
{
#if PT_LANES == 16 && defined(__AVX512F__)
    _mm512_stream_si512(to, (__m512i)values);
#elif PT_LANES == 8 && defined(__AVX2__)
    _mm256_stream_si256(to, (__m256i)values);
#elif PT_LANES == 4 && defined(__x86_64__)
    _mm_stream_si128(to, (__m128i)values);
#else
    pt_ints_store(to, values);
#endif
}

PT_INLINE void pt_stream_fence(void)
{
#ifdef __x86_64__
    _mm_sfence();
#endif
}

PT_INLINE pt_ints pt_ints_select(pt_ints mask, pt_ints if_set, pt_ints otherwise)
{
    return (pt_ints)pt_floats_select(mask, (pt_floats)if_set, (pt_floats)otherwise);
}

PT_INLINE pt_floats pt_ints_to_floats(pt_ints values)
{
    return __builtin_convertvector(values, pt_floats);
}

/* Toward zero. The values must fit. */
PT_INLINE pt_ints pt_floats_to_ints(pt_floats values)
{
    return __builtin_convertvector(values, pt_ints);
}

PT_INLINE pt_floats pt_floats_abs(pt_floats values)
{
    return (pt_floats)((pt_ints)values & INT32_MAX);
}

/* Like pt_minf and pt_maxf, the minimum and the maximum give `b` if either is NaN. */
PT_INLINE pt_floats pt_floats_min(pt_floats a, pt_floats b)
{
#if PT_LANES == 16 && defined(__AVX512F__)
    return _mm512_min_ps(a, b);
#elif PT_LANES == 8 && defined(__AVX2__)
    return _mm256_min_ps(a, b);
#elif PT_LANES == 4 && defined(__x86_64__)
    return _mm_min_ps(a, b);
#else
    return pt_floats_select(a < b, a, b);
#endif
}

PT_INLINE pt_floats pt_floats_max(pt_floats a, pt_floats b)
{
#if PT_LANES == 16 && defined(__AVX512F__)
    return _mm512_max_ps(a, b);
#elif PT_LANES == 8 && defined(__AVX2__)
    return _mm256_max_ps(a, b);
#elif PT_LANES == 4 && defined(__x86_64__)
    return _mm_max_ps(a, b);
#else
    return pt_floats_select(a > b, a, b);
#endif
}

/* NaN becomes `low`. */
PT_INLINE pt_floats pt_floats_clamp(pt_floats values, float low, float high)
{
    return pt_floats_min(pt_floats_max(values, pt_floats_splat(low)), pt_floats_splat(high));
}

/* For values that fit an int. The sign of a zero may differ between instruction sets. */
PT_INLINE pt_floats pt_floats_floor(pt_floats values)
{
#if PT_LANES == 16 && defined(__AVX512F__)
    return _mm512_floor_ps(values);
#elif PT_LANES == 8 && defined(__AVX2__)
    return _mm256_floor_ps(values);
#elif PT_LANES == 4 && defined(__aarch64__)
    return vrndmq_f32(values);
#else
    const pt_floats whole = pt_ints_to_floats(pt_floats_to_ints(values));
    return whole + pt_ints_to_floats(whole > values);
#endif
}

/* The sign of each lane, the first in the lowest bit. */
PT_INLINE unsigned pt_mask_bits(pt_ints mask)
{
#if PT_LANES == 16 && defined(__AVX512F__)
    return _mm512_movepi32_mask((__m512i)mask);
#elif PT_LANES == 8 && defined(__AVX2__)
    return (unsigned)_mm256_movemask_ps((pt_floats)mask);
#elif PT_LANES == 4 && defined(__x86_64__)
    return (unsigned)_mm_movemask_ps((pt_floats)mask);
#elif PT_LANES == 4 && defined(__aarch64__)
    return (unsigned)vaddvq_s32((mask < 0) & (pt_ints){1, 2, 4, 8});
#else
    unsigned bits = 0;
    for (int lane = 0; lane < PT_LANES; lane++) {
        bits |= (unsigned)(mask[lane] < 0) << lane;
    }
    return bits;
#endif
}

#endif

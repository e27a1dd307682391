/* The vector types of *_kernel.c files: PT_LANES values at once, on the compiler's own vector arithmetic.
 * Every operation here rounds as its scalar twin does. A comparison gives a mask of 0 or -1 a lane. */
#ifndef PT_LANES_H
#define PT_LANES_H

#include <math.h>
#include <stdint.h>
#include <string.h>

#ifdef __x86_64__
#include <immintrin.h>
#endif

typedef float pt_floats __attribute__((vector_size(PT_LANES * sizeof(float))));
typedef int32_t pt_ints __attribute__((vector_size(PT_LANES * sizeof(int32_t))));

#define PT_INLINE static inline __attribute__((always_inline))

PT_INLINE pt_floats pt_floats_all(float value)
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
    return (pt_floats)((mask & (pt_ints)if_set) | (~mask & (pt_ints)otherwise));
}

PT_INLINE pt_floats pt_floats_sqrt(pt_floats values)
{
#if PT_LANES == 16 && defined(__AVX512F__)
    return _mm512_sqrt_ps(values);
#elif PT_LANES == 8 && defined(__AVX2__)
    return _mm256_sqrt_ps(values);
#elif PT_LANES == 4 && defined(__x86_64__)
    return _mm_sqrt_ps(values);
#else
    for (int lane = 0; lane < PT_LANES; lane++) {
        values[lane] = sqrtf(values[lane]);
    }
    return values;
#endif
}

#endif

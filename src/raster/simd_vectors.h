/* What the rasterizer's kernels share: vectors of points, and ways to fill lanes from scattered memory. The
 * CPU's own gather instructions are no faster than these functions on some processors and far slower on
 * others. */
#ifndef PT_RASTER_SIMD_VECTORS_H
#define PT_RASTER_SIMD_VECTORS_H

#include <stddef.h>

#include "base/simd.h"
#include "base/simd128.h"
#include "base/vec3.h"

#define PT_ALL_LANES ((1U << PT_LANES) - 1)
#define PT_UNROLL _Pragma("GCC unroll 16")

/* Lists `item(first lane, ...)` for every group of four lanes. */
#if PT_LANES == 4
#define PT_EACH_QUAD(item, ...) item(0, __VA_ARGS__)
#elif PT_LANES == 8
#define PT_EACH_QUAD(item, ...) item(0, __VA_ARGS__), item(4, __VA_ARGS__)
#else
#define PT_EACH_QUAD(item, ...) \
    item(0, __VA_ARGS__), item(4, __VA_ARGS__), item(8, __VA_ARGS__), item(12, __VA_ARGS__)
#endif

/* In each group of four lanes, picks from a's (0..3) and b's (4..7). */
#define PT_PICK(first, n) ((first) + (n) % 4 + (n) / 4 * PT_LANES)
#define PT_PICKS(first, i, j, k, l) PT_PICK(first, i), PT_PICK(first, j), PT_PICK(first, k), PT_PICK(first, l)
#ifdef __clang__
#define PT_SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, PT_EACH_QUAD(PT_PICKS, __VA_ARGS__))
#else
#define PT_SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (pt_ints){PT_EACH_QUAD(PT_PICKS, __VA_ARGS__)})
#endif

typedef struct pt_wide_vec3 {
    pt_floats x, y, z;
} pt_wide_vec3;

typedef struct pt_wide_vec4 {
    pt_floats x, y, z, w;
} pt_wide_vec4;

PT_INLINE pt_wide_vec3 pt_wide_vec3_splat(pt_vec3 v)
{
    return (pt_wide_vec3){pt_floats_splat(v.x), pt_floats_splat(v.y), pt_floats_splat(v.z)};
}

PT_INLINE pt_wide_vec3 pt_wide_vec3_add(pt_wide_vec3 a, pt_wide_vec3 b)
{
    return (pt_wide_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

PT_INLINE pt_wide_vec3 pt_wide_vec3_sub(pt_wide_vec3 a, pt_wide_vec3 b)
{
    return (pt_wide_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

PT_INLINE pt_wide_vec3 pt_wide_vec3_scale(pt_wide_vec3 v, pt_floats factors)
{
    return (pt_wide_vec3){v.x * factors, v.y * factors, v.z * factors};
}

PT_INLINE pt_wide_vec3 pt_wide_vec3_mul_add(pt_wide_vec3 from, pt_vec3 direction, pt_floats distances)
{
    return pt_wide_vec3_add(from, pt_wide_vec3_scale(pt_wide_vec3_splat(direction), distances));
}

PT_INLINE pt_floats pt_wide_vec3_dot(pt_wide_vec3 a, pt_wide_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

PT_INLINE pt_floats pt_wide_vec3_project(pt_wide_vec3 v, pt_vec3 axis)
{
    return pt_wide_vec3_dot(v, pt_wide_vec3_splat(axis));
}

PT_INLINE pt_wide_vec3 pt_wide_vec3_cross(pt_wide_vec3 a, pt_wide_vec3 b)
{
    return (pt_wide_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

PT_INLINE pt_wide_vec3 pt_wide_vec3_select(pt_ints mask, pt_wide_vec3 if_set, pt_wide_vec3 otherwise)
{
    return (pt_wide_vec3){pt_floats_select(mask, if_set.x, otherwise.x),
                          pt_floats_select(mask, if_set.y, otherwise.y),
                          pt_floats_select(mask, if_set.z, otherwise.z)};
}

PT_INLINE void pt_floats_multiply(float *values, pt_floats factors)
{
    pt_floats_store(values, pt_floats_load(values) * factors);
}

PT_INLINE pt_ints pt_is_nan(pt_floats values)
{
    return ~(values >= -INFINITY);
}

/* Transposes each group of four lanes. */
PT_INLINE pt_wide_vec4 pt_wide_vec4_transpose(pt_wide_vec4 q)
{
    const pt_floats low_xy = PT_SHUFFLE(q.x, q.y, 0, 4, 1, 5);
    const pt_floats low_zw = PT_SHUFFLE(q.z, q.w, 0, 4, 1, 5);
    const pt_floats high_xy = PT_SHUFFLE(q.x, q.y, 2, 6, 3, 7);
    const pt_floats high_zw = PT_SHUFFLE(q.z, q.w, 2, 6, 3, 7);
    return (pt_wide_vec4){PT_SHUFFLE(low_xy, low_zw, 0, 1, 4, 5), PT_SHUFFLE(low_xy, low_zw, 2, 3, 6, 7),
                          PT_SHUFFLE(high_xy, high_zw, 0, 1, 4, 5), PT_SHUFFLE(high_xy, high_zw, 2, 3, 6, 7)};
}

PT_INLINE pt_floats pt_floats_join(const pt_float4 quads[PT_LANES / 4])
{
#if PT_LANES == 16 && defined(__AVX512F__)
    const __m512 low = _mm512_castps256_ps512(_mm256_set_m128(quads[1], quads[0]));
    return _mm512_insertf32x8(low, _mm256_set_m128(quads[3], quads[2]), 1);
#elif PT_LANES == 8 && defined(__AVX2__)
    return _mm256_set_m128(quads[1], quads[0]);
#else
    pt_floats values;
    memcpy(&values, quads, sizeof values);
    return values;
#endif
}

/* A record of four 32-bit fields for each lane, from base + stride * indices[lane] in bytes. */
PT_INLINE pt_wide_vec4 pt_wide_vec4_gather(const void *base, size_t stride, const int32_t *indices,
                                           int index_step)
{
    pt_float4 rows[4][PT_LANES / 4];
    PT_UNROLL
    for (int lane = 0; lane < PT_LANES; lane++) {
        rows[lane % 4][lane / 4] =
            pt_float4_load((const char *)base + stride * (size_t)indices[lane * index_step]);
    }
    return pt_wide_vec4_transpose((pt_wide_vec4){pt_floats_join(rows[0]), pt_floats_join(rows[1]),
                                                 pt_floats_join(rows[2]), pt_floats_join(rows[3])});
}

/* Consecutive records. */
PT_INLINE pt_wide_vec4 pt_wide_vec4_load(const void *records)
{
    static const int32_t counting[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return pt_wide_vec4_gather(records, sizeof(pt_float4), counting, 1);
}

PT_INLINE void pt_wide_vec4_store(void *records, pt_wide_vec4 fields)
{
    const pt_wide_vec4 transposed = pt_wide_vec4_transpose(fields);
    const pt_floats rows[4] = {transposed.x, transposed.y, transposed.z, transposed.w};
    PT_UNROLL
    for (int lane = 0; lane < PT_LANES; lane++) {
        const pt_floats row = rows[lane % 4];
        const int first = lane / 4 * 4;
        pt_float4_store((char *)records + sizeof(pt_float4) * (size_t)lane,
                        (pt_float4){row[first], row[first + 1], row[first + 2], row[first + 3]});
    }
}

#define PT_FETCH(first, values, indices)                                                            \
    (values)[(indices)[first]], (values)[(indices)[(first) + 1]], (values)[(indices)[(first) + 2]], \
        (values)[(indices)[(first) + 3]]

#if PT_LANES == 8 && defined(__AVX2__)
/* A broadcast is only a load, and blends run on more ports than insertions do. */
PT_INLINE pt_floats pt_lanes_pair(const void *values, const int32_t *indices)
{
    const char *bytes = values;
    float even = 0;
    float odd = 0;
    memcpy(&even, bytes + sizeof even * (size_t)indices[0], sizeof even);
    memcpy(&odd, bytes + sizeof odd * (size_t)indices[1], sizeof odd);
    return _mm256_blend_ps(_mm256_set1_ps(even), _mm256_set1_ps(odd), 0xAA);
}

PT_INLINE pt_floats pt_floats_gather(const void *values, const int32_t *indices)
{
    const pt_floats low =
        _mm256_blend_ps(pt_lanes_pair(values, indices), pt_lanes_pair(values, indices + 2), 0xCC);
    const pt_floats high =
        _mm256_blend_ps(pt_lanes_pair(values, indices + 4), pt_lanes_pair(values, indices + 6), 0xCC);
    return _mm256_blend_ps(low, high, 0xF0);
}

PT_INLINE pt_ints pt_ints_gather(const int32_t *values, const int32_t *indices)
{
    return (pt_ints)pt_floats_gather(values, indices);
}
#else
PT_INLINE pt_floats pt_floats_gather(const float *values, const int32_t *indices)
{
    return (pt_floats){PT_EACH_QUAD(PT_FETCH, values, indices)};
}

PT_INLINE pt_ints pt_ints_gather(const int32_t *values, const int32_t *indices)
{
    return (pt_ints){PT_EACH_QUAD(PT_FETCH, values, indices)};
}
#endif

PT_INLINE pt_ints pt_bytes_gather(const uint8_t *values, const int32_t *indices)
{
    return (pt_ints){PT_EACH_QUAD(PT_FETCH, values, indices)};
}

/* From a table of sixteen 32-bit values. */
PT_INLINE pt_ints pt_ints_look_up(const void *table, pt_ints indices)
{
#if PT_LANES == 16 && defined(__AVX512F__)
    return (pt_ints)_mm512_permutexvar_epi32((__m512i)indices, (__m512i)pt_ints_load(table));
#elif PT_LANES == 8 && defined(__AVX2__)
    const __m256i low = _mm256_permutevar8x32_epi32((__m256i)pt_ints_load(table), (__m256i)indices);
    const __m256i high = _mm256_permutevar8x32_epi32((__m256i)pt_ints_load((const char *)table + sizeof low),
                                                     (__m256i)indices);
    return pt_ints_select(indices > 7, (pt_ints)high, (pt_ints)low);
#else
    int32_t values[16];
    memcpy(values, table, sizeof values);
    return (pt_ints){PT_EACH_QUAD(PT_FETCH, values, indices)};
#endif
}

/* Two neighbouring floats for each lane, from values + stride * indices[lane]. */
PT_INLINE void pt_pairs_gather(const float *values, int stride, const int32_t *indices, pt_floats *firsts,
                               pt_floats *seconds)
{
    typedef int64_t two_pairs __attribute__((vector_size(sizeof(pt_float4))));
    pt_float4 rows[2][PT_LANES / 4];
    PT_UNROLL
    for (int lane = 0; lane < PT_LANES; lane += 2) {
        int64_t pairs[2];
        memcpy(&pairs[0], values + (ptrdiff_t)stride * indices[lane], sizeof pairs[0]);
        memcpy(&pairs[1], values + (ptrdiff_t)stride * indices[lane + 1], sizeof pairs[1]);
        rows[lane / 2 % 2][lane / 4] = (pt_float4)(two_pairs){pairs[0], pairs[1]};
    }
    const pt_floats low = pt_floats_join(rows[0]);
    const pt_floats high = pt_floats_join(rows[1]);
    *firsts = PT_SHUFFLE(low, high, 0, 2, 4, 6);
    *seconds = PT_SHUFFLE(low, high, 1, 3, 5, 7);
}

/* Along one axis, the first and last pixel in which triangles may hold a sample. */
PT_INLINE pt_floats pt_first_pixel(pt_floats a, pt_floats b, pt_floats c, float margin, int min_pixel)
{
    const pt_floats start = pt_floats_min(pt_floats_min(a, b), c) - (1 - margin);
    return -pt_floats_floor(-pt_floats_max(start, pt_floats_splat((float)min_pixel)));
}

PT_INLINE pt_floats pt_last_pixel(pt_floats a, pt_floats b, pt_floats c, float margin, int max_pixel)
{
    return pt_floats_floor(
        pt_floats_min(pt_floats_max(pt_floats_max(a, b), c) - margin, pt_floats_splat((float)max_pixel)));
}

#endif

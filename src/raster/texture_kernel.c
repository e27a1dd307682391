/* Trilinear filtering, a fragment a lane. The SIMD version of reference_texture.c. */
#include "raster/shading.h"
#include "raster/shading_constants.h"
#include "raster/simd_vectors.h"
#include "raster/texture_layout.h"

enum { VECTORS = PT_FRAGMENT_BATCH_SIZE / PT_LANES, TAPS_A_LEVEL = 4 };

/* Where a vector of fragments falls in the texture. */
typedef struct sample_point {
    pt_floats u, v; /* wrapped */
    pt_floats lod;  /* the level of detail, between two mipmap levels */
} sample_point;

/* The texels that a sample_point reads. */
typedef struct wide_taps {
    pt_floats weights[2 * TAPS_A_LEVEL];
    int32_t texels[2 * TAPS_A_LEVEL][PT_LANES];
    int count;
} wide_taps;

typedef struct wide_uv {
    pt_floats u, v;
} wide_uv;

typedef struct wide_texel_pair {
    pt_ints texels[2];
    pt_floats weights[2];
} wide_texel_pair;

PT_INLINE pt_floats wrap(pt_floats coordinate, pt_wrap mode)
{
    const pt_floats clamped = pt_floats_clamp(coordinate, -PT_MAX_UV, PT_MAX_UV);
    if (mode == PT_WRAP_REPEAT) {
        return clamped - pt_floats_floor(clamped);
    }
    if (mode == PT_WRAP_MIRROR) {
        return pt_floats_abs(clamped - 2 * pt_floats_floor(clamped * 0.5F + 0.5F));
    }
    return pt_floats_clamp(clamped, 0, 1);
}

PT_INLINE wide_uv uv_delta(wide_uv to_b, wide_uv to_c, const float weights[2][PT_FRAGMENT_BATCH_SIZE], int i)
{
    const pt_floats b = pt_floats_load(weights[0] + i);
    const pt_floats c = pt_floats_load(weights[1] + i);
    return (wide_uv){to_b.u * b + to_c.u * c, to_b.v * b + to_c.v * c};
}

PT_INLINE wide_uv transform_uv(const pt_sampler *sampler, wide_uv c)
{
    const float(*m)[3] = sampler->transform;
    return (wide_uv){m[0][0] * c.u + m[0][1] * c.v, m[1][0] * c.u + m[1][1] * c.v};
}

PT_INLINE pt_floats squared_step(const pt_sampler *sampler, wide_uv step)
{
    const wide_uv transformed = transform_uv(sampler, step);
    const pt_floats across = transformed.u * (float)sampler->texture->width;
    const pt_floats down = transformed.v * (float)sampler->texture->height;
    return across * across + down * down;
}

PT_INLINE sample_point find_sample_point(const pt_fragment_batch *batch, const pt_sampler *sampler, int i)
{
    const float *uvs = batch->prepared->draw.uvs[sampler->uv_set];
    wide_uv at = {0};
    pt_floats squared = pt_floats_splat((float)(1 << 2 * sampler->finest_level));
    if (uvs) {
        wide_uv a;
        wide_uv b;
        wide_uv c;
        pt_pairs_gather(uvs, 2, batch->vertices[0] + i, &a.u, &a.v);
        pt_pairs_gather(uvs, 2, batch->vertices[1] + i, &b.u, &b.v);
        pt_pairs_gather(uvs, 2, batch->vertices[2] + i, &c.u, &c.v);
        const wide_uv to_b = {b.u - a.u, b.v - a.v};
        const wide_uv to_c = {c.u - a.u, c.v - a.v};
        const wide_uv offset = uv_delta(to_b, to_c, batch->barycentrics, i);
        at = (wide_uv){a.u + offset.u, a.v + offset.v};
        const pt_floats per_x = squared_step(sampler, uv_delta(to_b, to_c, batch->per_x, i));
        const pt_floats per_y = squared_step(sampler, uv_delta(to_b, to_c, batch->per_y, i));
        squared = pt_floats_max(pt_floats_max(per_x, per_y), squared);
    }
    at = transform_uv(sampler, at);
    const pt_floats lod = pt_ints_to_floats((pt_ints)squared - (127 << 23)) * (0.5F / (1 << 23));
    return (sample_point){wrap(at.u + sampler->transform[0][2], sampler->wrap_u),
                          wrap(at.v + sampler->transform[1][2], sampler->wrap_v),
                          pt_floats_min(lod, pt_floats_splat((float)sampler->texture->last_level))};
}

PT_INLINE pt_ints level_side(int side, pt_ints level)
{
    const pt_ints halved = pt_ints_splat(side) >> level;
    return halved - (halved == 0);
}

PT_INLINE wide_texel_pair texel_pair_of(pt_floats wrapped, pt_ints side, pt_wrap mode,
                                        const pt_ints *is_nearest)
{
    const pt_floats position = wrapped * pt_ints_to_floats(side) - 0.5F;
    const pt_floats before = pt_floats_floor(position);
    pt_floats factor = position - before;
    if (is_nearest) {
        factor = pt_floats_select(*is_nearest, pt_ints_to_floats(-(factor >= 0.5F)), factor);
    }
    const pt_ints first = pt_floats_to_ints(before);
    const pt_ints second = first + 1;

    /* Each texel is at most one outside the level. */
    const pt_ints way_back = mode == PT_WRAP_REPEAT ? side : pt_ints_splat(1);
    return (wide_texel_pair){{first + ((first < 0) & way_back), second - ((second == side) & way_back)},
                             {1 - factor, factor}};
}

PT_INLINE void add_level(const pt_sampler *sampler, const sample_point *at, pt_ints level, pt_floats factor,
                         wide_taps *found)
{
    const pt_texture *texture = sampler->texture;
    const pt_ints magnified = at->lod == 0;
    const pt_ints *is_nearest = sampler->nearest ? &magnified : NULL;
    const pt_ints height = level_side(texture->height, level);
    const wide_texel_pair columns =
        texel_pair_of(at->u, level_side(texture->width, level), sampler->wrap_u, is_nearest);
    const wide_texel_pair rows = texel_pair_of(at->v, height, sampler->wrap_v, is_nearest);
    const pt_ints start = pt_ints_look_up(texture->level_starts, level);
    const int first = found->count;
    PT_UNROLL
    for (int tap = 0; tap < TAPS_A_LEVEL; tap++) {
        const pt_ints x = columns.texels[tap % 2];
        const pt_ints column_start = start + (x & ~3) * (height + PT_SPARE_ROWS) + (x & 3);
        pt_ints_store(found->texels[first + tap], column_start + rows.texels[tap / 2] * 4);
        found->weights[first + tap] = factor * rows.weights[tap / 2] * columns.weights[tap % 2];
    }
    found->count = first + TAPS_A_LEVEL;

    /* Neighbouring lanes mostly share a cache line. */
    PT_UNROLL
    for (int lane = 0; lane < PT_LANES; lane += 2) {
        __builtin_prefetch(texture->texels + found->texels[first + (lane & 2 ? 3 : 0)][lane + lane / 2 % 2]);
    }
}

PT_INLINE void find_taps(const pt_sampler *sampler, const sample_point *at, wide_taps *found)
{
    const pt_ints finer = pt_floats_to_ints(at->lod);
    const pt_floats coarser_weight = at->lod - pt_ints_to_floats(finer);
    found->count = 0;
    add_level(sampler, at, finer, 1 - coarser_weight, found);
    if (pt_mask_bits(coarser_weight > 0)) {
        add_level(sampler, at, finer - (finer < sampler->texture->last_level), coarser_weight, found);
    }
}

PT_INLINE pt_wide_vec4 filter(const pt_texture *texture, const wide_taps *found, bool use_alpha)
{
    pt_wide_vec4 sum = {0};
    for (int tap = 0; tap < found->count; tap++) {
        const pt_ints texels = pt_ints_gather(texture->texels, found->texels[tap]);
        pt_floats weight = found->weights[tap];
        if (use_alpha) {
            weight *= pt_ints_to_floats(pt_bytes_gather(pt_texture_alphas(texture), found->texels[tap]));
            sum.w += weight;
        }
        const pt_floats r = pt_ints_to_floats(texels & PT_TEXEL_MAX);
        const pt_floats g = pt_ints_to_floats(texels >> PT_TEXEL_BITS & PT_TEXEL_MAX);
        const pt_floats b = pt_ints_to_floats(texels >> 2 * PT_TEXEL_BITS);
        sum.x += r * r * weight;
        sum.y += g * g * weight;
        sum.z += b * b * weight;
    }
    const pt_floats scale = use_alpha ? PT_TEXEL_SCALE / pt_floats_max(sum.w, pt_floats_splat(1e-6F))
                                      : pt_floats_splat(PT_TEXEL_SCALE);
    return (pt_wide_vec4){sum.x * scale, sum.y * scale, sum.z * scale, sum.w * PT_ALPHA_SCALE};
}

static void apply(const pt_fragment_batch *batch, const pt_sampler *sampler, bool use_alpha,
                  float colours[4][PT_FRAGMENT_BATCH_SIZE])
{
    const int count = pt_divide_up(batch->count, PT_LANES);
    sample_point points[VECTORS];
    wide_taps found[VECTORS];
    for (int i = 0; i < count; i++) {
        points[i] = find_sample_point(batch, sampler, i * PT_LANES);
    }
    for (int i = 0; i < count; i++) {
        find_taps(sampler, &points[i], &found[i]);
    }
    use_alpha = use_alpha && sampler->texture->has_alpha;
    for (int i = 0; i < count; i++) {
        const pt_wide_vec4 texel = use_alpha ? filter(sampler->texture, &found[i], true)
                                             : filter(sampler->texture, &found[i], false);
        if (!sampler->alpha_only) {
            pt_floats_multiply(colours[0] + i * PT_LANES, texel.x);
            pt_floats_multiply(colours[1] + i * PT_LANES, texel.y);
            pt_floats_multiply(colours[2] + i * PT_LANES, texel.z);
        }
        if (use_alpha) {
            pt_floats_multiply(colours[3] + i * PT_LANES, texel.w);
        }
    }
}

const pt_texture_kernel PT_KERNEL(pt_texture_kernel) = {apply};

/* Trilinear filtering, one point at a time. */
#include "raster/reference.h"
#include "raster/shading_constants.h"
#include "raster/texture_layout.h"

/* The two texels around a coordinate along one side, and the weight of each. */
typedef struct texel_pair {
    int texels[2];
    float weights[2];
} texel_pair;

/* Wraps a coordinate into 0..1. */
static float wrap(float coordinate, pt_wrap mode)
{
    const float clamped = pt_clampf(coordinate, -PT_MAX_UV, PT_MAX_UV);
    if (mode == PT_WRAP_REPEAT) {
        return clamped - floorf(clamped);
    }
    if (mode == PT_WRAP_MIRROR) {
        return fabsf(clamped - 2 * floorf(clamped * 0.5F + 0.5F));
    }
    return pt_clampf(clamped, 0, 1);
}

static texel_pair texel_pair_of(float wrapped, int side, pt_wrap mode, bool is_nearest)
{
    const float position = wrapped * (float)side - 0.5F;
    const float before = floorf(position);
    const float factor = is_nearest ? (float)(position - before >= 0.5F) : position - before;
    const int first = (int)before;
    const int under = mode == PT_WRAP_REPEAT ? side - 1 : 0;
    const int over = mode == PT_WRAP_REPEAT ? 0 : side - 1;
    return (texel_pair){{first < 0 ? under : first, first + 1 < side ? first + 1 : over},
                        {1 - factor, factor}};
}

/* Half the logarithm of the longer squared step in texels. A float's bits are its logarithm, within 0.09. */
static float level_of(const pt_sampler *sampler, pt_texture_footprint footprint)
{
    const float(*m)[3] = sampler->transform;
    const float width = (float)sampler->texture->width;
    const float height = (float)sampler->texture->height;
    const float ux = (m[0][0] * footprint.u_per_x + m[0][1] * footprint.v_per_x) * width;
    const float vx = (m[1][0] * footprint.u_per_x + m[1][1] * footprint.v_per_x) * height;
    const float uy = (m[0][0] * footprint.u_per_y + m[0][1] * footprint.v_per_y) * width;
    const float vy = (m[1][0] * footprint.u_per_y + m[1][1] * footprint.v_per_y) * height;
    const float squared =
        pt_maxf(pt_maxf(ux * ux + vx * vx, uy * uy + vy * vy), (float)(1 << 2 * sampler->finest_level));
    int32_t bits = 0;
    memcpy(&bits, &squared, sizeof bits);
    return pt_minf((float)(bits - (127 << 23)) * (0.5F / (1 << 23)), (float)sampler->texture->last_level);
}

static pt_float4 texel_at(const pt_texture *texture, int index, float weight, bool use_alpha)
{
    const float counted = use_alpha ? weight * (float)pt_texture_alphas(texture)[index] : weight;
    const float r = (float)(texture->texels[index] & PT_TEXEL_MAX);
    const float g = (float)(texture->texels[index] >> PT_TEXEL_BITS & PT_TEXEL_MAX);
    const float b = (float)(texture->texels[index] >> 2 * PT_TEXEL_BITS);
    return (pt_float4){r * r, g * g, b * b, 1} * counted;
}

pt_float4 pt_reference_sample(const pt_sampler *sampler, pt_texture_footprint footprint, bool use_alpha)
{
    const pt_texture *texture = sampler->texture;
    const float(*m)[3] = sampler->transform;
    const float u = wrap(m[0][0] * footprint.u + m[0][1] * footprint.v + m[0][2], sampler->wrap_u);
    const float v = wrap(m[1][0] * footprint.u + m[1][1] * footprint.v + m[1][2], sampler->wrap_v);
    const float lod = level_of(sampler, footprint);
    const int finer = (int)lod;
    const float level_weights[2] = {1 - (lod - (float)finer), lod - (float)finer};
    const bool is_nearest = sampler->nearest && lod == 0;
    use_alpha = use_alpha && texture->has_alpha;

    pt_float4 sum = {0};
    for (int i = 0; i < 2; i++) {
        const int level = pt_min(finer + i, texture->last_level);
        const int height = pt_level_side(texture->height, level);
        const texel_pair columns =
            texel_pair_of(u, pt_level_side(texture->width, level), sampler->wrap_u, is_nearest);
        const texel_pair rows = texel_pair_of(v, height, sampler->wrap_v, is_nearest);
        for (int row = 0; row < 2; row++) {
            for (int column = 0; column < 2; column++) {
                const int index = texture->level_starts[level] +
                                  pt_texel_index(columns.texels[column], rows.texels[row], height);
                sum += texel_at(texture, index,
                                level_weights[i] * rows.weights[row] * columns.weights[column], use_alpha);
            }
        }
    }
    pt_float4 colour = sum * (use_alpha ? PT_TEXEL_SCALE / pt_maxf(sum[3], 1e-6F) : PT_TEXEL_SCALE);
    colour[3] = use_alpha ? sum[3] * PT_ALPHA_SCALE : 1;
    return colour;
}

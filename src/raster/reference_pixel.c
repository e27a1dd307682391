/* What lies behind the triangles at a pixel, and the pixel's conversion to sRGB. */
#include "raster/reference.h"
#include "raster/shading_constants.h"

static float mix(float a, float b, float factor)
{
    return a + (b - a) * factor;
}

/* From radii to texels, where the next texel exists too. */
static float shadow_coordinate(float radii)
{
    const float half = PT_GROUND_SHADOW_SIDE / 2.0F;
    return pt_clampf(radii * half + (half - 0.5F), 0, PT_GROUND_SHADOW_SIDE - 1.5F);
}

static float darkness_at(const pt_ground_shadow *shadow, float u, float v)
{
    const float x = shadow_coordinate(u);
    const float y = shadow_coordinate(v);
    const float *upper = shadow->darkness + (int)y * PT_GROUND_SHADOW_SIDE + (int)x;
    const float *lower = upper + PT_GROUND_SHADOW_SIDE;
    const float across = x - floorf(x);
    return pt_minf(mix(mix(upper[0], upper[1], across), mix(lower[0], lower[1], across), y - floorf(y)), 1);
}

/* From -1 in one square to 1 in the next, along the ground's `axis` (u or v), over the width of a pixel. */
static float stripe(const pt_ground_setup *ground, pt_vec3 axis, float radii, float centre, float inverse)
{
    const float clamped = pt_clampf(radii, -1, 1);
    const float half = (clamped * ground->squares_per_radius + centre) * 0.5F + 0.25F;
    const float wave = fabsf((half - floorf(half)) * 2 - 1) - 0.5F;
    const float blur =
        (fabsf(axis.x - clamped * ground->w.x) + fabsf(axis.y - clamped * ground->w.y)) * inverse;
    return pt_clampf(wave / (blur * (0.5F * ground->squares_per_radius)), -1, 1);
}

pt_float4 pt_reference_backdrop(const pt_frame_setup *setup, const pt_ground_setup *ground, float x, float y)
{
    const pt_vec3 point = {x, y, 1};
    const float divisor = pt_vec3_dot(ground->w, point);
    if (!ground->visible || !(divisor > 0)) {
        return setup->linear_background;
    }
    const float inverse = 1 / divisor;
    const float u = pt_vec3_dot(ground->u, point) * inverse;
    const float v = pt_vec3_dot(ground->v, point) * inverse;
    const float inside = pt_clampf((1 - sqrtf(u * u + v * v)) * ground->fade_rate, 0, 1);
    const float fade = inside * inside * (3 - 2 * inside);
    const float tone =
        ground->checker_contrast > 0
            ? 1 + ground->checker_contrast * (stripe(ground, ground->u, u, ground->centre_u, inverse) *
                                              stripe(ground, ground->v, v, ground->centre_v, inverse))
            : 1;
    const pt_float4 colour = {ground->colour.x * tone, ground->colour.y * tone, ground->colour.z * tone, 1};
    const pt_float4 behind = setup->linear_background;
    const pt_float4 lit = behind + (colour - behind) * (fade * ground->opacity);
    if (ground->shadow_strength == 0) {
        return lit;
    }
    const float shade = darkness_at(&ground->shadow, u, v) * (fade * ground->shadow_strength);
    return lit + ((pt_float4){0, 0, 0, 1} - lit) * shade;
}

static uint8_t encode_channel(float linear)
{
    const float value = pt_clampf(linear, 0, 1);
    const float root = sqrtf(sqrtf(value));
    const float *c = pt_srgb_curve;
    const float curve = (((c[4] * root + c[3]) * root + c[2]) * root + c[1]) * root + c[0];
    return (uint8_t)(value > PT_SRGB_TOE ? curve : value * PT_SRGB_SLOPE + 0.5F);
}

pt_rgba pt_reference_encode(const pt_frame_setup *setup, pt_float4 premultiplied)
{
    if (setup->background.a != 0) {
        return (pt_rgba){encode_channel(premultiplied[0]), encode_channel(premultiplied[1]),
                         encode_channel(premultiplied[2]), 255};
    }
    const float alpha = pt_clampf(premultiplied[3], 0, 1) * 255 + 0.5F;
    if (alpha < 1) {
        return setup->background;
    }
    const pt_float4 straight = premultiplied * (1 / premultiplied[3]);
    return (pt_rgba){encode_channel(straight[0]), encode_channel(straight[1]), encode_channel(straight[2]),
                     (uint8_t)alpha};
}

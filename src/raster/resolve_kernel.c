/* The ground, blending and the conversion to sRGB, a pixel a lane. The SIMD version of reference_pixel.c. */
#include "raster/resolve.h"
#include "raster/shading_constants.h"
#include "raster/simd_vectors.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "a pixel is packed as an integer with red lowest");

typedef uint32_t unsigned_lanes __attribute__((vector_size(sizeof(pt_ints))));

PT_INLINE pt_ints background_of(const pt_frame_setup *setup)
{
    int32_t packed = 0;
    memcpy(&packed, &setup->background, sizeof packed);
    return pt_ints_splat(packed);
}

PT_INLINE pt_ints encode_channel(pt_floats linear)
{
    const pt_floats value = pt_floats_clamp(linear, 0, 1);
    const pt_floats root = pt_floats_sqrt(pt_floats_sqrt(value));
    const float *c = pt_srgb_curve;
    const pt_floats curve = (((c[4] * root + c[3]) * root + c[2]) * root + c[1]) * root + c[0];
    return pt_floats_to_ints(pt_floats_select(value > PT_SRGB_TOE, curve, value * PT_SRGB_SLOPE + 0.5F));
}

PT_INLINE pt_ints pack(pt_wide_vec3 colour, pt_ints alpha)
{
    return encode_channel(colour.x) | encode_channel(colour.y) << 8 | encode_channel(colour.z) << 16 |
           (pt_ints)((unsigned_lanes)alpha << 24);
}

PT_INLINE pt_ints encode(const pt_frame_setup *setup, pt_wide_vec4 premultiplied)
{
    const pt_wide_vec3 colour = {premultiplied.x, premultiplied.y, premultiplied.z};
    if (setup->background.a != 0) {
        return pack(colour, pt_ints_splat(255));
    }
    const pt_ints alpha = pt_floats_to_ints(pt_floats_clamp(premultiplied.w, 0, 1) * 255 + 0.5F);
    return pt_ints_select(alpha == 0, background_of(setup),
                          pack(pt_wide_vec3_scale(colour, 1 / premultiplied.w), alpha));
}

PT_INLINE pt_floats mix(pt_floats a, pt_floats b, pt_floats factor)
{
    return a + (b - a) * factor;
}

PT_INLINE pt_wide_vec4 splat_colour(pt_float4 colour)
{
    return (pt_wide_vec4){pt_floats_splat(colour[0]), pt_floats_splat(colour[1]), pt_floats_splat(colour[2]),
                          pt_floats_splat(colour[3])};
}

PT_INLINE pt_wide_vec4 mix_colours(pt_wide_vec4 a, pt_wide_vec4 b, pt_floats factor)
{
    return (pt_wide_vec4){mix(a.x, b.x, factor), mix(a.y, b.y, factor), mix(a.z, b.z, factor),
                          mix(a.w, b.w, factor)};
}

PT_INLINE pt_floats shadow_coordinate(pt_floats radii)
{
    const float half = PT_GROUND_SHADOW_SIDE / 2.0F;
    return pt_floats_clamp(radii * half + (half - 0.5F), 0, PT_GROUND_SHADOW_SIDE - 1.5F);
}

PT_INLINE pt_floats darkness_at(const pt_ground_shadow *shadow, pt_floats u, pt_floats v)
{
    const pt_floats x = shadow_coordinate(u);
    const pt_floats y = shadow_coordinate(v);
    const pt_ints column = pt_floats_to_ints(x);
    const pt_ints row = pt_floats_to_ints(y);
    const pt_rect bounds = shadow->bounds;
    if (!pt_mask_bits((column >= bounds.left - 1) & (column <= bounds.right) & (row >= bounds.top - 1) &
                      (row <= bounds.bottom))) {
        return (pt_floats){0};
    }
    int32_t texels[PT_LANES];
    pt_ints_store(texels, row * PT_GROUND_SHADOW_SIDE + column);
    pt_floats upper[2];
    pt_floats lower[2];
    pt_pairs_gather(shadow->darkness, 1, texels, &upper[0], &upper[1]);
    pt_pairs_gather(shadow->darkness + PT_GROUND_SHADOW_SIDE, 1, texels, &lower[0], &lower[1]);
    const pt_floats across = x - pt_ints_to_floats(column);
    const pt_floats darkness =
        mix(mix(upper[0], upper[1], across), mix(lower[0], lower[1], across), y - pt_ints_to_floats(row));
    return pt_floats_min(darkness, pt_floats_splat(1));
}

PT_INLINE pt_floats stripe(const pt_ground_setup *ground, pt_vec3 axis, pt_floats radii, float centre,
                           pt_floats inverse)
{
    const pt_floats clamped = pt_floats_clamp(radii, -1, 1);
    const pt_floats half = (clamped * ground->squares_per_radius + centre) * 0.5F + 0.25F;
    const pt_floats wave = pt_floats_abs((half - pt_floats_floor(half)) * 2 - 1) - 0.5F;
    const pt_floats blur =
        (pt_floats_abs(axis.x - clamped * ground->w.x) + pt_floats_abs(axis.y - clamped * ground->w.y)) *
        inverse;
    return pt_floats_clamp(wave / (blur * (0.5F * ground->squares_per_radius)), -1, 1);
}

/* How much of the ground's colour and of its shadow each pixel of a tile shows. */
typedef struct ground_factors {
    pt_floats fade[PT_TILE_PIXELS / PT_LANES], shade[PT_TILE_PIXELS / PT_LANES];
    pt_floats tone[PT_TILE_PIXELS / PT_LANES];
} ground_factors;

static void find_ground(const pt_ground_setup *restrict ground, pt_rect rect,
                        ground_factors *restrict factors)
{
    const pt_floats first_x = pt_ints_to_floats(pt_ints_lane_indices() + rect.left) + 0.5F;
    for (int pixel = 0; pixel < PT_TILE_PIXELS; pixel += PT_LANES) {
        const int y = rect.top + pixel / PT_TILE_SIZE;
        const pt_wide_vec3 point = {first_x + (float)(pixel % PT_TILE_SIZE), pt_floats_splat((float)y + 0.5F),
                                    pt_floats_splat(1)};
        const pt_floats divisor = pt_wide_vec3_project(point, ground->w);
        const pt_floats inverse = 1 / divisor;
        const pt_floats u = pt_wide_vec3_project(point, ground->u) * inverse;
        const pt_floats v = pt_wide_vec3_project(point, ground->v) * inverse;
        const pt_floats inside =
            pt_floats_clamp((1 - pt_floats_sqrt(u * u + v * v)) * ground->fade_rate, 0, 1);
        const pt_floats fade =
            pt_floats_select(divisor > 0, inside * inside * (3 - 2 * inside), (pt_floats){0});
        factors->fade[pixel / PT_LANES] = fade;
        factors->tone[pixel / PT_LANES] =
            ground->checker_contrast > 0
                ? 1 + ground->checker_contrast * (stripe(ground, ground->u, u, ground->centre_u, inverse) *
                                                  stripe(ground, ground->v, v, ground->centre_v, inverse))
                : pt_floats_splat(1);
        factors->shade[pixel / PT_LANES] = ground->shadow_strength > 0 ? darkness_at(&ground->shadow, u, v) *
                                                                             (fade * ground->shadow_strength)
                                                                       : (pt_floats){0};
    }
}

static void draw_ground(pt_tile_colours *restrict output, const pt_frame_setup *restrict setup,
                        const pt_ground_setup *restrict ground, pt_rect rect)
{
    ground_factors factors;
    find_ground(ground, rect, &factors);
    for (int pixel = 0; pixel < PT_TILE_PIXELS; pixel += PT_LANES) {
        const pt_floats tone = factors.tone[pixel / PT_LANES];
        const pt_wide_vec4 colour = {ground->colour.x * tone, ground->colour.y * tone,
                                     ground->colour.z * tone, pt_floats_splat(1)};
        const pt_wide_vec4 lit = mix_colours(splat_colour(setup->linear_background), colour,
                                             factors.fade[pixel / PT_LANES] * ground->opacity);
        const pt_wide_vec4 shaded =
            mix_colours(lit, splat_colour((pt_float4){0, 0, 0, 1}), factors.shade[pixel / PT_LANES]);
        pt_wide_vec4_store(output->backdrop + pixel, shaded);
        pt_ints_store(output->pixels + pixel, encode(setup, shaded));
    }
}

static void start(pt_tile_colours *output, const pt_frame_setup *setup, const pt_ground_setup *ground,
                  pt_rect rect)
{
    output->has_ground = ground != NULL;
    output->mixed_count = 0;
    memset(output->is_mixed, 0, sizeof output->is_mixed);
    if (ground) {
        draw_ground(output, setup, ground, rect);
        return;
    }
    const pt_ints background = background_of(setup);
    for (int pixel = 0; pixel < PT_TILE_PIXELS; pixel += PT_LANES) {
        pt_ints_store(output->pixels + pixel, background);
    }
}

PT_INLINE pt_wide_vec4 colours_at(const pt_fragment_batch *batch, int i)
{
    return (pt_wide_vec4){pt_floats_load(batch->colours[0] + i), pt_floats_load(batch->colours[1] + i),
                          pt_floats_load(batch->colours[2] + i), pt_floats_load(batch->colours[3] + i)};
}

PT_INLINE void scatter(pt_tile_colours *output, const int32_t *locations, pt_ints packed)
{
    pt_rgba pixels[PT_LANES];
    pt_ints_store(pixels, packed);
    PT_UNROLL
    for (int lane = 0; lane < PT_LANES; lane++) {
        output->pixels[locations[lane] & (PT_TILE_PIXELS - 1)] = pixels[lane];
    }
}

static void set_pixels(pt_tile_colours *output, const pt_frame_setup *setup, const pt_fragment_batch *batch)
{
    for (int i = 0; i < batch->count; i += PT_LANES) {
        scatter(output, batch->locations + i, encode(setup, colours_at(batch, i)));
    }
}

/* Starts the samples of the batch's pixels as the backdrop where a pixel is not mixed yet, and gives the
 * batch's colours. */
static void mix_pixels(pt_tile_colours *restrict output, const pt_frame_setup *setup,
                       const pt_fragment_batch *restrict batch, pt_float4 *colours)
{
    const pt_float4 background = setup->linear_background;
    int count = output->mixed_count;
    for (int i = 0; i < batch->count; i++) {
        const int pixel = batch->locations[i] & (PT_TILE_PIXELS - 1);
        output->mixed[count] = pixel;
        count += 1 - output->is_mixed[pixel];
        output->is_mixed[pixel] = 1;
    }
    for (int i = output->mixed_count; i < count; i++) {
        const pt_float4 behind = output->has_ground ? output->backdrop[output->mixed[i]] : background;
        pt_float4 *samples = output->samples + output->mixed[i] * PT_MAX_SAMPLES;
        samples[0] = samples[1] = samples[2] = samples[3] = behind;
    }
    output->mixed_count = count;
    for (int i = 0; i < batch->count; i += PT_LANES) {
        pt_wide_vec4_store(colours + i, colours_at(batch, i));
    }
}

/* Without a branch, which would be mispredicted half of the time. */
PT_INLINE pt_float4 *sample_or_spare(pt_tile_colours *output, int location, int sample)
{
    const int index = (location & (PT_TILE_PIXELS - 1)) * PT_MAX_SAMPLES + sample;
    const int mask = -(location >> (PT_SAMPLE_MASK_SHIFT + sample) & 1);
    return output->samples + ((index & mask) | (PT_TILE_SAMPLES & ~mask));
}

static void set_samples(pt_tile_colours *output, const pt_frame_setup *setup, const pt_fragment_batch *batch)
{
    pt_float4 colours[PT_FRAGMENT_BATCH_SIZE];
    mix_pixels(output, setup, batch, colours);
    for (int i = 0; i < batch->count; i++) {
        const int location = batch->locations[i];
        const pt_float4 colour = colours[i];
        PT_UNROLL
        for (int sample = 0; sample < PT_MAX_SAMPLES; sample++) {
            *sample_or_spare(output, location, sample) = colour;
        }
    }
}

static void blend_samples(pt_tile_colours *output, const pt_frame_setup *setup,
                          const pt_fragment_batch *batch)
{
    pt_float4 colours[PT_FRAGMENT_BATCH_SIZE];
    mix_pixels(output, setup, batch, colours);
    for (int i = 0; i < batch->count; i++) {
        const int location = batch->locations[i];
        const pt_float4 *samples = output->samples + (location & (PT_TILE_PIXELS - 1)) * PT_MAX_SAMPLES;
        for (int sample = 0; sample < setup->pattern.count; sample++) {
            *sample_or_spare(output, location, sample) = colours[i] + samples[sample] * (1 - colours[i][3]);
        }
    }
}

static void resolve(pt_tile_colours *output, const pt_frame_setup *setup)
{
    const int count = output->mixed_count;
    for (int i = count; i % PT_LANES != 0; i++) {
        output->mixed[i] = output->mixed[count - 1];
    }
    for (int i = 0; i < count; i += PT_LANES) {
        pt_float4 means[PT_LANES];
        PT_UNROLL
        for (int lane = 0; lane < PT_LANES; lane++) {
            const pt_float4 *s = output->samples + output->mixed[i + lane] * PT_MAX_SAMPLES;
            means[lane] = setup->pattern.count == 1 ? s[0] : ((s[0] + s[1]) + (s[2] + s[3])) * 0.25F;
        }
        scatter(output, output->mixed + i, encode(setup, pt_wide_vec4_load(means)));
    }
}

static bool write_to_picture(pt_tile_colours *output, const pt_frame_setup *setup, pt_rect rect,
                             pt_picture *picture)
{
    resolve(output, setup);
    const int width = rect.right - rect.left + 1;
    const pt_ints background = background_of(setup);
    pt_ints differences = {0};
    for (int y = rect.top; y <= rect.bottom; y++) {
        const pt_rgba *from = output->pixels + (y - rect.top) * PT_TILE_SIZE;
        pt_rgba *to = picture->pixels + y * picture->width + rect.left;
        int x = 0;
        for (; x + PT_LANES <= width; x += PT_LANES) {
            const pt_ints pixels = pt_ints_load(from + x);
            differences |= pixels ^ background;
            pt_ints_store(to + x, pixels);
        }
        for (; x < width; x++) {
            differences |= pt_ints_splat(!pt_rgba_equal(from[x], setup->background));
            to[x] = from[x];
        }
    }
    return pt_mask_bits(differences != 0) != 0;
}

/* Encoders skip these pixels, so they need not take room in the cache. */
static void clear_rect(const pt_frame_setup *setup, pt_rect rect, pt_picture *picture)
{
    const pt_ints background = background_of(setup);
    for (int y = rect.top; y <= rect.bottom; y++) {
        pt_rgba *to = picture->pixels + y * picture->width + rect.left;
        const pt_rgba *end = to + (rect.right - rect.left + 1);
        for (; to < end && (uintptr_t)to % sizeof background != 0; to++) {
            *to = setup->background;
        }
        for (; end - to >= PT_LANES; to += PT_LANES) {
            pt_ints_stream(to, background);
        }
        for (; to < end; to++) {
            *to = setup->background;
        }
    }
    pt_stream_fence();
}

const pt_resolve_kernel PT_KERNEL(pt_resolve_kernel) = {start,         set_pixels,       set_samples,
                                                        blend_samples, write_to_picture, clear_rect};

/* The ground, blending and the way to sRGB, a pixel a lane. The twin of reference_pixel.c. */
#include "raster/resolve.h"
#include "raster/shading_constants.h"
#include "raster/simd_vectors.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "a pixel is packed as an integer with red lowest");

typedef uint32_t words __attribute__((vector_size(sizeof(pt_ints))));

PT_INLINE pt_ints background_of(const pt_frame_setup *plan)
{
    int32_t packed = 0;
    memcpy(&packed, &plan->background, sizeof packed);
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
           (pt_ints)((words)alpha << 24);
}

PT_INLINE pt_ints encode(const pt_frame_setup *plan, pt_wide_vec4 premultiplied)
{
    const pt_wide_vec3 colour = {premultiplied.x, premultiplied.y, premultiplied.z};
    if (plan->background.a != 0) {
        return pack(colour, pt_ints_splat(255));
    }
    const pt_ints alpha = pt_floats_to_ints(pt_floats_clamp(premultiplied.w, 0, 1) * 255 + 0.5F);
    return pt_ints_select(alpha == 0, background_of(plan),
                          pack(pt_wide_vec3_scale(colour, 1 / premultiplied.w), alpha));
}

PT_INLINE pt_floats mix(pt_floats a, pt_floats b, pt_floats share)
{
    return a + (b - a) * share;
}

PT_INLINE pt_wide_vec4 spread(pt_float4 colour)
{
    return (pt_wide_vec4){pt_floats_splat(colour[0]), pt_floats_splat(colour[1]), pt_floats_splat(colour[2]),
                          pt_floats_splat(colour[3])};
}

PT_INLINE pt_wide_vec4 mix_colours(pt_wide_vec4 a, pt_wide_vec4 b, pt_floats share)
{
    return (pt_wide_vec4){mix(a.x, b.x, share), mix(a.y, b.y, share), mix(a.z, b.z, share),
                          mix(a.w, b.w, share)};
}

PT_INLINE pt_floats shadow_place(pt_floats radii)
{
    const float half = PT_GROUND_SHADOW_SIDE / 2.0F;
    return pt_floats_clamp(radii * half + (half - 0.5F), 0, PT_GROUND_SHADOW_SIDE - 1.5F);
}

PT_INLINE pt_floats darkness_at(const pt_ground_shadow *shadow, pt_floats u, pt_floats v)
{
    const pt_floats x = shadow_place(u);
    const pt_floats y = shadow_place(v);
    const pt_ints column = pt_floats_to_ints(x);
    const pt_ints row = pt_floats_to_ints(y);
    const pt_rect reach = shadow->reach;
    if (!pt_mask_bits((column >= reach.left - 1) & (column <= reach.right) & (row >= reach.top - 1) &
                      (row <= reach.bottom))) {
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
    const pt_floats held = pt_floats_clamp(radii, -1, 1);
    const pt_floats half = (held * ground->checks_a_radius + centre) * 0.5F + 0.25F;
    const pt_floats wave = pt_floats_abs((half - pt_floats_floor(half)) * 2 - 1) - 0.5F;
    const pt_floats blur =
        (pt_floats_abs(axis.x - held * ground->w.x) + pt_floats_abs(axis.y - held * ground->w.y)) * inverse;
    return pt_floats_clamp(wave / (blur * (0.5F * ground->checks_a_radius)), -1, 1);
}

/* How much of the ground's colour and of its shadow each pixel of a tile shows. */
typedef struct ground_shares {
    pt_floats fade[PT_TILE_PIXELS / PT_LANES], shade[PT_TILE_PIXELS / PT_LANES];
    pt_floats tone[PT_TILE_PIXELS / PT_LANES];
} ground_shares;

static void find_ground(const pt_ground_setup *restrict ground, pt_rect rect, ground_shares *restrict shares)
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
        shares->fade[pixel / PT_LANES] = fade;
        shares->tone[pixel / PT_LANES] =
            ground->checker_contrast > 0
                ? 1 + ground->checker_contrast * (stripe(ground, ground->u, u, ground->centre_u, inverse) *
                                                  stripe(ground, ground->v, v, ground->centre_v, inverse))
                : pt_floats_splat(1);
        shares->shade[pixel / PT_LANES] = ground->shadow_strength > 0 ? darkness_at(&ground->shadow, u, v) *
                                                                            (fade * ground->shadow_strength)
                                                                      : (pt_floats){0};
    }
}

static void paint_ground(pt_tile_colours *restrict paint, const pt_frame_setup *restrict plan,
                         const pt_ground_setup *restrict ground, pt_rect rect)
{
    ground_shares shares;
    find_ground(ground, rect, &shares);
    for (int pixel = 0; pixel < PT_TILE_PIXELS; pixel += PT_LANES) {
        const pt_floats tone = shares.tone[pixel / PT_LANES];
        const pt_wide_vec4 colour = {ground->colour.x * tone, ground->colour.y * tone,
                                     ground->colour.z * tone, pt_floats_splat(1)};
        const pt_wide_vec4 lit = mix_colours(spread(plan->linear_background), colour,
                                             shares.fade[pixel / PT_LANES] * ground->opacity);
        const pt_wide_vec4 shaded =
            mix_colours(lit, spread((pt_float4){0, 0, 0, 1}), shares.shade[pixel / PT_LANES]);
        pt_wide_vec4_store(paint->backdrop + pixel, shaded);
        pt_ints_store(paint->pixels + pixel, encode(plan, shaded));
    }
}

static void start(pt_tile_colours *paint, const pt_frame_setup *plan, const pt_ground_setup *ground,
                  pt_rect rect)
{
    paint->has_ground = ground != NULL;
    paint->mixed_count = 0;
    memset(paint->is_mixed, 0, sizeof paint->is_mixed);
    if (ground) {
        paint_ground(paint, plan, ground, rect);
        return;
    }
    const pt_ints background = background_of(plan);
    for (int pixel = 0; pixel < PT_TILE_PIXELS; pixel += PT_LANES) {
        pt_ints_store(paint->pixels + pixel, background);
    }
}

PT_INLINE pt_wide_vec4 colours_at(const pt_fragment_batch *batch, int i)
{
    return (pt_wide_vec4){pt_floats_load(batch->colours[0] + i), pt_floats_load(batch->colours[1] + i),
                          pt_floats_load(batch->colours[2] + i), pt_floats_load(batch->colours[3] + i)};
}

PT_INLINE void scatter(pt_tile_colours *paint, const int32_t *places, pt_ints packed)
{
    pt_rgba pixels[PT_LANES];
    pt_ints_store(pixels, packed);
    PT_UNROLL
    for (int lane = 0; lane < PT_LANES; lane++) {
        paint->pixels[places[lane] & (PT_TILE_PIXELS - 1)] = pixels[lane];
    }
}

static void set_pixels(pt_tile_colours *paint, const pt_frame_setup *plan, const pt_fragment_batch *batch)
{
    for (int i = 0; i < batch->count; i += PT_LANES) {
        scatter(paint, batch->places + i, encode(plan, colours_at(batch, i)));
    }
}

/* Starts the samples of the batch's pixels as the backdrop where they are new, and gives its colours. */
static void mix_pixels(pt_tile_colours *restrict paint, const pt_frame_setup *plan,
                       const pt_fragment_batch *restrict batch, pt_float4 *colours)
{
    const pt_float4 background = plan->linear_background;
    int count = paint->mixed_count;
    for (int i = 0; i < batch->count; i++) {
        const int pixel = batch->places[i] & (PT_TILE_PIXELS - 1);
        paint->mixed[count] = pixel;
        count += 1 - paint->is_mixed[pixel];
        paint->is_mixed[pixel] = 1;
    }
    for (int i = paint->mixed_count; i < count; i++) {
        const pt_float4 behind = paint->has_ground ? paint->backdrop[paint->mixed[i]] : background;
        pt_float4 *samples = paint->samples + paint->mixed[i] * PT_MAX_SAMPLES;
        samples[0] = samples[1] = samples[2] = samples[3] = behind;
    }
    paint->mixed_count = count;
    for (int i = 0; i < batch->count; i += PT_LANES) {
        pt_wide_vec4_store(colours + i, colours_at(batch, i));
    }
}

/* Without a branch, which would be mispredicted half of the time. */
PT_INLINE pt_float4 *sample_or_spare(pt_tile_colours *paint, int place, int sample)
{
    const int own = (place & (PT_TILE_PIXELS - 1)) * PT_MAX_SAMPLES + sample;
    const int held = -(place >> (PT_SAMPLE_MASK_SHIFT + sample) & 1);
    return paint->samples + ((own & held) | (PT_TILE_SAMPLES & ~held));
}

static void set_samples(pt_tile_colours *paint, const pt_frame_setup *plan, const pt_fragment_batch *batch)
{
    pt_float4 colours[PT_FRAGMENT_BATCH_SIZE];
    mix_pixels(paint, plan, batch, colours);
    for (int i = 0; i < batch->count; i++) {
        const int place = batch->places[i];
        const pt_float4 colour = colours[i];
        PT_UNROLL
        for (int sample = 0; sample < PT_MAX_SAMPLES; sample++) {
            *sample_or_spare(paint, place, sample) = colour;
        }
    }
}

static void blend_samples(pt_tile_colours *paint, const pt_frame_setup *plan, const pt_fragment_batch *batch)
{
    pt_float4 colours[PT_FRAGMENT_BATCH_SIZE];
    mix_pixels(paint, plan, batch, colours);
    for (int i = 0; i < batch->count; i++) {
        const int place = batch->places[i];
        const pt_float4 *samples = paint->samples + (place & (PT_TILE_PIXELS - 1)) * PT_MAX_SAMPLES;
        for (int sample = 0; sample < plan->pattern.count; sample++) {
            *sample_or_spare(paint, place, sample) = colours[i] + samples[sample] * (1 - colours[i][3]);
        }
    }
}

static void resolve(pt_tile_colours *paint, const pt_frame_setup *plan)
{
    const int count = paint->mixed_count;
    for (int i = count; i % PT_LANES != 0; i++) {
        paint->mixed[i] = paint->mixed[count - 1];
    }
    for (int i = 0; i < count; i += PT_LANES) {
        pt_float4 means[PT_LANES];
        PT_UNROLL
        for (int lane = 0; lane < PT_LANES; lane++) {
            const pt_float4 *s = paint->samples + paint->mixed[i + lane] * PT_MAX_SAMPLES;
            means[lane] = plan->pattern.count == 1 ? s[0] : ((s[0] + s[1]) + (s[2] + s[3])) * 0.25F;
        }
        scatter(paint, paint->mixed + i, encode(plan, pt_wide_vec4_load(means)));
    }
}

static bool deliver(pt_tile_colours *paint, const pt_frame_setup *plan, pt_rect rect, pt_picture *picture)
{
    resolve(paint, plan);
    const int width = rect.right - rect.left + 1;
    const pt_ints background = background_of(plan);
    pt_ints differences = {0};
    for (int y = rect.top; y <= rect.bottom; y++) {
        const pt_rgba *from = paint->pixels + (y - rect.top) * PT_TILE_SIZE;
        pt_rgba *to = picture->pixels + y * picture->width + rect.left;
        int x = 0;
        for (; x + PT_LANES <= width; x += PT_LANES) {
            const pt_ints pixels = pt_ints_load(from + x);
            differences |= pixels ^ background;
            pt_ints_store(to + x, pixels);
        }
        for (; x < width; x++) {
            differences |= pt_ints_splat(!pt_rgba_equal(from[x], plan->background));
            to[x] = from[x];
        }
    }
    return pt_mask_bits(differences != 0) != 0;
}

/* Encoders pass over these pixels, so they need not take room in the cache. */
static void blank(const pt_frame_setup *plan, pt_rect rect, pt_picture *picture)
{
    const pt_ints background = background_of(plan);
    for (int y = rect.top; y <= rect.bottom; y++) {
        pt_rgba *to = picture->pixels + y * picture->width + rect.left;
        const pt_rgba *end = to + (rect.right - rect.left + 1);
        for (; to < end && (uintptr_t)to % sizeof background != 0; to++) {
            *to = plan->background;
        }
        for (; end - to >= PT_LANES; to += PT_LANES) {
            pt_ints_stream(to, background);
        }
        for (; to < end; to++) {
            *to = plan->background;
        }
    }
    pt_stream_fence();
}

const pt_resolve_kernel PT_KERNEL(pt_resolve_kernel) = {start,         set_pixels, set_samples,
                                                        blend_samples, deliver,    blank};

#include "raster/blur_weights.h"
#include "raster/ground.h"

/* Layers have a border of zeros, so that a blur can read past the texels that it writes. */
enum { BORDER = 24, STRIDE = PT_GROUND_SHADOW_SIDE + 2 * BORDER, QUAD = 4, STRIP = 4 * QUAD };

typedef struct layer_settings {
    int blur_radius; /* in texels, at most BORDER */
    float strength;
} layer_settings;

static const layer_settings LAYER_SETTINGS[PT_GROUND_SHADOW_LAYERS] = {{4, 0.8F}, {10, 0.85F}, {20, 0.7F}};

/* The heights, in radii of the disc, at which a caster has passed wholly into the second and third layer. */
static const float middle_height = 0.2F;
static const float top_height = 1.2F;

/* What touches the ground also hides the sky from its surroundings: it counts in the second layer too. */
static const float contact_halo = 1;

static float *allocate_layer(pt_arena *arena)
{
    float *layer = pt_arena_allocate_zeroed(arena, STRIDE * STRIDE, sizeof(float));
    return layer ? layer + BORDER * STRIDE + BORDER : NULL;
}

/* Looks up from one radius under the ground, with axes sheared so that a point lands where its shadow falls.
 */
static pt_camera camera_below(const pt_ground *ground)
{
    const pt_vec3 light = pt_vec3_scale(ground->toward_light, 1 / ground->toward_light.y);
    return (pt_camera){
        .eye = pt_vec3_mul_add(ground->centre, light, -ground->radius),
        .right = {1, -light.x, 0},
        .up = {0, light.z, -1},
        .forward = {0, 1, 0},
        .half_height = ground->radius,
        .orthographic = true,
        .near = 0.9F * ground->radius,
    };
}

bool pt_ground_shadow_begin(pt_ground_shadow *shadow, const pt_draw_list *list, pt_arena *arena,
                            pt_frame_setup *view)
{
    const float limit = list->ground.max_blur_scale;
    *shadow = (pt_ground_shadow){
        .radius = list->ground.radius,
        .blur_scale = limit > 0 ? pt_minf(limit / list->ground.radius, 1) : 1,
        .scratch = allocate_layer(arena),
        .darkness =
            pt_arena_allocate_zeroed(arena, PT_GROUND_SHADOW_SIDE * PT_GROUND_SHADOW_SIDE, sizeof(float)),
    };
    bool complete = shadow->scratch && shadow->darkness;
    for (int layer = 0; layer < PT_GROUND_SHADOW_LAYERS; layer++) {
        shadow->layers[layer] = allocate_layer(arena);
        complete = complete && shadow->layers[layer];
    }
    const pt_camera camera = camera_below(&list->ground);
    if (!complete || !pt_frame_setup_init_shadow(view, list, &camera, PT_GROUND_SHADOW_SIDE, arena)) {
        return false;
    }
    for (int i = 0; i < view->draw_count; i++) {
        view->draws[i].double_sided = true;
    }
    return true;
}

void pt_ground_shadow_set(const void *target, int x, int y, const float *nearness)
{
    const pt_ground_shadow *shadow = target;
    const float per_unit = 1 / shadow->radius;
    const float per_scale = 1 / shadow->blur_scale;
    float covered = 0;
    float risen = 0;
    float high = 0;
    for (int sample = 0; sample < PT_MAX_SAMPLES; sample++) {
        if (nearness[sample] > -INFINITY) {
            const float height = (-nearness[sample] * per_unit - 1) * per_scale;
            covered++;
            risen += pt_clampf(height * (1 / middle_height), 0, 1);
            high += pt_clampf((height - middle_height) * (1 / (top_height - middle_height)), 0, 1);
        }
    }
    const float low = covered - risen;
    shadow->layers[0][y * STRIDE + x] = low / PT_MAX_SAMPLES;
    shadow->layers[1][y * STRIDE + x] = (risen - high + low * contact_halo) / PT_MAX_SAMPLES;
    shadow->layers[2][y * STRIDE + x] = high / PT_MAX_SAMPLES;
}

static const pt_rect empty_rect = {PT_GROUND_SHADOW_SIDE, PT_GROUND_SHADOW_SIDE, -1, -1};

static pt_rect covered_strips(const float *layer)
{
    pt_rect covered = empty_rect;
    for (int y = 0; y < PT_GROUND_SHADOW_SIDE; y++) {
        for (int x = 0; x < PT_GROUND_SHADOW_SIDE; x += STRIP) {
            const float *at = layer + y * STRIDE + x;
            const pt_float4 sum = pt_float4_load(at) + pt_float4_load(at + QUAD) +
                                  pt_float4_load(at + 2 * QUAD) + pt_float4_load(at + 3 * QUAD);
            if (sum[0] + sum[1] + sum[2] + sum[3] > 0) {
                covered = pt_rect_union(covered, (pt_rect){x, y, x + STRIP - 1, y});
            }
        }
    }
    return covered;
}

/* Blurs STRIP texels in a row, with taps `step` apart. */
static inline void blur_strip(const float *from, int step, const float *weights, int radius,
                              pt_float4 sums[4])
{
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        sums[i] = pt_float4_load(from + i * QUAD) * weights[0];
    }
    for (int tap = 1; tap <= radius; tap++) {
#pragma GCC unroll 4
        for (int i = 0; i < 4; i++) {
            const float *middle = from + i * QUAD;
            sums[i] +=
                (pt_float4_load(middle - tap * step) + pt_float4_load(middle + tap * step)) * weights[tap];
        }
    }
}

static void add_blurred(pt_ground_shadow *shadow, const float *layer, layer_settings settings)
{
    const pt_rect covered = covered_strips(layer);
    if (covered.right < covered.left) {
        return;
    }
    const int radius = pt_max((int)((float)settings.blur_radius * shadow->blur_scale + 0.5F), 1);
    const pt_rect bounds = {pt_max(covered.left - radius, 0) / STRIP * STRIP, pt_max(covered.top - radius, 0),
                            pt_min(covered.right + radius, PT_GROUND_SHADOW_SIDE - 1),
                            pt_min(covered.bottom + radius, PT_GROUND_SHADOW_SIDE - 1)};
    float weights[BORDER + 1] = {0};
    pt_blur_weights_fill(radius, weights);
    pt_float4 sums[4];
    for (int y = covered.top; y <= covered.bottom; y++) {
        for (int x = bounds.left; x <= bounds.right; x += STRIP) {
            blur_strip(layer + y * STRIDE + x, 1, weights, radius, sums);
            memcpy(shadow->scratch + y * STRIDE + x, sums, sizeof sums);
        }
    }
    for (int y = bounds.top; y <= bounds.bottom; y++) {
        for (int x = bounds.left; x <= bounds.right; x += STRIP) {
            blur_strip(shadow->scratch + y * STRIDE + x, STRIDE, weights, radius, sums);
            for (int i = 0; i < 4; i++) {
                float *darkness = shadow->darkness + y * PT_GROUND_SHADOW_SIDE + x + i * QUAD;
                pt_float4_store(darkness, pt_float4_load(darkness) + sums[i] * settings.strength);
            }
        }
    }
    memset(shadow->scratch + covered.top * STRIDE, 0,
           (size_t)(covered.bottom - covered.top + 1) * STRIDE * sizeof(float));
    shadow->bounds = pt_rect_union(shadow->bounds, bounds);
}

void pt_ground_shadow_blur(pt_ground_shadow *shadow)
{
    shadow->bounds = empty_rect;
    for (int layer = 0; layer < PT_GROUND_SHADOW_LAYERS; layer++) {
        add_blurred(shadow, shadow->layers[layer], LAYER_SETTINGS[layer]);
    }
}

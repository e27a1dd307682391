#include "raster/shadow_map.h"

#include "raster/blur_weights.h"

enum { MAX_BLUR_RADIUS = 8 };

typedef struct map_settings {
    int side, blur_radius; /* in texels */
    float lift;            /* in texels */
    float min_deviation;   /* in diameters of the sphere */
    float range;           /* in diameters: a caster this far in front counts half */
    float gain;            /* above 1, which closes the leaks of light behind several layers */
} map_settings;

static const map_settings SETTINGS[] = {
    [PT_SHADOW_MAP_KEY] = {192, 1, 0.8F, 0.003F, 1000, 1.25F},
    [PT_SHADOW_MAP_AMBIENT] = {96, 4, 0.15F, 0.005F, 0.07F, 1.7F},
};

static pt_camera camera_at(const pt_self_shadows *self_shadows, pt_vec3 toward_light)
{
    /* Level, so that the texels rotate smoothly with a light that goes round. */
    const pt_vec3 level = {toward_light.z, 0, -toward_light.x};
    const pt_vec3 right = pt_vec3_length(level) > 1e-4F ? pt_vec3_normalize(level) : pt_vec3_axis(0);
    return (pt_camera){
        .eye = pt_vec3_mul_add(self_shadows->centre, toward_light, 2 * self_shadows->radius),
        .right = right,
        .up = pt_vec3_cross(toward_light, right),
        .forward = pt_vec3_scale(toward_light, -1),
        .half_height = self_shadows->radius,
        .orthographic = true,
        .near = 0.01F * self_shadows->radius,
    };
}

bool pt_shadow_map_begin(pt_shadow_map *map, pt_shadow_map_kind kind, const pt_draw_list *list,
                         pt_arena *arena, pt_frame_setup *view)
{
    const pt_self_shadows *self_shadows = &list->lighting.self_shadows;
    const map_settings settings = SETTINGS[kind];
    const pt_camera camera =
        camera_at(self_shadows, kind == PT_SHADOW_MAP_KEY ? list->lighting.lights[0].direction
                                                          : self_shadows->toward_ambient);
    const float per_unit = 0.5F / self_shadows->radius;
    *map = (pt_shadow_map){
        .side = settings.side,
        .blur_radius = settings.blur_radius,
        .texels = pt_arena_allocate_zeroed(arena, settings.side * settings.side, sizeof(pt_float4)),
        .origin = self_shadows->centre,
        .across = pt_vec3_scale(camera.right, (float)settings.side * per_unit),
        .down = pt_vec3_scale(camera.up, (float)-settings.side * per_unit),
        .away = pt_vec3_scale(camera.forward, per_unit),
        .per_unit = per_unit,
        .lift = settings.lift / ((float)settings.side * per_unit),
        .min_variance = settings.min_deviation * settings.min_deviation,
        .falloff = 1 / (settings.range * settings.range),
        .gain = settings.gain,
        .strength = pt_clampf(self_shadows->strengths[kind], 0, 1),
    };
    return map->texels && pt_frame_setup_init_shadow(view, list, &camera, settings.side, arena);
}

/* Depths count from the sphere's centre, in diameters. A border as wide as the blur stays empty. */
void pt_shadow_map_set(const void *target, int x, int y, const float *nearness)
{
    const pt_shadow_map *map = target;
    if (pt_min(x, y) <= map->blur_radius || pt_max(x, y) >= map->side - 1 - map->blur_radius) {
        return;
    }
    pt_float4 sum = {0};
    for (int sample = 0; sample < PT_MAX_SAMPLES; sample++) {
        const float depth = -nearness[sample] * map->per_unit - 1;
        if (depth < 1) {
            sum += (pt_float4){1, depth, depth * depth, 0};
        }
    }
    map->texels[y * map->side + x] = sum * (1.0F / PT_MAX_SAMPLES);
}

/* Adds a texel to its neighbours in another buffer, unless it is empty, as most are. */
static inline void scatter_texel(pt_float4 texel, pt_float4 *around, int step, const float *weights,
                                 int radius)
{
    if (texel[0] > 0) {
        around[0] += texel * weights[0];
        for (int tap = 1; tap <= radius; tap++) {
            const pt_float4 weighted = texel * weights[tap];
            around[-tap * step] += weighted;
            around[tap * step] += weighted;
        }
    }
}

bool pt_shadow_map_blur(pt_shadow_map *map, pt_arena *arena)
{
    const int side = map->side;
    const int radius = map->blur_radius;
    pt_float4 *blurred = pt_arena_allocate_zeroed(arena, side * side, sizeof *blurred);
    pt_float4 *row = pt_arena_allocate_zeroed(arena, side, sizeof *row);
    if (!blurred || !row) {
        return false;
    }
    float weights[MAX_BLUR_RADIUS + 1];
    pt_blur_weights_fill(radius, weights);
    for (int y = radius; y < side - radius; y++) {
        const pt_float4 *texels = map->texels + y * side;
        int first = 0;
        int last = side - 1;
        while (first <= last && texels[first][0] == 0) {
            first++;
        }
        while (last >= first && texels[last][0] == 0) {
            last--;
        }
        for (int x = first; x <= last; x++) {
            scatter_texel(texels[x], row + x, 1, weights, radius);
        }
        for (int x = first - radius; first <= last && x <= last + radius; x++) {
            scatter_texel(row[x], blurred + y * side + x, side, weights, radius);
            row[x] = (pt_float4){0};
        }
    }
    map->texels = blurred;
    return true;
}

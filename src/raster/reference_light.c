/* How much light reaches a point, and what its surface makes of it. */
#include "raster/reference.h"
#include "raster/shading_constants.h"

static pt_float4 mix(pt_float4 a, pt_float4 b, float share)
{
    return a + (b - a) * share;
}

static pt_float4 filter_moments(const pt_shadow_map *map, float x, float y)
{
    const pt_float4 *upper = map->texels + (int)y * map->side + (int)x;
    const pt_float4 *lower = upper + map->side;
    const float across = x - floorf(x);
    return mix(mix(upper[0], upper[1], across), mix(lower[0], lower[1], across), y - floorf(y));
}

/* Chebyshev's bound on the share of the depths around there that are nearer the light than the point. */
float pt_reference_visibility(const pt_shadow_map *map, pt_vec3 position, pt_vec3 normal)
{
    if (!map->texels) {
        return 1;
    }
    const pt_vec3 offset = pt_vec3_sub(pt_vec3_mul_add(position, normal, map->lift), map->origin);
    const float middle = (float)map->side / 2 - 0.5F;
    const float last = (float)map->side - 1.5F;
    const pt_float4 moments =
        filter_moments(map, pt_clampf(pt_vec3_dot(offset, map->across) + middle, 0, last),
                       pt_clampf(pt_vec3_dot(offset, map->down) + middle, 0, last));
    const float inverse = 1 / pt_maxf(moments[0], PT_MIN_SHADOW_COVERAGE);
    const float mean = moments[1] * inverse;
    const float variance = pt_maxf(moments[2] * inverse - mean * mean, 0) + map->least_variance;
    const float behind = pt_clampf(pt_vec3_dot(offset, map->away) - mean, 0, 2);
    const float squared = behind * behind;
    const float blocked = squared * map->gain / ((variance + squared) * (1 + squared * map->falloff));
    return 1 - pt_minf(blocked, 1) * (moments[0] * map->strength);
}

/* What follows from a surface's metalness and roughness. */
typedef struct finish {
    float metallic;
    float diffuse;   /* the share of the colour that scatters */
    float gloss;     /* 1 - roughness */
    float spread;    /* GGX's alpha squared */
    float highlight; /* the constant factor of the highlight */
} finish;

/* Real metal scatters nothing, but with only three lights to mirror it would be nearly black. */
static finish finish_of(const pt_lit_point *point)
{
    const float metallic = pt_clampf(point->metallic, 0, 1);
    const float roughness = pt_clampf(point->roughness, PT_MIN_ROUGHNESS, 1);
    const float width = roughness * roughness;
    return (finish){metallic, 1 - metallic * (0.8F - 0.5F * roughness), 1 - roughness, width * width,
                    width * width / (width + 0.5F)};
}

/* The light that reaches a surface, by what the surface does with it. */
typedef struct light_sums {
    pt_vec3 scattered, mirrored;
    pt_vec3 grazing; /* mirrored whatever the surface's colour */
} light_sums;

/* GGX's distribution with Kelemen's visibility term. With h = light + eye, `span` is h . h and `rise` is
 * normal . h, so no square root is needed. */
static float highlight(const finish *own, float rise, float span)
{
    const float peak = pt_minf(rise * rise, span) * (own->spread - 1) + span;
    return own->highlight * (span * span) / (peak * peak * pt_maxf(span, 0.4F));
}

static light_sums gather_light(const pt_frame_setup *plan, const pt_lit_point *point, const finish *own)
{
    const pt_lighting *lighting = &plan->lighting;
    const pt_vec3 normal = point->normal;
    const pt_vec3 eye = point->eye;
    const float open = point->reach[1];
    const float facing = pt_vec3_dot(normal, eye);
    const float upward = pt_clampf(facing * normal.y + (0.5F - 0.5F * eye.y), 0, 1); /* of the mirrored ray */
    const pt_vec3 sky = pt_vec3_lerp(lighting->ground_ambient, lighting->sky, upward);
    const pt_vec3 surroundings =
        pt_vec3_scale(pt_vec3_mul_add(sky, plan->glow, upward * upward * own->gloss), open);
    const float edge = pt_clampf(1 - facing, 0, 1);
    light_sums sums = {
        .scattered = pt_vec3_scale(
            pt_vec3_lerp(lighting->ground_ambient, lighting->sky, normal.y * 0.5F + 0.5F), open),
        .mirrored = surroundings,
        .grazing =
            pt_vec3_scale(surroundings, edge * edge * (edge * edge) * (PT_GRAZING_REFLECTANCE * own->gloss)),
    };
    for (int i = 0; i < lighting->light_count; i++) {
        const pt_light *light = &lighting->lights[i];
        const float turned = pt_maxf(pt_vec3_dot(normal, light->direction), 0);
        const float lit = turned * (i == 0 ? point->reach[0] : open);
        const float span = pt_maxf(2 + 2 * pt_vec3_dot(eye, light->direction), 0.001F);
        sums.scattered = pt_vec3_mul_add(sums.scattered, light->colour, lit);
        sums.mirrored =
            pt_vec3_mul_add(sums.mirrored, light->colour, lit * highlight(own, turned + facing, span));
    }
    return sums;
}

/* The identity up to the knee, and from there a curve that nears 1 and starts with the same slope. */
static float roll_off(float value)
{
    const float room = 1 - PT_TONE_KNEE;
    return value > PT_TONE_KNEE ? 1 - room * room / (value - (PT_TONE_KNEE - room)) : value;
}

static float light_channel(const finish *own, float colour, float scattered, float mirrored, float grazing)
{
    const float reflectance = colour * own->metallic + PT_DIELECTRIC_REFLECTANCE * (1 - own->metallic);
    return roll_off(colour * own->diffuse * scattered + reflectance * mirrored + grazing);
}

static pt_vec3 light_toon(const pt_lighting *lighting, const pt_lit_point *point)
{
    const float lit = pt_vec3_dot(point->normal, lighting->lights[0].direction) * point->reach[0];
    const float band = pt_clampf((lit - PT_TOON_THRESHOLD) * PT_TOON_SLOPE, 0, 1);
    const pt_vec3 sum = pt_vec3_mul_add(lighting->sky, lighting->lights[0].colour, band);
    return (pt_vec3){roll_off(point->colour.x * sum.x), roll_off(point->colour.y * sum.y),
                     roll_off(point->colour.z * sum.z)};
}

pt_vec3 pt_reference_light(const pt_frame_setup *plan, const pt_lit_point *point)
{
    if (plan->lighting.toon) {
        return light_toon(&plan->lighting, point);
    }
    const finish own = finish_of(point);
    const light_sums sums = gather_light(plan, point, &own);
    return (pt_vec3){light_channel(&own, point->colour.x, sums.scattered.x, sums.mirrored.x, sums.grazing.x),
                     light_channel(&own, point->colour.y, sums.scattered.y, sums.mirrored.y, sums.grazing.y),
                     light_channel(&own, point->colour.z, sums.scattered.z, sums.mirrored.z, sums.grazing.z)};
}

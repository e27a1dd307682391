/* How much light reaches a point, and how the surface reflects it. */
#include "raster/reference.h"
#include "raster/shading_constants.h"

static pt_float4 mix(pt_float4 a, pt_float4 b, float factor)
{
    return a + (b - a) * factor;
}

static pt_float4 filter_moments(const pt_shadow_map *map, float x, float y)
{
    const pt_float4 *upper = map->texels + (int)y * map->side + (int)x;
    const pt_float4 *lower = upper + map->side;
    const float across = x - floorf(x);
    return mix(mix(upper[0], upper[1], across), mix(lower[0], lower[1], across), y - floorf(y));
}

/* Chebyshev's bound on the fraction of the nearby depths that are nearer the light than the point. */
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
    const float variance = pt_maxf(moments[2] * inverse - mean * mean, 0) + map->min_variance;
    const float behind = pt_clampf(pt_vec3_dot(offset, map->away) - mean, 0, 2);
    const float squared = behind * behind;
    const float blocked = squared * map->gain / ((variance + squared) * (1 + squared * map->falloff));
    return 1 - pt_minf(blocked, 1) * (moments[0] * map->strength);
}

/* The terms that follow from a surface's metalness and roughness. */
typedef struct brdf_terms {
    float metallic;
    float diffuse;   /* the fraction of the colour that scatters */
    float gloss;     /* 1 - roughness */
    float spread;    /* GGX's alpha squared */
    float highlight; /* the constant factor of the highlight */
} brdf_terms;

/* Real metal scatters nothing, but with only three lights to mirror it would be nearly black. */
static brdf_terms brdf_of(const pt_lit_point *point)
{
    const float metallic = pt_clampf(point->metallic, 0, 1);
    const float roughness = pt_clampf(point->roughness, PT_MIN_ROUGHNESS, 1);
    const float width = roughness * roughness;
    return (brdf_terms){metallic, 1 - metallic * (0.8F - 0.5F * roughness), 1 - roughness, width * width,
                        width * width / (width + 0.5F)};
}

/* The light that reaches a surface, by what the surface does with it. */
typedef struct light_sums {
    pt_vec3 diffuse, specular;
    pt_vec3 grazing; /* mirrored whatever the surface's colour */
} light_sums;

/* GGX's distribution with Kelemen's visibility term. With h = light + eye, `span` is h . h and `rise` is
 * normal . h, so no square root is needed. */
static float highlight(const brdf_terms *brdf, float rise, float span)
{
    const float peak = pt_minf(rise * rise, span) * (brdf->spread - 1) + span;
    return brdf->highlight * (span * span) / (peak * peak * pt_maxf(span, 0.4F));
}

static light_sums gather_light(const pt_frame_setup *setup, const pt_lit_point *point, const brdf_terms *brdf)
{
    const pt_lighting *lighting = &setup->lighting;
    const pt_vec3 normal = point->normal;
    const pt_vec3 eye = point->eye;
    const float ambient_visibility = point->visibility[1];
    const float facing = pt_vec3_dot(normal, eye);
    const float upward = pt_clampf(facing * normal.y + (0.5F - 0.5F * eye.y), 0, 1); /* of the mirrored ray */
    const pt_vec3 sky = pt_vec3_lerp(lighting->ground_ambient, lighting->sky, upward);
    const pt_vec3 surroundings = pt_vec3_scale(
        pt_vec3_mul_add(sky, setup->light_reflection, upward * upward * brdf->gloss), ambient_visibility);
    const float edge = pt_clampf(1 - facing, 0, 1);
    light_sums sums = {
        .diffuse =
            pt_vec3_scale(pt_vec3_lerp(lighting->ground_ambient, lighting->sky, normal.y * 0.5F + 0.5F),
                          ambient_visibility),
        .specular = surroundings,
        .grazing =
            pt_vec3_scale(surroundings, edge * edge * (edge * edge) * (PT_GRAZING_REFLECTANCE * brdf->gloss)),
    };
    for (int i = 0; i < lighting->light_count; i++) {
        const pt_light *light = &lighting->lights[i];
        const float cosine = pt_maxf(pt_vec3_dot(normal, light->direction), 0);
        const float lit = cosine * (i == 0 ? point->visibility[0] : ambient_visibility);
        const float span = pt_maxf(2 + 2 * pt_vec3_dot(eye, light->direction), 0.001F);
        sums.diffuse = pt_vec3_mul_add(sums.diffuse, light->colour, lit);
        sums.specular =
            pt_vec3_mul_add(sums.specular, light->colour, lit * highlight(brdf, cosine + facing, span));
    }
    return sums;
}

/* The identity up to the knee, and from there a curve that nears 1 and starts with the same slope. */
static float roll_off(float value)
{
    const float room = 1 - PT_TONE_KNEE;
    return value > PT_TONE_KNEE ? 1 - room * room / (value - (PT_TONE_KNEE - room)) : value;
}

static float light_channel(const brdf_terms *brdf, float colour, float diffuse, float specular, float grazing)
{
    const float reflectance = colour * brdf->metallic + PT_DIELECTRIC_REFLECTANCE * (1 - brdf->metallic);
    return roll_off(colour * brdf->diffuse * diffuse + reflectance * specular + grazing);
}

static pt_vec3 light_toon(const pt_lighting *lighting, const pt_lit_point *point)
{
    const float lit = pt_vec3_dot(point->normal, lighting->lights[0].direction) * point->visibility[0];
    const float band = pt_clampf((lit - PT_TOON_THRESHOLD) * PT_TOON_SLOPE, 0, 1);
    const pt_vec3 sum = pt_vec3_mul_add(lighting->sky, lighting->lights[0].colour, band);
    return (pt_vec3){roll_off(point->colour.x * sum.x), roll_off(point->colour.y * sum.y),
                     roll_off(point->colour.z * sum.z)};
}

pt_vec3 pt_reference_light(const pt_frame_setup *setup, const pt_lit_point *point)
{
    if (setup->lighting.toon) {
        return light_toon(&setup->lighting, point);
    }
    const brdf_terms brdf = brdf_of(point);
    const light_sums sums = gather_light(setup, point, &brdf);
    return (pt_vec3){light_channel(&brdf, point->colour.x, sums.diffuse.x, sums.specular.x, sums.grazing.x),
                     light_channel(&brdf, point->colour.y, sums.diffuse.y, sums.specular.y, sums.grazing.y),
                     light_channel(&brdf, point->colour.z, sums.diffuse.z, sums.specular.z, sums.grazing.z)};
}

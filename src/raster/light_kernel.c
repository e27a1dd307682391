/* Shadows and lighting, a fragment a lane. The SIMD version of reference_light.c. */
#include "raster/fragment_vectors.h"

PT_INLINE pt_floats mix(pt_floats a, pt_floats b, pt_floats factor)
{
    return a + (b - a) * factor;
}

PT_INLINE pt_wide_vec3 filter_moments(const pt_shadow_map *map, pt_floats x, pt_floats y)
{
    const pt_ints column = pt_floats_to_ints(x);
    const pt_ints row = pt_floats_to_ints(y);
    const pt_floats across = x - pt_ints_to_floats(column);
    int32_t texels[PT_LANES];
    pt_ints_store(texels, row * map->side + column);
    pt_wide_vec3 rows[2];
    PT_UNROLL
    for (int i = 0; i < 2; i++) {
        const pt_wide_vec4 left =
            pt_wide_vec4_gather(map->texels + i * map->side, sizeof(pt_float4), texels, 1);
        const pt_wide_vec4 right =
            pt_wide_vec4_gather(map->texels + i * map->side + 1, sizeof(pt_float4), texels, 1);
        rows[i] = (pt_wide_vec3){mix(left.x, right.x, across), mix(left.y, right.y, across),
                                 mix(left.z, right.z, across)};
    }
    const pt_floats down = y - pt_ints_to_floats(row);
    return (pt_wide_vec3){mix(rows[0].x, rows[1].x, down), mix(rows[0].y, rows[1].y, down),
                          mix(rows[0].z, rows[1].z, down)};
}

PT_INLINE pt_floats visibility_of(const pt_shadow_map *map, pt_wide_vec3 position, pt_wide_vec3 normal)
{
    const pt_wide_vec3 offset =
        pt_wide_vec3_sub(pt_wide_vec3_add(position, pt_wide_vec3_scale(normal, pt_floats_splat(map->lift))),
                         pt_wide_vec3_splat(map->origin));
    const float middle = (float)map->side / 2 - 0.5F;
    const float last = (float)map->side - 1.5F;
    const pt_wide_vec3 moments =
        filter_moments(map, pt_floats_clamp(pt_wide_vec3_project(offset, map->across) + middle, 0, last),
                       pt_floats_clamp(pt_wide_vec3_project(offset, map->down) + middle, 0, last));
    const pt_floats inverse = 1 / pt_floats_max(moments.x, pt_floats_splat(PT_MIN_SHADOW_COVERAGE));
    const pt_floats mean = moments.y * inverse;
    const pt_floats variance =
        pt_floats_max(moments.z * inverse - mean * mean, (pt_floats){0}) + map->min_variance;
    const pt_floats behind = pt_floats_clamp(pt_wide_vec3_project(offset, map->away) - mean, 0, 2);
    const pt_floats squared = behind * behind;
    const pt_floats blocked = squared * map->gain / ((variance + squared) * (1 + squared * map->falloff));
    return 1 - pt_floats_min(blocked, pt_floats_splat(1)) * (moments.x * map->strength);
}

static void find_shadows(pt_fragment_batch *batch, const pt_frame_setup *setup)
{
    const pt_projection *projection = &setup->projection;
    for (int i = 0; i < batch->count; i += PT_LANES) {
        pt_wide_vec3 start = pt_wide_vec3_mul_add(pt_wide_vec3_splat(projection->start),
                                                  projection->start_per_x, pt_floats_load(batch->x + i));
        start = pt_wide_vec3_mul_add(start, projection->start_per_y, pt_floats_load(batch->y + i));
        const pt_wide_vec3 position =
            pt_wide_vec3_sub(start, pt_wide_vec3_scale(pt_view_vectors(batch, projection, i),
                                                       pt_floats_load(batch->depths + i)));
        for (int light = 0; light < PT_SHADOWED_LIGHTS; light++) {
            if (setup->shadow_maps[light].texels) {
                pt_floats_store(
                    batch->visibility[light] + i,
                    visibility_of(&setup->shadow_maps[light], position, pt_rows_load(batch->normals, i)));
            }
        }
    }
}

typedef struct wide_brdf {
    pt_floats metallic, diffuse, gloss, spread, highlight;
} wide_brdf;

PT_INLINE wide_brdf brdf_of(pt_floats raw_metallic, pt_floats raw_roughness)
{
    const pt_floats metallic = pt_floats_clamp(raw_metallic, 0, 1);
    const pt_floats roughness = pt_floats_clamp(raw_roughness, PT_MIN_ROUGHNESS, 1);
    const pt_floats width = roughness * roughness;
    return (wide_brdf){metallic, 1 - metallic * (0.8F - 0.5F * roughness), 1 - roughness, width * width,
                       width * width / (width + 0.5F)};
}

typedef struct wide_light_sums {
    pt_wide_vec3 diffuse, specular, grazing;
} wide_light_sums;

PT_INLINE pt_floats highlight(const wide_brdf *brdf, pt_floats rise, pt_floats span)
{
    const pt_floats peak = pt_floats_min(rise * rise, span) * (brdf->spread - 1) + span;
    return brdf->highlight * (span * span) / (peak * peak * pt_floats_max(span, pt_floats_splat(0.4F)));
}

PT_INLINE wide_light_sums gather_light(pt_fragment_batch *batch, int at, const pt_frame_setup *setup,
                                       const wide_brdf *brdf)
{
    const pt_lighting *lighting = &setup->lighting;
    const pt_wide_vec3 normal = pt_rows_load(batch->normals, at);
    const pt_wide_vec3 eye = pt_rows_load(batch->eye, at);
    const pt_floats ambient_visibility = pt_floats_load(batch->visibility[1] + at);
    const pt_wide_vec3 ground_ambient = pt_wide_vec3_splat(lighting->ground_ambient);
    const pt_vec3 to_sky = pt_vec3_sub(lighting->sky, lighting->ground_ambient);
    const pt_floats facing = pt_wide_vec3_dot(normal, eye);
    const pt_floats upward = pt_floats_clamp(facing * normal.y + (0.5F - 0.5F * eye.y), 0, 1);
    const pt_wide_vec3 sky = pt_wide_vec3_mul_add(ground_ambient, to_sky, upward);
    const pt_wide_vec3 surroundings =
        pt_wide_vec3_scale(pt_wide_vec3_mul_add(sky, setup->light_reflection, upward * upward * brdf->gloss),
                           ambient_visibility);
    const pt_floats edge = pt_floats_clamp(1 - facing, 0, 1);
    wide_light_sums sums = {
        .diffuse = pt_wide_vec3_scale(pt_wide_vec3_mul_add(ground_ambient, to_sky, normal.y * 0.5F + 0.5F),
                                      ambient_visibility),
        .specular = surroundings,
        .grazing = pt_wide_vec3_scale(surroundings,
                                      edge * edge * (edge * edge) * (PT_GRAZING_REFLECTANCE * brdf->gloss)),
    };
    for (int i = 0; i < lighting->light_count; i++) {
        const pt_light *light = &lighting->lights[i];
        const pt_floats cosine =
            pt_floats_max(pt_wide_vec3_project(normal, light->direction), (pt_floats){0});
        const pt_floats lit =
            cosine * (i == 0 ? pt_floats_load(batch->visibility[0] + at) : ambient_visibility);
        const pt_floats span =
            pt_floats_max(2 + 2 * pt_wide_vec3_project(eye, light->direction), pt_floats_splat(0.001F));
        sums.diffuse = pt_wide_vec3_mul_add(sums.diffuse, light->colour, lit);
        sums.specular =
            pt_wide_vec3_mul_add(sums.specular, light->colour, lit * highlight(brdf, cosine + facing, span));
    }
    return sums;
}

PT_INLINE pt_floats roll_off(pt_floats value)
{
    const float room = 1 - PT_TONE_KNEE;
    const pt_ints bright = value > PT_TONE_KNEE;
    return pt_mask_bits(bright)
               ? pt_floats_select(bright, 1 - room * room / (value - (PT_TONE_KNEE - room)), value)
               : value;
}

PT_INLINE pt_floats light_channel(const wide_brdf *brdf, pt_floats colour, pt_floats diffuse,
                                  pt_floats specular, pt_floats grazing)
{
    const pt_floats reflectance = colour * brdf->metallic + PT_DIELECTRIC_REFLECTANCE * (1 - brdf->metallic);
    return roll_off(colour * brdf->diffuse * diffuse + reflectance * specular + grazing);
}

static void light(pt_fragment_batch *restrict batch, const pt_frame_setup *restrict setup)
{
    const pt_draw_material *material = batch->prepared->draw.material;
    wide_brdf brdf = brdf_of(pt_floats_splat(material->metallic), pt_floats_splat(material->roughness));
    for (int i = 0; i < batch->count; i += PT_LANES) {
        if (material->metallic_roughness_map.texture) {
            brdf = brdf_of(material->metallic * pt_floats_load(batch->data[2] + i),
                           material->roughness * pt_floats_load(batch->data[1] + i));
        }
        const wide_light_sums sums = gather_light(batch, i, setup, &brdf);
        pt_wide_vec3 colour = pt_rows_load(batch->colours, i);
        colour.x = light_channel(&brdf, colour.x, sums.diffuse.x, sums.specular.x, sums.grazing.x);
        colour.y = light_channel(&brdf, colour.y, sums.diffuse.y, sums.specular.y, sums.grazing.y);
        colour.z = light_channel(&brdf, colour.z, sums.diffuse.z, sums.specular.z, sums.grazing.z);
        pt_rows_store(batch->colours, i, colour);
    }
}

static void light_toon(pt_fragment_batch *restrict batch, const pt_frame_setup *restrict setup)
{
    const pt_light *key = &setup->lighting.lights[0];
    for (int i = 0; i < batch->count; i += PT_LANES) {
        const pt_floats lit = pt_wide_vec3_project(pt_rows_load(batch->normals, i), key->direction) *
                              pt_floats_load(batch->visibility[0] + i);
        const pt_floats band = pt_floats_clamp((lit - PT_TOON_THRESHOLD) * PT_TOON_SLOPE, 0, 1);
        const pt_wide_vec3 sum =
            pt_wide_vec3_mul_add(pt_wide_vec3_splat(setup->lighting.sky), key->colour, band);
        const pt_wide_vec3 colour = pt_rows_load(batch->colours, i);
        pt_rows_store(batch->colours, i,
                      (pt_wide_vec3){roll_off(colour.x * sum.x), roll_off(colour.y * sum.y),
                                     roll_off(colour.z * sum.z)});
    }
}

const pt_light_kernel PT_KERNEL(pt_light_kernel) = {find_shadows, light, light_toon};

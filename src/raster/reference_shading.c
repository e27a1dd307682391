/* The colour of a triangle at a point of the screen. */
#include "raster/reference.h"
#include "raster/shading_constants.h"

/* The weights of a triangle's second and third corner at a point. */
typedef struct barycentrics {
    float b, c;
} barycentrics;

typedef struct reference_fragment {
    const pt_prepared_draw *prepared;
    const int *vertices;
    barycentrics at, per_x, per_y;
    bool clockwise; /* on the screen */
} reference_fragment;

/* A corner as seen from the screen point, times w. This holds behind the eye too, so a clipped triangle is
 * shaded as a whole. */
static pt_vec3 corner_from(const pt_frame_setup *setup, const pt_prepared_draw *prepared, int vertex, float x,
                           float y)
{
    const pt_screen_vertex corner =
        pt_screen_vertex_project(&setup->projection, pt_vec3_from_rows(prepared->draw.positions, vertex));
    if (isnan(corner.nearness)) {
        return (pt_vec3){corner.x - x * corner.w, corner.y - y * corner.w, corner.w};
    }
    return (pt_vec3){(corner.x - x) * corner.w, (corner.y - y) * corner.w, corner.w};
}

/* The cross product of two corners holds the third's weight in z, with perspective, and in x and y that
 * weight's change across the screen (Olano and Greer, 1997). */
static reference_fragment locate(const pt_frame_setup *setup, int triangle, float x, float y)
{
    const pt_prepared_draw *prepared = pt_prepared_draw_of_triangle(setup, triangle);
    const int *vertices = pt_triangle_indices(prepared, triangle);
    const pt_vec3 a = corner_from(setup, prepared, vertices[0], x, y);
    const pt_vec3 b = corner_from(setup, prepared, vertices[1], x, y);
    const pt_vec3 c = corner_from(setup, prepared, vertices[2], x, y);
    const pt_vec3 of_b = pt_vec3_cross(c, a);
    const pt_vec3 of_c = pt_vec3_cross(a, b);
    const pt_vec3 total = pt_vec3_add(pt_vec3_add(pt_vec3_cross(b, c), of_b), of_c);
    const float inverse = 1 / total.z;
    const barycentrics at = {pt_clampf(of_b.z * inverse, 0, 1), pt_clampf(of_c.z * inverse, 0, 1)};
    return (reference_fragment){
        .prepared = prepared,
        .vertices = vertices,
        .at = at,
        .per_x = {(of_b.x - at.b * total.x) * inverse, (of_c.x - at.c * total.x) * inverse},
        .per_y = {(of_b.y - at.b * total.y) * inverse, (of_c.y - at.c * total.y) * inverse},
        .clockwise = total.z > 0,
    };
}

/* How much a value differs from the first corner's. The vertices' values are `stride` floats apart. */
static float delta(const reference_fragment *point, const float *values, int stride, barycentrics weights)
{
    const float a = values[point->vertices[0] * stride];
    return (values[point->vertices[1] * stride] - a) * weights.b +
           (values[point->vertices[2] * stride] - a) * weights.c;
}

static float interpolate(const reference_fragment *point, const float *values, int stride)
{
    return values[point->vertices[0] * stride] + delta(point, values, stride, point->at);
}

static pt_float4 sample(const reference_fragment *point, const pt_sampler *sampler, bool use_alpha)
{
    if (!sampler->texture) {
        return (pt_float4){1, 1, 1, 1};
    }
    const float *uvs = point->prepared->draw.uvs[sampler->uv_set];
    pt_texture_footprint footprint = {0};
    if (uvs) {
        footprint = (pt_texture_footprint){
            interpolate(point, uvs, 2),         interpolate(point, uvs + 1, 2),
            delta(point, uvs, 2, point->per_x), delta(point, uvs + 1, 2, point->per_x),
            delta(point, uvs, 2, point->per_y), delta(point, uvs + 1, 2, point->per_y)};
    }
    const pt_float4 texel = pt_reference_sample(sampler, footprint, use_alpha);
    return sampler->alpha_only ? (pt_float4){1, 1, 1, texel[3]} : texel;
}

static pt_float4 base_colour(const reference_fragment *point)
{
    const pt_prepared_draw *prepared = point->prepared;
    const pt_draw_material *material = prepared->draw.material;
    pt_float4 colour = {material->colour.x, material->colour.y, material->colour.z, material->alpha};
    colour *= sample(point, &material->colour_map, prepared->alpha_mode != PT_ALPHA_OPAQUE);
    for (int channel = 0; prepared->draw.colours && channel < 4; channel++) {
        colour[channel] *= interpolate(point, prepared->draw.colours + channel, 4);
    }
    return colour;
}

static pt_vec3 view_vector(const pt_projection *projection, float x, float y)
{
    return pt_vec3_mul_add(pt_vec3_mul_add(projection->back, projection->back_per_x, x),
                           projection->back_per_y, y);
}

static pt_vec3 toward_eye(const pt_projection *projection, float x, float y)
{
    const pt_vec3 back = view_vector(projection, x, y);
    return pt_vec3_scale(back, 1 / sqrtf(pt_vec3_dot(back, back)));
}

/* The position in world space, from its depth on the ray through the screen point. */
static pt_vec3 position_of(const reference_fragment *point, const pt_projection *projection, float x, float y)
{
    float ends[3];
    for (int i = 0; i < 3; i++) {
        const pt_screen_vertex corner = pt_screen_vertex_project(
            projection, pt_vec3_from_rows(point->prepared->draw.positions, point->vertices[i]));
        ends[i] = projection->orthographic ? corner.nearness : corner.w;
    }
    const float between = ends[0] + ((ends[1] - ends[0]) * point->at.b + (ends[2] - ends[0]) * point->at.c);
    const pt_vec3 start = pt_vec3_mul_add(pt_vec3_mul_add(projection->start, projection->start_per_x, x),
                                          projection->start_per_y, y);
    return pt_vec3_sub(
        start, pt_vec3_scale(view_vector(projection, x, y), projection->orthographic ? -between : between));
}

/* The normal of the side that is seen. A normal of no length faces the eye. */
static pt_vec3 normal_of(const reference_fragment *point, pt_vec3 eye)
{
    const pt_draw *draw = &point->prepared->draw;
    pt_vec3 normal;
    bool flip = false;
    if (draw->normals[0]) {
        normal = (pt_vec3){interpolate(point, draw->normals[0], 1), interpolate(point, draw->normals[1], 1),
                           interpolate(point, draw->normals[2], 1)};
        flip = point->prepared->double_sided && point->clockwise != draw->clockwise;
    } else {
        const pt_vec3 a = pt_vec3_from_rows(draw->positions, point->vertices[0]);
        normal = pt_vec3_cross(pt_vec3_sub(pt_vec3_from_rows(draw->positions, point->vertices[1]), a),
                               pt_vec3_sub(pt_vec3_from_rows(draw->positions, point->vertices[2]), a));
        flip = pt_vec3_dot(normal, eye) < 0;
    }
    const float squared = pt_vec3_dot(normal, normal);
    const bool usable = squared > PT_TINY && squared < INFINITY;
    return usable ? pt_vec3_scale(normal, (flip ? -1.0F : 1.0F) / sqrtf(squared)) : eye;
}

/* An edge in a map's own coordinates, in x and y. */
static pt_vec3 map_edge(const reference_fragment *point, const pt_sampler *map, int corner)
{
    const float *uvs = point->prepared->draw.uvs[map->uv_set];
    const float u = uvs[2 * point->vertices[corner]] - uvs[2 * point->vertices[0]];
    const float v = uvs[2 * point->vertices[corner] + 1] - uvs[2 * point->vertices[0] + 1];
    return (pt_vec3){map->transform[0][0] * u + map->transform[0][1] * v,
                     map->transform[1][0] * u + map->transform[1][1] * v, 0};
}

/* The direction's component perpendicular to the normal, scaled to `length`. */
static pt_vec3 tangent(pt_vec3 direction, pt_vec3 normal, float length)
{
    const pt_vec3 flat = pt_vec3_sub(direction, pt_vec3_scale(normal, pt_vec3_dot(direction, normal)));
    return pt_vec3_scale(flat, length / sqrtf(pt_vec3_dot(flat, flat)));
}

/* The map's axes come from the posed triangle itself, so a mesh needs no tangents and none are skinned. */
static pt_vec3 apply_normal_map(const reference_fragment *point, pt_vec3 normal)
{
    const pt_draw *draw = &point->prepared->draw;
    const pt_sampler *map = &draw->material->normal_map;
    if (!map->texture || !draw->uvs[map->uv_set]) {
        return normal;
    }
    const pt_vec3 a = pt_vec3_from_rows(draw->positions, point->vertices[0]);
    const pt_vec3 to_b = pt_vec3_sub(pt_vec3_from_rows(draw->positions, point->vertices[1]), a);
    const pt_vec3 to_c = pt_vec3_sub(pt_vec3_from_rows(draw->positions, point->vertices[2]), a);
    const pt_vec3 b = map_edge(point, map, 1);
    const pt_vec3 c = map_edge(point, map, 2);
    const float scale = (b.x * c.y < c.x * b.y ? -1.0F : 1.0F) * draw->material->normal_scale;
    const pt_float4 mapped = sample(point, map, false) * 2 - 1;
    const pt_vec3 along_u = pt_vec3_sub(pt_vec3_scale(to_b, c.y), pt_vec3_scale(to_c, b.y));
    const pt_vec3 against_v = pt_vec3_sub(pt_vec3_scale(to_b, c.x), pt_vec3_scale(to_c, b.x));
    const pt_vec3 slope = pt_vec3_add(tangent(along_u, normal, mapped[0] * scale),
                                      tangent(against_v, normal, mapped[1] * scale));
    const pt_vec3 bent = pt_vec3_mul_add(slope, normal, mapped[2]);
    const float squared = pt_vec3_dot(bent, bent);
    return squared > PT_TINY && squared < INFINITY ? pt_vec3_scale(bent, 1 / sqrtf(squared)) : normal;
}

static pt_vec3 light(const pt_frame_setup *setup, const reference_fragment *point, pt_float4 colour, float x,
                     float y)
{
    const pt_draw_material *material = point->prepared->draw.material;
    const pt_vec3 eye = toward_eye(&setup->projection, x, y);
    const pt_vec3 normal = normal_of(point, eye);
    const pt_vec3 position = position_of(point, &setup->projection, x, y);
    const pt_float4 metallic_roughness = sample(point, &material->metallic_roughness_map, false);
    const float ambient_visibility =
        1 + (sample(point, &material->occlusion_map, false)[0] - 1) * material->occlusion_strength;
    const pt_lit_point lit = {
        .colour = {colour[0], colour[1], colour[2]},
        .normal = apply_normal_map(point, normal),
        .eye = eye,
        .metallic = material->metallic * metallic_roughness[2],
        .roughness = material->roughness * metallic_roughness[1],
        .visibility = {pt_reference_visibility(&setup->shadow_maps[0], position, normal),
                       pt_reference_visibility(&setup->shadow_maps[1], position, normal) *
                           ambient_visibility},
    };
    return pt_reference_light(setup, &lit);
}

float pt_reference_alpha(const pt_frame_setup *setup, int triangle, float x, float y)
{
    const reference_fragment point = locate(setup, triangle, x, y);
    return base_colour(&point)[3];
}

pt_float4 pt_reference_colour(const pt_frame_setup *setup, int triangle, float x, float y)
{
    const reference_fragment point = locate(setup, triangle, x, y);
    const pt_prepared_draw *prepared = point.prepared;
    const pt_draw_material *material = prepared->draw.material;
    pt_float4 colour = base_colour(&point);
    const float alpha = prepared->alpha_mode == PT_ALPHA_BLEND ? pt_clampf(colour[3], 0, 1) : 1;
    if (!material->unlit) {
        const pt_vec3 lit = light(setup, &point, colour, x, y);
        colour = (pt_float4){lit.x, lit.y, lit.z, colour[3]};
    }
    if (!material->unlit && prepared->emissive) {
        const pt_float4 emission = {material->emission.x, material->emission.y, material->emission.z};
        colour += emission * sample(&point, &material->emission_map, false);
    }
    return (pt_float4){pt_clampf(colour[0], 0, 1), pt_clampf(colour[1], 0, 1), pt_clampf(colour[2], 0, 1),
                       1} *
           alpha;
}

pt_vec3 pt_reference_normal(const pt_frame_setup *setup, int triangle, float x, float y)
{
    const reference_fragment point = locate(setup, triangle, x, y);
    const pt_vec3 normal = normal_of(&point, toward_eye(&setup->projection, x, y));
    return (pt_vec3){pt_vec3_dot(normal, setup->camera.right), pt_vec3_dot(normal, setup->camera.up),
                     -pt_vec3_dot(normal, setup->camera.forward)};
}

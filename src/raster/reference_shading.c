/* The colour of a triangle at a point of the screen. */
#include "raster/look.h"
#include "raster/reference.h"

/* The shares of a triangle's second and third corner in a point. */
typedef struct shares {
    float b, c;
} shares;

typedef struct fragment {
    const pt_part *part;
    const int *vertices;
    shares at, per_x, per_y;
    bool clockwise; /* on the screen */
} fragment;

/* A corner as seen from the screen point, times w. This holds behind the eye too, so a clipped triangle is
 * shaded as a whole. */
static pt_vec3 corner_from(const pt_plan *plan, const pt_part *part, int vertex, float x, float y)
{
    const pt_corner corner =
        pt_corner_project(&plan->projection, pt_vec3_from_rows(part->draw.positions, vertex));
    if (isnan(corner.nearness)) {
        return (pt_vec3){corner.x - x * corner.w, corner.y - y * corner.w, corner.w};
    }
    return (pt_vec3){(corner.x - x) * corner.w, (corner.y - y) * corner.w, corner.w};
}

/* The cross product of two corners holds the third's weight in z, with perspective, and in x and y that
 * weight's change across the screen (Olano and Greer, 1997). */
static fragment locate(const pt_plan *plan, int triangle, float x, float y)
{
    const pt_part *part = pt_plan_part_of(plan, triangle);
    const int *vertices = pt_part_indices(part, triangle);
    const pt_vec3 a = corner_from(plan, part, vertices[0], x, y);
    const pt_vec3 b = corner_from(plan, part, vertices[1], x, y);
    const pt_vec3 c = corner_from(plan, part, vertices[2], x, y);
    const pt_vec3 of_b = pt_vec3_cross(c, a);
    const pt_vec3 of_c = pt_vec3_cross(a, b);
    const pt_vec3 total = pt_vec3_add(pt_vec3_add(pt_vec3_cross(b, c), of_b), of_c);
    const float inverse = 1 / total.z;
    const shares at = {pt_clampf(of_b.z * inverse, 0, 1), pt_clampf(of_c.z * inverse, 0, 1)};
    return (fragment){
        .part = part,
        .vertices = vertices,
        .at = at,
        .per_x = {(of_b.x - at.b * total.x) * inverse, (of_c.x - at.c * total.x) * inverse},
        .per_y = {(of_b.y - at.b * total.y) * inverse, (of_c.y - at.c * total.y) * inverse},
        .clockwise = total.z > 0,
    };
}

/* How much a value differs from the first corner's. Vertices have theirs `stride` floats apart. */
static float change(const fragment *point, const float *values, int stride, shares by)
{
    const float a = values[point->vertices[0] * stride];
    return (values[point->vertices[1] * stride] - a) * by.b +
           (values[point->vertices[2] * stride] - a) * by.c;
}

static float interpolate(const fragment *point, const float *values, int stride)
{
    return values[point->vertices[0] * stride] + change(point, values, stride, point->at);
}

static pt_quad sample(const fragment *point, const pt_sampler *sampler, bool use_alpha)
{
    if (!sampler->texture) {
        return (pt_quad){1, 1, 1, 1};
    }
    const float *uvs = point->part->draw.uvs[sampler->uv_set];
    pt_footprint footprint = {0};
    if (uvs) {
        footprint =
            (pt_footprint){interpolate(point, uvs, 2),          interpolate(point, uvs + 1, 2),
                           change(point, uvs, 2, point->per_x), change(point, uvs + 1, 2, point->per_x),
                           change(point, uvs, 2, point->per_y), change(point, uvs + 1, 2, point->per_y)};
    }
    return pt_reference_sample(sampler, footprint, use_alpha);
}

static pt_quad base_colour(const fragment *point)
{
    const pt_part *part = point->part;
    const pt_material *material = part->draw.material;
    pt_quad colour = {material->colour.x, material->colour.y, material->colour.z, material->alpha};
    colour *= sample(point, &material->colour_map, part->alpha_mode != PT_ALPHA_OPAQUE);
    for (int channel = 0; part->draw.colours && channel < 4; channel++) {
        colour[channel] *= interpolate(point, part->draw.colours + channel, 4);
    }
    return colour;
}

static pt_vec3 toward_eye(const pt_projection *projection, float x, float y)
{
    const pt_vec3 back =
        pt_vec3_along(pt_vec3_along(projection->back, projection->back_per_x, x), projection->back_per_y, y);
    return pt_vec3_scale(back, 1 / sqrtf(pt_vec3_dot(back, back)));
}

/* On the side that is seen. A normal of no length faces the eye. */
static pt_vec3 normal_of(const fragment *point, pt_vec3 eye)
{
    const pt_draw *draw = &point->part->draw;
    pt_vec3 normal;
    bool flip = false;
    if (draw->normals[0]) {
        normal = (pt_vec3){interpolate(point, draw->normals[0], 1), interpolate(point, draw->normals[1], 1),
                           interpolate(point, draw->normals[2], 1)};
        flip = point->part->double_sided && point->clockwise != draw->clockwise;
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

/* The light that reaches a surface, by what the surface does with it. */
typedef struct light_sums {
    pt_vec3 scattered, mirrored;
    pt_vec3 grazing; /* mirrored whatever the surface's colour */
} light_sums;

/* GGX's distribution with Kelemen's visibility term. With h = light + eye, `span` is h . h and `rise` is
 * normal . h, so no square root is needed. */
static float highlight(const pt_part *part, float rise, float span)
{
    const float peak = pt_minf(rise * rise, span) * (part->spread - 1) + span;
    return part->highlight * (span * span) / (peak * peak * pt_maxf(span, 0.4F));
}

static light_sums gather_light(const pt_plan *plan, const pt_part *part, pt_vec3 normal, pt_vec3 eye)
{
    const pt_lighting *lighting = &plan->lighting;
    const float facing = pt_vec3_dot(normal, eye);
    const float upward = pt_clampf(facing * normal.y + (0.5F - 0.5F * eye.y), 0, 1); /* of the mirrored ray */
    const pt_vec3 sky = pt_vec3_lerp(lighting->bounce, lighting->sky, upward);
    const pt_vec3 surroundings = pt_vec3_along(sky, plan->glow, upward * upward * part->gloss);
    const float edge = pt_clampf(1 - facing, 0, 1);
    light_sums sums = {
        .scattered = pt_vec3_lerp(lighting->bounce, lighting->sky, normal.y * 0.5F + 0.5F),
        .mirrored = surroundings,
        .grazing =
            pt_vec3_scale(surroundings, edge * edge * (edge * edge) * (PT_GRAZING_REFLECTANCE * part->gloss)),
    };
    for (int i = 0; i < lighting->light_count; i++) {
        const pt_light *light = &lighting->lights[i];
        const float lit = pt_maxf(pt_vec3_dot(normal, light->direction), 0);
        const float span = pt_maxf(2 + 2 * pt_vec3_dot(eye, light->direction), 0.001F);
        sums.scattered = pt_vec3_along(sums.scattered, light->colour, lit);
        sums.mirrored =
            pt_vec3_along(sums.mirrored, light->colour, lit * highlight(part, lit + facing, span));
    }
    return sums;
}

/* The identity up to the knee, and from there a curve that nears 1 and starts with the same slope. */
static float roll_off(float value)
{
    const float room = 1 - PT_KNEE;
    return value > PT_KNEE ? 1 - room * room / (value - (PT_KNEE - room)) : value;
}

static float light_channel(const pt_part *part, float colour, float scattered, float mirrored, float grazing)
{
    const float reflectance = colour * part->metallic + PT_DIELECTRIC_REFLECTANCE * (1 - part->metallic);
    return roll_off(colour * part->diffuse * scattered + reflectance * mirrored + grazing);
}

float pt_reference_alpha(const pt_plan *plan, int triangle, float x, float y)
{
    const fragment point = locate(plan, triangle, x, y);
    return base_colour(&point)[3];
}

pt_quad pt_reference_colour(const pt_plan *plan, int triangle, float x, float y)
{
    const fragment point = locate(plan, triangle, x, y);
    const pt_part *part = point.part;
    const pt_material *material = part->draw.material;
    pt_quad colour = base_colour(&point);
    const float alpha = part->alpha_mode == PT_ALPHA_BLEND ? pt_clampf(colour[3], 0, 1) : 1;
    if (!material->unlit) {
        const pt_vec3 eye = toward_eye(&plan->projection, x, y);
        const light_sums sums = gather_light(plan, part, normal_of(&point, eye), eye);
        colour[0] = light_channel(part, colour[0], sums.scattered.x, sums.mirrored.x, sums.grazing.x);
        colour[1] = light_channel(part, colour[1], sums.scattered.y, sums.mirrored.y, sums.grazing.y);
        colour[2] = light_channel(part, colour[2], sums.scattered.z, sums.mirrored.z, sums.grazing.z);
    }
    if (!material->unlit && part->emissive) {
        const pt_quad emission = {material->emission.x, material->emission.y, material->emission.z};
        colour += emission * sample(&point, &material->emission_map, false);
    }
    return (pt_quad){pt_clampf(colour[0], 0, 1), pt_clampf(colour[1], 0, 1), pt_clampf(colour[2], 0, 1), 1} *
           alpha;
}

pt_vec3 pt_reference_normal(const pt_plan *plan, int triangle, float x, float y)
{
    const fragment point = locate(plan, triangle, x, y);
    const pt_vec3 normal = normal_of(&point, toward_eye(&plan->projection, x, y));
    return (pt_vec3){pt_vec3_dot(normal, plan->camera.right), pt_vec3_dot(normal, plan->camera.up),
                     -pt_vec3_dot(normal, plan->camera.forward)};
}

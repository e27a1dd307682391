/* Interpolation and lighting, a fragment a lane. The twin of reference_shading.c. */
#include "raster/look.h"
#include "raster/shading.h"
#include "raster/wide.h"

PT_INLINE pt_vectors load_rows(float rows[3][PT_SHADING_SIZE], int i)
{
    return (pt_vectors){pt_floats_load(rows[0] + i), pt_floats_load(rows[1] + i),
                        pt_floats_load(rows[2] + i)};
}

PT_INLINE void store_rows(float rows[3][PT_SHADING_SIZE], int i, pt_vectors v)
{
    pt_floats_store(rows[0] + i, v.x);
    pt_floats_store(rows[1] + i, v.y);
    pt_floats_store(rows[2] + i, v.z);
}

static void find_vertices(pt_shading *batch)
{
    const int *indices = batch->part->draw.indices;
    const int first_triangle = batch->part->first_triangle;
    const int count = batch->count;
    const int padded = pt_divide_up(count, PT_LANES) * PT_LANES;
    for (int i = count; i < padded; i++) {
        batch->places[i] = batch->places[count - 1];
        batch->triangles[i] = batch->triangles[count - 1];
    }
    for (int i = 0; i < padded; i++) {
        const int *own = indices + 3 * (ptrdiff_t)(batch->triangles[i] - first_triangle);
        batch->vertices[0][i] = own[0];
        batch->vertices[1][i] = own[1];
        batch->vertices[2][i] = own[2];
    }
}

static void find_points(pt_shading *batch, const pt_cover *cover)
{
    const pt_pattern *pattern = &cover->plan->pattern;
    for (int i = 0; i < batch->count; i += PT_LANES) {
        const pt_ints places = pt_ints_load(batch->places + i);
        const pt_ints sets = places >> PT_PLACE_SHIFT;
        pt_floats within_x = pt_floats_all(0.5F);
        pt_floats within_y = within_x;
        if (pt_mask_bits(sets != pt_ints_all((1 << pattern->count) - 1))) {
            within_x = (pt_floats)pt_ints_look_up(pattern->middle_x, sets);
            within_y = (pt_floats)pt_ints_look_up(pattern->middle_y, sets);
        }
        const pt_ints x = (places & (PT_TILE_SIZE - 1)) + cover->rect.left;
        const pt_ints y = ((places & (PT_TILE_PIXELS - 1)) >> PT_ROW_SHIFT) + cover->rect.top;
        pt_floats_store(batch->x + i, pt_ints_to_floats(x) + within_x);
        pt_floats_store(batch->y + i, pt_ints_to_floats(y) + within_y);
    }
}

PT_INLINE pt_vectors corner_from(const pt_corner *corners, const int32_t *vertices, pt_floats x, pt_floats y)
{
    const pt_quads corner = pt_quads_gather(corners, sizeof *corners, vertices, 1);
    pt_vectors seen = {(corner.x - x) * corner.w, (corner.y - y) * corner.w, corner.w};
    const pt_ints clipped = pt_is_nan(corner.z);
    if (pt_mask_bits(clipped)) {
        seen.x = pt_floats_select(clipped, corner.x - x * corner.w, seen.x);
        seen.y = pt_floats_select(clipped, corner.y - y * corner.w, seen.y);
    }
    return seen;
}

PT_INLINE void store_share(pt_shading *batch, int corner, int i, pt_vectors weight, pt_vectors total,
                           pt_floats inverse)
{
    const pt_floats at = pt_floats_clamp(weight.z * inverse, 0, 1);
    pt_floats_store(batch->at[corner] + i, at);
    pt_floats_store(batch->per_x[corner] + i, (weight.x - at * total.x) * inverse);
    pt_floats_store(batch->per_y[corner] + i, (weight.y - at * total.y) * inverse);
}

static void locate(pt_shading *batch, const pt_cover *cover, const pt_corner *corners)
{
    find_vertices(batch);
    find_points(batch, cover);
    const pt_material *material = batch->part->draw.material;
    const pt_corner *own = corners + batch->part->first_corner;
    for (int i = 0; i < batch->count; i += PT_LANES) {
        const pt_floats x = pt_floats_load(batch->x + i);
        const pt_floats y = pt_floats_load(batch->y + i);
        const pt_vectors a = corner_from(own, batch->vertices[0] + i, x, y);
        const pt_vectors b = corner_from(own, batch->vertices[1] + i, x, y);
        const pt_vectors c = corner_from(own, batch->vertices[2] + i, x, y);
        const pt_vectors of_b = pt_vectors_cross(c, a);
        const pt_vectors of_c = pt_vectors_cross(a, b);
        const pt_vectors total = pt_vectors_add(pt_vectors_add(pt_vectors_cross(b, c), of_b), of_c);
        const pt_floats inverse = 1 / total.z;
        store_share(batch, 0, i, of_b, total, inverse);
        store_share(batch, 1, i, of_c, total, inverse);
        pt_ints_store(batch->clockwise + i, total.z > 0);
        store_rows(batch->colours, i, pt_vectors_all(material->colour));
        pt_floats_store(batch->colours[3] + i, pt_floats_all(material->alpha));
        if (batch->part->emissive) {
            store_rows(batch->emission, i, pt_vectors_all(material->emission));
        }
    }
}

PT_INLINE pt_floats interpolate(const pt_shading *batch, int i, pt_floats a, pt_floats b, pt_floats c)
{
    return a + ((b - a) * pt_floats_load(batch->at[0] + i) + (c - a) * pt_floats_load(batch->at[1] + i));
}

static void apply_vertex_colours(pt_shading *batch)
{
    const float *colours = batch->part->draw.colours;
    for (int i = 0; i < batch->count; i += PT_LANES) {
        const pt_quads a = pt_quads_gather(colours, sizeof(pt_quad), batch->vertices[0] + i, 1);
        const pt_quads b = pt_quads_gather(colours, sizeof(pt_quad), batch->vertices[1] + i, 1);
        const pt_quads c = pt_quads_gather(colours, sizeof(pt_quad), batch->vertices[2] + i, 1);
        pt_floats_multiply(batch->colours[0] + i, interpolate(batch, i, a.x, b.x, c.x));
        pt_floats_multiply(batch->colours[1] + i, interpolate(batch, i, a.y, b.y, c.y));
        pt_floats_multiply(batch->colours[2] + i, interpolate(batch, i, a.z, b.z, c.z));
        pt_floats_multiply(batch->colours[3] + i, interpolate(batch, i, a.w, b.w, c.w));
    }
}

PT_INLINE pt_vectors gather_rows(const float *const rows[3], const int32_t *vertices)
{
    return (pt_vectors){pt_floats_gather(rows[0], vertices), pt_floats_gather(rows[1], vertices),
                        pt_floats_gather(rows[2], vertices)};
}

/* Of any length, and on either side. */
static void find_raw_normals(pt_shading *batch)
{
    const pt_draw *draw = &batch->part->draw;
    const float *const *rows = draw->normals[0] ? draw->normals : draw->positions;
    for (int i = 0; i < batch->count; i += PT_LANES) {
        const pt_vectors a = gather_rows(rows, batch->vertices[0] + i);
        const pt_vectors b = gather_rows(rows, batch->vertices[1] + i);
        const pt_vectors c = gather_rows(rows, batch->vertices[2] + i);
        if (draw->normals[0]) {
            store_rows(batch->normals, i,
                       (pt_vectors){interpolate(batch, i, a.x, b.x, c.x),
                                    interpolate(batch, i, a.y, b.y, c.y),
                                    interpolate(batch, i, a.z, b.z, c.z)});
        } else {
            store_rows(batch->normals, i, pt_vectors_cross(pt_vectors_sub(b, a), pt_vectors_sub(c, a)));
        }
    }
}

static void find_normals(pt_shading *batch, const pt_plan *plan)
{
    const pt_projection *projection = &plan->projection;
    const pt_part *part = batch->part;
    find_raw_normals(batch);
    for (int i = 0; i < batch->count; i += PT_LANES) {
        pt_vectors back = pt_vectors_along(pt_vectors_all(projection->back), projection->back_per_x,
                                           pt_floats_load(batch->x + i));
        back = pt_vectors_along(back, projection->back_per_y, pt_floats_load(batch->y + i));
        const pt_vectors eye = pt_vectors_scale(back, 1 / pt_floats_sqrt(pt_vectors_dot(back, back)));
        const pt_vectors raw = load_rows(batch->normals, i);
        pt_ints flip = {0};
        if (!part->draw.normals[0]) {
            flip = pt_vectors_dot(raw, eye) < 0;
        } else if (part->double_sided) {
            flip = pt_ints_load(batch->clockwise + i) ^ (part->draw.clockwise ? -1 : 0);
        }
        const pt_floats squared = pt_vectors_dot(raw, raw);
        const pt_ints usable = (squared > PT_TINY) & (squared < INFINITY);
        const pt_floats sign = pt_floats_select(flip, pt_floats_all(-1), pt_floats_all(1));
        const pt_vectors unit = pt_vectors_scale(raw, sign / pt_floats_sqrt(squared));
        store_rows(batch->eye, i, eye);
        store_rows(batch->normals, i,
                   (pt_vectors){pt_floats_select(usable, unit.x, eye.x),
                                pt_floats_select(usable, unit.y, eye.y),
                                pt_floats_select(usable, unit.z, eye.z)});
    }
}

typedef struct light_sums {
    pt_vectors scattered, mirrored, grazing;
} light_sums;

PT_INLINE pt_floats highlight(const pt_part *part, pt_floats rise, pt_floats span)
{
    const pt_floats peak = pt_floats_min(rise * rise, span) * (part->spread - 1) + span;
    return part->highlight * (span * span) / (peak * peak * pt_floats_max(span, pt_floats_all(0.4F)));
}

PT_INLINE light_sums gather_light(const pt_plan *plan, const pt_part *part, pt_vectors normal, pt_vectors eye)
{
    const pt_lighting *lighting = &plan->lighting;
    const pt_vectors bounce = pt_vectors_all(lighting->bounce);
    const pt_vec3 to_sky = pt_vec3_sub(lighting->sky, lighting->bounce);
    const pt_floats facing = pt_vectors_dot(normal, eye);
    const pt_floats upward = pt_floats_clamp(facing * normal.y + (0.5F - 0.5F * eye.y), 0, 1);
    const pt_vectors sky = pt_vectors_along(bounce, to_sky, upward);
    const pt_vectors surroundings = pt_vectors_along(sky, plan->glow, upward * upward * part->gloss);
    const pt_floats edge = pt_floats_clamp(1 - facing, 0, 1);
    light_sums sums = {
        .scattered = pt_vectors_along(bounce, to_sky, normal.y * 0.5F + 0.5F),
        .mirrored = surroundings,
        .grazing = pt_vectors_scale(surroundings,
                                    edge * edge * (edge * edge) * (PT_GRAZING_REFLECTANCE * part->gloss)),
    };
    for (int i = 0; i < lighting->light_count; i++) {
        const pt_light *light = &lighting->lights[i];
        const pt_floats lit = pt_floats_max(pt_vectors_project(normal, light->direction), (pt_floats){0});
        const pt_floats span =
            pt_floats_max(2 + 2 * pt_vectors_project(eye, light->direction), pt_floats_all(0.001F));
        sums.scattered = pt_vectors_along(sums.scattered, light->colour, lit);
        sums.mirrored =
            pt_vectors_along(sums.mirrored, light->colour, lit * highlight(part, lit + facing, span));
    }
    return sums;
}

PT_INLINE pt_floats light_channel(const pt_part *part, pt_floats colour, pt_floats scattered,
                                  pt_floats mirrored, pt_floats grazing)
{
    const float room = 1 - PT_KNEE;
    const pt_floats reflectance = colour * part->metallic + PT_DIELECTRIC_REFLECTANCE * (1 - part->metallic);
    const pt_floats value = colour * part->diffuse * scattered + reflectance * mirrored + grazing;
    const pt_ints bright = value > PT_KNEE;
    return pt_mask_bits(bright)
               ? pt_floats_select(bright, 1 - room * room / (value - (PT_KNEE - room)), value)
               : value;
}

static void light(pt_shading *restrict batch, const pt_plan *restrict plan)
{
    const pt_part part = *batch->part;
    for (int i = 0; i < batch->count; i += PT_LANES) {
        const light_sums sums =
            gather_light(plan, &part, load_rows(batch->normals, i), load_rows(batch->eye, i));
        pt_vectors colour = load_rows(batch->colours, i);
        colour.x = light_channel(&part, colour.x, sums.scattered.x, sums.mirrored.x, sums.grazing.x);
        colour.y = light_channel(&part, colour.y, sums.scattered.y, sums.mirrored.y, sums.grazing.y);
        colour.z = light_channel(&part, colour.z, sums.scattered.z, sums.mirrored.z, sums.grazing.z);
        store_rows(batch->colours, i, colour);
    }
}

static void finish(pt_shading *batch, bool emissive)
{
    const bool blended = batch->part->alpha_mode == PT_ALPHA_BLEND;
    for (int i = 0; i < batch->count; i += PT_LANES) {
        const pt_floats alpha =
            blended ? pt_floats_clamp(pt_floats_load(batch->colours[3] + i), 0, 1) : pt_floats_all(1);
        pt_vectors colour = load_rows(batch->colours, i);
        if (emissive) {
            colour = pt_vectors_add(colour, load_rows(batch->emission, i));
        }
        colour = (pt_vectors){pt_floats_clamp(colour.x, 0, 1), pt_floats_clamp(colour.y, 0, 1),
                              pt_floats_clamp(colour.z, 0, 1)};
        store_rows(batch->colours, i, pt_vectors_scale(colour, alpha));
        pt_floats_store(batch->colours[3] + i, alpha);
    }
}

const pt_shade_kernel PT_KERNEL(pt_shade_kernel) = {locate, apply_vertex_colours, find_normals, light,
                                                    finish};

/* Interpolation and normals, a fragment a lane. The SIMD version of reference_shading.c. */
#include "raster/fragment_vectors.h"

static void find_vertices(pt_fragment_batch *batch)
{
    const int *indices = batch->prepared->draw.indices;
    const int first_triangle = batch->prepared->first_triangle;
    const int count = batch->count;
    const int padded = pt_divide_up(count, PT_LANES) * PT_LANES;
    for (int i = count; i < padded; i++) {
        batch->locations[i] = batch->locations[count - 1];
        batch->triangles[i] = batch->triangles[count - 1];
    }
    for (int i = 0; i < padded; i++) {
        const int *triangle = indices + 3 * (ptrdiff_t)(batch->triangles[i] - first_triangle);
        batch->vertices[0][i] = triangle[0];
        batch->vertices[1][i] = triangle[1];
        batch->vertices[2][i] = triangle[2];
    }
}

static void find_points(pt_fragment_batch *batch, const pt_coverage *coverage)
{
    const pt_sample_pattern *pattern = &coverage->setup->pattern;
    for (int i = 0; i < batch->count; i += PT_LANES) {
        const pt_ints locations = pt_ints_load(batch->locations + i);
        const pt_ints sets = locations >> PT_SAMPLE_MASK_SHIFT;
        pt_floats within_x = pt_floats_splat(0.5F);
        pt_floats within_y = within_x;
        if (pt_mask_bits(sets != pt_ints_splat((1 << pattern->count) - 1))) {
            within_x = (pt_floats)pt_ints_look_up(pattern->centroid_x, sets);
            within_y = (pt_floats)pt_ints_look_up(pattern->centroid_y, sets);
        }
        const pt_ints x = (locations & (PT_TILE_SIZE - 1)) + coverage->rect.left;
        const pt_ints y = ((locations & (PT_TILE_PIXELS - 1)) >> PT_ROW_SHIFT) + coverage->rect.top;
        pt_floats_store(batch->x + i, pt_ints_to_floats(x) + within_x);
        pt_floats_store(batch->y + i, pt_ints_to_floats(y) + within_y);
    }
}

PT_INLINE pt_wide_vec3 corner_from(pt_wide_vec4 corner, pt_floats x, pt_floats y)
{
    pt_wide_vec3 seen = {(corner.x - x) * corner.w, (corner.y - y) * corner.w, corner.w};
    const pt_ints clipped = pt_is_nan(corner.z);
    if (pt_mask_bits(clipped)) {
        seen.x = pt_floats_select(clipped, corner.x - x * corner.w, seen.x);
        seen.y = pt_floats_select(clipped, corner.y - y * corner.w, seen.y);
    }
    return seen;
}

PT_INLINE void store_barycentric(pt_fragment_batch *batch, int corner, int i, pt_wide_vec3 weight,
                                 pt_wide_vec3 total, pt_floats inverse)
{
    const pt_floats at = pt_floats_clamp(weight.z * inverse, 0, 1);
    pt_floats_store(batch->barycentrics[corner] + i, at);
    pt_floats_store(batch->per_x[corner] + i, (weight.x - at * total.x) * inverse);
    pt_floats_store(batch->per_y[corner] + i, (weight.y - at * total.y) * inverse);
}

PT_INLINE pt_floats interpolate(const pt_fragment_batch *batch, int i, pt_floats a, pt_floats b, pt_floats c)
{
    return a + ((b - a) * pt_floats_load(batch->barycentrics[0] + i) +
                (c - a) * pt_floats_load(batch->barycentrics[1] + i));
}

static void locate(pt_fragment_batch *batch, const pt_coverage *coverage, const pt_screen_vertex *corners)
{
    find_vertices(batch);
    find_points(batch, coverage);
    const pt_draw_material *material = batch->prepared->draw.material;
    const pt_screen_vertex *projected = corners + batch->prepared->first_vertex;
    for (int i = 0; i < batch->count; i += PT_LANES) {
        const pt_floats x = pt_floats_load(batch->x + i);
        const pt_floats y = pt_floats_load(batch->y + i);
        const pt_wide_vec4 first =
            pt_wide_vec4_gather(projected, sizeof *projected, batch->vertices[0] + i, 1);
        const pt_wide_vec4 second =
            pt_wide_vec4_gather(projected, sizeof *projected, batch->vertices[1] + i, 1);
        const pt_wide_vec4 third =
            pt_wide_vec4_gather(projected, sizeof *projected, batch->vertices[2] + i, 1);
        const pt_wide_vec3 a = corner_from(first, x, y);
        const pt_wide_vec3 b = corner_from(second, x, y);
        const pt_wide_vec3 c = corner_from(third, x, y);
        const pt_wide_vec3 of_b = pt_wide_vec3_cross(c, a);
        const pt_wide_vec3 of_c = pt_wide_vec3_cross(a, b);
        const pt_wide_vec3 total = pt_wide_vec3_add(pt_wide_vec3_add(pt_wide_vec3_cross(b, c), of_b), of_c);
        const pt_floats inverse = 1 / total.z;
        store_barycentric(batch, 0, i, of_b, total, inverse);
        store_barycentric(batch, 1, i, of_c, total, inverse);
        pt_ints_store(batch->clockwise + i, total.z > 0);
        pt_floats_store(batch->depths + i, coverage->setup->projection.orthographic
                                               ? -interpolate(batch, i, first.z, second.z, third.z)
                                               : interpolate(batch, i, a.z, b.z, c.z));
        pt_rows_store(batch->colours, i, pt_wide_vec3_splat(material->colour));
        pt_floats_store(batch->colours[3] + i, pt_floats_splat(material->alpha));
        if (batch->prepared->emissive) {
            pt_rows_store(batch->emission, i, pt_wide_vec3_splat(material->emission));
        }
    }
}

static void apply_vertex_colours(pt_fragment_batch *batch)
{
    const float *colours = batch->prepared->draw.colours;
    for (int i = 0; i < batch->count; i += PT_LANES) {
        const pt_wide_vec4 a = pt_wide_vec4_gather(colours, sizeof(pt_float4), batch->vertices[0] + i, 1);
        const pt_wide_vec4 b = pt_wide_vec4_gather(colours, sizeof(pt_float4), batch->vertices[1] + i, 1);
        const pt_wide_vec4 c = pt_wide_vec4_gather(colours, sizeof(pt_float4), batch->vertices[2] + i, 1);
        pt_floats_multiply(batch->colours[0] + i, interpolate(batch, i, a.x, b.x, c.x));
        pt_floats_multiply(batch->colours[1] + i, interpolate(batch, i, a.y, b.y, c.y));
        pt_floats_multiply(batch->colours[2] + i, interpolate(batch, i, a.z, b.z, c.z));
        pt_floats_multiply(batch->colours[3] + i, interpolate(batch, i, a.w, b.w, c.w));
    }
}

PT_INLINE pt_wide_vec3 gather_rows(const float *const rows[3], const int32_t *vertices)
{
    return (pt_wide_vec3){pt_floats_gather(rows[0], vertices), pt_floats_gather(rows[1], vertices),
                          pt_floats_gather(rows[2], vertices)};
}

/* The normals have any length, and may face either side. */
static void find_raw_normals(pt_fragment_batch *batch)
{
    const pt_draw *draw = &batch->prepared->draw;
    const float *const *rows = draw->normals[0] ? draw->normals : draw->positions;
    for (int i = 0; i < batch->count; i += PT_LANES) {
        const pt_wide_vec3 a = gather_rows(rows, batch->vertices[0] + i);
        const pt_wide_vec3 b = gather_rows(rows, batch->vertices[1] + i);
        const pt_wide_vec3 c = gather_rows(rows, batch->vertices[2] + i);
        if (draw->normals[0]) {
            pt_rows_store(batch->normals, i,
                          (pt_wide_vec3){interpolate(batch, i, a.x, b.x, c.x),
                                         interpolate(batch, i, a.y, b.y, c.y),
                                         interpolate(batch, i, a.z, b.z, c.z)});
        } else {
            pt_rows_store(batch->normals, i,
                          pt_wide_vec3_cross(pt_wide_vec3_sub(b, a), pt_wide_vec3_sub(c, a)));
        }
    }
}

static void find_normals(pt_fragment_batch *batch, const pt_frame_setup *setup)
{
    const pt_projection *projection = &setup->projection;
    const pt_prepared_draw *prepared = batch->prepared;
    find_raw_normals(batch);
    for (int i = 0; i < batch->count; i += PT_LANES) {
        const pt_wide_vec3 back = pt_view_vectors(batch, projection, i);
        const pt_wide_vec3 eye = pt_wide_vec3_scale(back, 1 / pt_floats_sqrt(pt_wide_vec3_dot(back, back)));
        const pt_wide_vec3 raw = pt_rows_load(batch->normals, i);
        pt_ints flip = {0};
        if (!prepared->draw.normals[0]) {
            flip = pt_wide_vec3_dot(raw, eye) < 0;
        } else if (prepared->double_sided) {
            flip = pt_ints_load(batch->clockwise + i) ^ (prepared->draw.clockwise ? -1 : 0);
        }
        const pt_floats squared = pt_wide_vec3_dot(raw, raw);
        const pt_ints usable = (squared > PT_TINY) & (squared < INFINITY);
        const pt_floats sign = pt_floats_select(flip, pt_floats_splat(-1), pt_floats_splat(1));
        const pt_wide_vec3 unit = pt_wide_vec3_scale(raw, sign / pt_floats_sqrt(squared));
        pt_rows_store(batch->eye, i, eye);
        pt_floats_store(batch->visibility[0] + i, pt_floats_splat(1));
        pt_floats_store(batch->visibility[1] + i, pt_floats_splat(1));
        pt_rows_store(batch->normals, i, pt_wide_vec3_select(usable, unit, eye));
    }
}

static void start_data(pt_fragment_batch *batch)
{
    for (int i = 0; i < batch->count; i += PT_LANES) {
        pt_rows_store(batch->data, i, pt_wide_vec3_splat((pt_vec3){1, 1, 1}));
    }
}

/* An edge in a map's own coordinates, in x and y. */
PT_INLINE pt_wide_vec3 map_edge(const pt_fragment_batch *batch, const pt_sampler *map, int corner, int i)
{
    const float *uvs = batch->prepared->draw.uvs[map->uv_set];
    pt_floats from[2];
    pt_floats to[2];
    pt_pairs_gather(uvs, 2, batch->vertices[0] + i, &from[0], &from[1]);
    pt_pairs_gather(uvs, 2, batch->vertices[corner] + i, &to[0], &to[1]);
    const pt_floats u = to[0] - from[0];
    const pt_floats v = to[1] - from[1];
    return (pt_wide_vec3){.x = map->transform[0][0] * u + map->transform[0][1] * v,
                          .y = map->transform[1][0] * u + map->transform[1][1] * v};
}

/* The direction's component perpendicular to the normal, scaled to `length`. */
PT_INLINE pt_wide_vec3 tangent(pt_wide_vec3 direction, pt_wide_vec3 normal, pt_floats length)
{
    const pt_wide_vec3 flat =
        pt_wide_vec3_sub(direction, pt_wide_vec3_scale(normal, pt_wide_vec3_dot(direction, normal)));
    return pt_wide_vec3_scale(flat, length / pt_floats_sqrt(pt_wide_vec3_dot(flat, flat)));
}

static void apply_normal_map(pt_fragment_batch *batch)
{
    const pt_draw *draw = &batch->prepared->draw;
    const pt_sampler *map = &draw->material->normal_map;
    for (int i = 0; draw->uvs[map->uv_set] && i < batch->count; i += PT_LANES) {
        const pt_wide_vec3 a = gather_rows(draw->positions, batch->vertices[0] + i);
        const pt_wide_vec3 to_b = pt_wide_vec3_sub(gather_rows(draw->positions, batch->vertices[1] + i), a);
        const pt_wide_vec3 to_c = pt_wide_vec3_sub(gather_rows(draw->positions, batch->vertices[2] + i), a);
        const pt_wide_vec3 b = map_edge(batch, map, 1, i);
        const pt_wide_vec3 c = map_edge(batch, map, 2, i);
        const pt_floats scale =
            pt_floats_select(b.x * c.y < c.x * b.y, pt_floats_splat(-1), pt_floats_splat(1)) *
            draw->material->normal_scale;
        const pt_wide_vec3 normal = pt_rows_load(batch->normals, i);
        const pt_wide_vec3 mapped = pt_rows_load(batch->data, i);
        const pt_wide_vec3 along_u =
            pt_wide_vec3_sub(pt_wide_vec3_scale(to_b, c.y), pt_wide_vec3_scale(to_c, b.y));
        const pt_wide_vec3 against_v =
            pt_wide_vec3_sub(pt_wide_vec3_scale(to_b, c.x), pt_wide_vec3_scale(to_c, b.x));
        const pt_wide_vec3 slope = pt_wide_vec3_add(tangent(along_u, normal, (mapped.x * 2 - 1) * scale),
                                                    tangent(against_v, normal, (mapped.y * 2 - 1) * scale));
        const pt_wide_vec3 bent = pt_wide_vec3_add(slope, pt_wide_vec3_scale(normal, mapped.z * 2 - 1));
        const pt_floats squared = pt_wide_vec3_dot(bent, bent);
        const pt_ints usable = (squared > PT_TINY) & (squared < INFINITY);
        pt_rows_store(
            batch->normals, i,
            pt_wide_vec3_select(usable, pt_wide_vec3_scale(bent, 1 / pt_floats_sqrt(squared)), normal));
    }
}

static void apply_occlusion_map(pt_fragment_batch *batch)
{
    const float strength = batch->prepared->draw.material->occlusion_strength;
    for (int i = 0; i < batch->count; i += PT_LANES) {
        pt_floats_multiply(batch->visibility[1] + i, 1 + (pt_floats_load(batch->data[0] + i) - 1) * strength);
    }
}

static void finish(pt_fragment_batch *batch, bool emissive)
{
    const bool blended = batch->prepared->alpha_mode == PT_ALPHA_BLEND;
    for (int i = 0; i < batch->count; i += PT_LANES) {
        const pt_floats alpha =
            blended ? pt_floats_clamp(pt_floats_load(batch->colours[3] + i), 0, 1) : pt_floats_splat(1);
        pt_wide_vec3 colour = pt_rows_load(batch->colours, i);
        if (emissive) {
            colour = pt_wide_vec3_add(colour, pt_rows_load(batch->emission, i));
        }
        colour = (pt_wide_vec3){pt_floats_clamp(colour.x, 0, 1), pt_floats_clamp(colour.y, 0, 1),
                                pt_floats_clamp(colour.z, 0, 1)};
        pt_rows_store(batch->colours, i, pt_wide_vec3_scale(colour, alpha));
        pt_floats_store(batch->colours[3] + i, alpha);
    }
}

const pt_shade_kernel PT_KERNEL(pt_shade_kernel) = {
    locate, apply_vertex_colours, find_normals, start_data, apply_normal_map, apply_occlusion_map, finish};

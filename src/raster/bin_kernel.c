/* Projects PT_LANES vertices and culls PT_LANES triangles at once. The SIMD version of triangle.c. */
#include "raster/bins.h"
#include "raster/simd_vectors.h"

static void project(const pt_frame_setup *setup, const pt_prepared_draw *prepared, int first, int end,
                    pt_screen_vertex *corners)
{
    const pt_projection projection = setup->projection;
    const float *const *rows = prepared->draw.positions;
    const pt_ints orthographic = pt_ints_splat(projection.orthographic ? -1 : 0);
    for (int i = first; i < end; i += PT_LANES) {
        const pt_wide_vec3 position = {pt_floats_load(rows[0] + i), pt_floats_load(rows[1] + i),
                                       pt_floats_load(rows[2] + i)};
        const pt_wide_vec3 offset = pt_wide_vec3_sub(position, pt_wide_vec3_splat(projection.eye));
        const pt_floats across = pt_wide_vec3_project(offset, projection.across);
        const pt_floats down = pt_wide_vec3_project(offset, projection.down);
        const pt_floats depth = pt_wide_vec3_project(offset, projection.forward);
        const pt_floats w = pt_floats_select(orthographic, pt_floats_splat(1), depth);
        const pt_floats inverse = 1 / w;
        const pt_floats x = across * inverse;
        const pt_floats y = down * inverse;
        const pt_ints valid = (depth >= projection.near) & (depth < INFINITY) &
                              (pt_floats_abs(x) < (float)PT_GUARD_BAND) &
                              (pt_floats_abs(y) < (float)PT_GUARD_BAND);
        pt_wide_vec4 corner = {x + projection.centre_x, y + projection.centre_y,
                               pt_floats_select(orthographic, -depth, inverse), w};
        if (pt_mask_bits(valid) != PT_ALL_LANES) {
            corner.x = pt_floats_select(valid, corner.x, across + projection.centre_x * w);
            corner.y = pt_floats_select(valid, corner.y, down + projection.centre_y * w);
            corner.z = pt_floats_select(valid, corner.z, pt_floats_splat(NAN));
        }
        pt_wide_vec4_store(corners + prepared->first_vertex + i, corner);
    }
}

/* The result of culling, a triangle a lane. */
typedef struct cull_result {
    unsigned visible, clipped; /* lane bits */
    pt_ints first_tile;
    pt_ints more_columns, more_rows;
    pt_ints second; /* the corner, 1 or 2, that follows the first clockwise */
} cull_result;

PT_INLINE pt_ints tile_of(pt_floats pixel)
{
    return pt_floats_to_ints(pixel * (1.0F / PT_TILE_SIZE));
}

PT_INLINE pt_wide_vec4 zero_lanes(pt_wide_vec4 corner, pt_ints lanes)
{
    corner.x = (pt_floats)((pt_ints)corner.x & ~lanes);
    corner.y = (pt_floats)((pt_ints)corner.y & ~lanes);
    return corner;
}

PT_INLINE void cull(const pt_frame_setup *setup, const pt_prepared_draw *prepared,
                    const pt_screen_vertex *corners, const int *indices, int columns, cull_result *found)
{
    pt_wide_vec4 a = pt_wide_vec4_gather(corners, sizeof *corners, indices, 3);
    pt_wide_vec4 b = pt_wide_vec4_gather(corners, sizeof *corners, indices + 1, 3);
    pt_wide_vec4 c = pt_wide_vec4_gather(corners, sizeof *corners, indices + 2, 3);
    const pt_ints clipped = pt_is_nan(a.z) | pt_is_nan(b.z) | pt_is_nan(c.z);
    const pt_floats area = (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
    const pt_ints clockwise = area > 0;
    const pt_ints front = prepared->draw.clockwise ? clockwise : area < 0;
    const pt_ints facing = (prepared->double_sided ? area != 0 : front) & ~clipped;
    found->visible = 0;
    found->clipped = pt_mask_bits(clipped);
    if (pt_mask_bits(facing) == 0) {
        return;
    }
    if (found->clipped) {
        /* The coordinates of clipped triangles may be anything, and must not reach a conversion to integers.
         */
        a = zero_lanes(a, clipped);
        b = zero_lanes(b, clipped);
        c = zero_lanes(c, clipped);
    }
    const float margin = setup->pattern.margin;
    const pt_floats left = pt_first_pixel(a.x, b.x, c.x, margin, 0);
    const pt_floats top = pt_first_pixel(a.y, b.y, c.y, margin, 0);
    const pt_floats right = pt_last_pixel(a.x, b.x, c.x, margin, setup->format.width - 1);
    const pt_floats bottom = pt_last_pixel(a.y, b.y, c.y, margin, setup->format.height - 1);
    found->visible = pt_mask_bits(facing & (left <= right) & (top <= bottom));

    found->first_tile = tile_of(top) * columns + tile_of(left);
    found->more_columns = tile_of(right) - tile_of(left);
    found->more_rows = tile_of(bottom) - tile_of(top);
    found->second = 2 + clockwise;
}

PT_INLINE void bin_lane(pt_bins *bins, const cull_result *found, int lane, pt_bin_entry entry, bool opaque)
{
    pt_tile_bins *first = bins->tiles + found->first_tile[lane];
    if ((found->more_columns[lane] | found->more_rows[lane]) == 0) {
        pt_bins_add(bins, opaque ? &first->opaque : &first->special, entry);
        return;
    }
    for (int row = 0; row <= found->more_rows[lane]; row++) {
        for (int column = 0; column <= found->more_columns[lane]; column++) {
            pt_tile_bins *tile = first + row * bins->columns + column;
            pt_bins_add(bins, opaque ? &tile->opaque : &tile->special, entry);
        }
    }
}

static void bin(const pt_frame_setup *setup, const pt_prepared_draw *prepared, int first, int end,
                const pt_screen_vertex *corners, pt_bins *bins)
{
    const int base = prepared->first_vertex;
    const bool opaque = prepared->alpha_mode == PT_ALPHA_OPAQUE;
    int padded[3 * PT_LANES] = {0};
    cull_result found = {0};
    for (int i = first; i < end; i += PT_LANES) {
        const int *indices = prepared->draw.indices + 3 * i;
        unsigned present = PT_ALL_LANES;
        if (end - i < PT_LANES) {
            indices = memcpy(padded, indices, 3 * (size_t)(end - i) * sizeof *indices);
            present = (1U << (end - i)) - 1;
        }
        cull(setup, prepared, corners + base, indices, bins->columns, &found);
        for (unsigned left = found.visible & present; left; left &= left - 1) {
            const int lane = __builtin_ctz(left);
            const int *triangle_indices = indices + 3 * lane;
            const int second = found.second[lane];
            const pt_bin_entry entry = {{base + triangle_indices[0], base + triangle_indices[second],
                                         base + triangle_indices[3 - second]},
                                        prepared->first_triangle + i + lane};
            bin_lane(bins, &found, lane, entry, opaque);
        }
        for (unsigned left = found.clipped & present; left; left &= left - 1) {
            pt_bins_add_clipped(bins, setup, prepared, prepared->first_triangle + i + __builtin_ctz(left));
        }
    }
}

const pt_bin_kernel PT_KERNEL(pt_bin_kernel) = {project, bin};

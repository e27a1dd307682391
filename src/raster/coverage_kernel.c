/* Sets up PT_LANES triangles at once, then tests PT_LANES samples at once. The SIMD version of reference.c.
 */
#include <float.h>

#include "raster/coverage.h"
#include "raster/simd_vectors.h"

enum { ROWS = PT_LANES / 4 };

/* A triangle a lane. */
typedef struct triangle_setup {
    pt_floats x[3], y[3];
    pt_floats min_edge[3]; /* the edge value, opposite each corner, from which a sample is inside */
    pt_floats nearness, slope_b, slope_c;
    pt_floats left, top, right, bottom;
    pt_ints first_strip, last_strip, first_row, last_row;
} triangle_setup;

/* Where the lanes of a strip's first vector lie. */
typedef struct sample_grid {
    pt_floats x, y; /* in the first strip, on the screen */
    float strip_width;
} sample_grid;

PT_INLINE sample_grid sample_grid_of(const pt_coverage *coverage)
{
    const pt_sample_pattern *pattern = &coverage->setup->pattern;
    sample_grid lanes = {.strip_width = pattern->count == 1 ? 4 : 1};
    for (int lane = 0; lane < PT_LANES; lane++) {
        const int sample = pattern->count == 1 ? 0 : lane % 4;
        const int row = lane / 4;
        lanes.x[lane] = (float)(coverage->rect.left + lane % 4 - sample) + pattern->x[sample];
        lanes.y[lane] = (float)(coverage->rect.top + row) + pattern->y[sample];
    }
    return lanes;
}

/* No edge value lies between 0 and FLT_MIN, so one comparison applies the top-left rule. */
PT_INLINE pt_floats min_edge_value(pt_wide_vec4 from, pt_wide_vec4 to)
{
    const pt_ints top_left = (to.y < from.y) | ((to.y == from.y) & (to.x > from.x));
    return (pt_floats)((pt_ints)pt_floats_splat(FLT_MIN) & ~top_left);
}

PT_INLINE void set_up(const pt_coverage *coverage, pt_wide_vec4 a, pt_wide_vec4 b, pt_wide_vec4 c,
                      triangle_setup *s)
{
    const pt_sample_pattern *pattern = &coverage->setup->pattern;
    const pt_rect rect = coverage->rect;
    const int strip_shift = pattern->count == 1 ? 2 : 0;
    const pt_floats inverse_area = 1 / ((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x));
    s->x[0] = a.x;
    s->x[1] = b.x;
    s->x[2] = c.x;
    s->y[0] = a.y;
    s->y[1] = b.y;
    s->y[2] = c.y;
    s->min_edge[0] = min_edge_value(b, c);
    s->min_edge[1] = min_edge_value(c, a);
    s->min_edge[2] = min_edge_value(a, b);
    s->nearness = a.z;
    s->slope_b = (b.z - a.z) * inverse_area;
    s->slope_c = (c.z - a.z) * inverse_area;
    s->left = pt_first_pixel(a.x, b.x, c.x, pattern->margin, rect.left);
    s->top = pt_first_pixel(a.y, b.y, c.y, pattern->margin, rect.top);
    const pt_floats right = pt_last_pixel(a.x, b.x, c.x, pattern->margin, rect.right);
    const pt_floats bottom = pt_last_pixel(a.y, b.y, c.y, pattern->margin, rect.bottom);
    s->right = right + 1;
    s->bottom = bottom + 1;
    s->first_strip = (pt_floats_to_ints(s->left) - rect.left) >> strip_shift;
    s->last_strip = (pt_floats_to_ints(right) - rect.left) >> strip_shift;
    s->first_row = (pt_floats_to_ints(s->top) - rect.top) & -ROWS;
    s->last_row = pt_floats_to_ints(bottom) - rect.top;
}

/* Appends the chosen lanes of two vectors to two arrays, and returns the new count. */
PT_INLINE int append(void *firsts, void *seconds, int count, unsigned chosen, pt_ints first, pt_ints second)
{
    char *to_first = firsts;
    char *to_second = seconds;
    if (chosen == PT_ALL_LANES) {
        pt_ints_store(to_first + 4 * (ptrdiff_t)count, first);
        pt_ints_store(to_second + 4 * (ptrdiff_t)count, second);
        return count + PT_LANES;
    }
    int32_t values[2][PT_LANES];
    pt_ints_store(values[0], first);
    pt_ints_store(values[1], second);
    PT_UNROLL
    for (int lane = 0; lane < PT_LANES; lane++) {
        memcpy(to_first + 4 * (ptrdiff_t)count, &values[0][lane], 4);
        memcpy(to_second + 4 * (ptrdiff_t)count, &values[1][lane], 4);
        count += (int)(chosen >> lane & 1);
    }
    return count;
}

PT_INLINE void write_if_nearer(pt_coverage *coverage, int slot, pt_ints inside, pt_floats nearness,
                               pt_ints triangle)
{
    const pt_floats stored = pt_floats_load(coverage->nearness + slot);
    const pt_ints stored_triangle = pt_ints_load(coverage->triangles + slot);
    const pt_ints wins =
        inside & ((nearness > stored) | ((nearness == stored) & (triangle < stored_triangle)));
    pt_floats_store(coverage->nearness + slot, pt_floats_select(wins, nearness, stored));
    pt_ints_store(coverage->triangles + slot, pt_ints_select(wins, triangle, stored_triangle));
}

PT_INLINE void record_hits(const pt_coverage *coverage, int slot, pt_ints inside, pt_floats nearness,
                           pt_sample_hits *hits)
{
    const unsigned seen = pt_mask_bits(inside & (nearness > -INFINITY) &
                                       (nearness >= pt_floats_load(coverage->nearness + slot)));
    if (seen) {
        hits->count = append(hits->slots, hits->nearness, hits->count, seen, slot + pt_ints_lane_indices(),
                             (pt_ints)nearness);
    }
}

/* Draws one lane's triangle, or with `hits` only lists where it would show. */
PT_INLINE void scan(pt_coverage *coverage, const sample_grid *lanes, const triangle_setup *s, int lane,
                    int triangle, pt_sample_hits *hits)
{
    const int last_strip = s->last_strip[lane];
    const int first_row = s->first_row[lane];
    const int last_row = s->last_row[lane];
    const pt_floats first_y = lanes->y + (float)first_row;
    for (int strip = s->first_strip[lane]; strip <= last_strip; strip++) {
        const pt_floats x = lanes->x + (float)strip * lanes->strip_width;
        const pt_ints in_columns = (x > s->left[lane]) & (x < s->right[lane]);
        const pt_floats ax = s->x[0][lane] - x;
        const pt_floats bx = s->x[1][lane] - x;
        const pt_floats cx = s->x[2][lane] - x;
        pt_floats y = first_y;
        for (int row = first_row; row <= last_row; row += ROWS, y += (float)ROWS) {
            const pt_floats ay = s->y[0][lane] - y;
            const pt_floats by = s->y[1][lane] - y;
            const pt_floats cy = s->y[2][lane] - y;
            const pt_floats of_b = cx * ay - cy * ax;
            const pt_floats of_c = ax * by - ay * bx;
            const pt_ints inside = in_columns & (y > s->top[lane]) & (y < s->bottom[lane]) &
                                   (bx * cy - by * cx >= s->min_edge[0][lane]) &
                                   (of_b >= s->min_edge[1][lane]) & (of_c >= s->min_edge[2][lane]);
            const pt_floats nearness =
                s->nearness[lane] + (of_b * s->slope_b[lane] + of_c * s->slope_c[lane]);
            const int slot = strip * PT_STRIP_SLOTS + row * 4;
            if (hits) {
                record_hits(coverage, slot, inside, nearness, hits);
            } else {
                write_if_nearer(coverage, slot, inside, nearness, pt_ints_splat(triangle));
            }
        }
    }
}

static void clear(pt_coverage *coverage)
{
    const int count = PT_TILE_PIXELS * coverage->setup->pattern.count;
    for (int slot = 0; slot < count; slot += PT_LANES) {
        pt_floats_store(coverage->nearness + slot, pt_floats_splat(-INFINITY));
        pt_ints_store(coverage->triangles + slot, pt_ints_splat(PT_NO_TRIANGLE));
    }
}

PT_INLINE void draw_lane(pt_coverage *coverage, const sample_grid *lanes, const triangle_setup *s, int lane,
                         int triangle, pt_sample_hits *hits)
{
    if (!hits) {
        scan(coverage, lanes, s, lane, triangle, NULL);
        return;
    }
    hits->count = 0;
    scan(coverage, lanes, s, lane, triangle, hits);
    if (hits->count > 0) {
        hits->take(hits->context, triangle);
    }
}

static void draw_entries(pt_coverage *coverage, const pt_bin_entry *entries, int count,
                         const pt_screen_vertex *corners, pt_sample_hits *hits)
{
    const sample_grid lanes = sample_grid_of(coverage);
    pt_bin_entry padded[PT_LANES];
    for (int first = 0; first < count; first += PT_LANES) {
        const pt_bin_entry *lane_entries = entries + first;
        const int present = pt_min(count - first, PT_LANES);
        if (present < PT_LANES) {
            for (int lane = 0; lane < PT_LANES; lane++) {
                padded[lane] = lane_entries[pt_min(lane, present - 1)];
            }
            lane_entries = padded;
        }
        const int32_t *fields = (const int32_t *)lane_entries;
        triangle_setup s;
        set_up(coverage, pt_wide_vec4_gather(corners, sizeof *corners, fields, 4),
               pt_wide_vec4_gather(corners, sizeof *corners, fields + 1, 4),
               pt_wide_vec4_gather(corners, sizeof *corners, fields + 2, 4), &s);
        for (int lane = 0; lane < present; lane++) {
            draw_lane(coverage, &lanes, &s, lane, lane_entries[lane].triangle, hits);
        }
    }
}

PT_INLINE pt_wide_vec4 splat_vertex(pt_screen_vertex corner)
{
    return (pt_wide_vec4){pt_floats_splat(corner.x), pt_floats_splat(corner.y),
                          pt_floats_splat(corner.nearness), pt_floats_splat(corner.w)};
}

static void draw_screen_triangle(pt_coverage *coverage, const pt_screen_triangle *piece, int triangle,
                                 pt_sample_hits *hits)
{
    const sample_grid lanes = sample_grid_of(coverage);
    triangle_setup s;
    set_up(coverage, splat_vertex(piece->corners[0]), splat_vertex(piece->corners[1]),
           splat_vertex(piece->corners[2]), &s);
    draw_lane(coverage, &lanes, &s, 0, triangle, hits);
}

PT_INLINE void add_fragments(pt_fragments *list, pt_ints chosen, pt_ints locations, pt_ints triangles)
{
    const unsigned bits = pt_mask_bits(chosen);
    if (bits) {
        list->count = append(list->locations, list->triangles, list->count, bits, locations, triangles);
    }
}

static void collect_single(const pt_coverage *coverage, pt_fragments *whole)
{
    const pt_ints first_locations = (pt_ints_lane_indices() >> 2) * PT_TILE_SIZE +
                                    (pt_ints_lane_indices() & 3) + (1 << PT_SAMPLE_MASK_SHIFT);
    for (int x = 0; x < PT_TILE_SIZE; x += 4) {
        for (int y = 0; y < PT_TILE_SIZE; y += ROWS) {
            const pt_ints triangles = pt_ints_load(coverage->triangles + pt_slot_of(1, x, y, 0));
            add_fragments(whole, triangles >= 0, first_locations + (y * PT_TILE_SIZE + x), triangles);
        }
    }
}

/* A triangle's fragment is listed at the first sample that it holds. */
PT_INLINE void collect_mixed(const pt_ints stored[4], pt_ints mixed, pt_ints pixels, pt_fragments *partial)
{
    PT_UNROLL
    for (int sample = 0; sample < 4; sample++) {
        pt_ints bits = {0};
        PT_UNROLL
        for (int other = 0; other < 4; other++) {
            bits |= (stored[other] == stored[sample]) & pt_ints_splat(1 << other);
        }
        const pt_ints first =
            mixed & (stored[sample] >= 0) & ((bits & pt_ints_splat((1 << sample) - 1)) == 0);
        add_fragments(partial, first, pixels + (bits << PT_SAMPLE_MASK_SHIFT), stored[sample]);
    }
}

static void collect_multiple(const pt_coverage *coverage, pt_fragments *whole, pt_fragments *partial)
{
    for (int x = 0; x < PT_TILE_SIZE; x++) {
        for (int y = 0; y < PT_TILE_SIZE; y += PT_LANES) {
            const pt_wide_vec4 samples = pt_wide_vec4_load(coverage->triangles + pt_slot_of(4, x, y, 0));
            const pt_ints stored[4] = {(pt_ints)samples.x, (pt_ints)samples.y, (pt_ints)samples.z,
                                       (pt_ints)samples.w};
            const pt_ints mixed =
                (stored[0] != stored[1]) | (stored[0] != stored[2]) | (stored[0] != stored[3]);
            const pt_ints pixels = (y + pt_ints_lane_indices()) * PT_TILE_SIZE + x;
            add_fragments(whole, ~mixed & (stored[0] >= 0), pixels + (15 << PT_SAMPLE_MASK_SHIFT), stored[0]);
            if (pt_mask_bits(mixed)) {
                collect_mixed(stored, mixed, pixels, partial);
            }
        }
    }
}

static void collect(const pt_coverage *coverage, pt_fragments *whole, pt_fragments *partial)
{
    whole->count = 0;
    partial->count = 0;
    if (coverage->setup->pattern.count == 1) {
        collect_single(coverage, whole);
    } else {
        collect_multiple(coverage, whole, partial);
    }
}

const pt_coverage_kernel PT_KERNEL(pt_coverage_kernel) = {clear, draw_entries, draw_screen_triangle, collect};

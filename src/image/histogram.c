#include "image/histogram.h"

#include <stdlib.h>

#include "image/packed_colour.h"
#include "image/tile_span.h"

enum {
    MAX_COLOURS = 1 << 17,
    MAX_UNSAMPLED_PIXELS = 1 << 16,
    SAMPLE_STEP = 11,
    FLAT_DISTANCE = 2,
    FLAT_WEIGHT = 4,
    EACH_CHANNEL = 0x010101,
};

static uint32_t kept_bits(const pt_histogram *histogram)
{
    return ~(((1U << histogram->dropped_bits) - 1) * EACH_CHANNEL);
}

/* There must be room for one more colour. */
static inline void insert(pt_histogram *histogram, uint32_t colour, uint32_t count)
{
    pt_hash_search search = pt_hash_table_search(&histogram->table, colour);
    while (pt_hash_search_next(&search)) {
        pt_colour_count *entry = &histogram->entries[search.index];
        if (entry->colour == colour) {
            const uint32_t sum = entry->count + count;
            entry->count = sum < count ? UINT32_MAX : sum;
            return;
        }
    }
    (void)pt_hash_table_add(&histogram->table, colour, histogram->colour_count);
    histogram->entries[histogram->colour_count++] = (pt_colour_count){colour, count};
}

/* Merges the colours that differ only in their lowest `bits` bits. No entry is written before it is read. */
static void drop_bits(pt_histogram *histogram, int bits)
{
    const int count = histogram->colour_count;
    pt_histogram_clear(histogram);
    histogram->dropped_bits = bits;
    for (int i = 0; i < count; i++) {
        const pt_colour_count entry = histogram->entries[i];
        insert(histogram, entry.colour & kept_bits(histogram), entry.count);
    }
}

/* Brings the colours within their limit, and makes room for `extra` more. False if memory runs out. */
static bool make_room(pt_histogram *histogram, int extra)
{
    while (histogram->colour_count > MAX_COLOURS) {
        drop_bits(histogram, histogram->dropped_bits + 1);
    }
    const int needed = histogram->colour_count + extra;
    if (needed <= histogram->capacity) {
        return true;
    }
    if (!pt_hash_table_reserve(&histogram->table, needed)) {
        return false;
    }
    const int capacity = pt_max(pt_count(histogram->table.slots) / 2, 1);
    pt_colour_count *entries = realloc(histogram->entries, (size_t)capacity * sizeof *entries);
    if (entries) {
        histogram->entries = entries;
        histogram->capacity = capacity;
    }
    return entries != NULL;
}

pt_histogram *pt_histogram_create(void)
{
    return calloc(1, sizeof(pt_histogram));
}

void pt_histogram_destroy(pt_histogram *histogram)
{
    if (histogram) {
        pt_hash_table_release(&histogram->table);
        free(histogram->entries);
        free(histogram);
    }
}

void pt_histogram_clear(pt_histogram *histogram)
{
    pt_hash_table_clear(&histogram->table);
    histogram->colour_count = 0;
    histogram->dropped_bits = 0;
}

/* Counts every `step`-th pixel from `from` up to `to`. A pixel in a flat area counts for more, because
 * banding shows there and not on edges or in textures. */
static void add_pixels(pt_histogram *histogram, const pt_rgba *row, int from, int to, int step,
                       uint32_t background)
{
    const uint32_t kept = kept_bits(histogram);
    for (int x = from; x < to; x += step) {
        const uint32_t pixel = pt_rgba_pack(row + x);
        if (pixel != background && pt_rgba_is_visible(row[x])) {
            const bool flat = pixel == pt_rgba_pack(row + pt_max(x - FLAT_DISTANCE, 0));
            insert(histogram, (pixel & kept) | ~(uint32_t)PT_PACKED_RGB,
                   (uint32_t)(step * (flat ? FLAT_WEIGHT : 1)));
        }
    }
}

/* The lattice shifts by three from row to row, so that it meets thin lines in nearly every direction. */
static pt_status add_lattice(pt_histogram *histogram, const pt_picture *picture, int step, pt_error *error)
{
    const uint32_t background = pt_rgba_pack(&picture->background);
    for (int y = 0; y < picture->height; y++) {
        if (!make_room(histogram, picture->width)) {
            return pt_fail_memory(error);
        }
        const uint8_t *used = picture->tile_used + y / PT_TILE_SIZE * picture->tile_columns;
        const pt_rgba *row = picture->pixels + y * picture->width;
        const int shift = 3 * y % step;
        for (pt_tile_span span = {0}; pt_tile_span_next(&span, used, picture->width);) {
            const int first = pt_divide_up(span.left + shift, step) * step - shift;
            add_pixels(histogram, row, first, span.right, step, background);
        }
    }
    return make_room(histogram, 0) ? PT_OK : pt_fail_memory(error);
}

pt_status pt_histogram_add(pt_histogram *histogram, const pt_picture *picture, pt_error *error)
{
    return add_lattice(histogram, picture, 1, error);
}

pt_status pt_histogram_sample(pt_histogram *histogram, const pt_picture *picture, pt_error *error)
{
    const bool large = picture->width * picture->height > MAX_UNSAMPLED_PIXELS;
    return add_lattice(histogram, picture, large ? SAMPLE_STEP : 1, error);
}

static int dense_step(const pt_picture *picture)
{
    const int multiple = picture->width * picture->height / MAX_UNSAMPLED_PIXELS;
    if (multiple < 4) {
        return multiple < 2 ? 1 : 2;
    }
    return multiple < 16 ? 5 : SAMPLE_STEP;
}

pt_status pt_histogram_sample_densely(pt_histogram *histogram, const pt_picture *picture, pt_error *error)
{
    return add_lattice(histogram, picture, dense_step(picture), error);
}

pt_status pt_histogram_merge(pt_histogram *histogram, const pt_histogram *other, pt_error *error)
{
    if (other->dropped_bits > histogram->dropped_bits) {
        drop_bits(histogram, other->dropped_bits);
    }
    if (!make_room(histogram, other->colour_count)) {
        return pt_fail_memory(error);
    }
    for (int i = 0; i < other->colour_count; i++) {
        const pt_colour_count entry = other->entries[i];
        insert(histogram, entry.colour & kept_bits(histogram), entry.count);
    }
    return make_room(histogram, 0) ? PT_OK : pt_fail_memory(error);
}

void pt_histogram_list(const pt_histogram *histogram, pt_colour_count *entries)
{
    const uint32_t middle = ((1U << histogram->dropped_bits) / 2) * EACH_CHANNEL;
    for (int i = 0; i < histogram->colour_count; i++) {
        entries[i] = histogram->entries[i];
        entries[i].colour |= middle;
    }
}

/* The cluster of colours with the largest squared error is cut in two, again and again, and rounds of Lloyd's
 * algorithm then refine the centres. Sums are whole numbers, so the order of the colours never matters. */
#include "image/quantize.h"

#include <math.h>
#include <stdlib.h>

#include "base/scalar.h"
#include "image/nearest_colour.h"
#include "image/packed_colour.h"

enum { LLOYD_ROUNDS = 4 };

typedef struct colour_moments {
    uint64_t weight;
    uint64_t sums[3], squares[3];
} colour_moments;

typedef struct colour_cluster {
    pt_colour_count *entries;
    int count;
    int axis; /* the channel in which it is widest */
    colour_moments moments;
    double error; /* squared, over all pixels and channels; 0 if it cannot be cut */
} colour_cluster;

static inline void moments_add(colour_moments *total, pt_colour_count entry)
{
    const pt_rgba colour = pt_rgba_unpack(entry.colour);
    const uint64_t weight = entry.count;
    total->weight += weight;
    total->sums[0] += weight * colour.r;
    total->sums[1] += weight * colour.g;
    total->sums[2] += weight * colour.b;
    total->squares[0] += weight * colour.r * colour.r;
    total->squares[1] += weight * colour.g * colour.g;
    total->squares[2] += weight * colour.b * colour.b;
}

static colour_moments moments_of(const pt_colour_count *entries, int count)
{
    colour_moments total = {0};
    for (int i = 0; i < count; i++) {
        moments_add(&total, entries[i]);
    }
    return total;
}

static colour_moments moments_without(colour_moments total, const colour_moments *part)
{
    total.weight -= part->weight;
    for (int axis = 0; axis < 3; axis++) {
        total.sums[axis] -= part->sums[axis];
        total.squares[axis] -= part->squares[axis];
    }
    return total;
}

static uint8_t round_channel(double value, bool percent)
{
    if (percent) {
        return pt_percent_to_channel((int)floor(value * (100.0 / 255) + 0.5));
    }
    return (uint8_t)floor(value + 0.5);
}

static pt_rgba centre_of(const colour_moments *total, bool percent)
{
    const double weight = (double)total->weight;
    return (pt_rgba){round_channel((double)total->sums[0] / weight, percent),
                     round_channel((double)total->sums[1] / weight, percent),
                     round_channel((double)total->sums[2] / weight, percent), 255};
}

static colour_cluster make_cluster(pt_colour_count *entries, int count, colour_moments total)
{
    colour_cluster made = {.entries = entries, .count = count, .moments = total};
    double widest = 0;
    for (int axis = 0; axis < 3 && count > 1; axis++) {
        const double sum = (double)total.sums[axis];
        const double error = (double)total.squares[axis] - sum * (sum / (double)total.weight);
        made.error += error;
        if (error > widest) {
            widest = error;
            made.axis = axis;
        }
    }
    return made;
}

/* Moves the entries whose channel is at most `limit` to the front, and counts them. */
static int partition(pt_colour_count *entries, int count, int axis, uint32_t limit)
{
    int low_count = 0;
    for (int i = 0; i < count; i++) {
        const pt_colour_count entry = entries[i];
        entries[i] = entries[low_count];
        entries[low_count] = entry;
        low_count += (entry.colour >> (8 * axis) & 255) <= limit;
    }
    return low_count;
}

/* Cuts at the mean. Returns false, and marks the cluster as whole, if all of it lies on one side. */
static bool split_cluster(colour_cluster *whole, colour_cluster *upper)
{
    const uint32_t mean = (uint32_t)(whole->moments.sums[whole->axis] / whole->moments.weight);
    const int low_count = partition(whole->entries, whole->count, whole->axis, mean);
    const int high_count = whole->count - low_count;
    if (high_count == 0) {
        whole->error = 0;
        return false;
    }
    pt_colour_count *high_entries = whole->entries + low_count;
    const bool low_is_smaller = low_count < high_count;
    const colour_moments smaller =
        low_is_smaller ? moments_of(whole->entries, low_count) : moments_of(high_entries, high_count);
    const colour_moments larger = moments_without(whole->moments, &smaller);
    *upper = make_cluster(high_entries, high_count, low_is_smaller ? larger : smaller);
    *whole = make_cluster(whole->entries, low_count, low_is_smaller ? smaller : larger);
    return true;
}

/* Fills `groups` with at most `wanted` clusters' moments, and counts them. */
static int build_clusters(pt_colour_count *entries, int entry_count, int wanted, float enough_error,
                          colour_moments *groups)
{
    colour_cluster clusters[PT_PALETTE_MAX];
    clusters[0] = make_cluster(entries, entry_count, moments_of(entries, entry_count));
    const double enough = 3 * (double)(enough_error * enough_error) * (double)clusters[0].moments.weight;
    int count = 1;
    while (count < wanted) {
        int worst = 0;
        double worst_error = 0;
        double total_error = 0;
        for (int i = 0; i < count; i++) {
            total_error += clusters[i].error;
            if (clusters[i].error > worst_error) {
                worst_error = clusters[i].error;
                worst = i;
            }
        }
        if (total_error <= enough || worst_error <= 0) {
            break;
        }
        count += split_cluster(&clusters[worst], &clusters[count]);
    }
    for (int i = 0; i < count; i++) {
        groups[i] = clusters[i].moments;
    }
    return count;
}

static int compare_heaviest_first(const void *a, const void *b)
{
    const colour_moments *first = a;
    const colour_moments *second = b;
    if (first->weight != second->weight) {
        return first->weight > second->weight ? -1 : 1;
    }
    for (int axis = 0; axis < 3; axis++) {
        if (first->sums[axis] != second->sums[axis]) {
            return first->sums[axis] < second->sums[axis] ? -1 : 1;
        }
    }
    return 0;
}

/* Common colours come first, where their numbers are shortest in sixel. */
static void append_centres(pt_palette *palette, colour_moments *groups, int count, bool percent)
{
    qsort(groups, (size_t)count, sizeof *groups, compare_heaviest_first);
    for (int i = 0; i < count && groups[i].weight > 0; i++) {
        const pt_rgba centre = centre_of(&groups[i], percent);
        bool known = false;
        for (int j = 0; j < palette->count; j++) {
            known |= pt_rgba_pack(&palette->colours[j]) == pt_rgba_pack(&centre);
        }
        if (!known) {
            palette->colours[palette->count++] = centre;
        }
    }
}

/* Moves each colour after the first `fixed` to the centre of the entries nearest to it. */
static bool refine_centres(pt_palette *palette, int fixed, const pt_colour_count *entries, int count,
                           bool percent)
{
    pt_nearest_colour *nearest = pt_nearest_colour_create();
    if (!nearest) {
        return false;
    }
    for (int round = 0; round < LLOYD_ROUNDS; round++) {
        colour_moments groups[PT_PALETTE_MAX] = {0};
        pt_nearest_colour_set_palette(nearest, palette);
        for (int i = 0; i < count; i++) {
            moments_add(&groups[pt_nearest_colour_find(nearest, entries[i].colour)], entries[i]);
        }
        const int group_count = palette->count - fixed;
        palette->count = fixed;
        append_centres(palette, groups + fixed, group_count, percent);
    }
    pt_nearest_colour_destroy(nearest);
    return true;
}

static bool add_colours(const pt_histogram *histogram, const pt_palette_options *options, pt_palette *palette)
{
    const int count = histogram->colour_count;
    pt_colour_count *entries = malloc((size_t)count * sizeof *entries);
    if (!entries) {
        return false;
    }
    pt_histogram_list(histogram, entries);

    const int fixed = palette->count;
    const int wanted = pt_clamp(options->max_colours, 2, PT_PALETTE_MAX) - fixed;
    colour_moments groups[PT_PALETTE_MAX];
    const float enough_error = count <= wanted ? 0 : options->enough_error; /* few colours are all kept */
    append_centres(palette, groups, build_clusters(entries, count, wanted, enough_error, groups),
                   options->percent);
    const bool done = options->quick || refine_centres(palette, fixed, entries, count, options->percent);
    free(entries);
    return done;
}

pt_status pt_palette_build(const pt_histogram *histogram, const pt_palette_options *options,
                           pt_palette *palette, pt_error *error)
{
    pt_palette built = {0};
    const pt_rgba background = options->background;
    if (background.a >= PT_ALPHA_VISIBLE || histogram->colour_count == 0) {
        const colour_moments alone = {.weight = 1, .sums = {background.r, background.g, background.b}};
        built.colours[built.count++] = centre_of(&alone, options->percent);
    }
    if (histogram->colour_count > 0 && !add_colours(histogram, options, &built)) {
        return pt_fail_memory(error);
    }
    *palette = built;
    return PT_OK;
}

static int squared_distance_to_palette(const pt_palette *palette, pt_rgba colour)
{
    int minimum = INT32_MAX;
    for (const pt_rgba *entry = palette->colours; entry < palette->colours + palette->count; entry++) {
        const int difference[3] = {entry->r - colour.r, entry->g - colour.g, entry->b - colour.b};
        minimum = pt_min(minimum, difference[0] * difference[0] + difference[1] * difference[1] +
                                      difference[2] * difference[2]);
    }
    return minimum;
}

void pt_palette_add_spares(pt_palette *palette, int max_colours)
{
    enum { LEVELS = 4, STEP = 85, MIN_ROOM = 31 };
    int room = MIN_ROOM;
    while (room < palette->count) {
        room = 2 * room + 1;
    }
    while (palette->count < pt_min(room, max_colours)) {
        int widest = 0;
        for (int i = 0; i < LEVELS * LEVELS * LEVELS; i++) {
            const pt_rgba corner = {(uint8_t)(i % LEVELS * STEP), (uint8_t)(i / LEVELS % LEVELS * STEP),
                                    (uint8_t)(i / LEVELS / LEVELS * STEP), 255};
            const int distance = squared_distance_to_palette(palette, corner);
            palette->colours[palette->count] = distance > widest ? corner : palette->colours[palette->count];
            widest = pt_max(widest, distance);
        }
        if (widest == 0) {
            return;
        }
        palette->count++;
    }
}

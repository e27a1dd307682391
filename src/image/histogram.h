/* Counting the colours of pictures, to build a palette from. */
#ifndef PT_IMAGE_HISTOGRAM_H
#define PT_IMAGE_HISTOGRAM_H

#include "base/hash_table.h"
#include "image/palette.h"

typedef struct pt_colour_count {
    uint32_t colour; /* packed and opaque */
    uint32_t count;  /* stops at its largest value */
} pt_colour_count;

/* Counts of exact colours. For one thread at a time. If there are too many colours it drops low bits of every
 * channel, as few as will do, so that its memory is bounded and its contents do not depend on the order of
 * the pictures. */
typedef struct pt_histogram {
    pt_colour_count *entries; /* in the order of their first pixels */
    int capacity;             /* of the entries, and of the table */
    pt_hash_table table;
    int colour_count;
    int dropped_bits;
} pt_histogram;

/* NULL if memory runs out. */
pt_histogram *pt_histogram_create(void);
void pt_histogram_destroy(pt_histogram *histogram);
void pt_histogram_clear(pt_histogram *histogram);

/* Counts the visible pixels that differ from the picture's background. */
pt_status pt_histogram_add(pt_histogram *histogram, const pt_picture *picture, pt_error *error);

/* As pt_histogram_add, from a sample of the pixels if there are many. It may miss a rare colour. */
pt_status pt_histogram_sample(pt_histogram *histogram, const pt_picture *picture, pt_error *error);

/* As pt_histogram_sample, with a denser sample: enough for the palette of a whole animation. */
pt_status pt_histogram_sample_densely(pt_histogram *histogram, const pt_picture *picture, pt_error *error);

/* Adds the counts of another histogram, so that each thread can fill its own. */
pt_status pt_histogram_merge(pt_histogram *histogram, const pt_histogram *other, pt_error *error);

/* Copies out all `colour_count` entries. A colour that has lost bits stands in the middle of its range. */
void pt_histogram_list(const pt_histogram *histogram, pt_colour_count *entries);

#endif

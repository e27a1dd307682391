/* The inside of a pt_histogram, for the palette builder. */
#ifndef PT_IMAGE_HISTOGRAM_H
#define PT_IMAGE_HISTOGRAM_H

#include "base/hash_table.h"
#include "image/palette.h"

typedef struct pt_colour_count {
    uint32_t colour; /* packed and opaque */
    uint32_t count;  /* stops at its largest value */
} pt_colour_count;

/* Counts of exact colours. If there are too many it drops low bits of every channel, as few as will do,
 * so that its memory is bounded and its contents do not depend on the order of the pictures. */
struct pt_histogram {
    pt_colour_count *entries; /* in the order of their first pixels */
    int capacity;             /* of the entries, and of the table */
    pt_hash_table table;
    int colour_count;
    int dropped_bits;
};

/* Copies out all `colour_count` entries. A colour that has lost bits stands in the middle of its range. */
void pt_histogram_list(const pt_histogram *histogram, pt_colour_count *entries);

#endif

/* The inside of a pt_histogram, for the palette builder. */
#ifndef PT_HISTOGRAM_H
#define PT_HISTOGRAM_H

#include "image/palette.h"

typedef struct pt_colour_count {
    uint32_t colour; /* packed and opaque; 0 in an empty slot */
    uint32_t count;  /* stops at its largest value */
} pt_colour_count;

/* A hash table of exact colours. If there are too many it drops low bits of every channel, as few as will do,
 * so that its memory is bounded and its contents do not depend on the order of the pictures. */
struct pt_histogram {
    pt_colour_count *slots; /* 1 << slot_bits of them */
    int slot_bits;
    uint32_t *filled; /* the positions of the slots in use */
    int colour_count;
    int dropped_bits;
};

/* Copies out all `colour_count` entries. A colour that has lost bits stands in the middle of its range. */
void pt_histogram_list(const pt_histogram *histogram, pt_colour_count *entries);

#endif

/* The parts of a picture that have changed, and low-quality copies that take fewer bytes. */
#ifndef PT_TERM_DIRTY_RECTS_H
#define PT_TERM_DIRTY_RECTS_H

#include "term/probe.h"

enum {
    PT_MAX_DIRTY_RECTS = 6,
    PT_DIRTY_TOLERANCE = 6, /* of a channel */
};

/* In pixels. */
typedef struct pt_dirty_rect {
    int left, top, width, height;
} pt_dirty_rect;

/* Covers all that differs by more than the tolerance between two pictures of one size, and returns the count
 * of rectangles. They may overlap. Their edges are at multiples of `alignment`, or at the picture's edges. */
int pt_dirty_rects_find(const pt_picture *before, const pt_picture *after, pt_extent alignment,
                        pt_dirty_rect rects[PT_MAX_DIRTY_RECTS]);

/* Copies a rectangle between pictures of one size. */
void pt_dirty_rect_copy(const pt_picture *from, pt_dirty_rect rect, pt_picture *to);

/* Copies a rectangle into a picture of its own. Each block of pixels, counted from the picture's corner, gets
 * the colour at its middle. */
pt_status pt_dirty_rect_extract(const pt_picture *picture, pt_dirty_rect rect, pt_extent block,
                                pt_picture *extracted, pt_error *error);

/* Makes one pixel of the mean of each square of this side, and rounds it to so many bits a channel. The
 * background stays exact. */
pt_status pt_picture_shrink(const pt_picture *picture, int side, int bits, pt_picture *small,
                            pt_error *error);

#endif

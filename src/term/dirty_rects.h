/* The parts of a picture that have changed, and rough copies of them that take fewer bytes. */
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

/* Covers all that differs by more than the tolerance between two pictures of one size, and counts the
 * patches. They may overlap. Their edges are at multiples of `grain`, or the picture's own. */
int pt_dirty_rects_find(const pt_picture *before, const pt_picture *after, pt_extent grain,
                        pt_dirty_rect patches[PT_MAX_DIRTY_RECTS]);

/* Between pictures of one size. */
void pt_dirty_rect_copy(const pt_picture *from, pt_dirty_rect patch, pt_picture *to);

/* Cuts a patch out. Each block of pixels, counted from the picture's corner, gets the colour at its middle.
 */
pt_status pt_dirty_rect_extract(const pt_picture *picture, pt_dirty_rect patch, pt_extent block,
                                pt_picture *cut, pt_error *error);

/* Makes one pixel of the mean of each square of this side, and rounds it to so many bits a channel. The
 * background stays exact. */
pt_status pt_picture_shrink(const pt_picture *picture, int side, int bits, pt_picture *small,
                            pt_error *error);

#endif

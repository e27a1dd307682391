#include "image/vp8l/alpha_plane.h"

#include <stdlib.h>

#include "base/scalar.h"

enum { FILTER_NONE, FILTER_HORIZONTAL, FILTER_VERTICAL, FILTER_GRADIENT };

/* Of the chunk's first byte. */
enum { IS_COMPRESSED = 0x01, FILTER_SHIFT = 2, RESERVED_BITS = 0xe2 };

pt_status pt_alpha_plane_open(pt_alpha_plane *plane, const uint8_t *bytes, size_t size, int width, int height,
                              pt_error *error)
{
    *plane = (pt_alpha_plane){.width = width, .above = calloc((size_t)width, 1)};
    if (!plane->above) {
        return pt_fail_memory(error);
    }
    if (size == 0 || bytes[0] & RESERVED_BITS) {
        return pt_vp8l_fail(error);
    }
    plane->filter = bytes[0] >> FILTER_SHIFT & 3;
    if (bytes[0] & IS_COMPRESSED) {
        return pt_vp8l_open(&plane->lossless, (pt_vp8l_bits){.bytes = bytes + 1, .size = size - 1}, width,
                            height, error);
    }
    plane->plain = bytes + 1;
    return size - 1 >= (size_t)width * (size_t)height ? PT_OK : pt_vp8l_fail(error);
}

void pt_alpha_plane_close(pt_alpha_plane *plane)
{
    pt_vp8l_close(&plane->lossless);
    free(plane->above);
}

/* Every filter predicts the first column from above, and the rest of the first row from the left. */
static int predict(const pt_alpha_plane *plane, const pt_rgba *row, int x, int y)
{
    if (plane->filter == FILTER_NONE) {
        return 0;
    }
    if (x == 0 || (y > 0 && plane->filter == FILTER_VERTICAL)) {
        return plane->above[x];
    }
    if (y == 0 || plane->filter == FILTER_HORIZONTAL) {
        return row[x - 1].a;
    }
    return pt_min(pt_max(row[x - 1].a + plane->above[x] - plane->above[x - 1], 0), 255);
}

pt_status pt_alpha_plane_read_row(pt_alpha_plane *plane, int y, pt_rgba *row, pt_error *error)
{
    if (!plane->plain && pt_vp8l_read_row(&plane->lossless, y, error) != PT_OK) {
        return error->status;
    }
    for (int x = 0; x < plane->width; x++) {
        const uint8_t stored =
            plane->plain ? plane->plain[y * plane->width + x] : (uint8_t)(plane->lossless.row[x] >> 8);
        row[x].a = (uint8_t)(stored + predict(plane, row, x, y));
    }
    for (int x = 0; x < plane->width; x++) {
        plane->above[x] = row[x].a;
    }
    return PT_OK;
}

#include "term/half_blocks.h"

#include "base/scalar.h"

enum { UPPER_HALF_BLOCK = 0x2580 };

/* A vivid pixel counts for more, or the overlay's thin lines would be averaged away. */
static int weight_of(pt_rgba pixel)
{
    const int chroma = pt_chroma(pixel);
    return 1 + chroma * chroma / 2048;
}

static pt_rgba square_colour(const pt_picture *picture, int left, int top)
{
    int red = 0;
    int green = 0;
    int blue = 0;
    int total = 0;
    for (int y = top; y < top + PT_HALF_BLOCKS_WIDTH; y++) {
        for (int x = left; x < left + PT_HALF_BLOCKS_WIDTH; x++) {
            const pt_rgba pixel = picture->pixels[y * picture->width + x];
            const int weight = weight_of(pixel);
            red += weight * pixel.r;
            green += weight * pixel.g;
            blue += weight * pixel.b;
            total += weight;
        }
    }
    return (pt_rgba){(uint8_t)(red / total), (uint8_t)(green / total), (uint8_t)(blue / total), 255};
}

pt_status pt_half_blocks_draw(const pt_picture *picture, pt_cells *cells, pt_error *error)
{
    if (pt_cells_resize(cells, picture->width / PT_HALF_BLOCKS_WIDTH, picture->height / PT_HALF_BLOCKS_HEIGHT,
                        error) != PT_OK) {
        return error->status;
    }
    for (int i = 0; i < cells->columns * cells->rows; i++) {
        const int left = i % cells->columns * PT_HALF_BLOCKS_WIDTH;
        const int top = i / cells->columns * PT_HALF_BLOCKS_HEIGHT;
        const pt_rgba upper = square_colour(picture, left, top);
        const pt_rgba lower = square_colour(picture, left, top + PT_HALF_BLOCKS_WIDTH);
        cells->cells[i] = pt_rgba_equal(upper, lower) ? (pt_cell){.character = ' ', .background = lower}
                                                      : (pt_cell){UPPER_HALF_BLOCK, upper, lower, false};
    }
    return PT_OK;
}

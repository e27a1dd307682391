#include "term/dirty_rects.h"

#include <stdlib.h>
#include <string.h>

#include "base/scalar.h"

/* Pixels that may be sent needlessly to save a rectangle, which needs a palette of its own. */
enum { AREA_WORTH_A_RECT = 2000 };

static bool differs(const pt_picture *before, const pt_picture *after, pt_dirty_rect rect)
{
    for (int y = rect.top; y < rect.top + rect.height; y++) {
        const pt_rgba *a = &before->pixels[y * after->width + rect.left];
        const pt_rgba *b = &after->pixels[y * after->width + rect.left];
        if (memcmp(a, b, (size_t)rect.width * sizeof *a) == 0) {
            continue;
        }
        for (int x = 0; x < rect.width; x++) {
            if (abs(a[x].r - b[x].r) > PT_DIRTY_TOLERANCE || abs(a[x].g - b[x].g) > PT_DIRTY_TOLERANCE ||
                abs(a[x].b - b[x].b) > PT_DIRTY_TOLERANCE) {
                return true;
            }
        }
    }
    return false;
}

static pt_dirty_rect join(pt_dirty_rect a, pt_dirty_rect b)
{
    const int left = pt_min(a.left, b.left);
    const int top = pt_min(a.top, b.top);
    return (pt_dirty_rect){left, top, pt_max(a.left + a.width, b.left + b.width) - left,
                           pt_max(a.top + a.height, b.top + b.height) - top};
}

static int waste_of_joining(pt_dirty_rect a, pt_dirty_rect b)
{
    const pt_dirty_rect both = join(a, b);
    return both.width * both.height - a.width * a.height - b.width * b.height;
}

/* Joins the cheapest pairs, while that is worth it or there are too many. Returns the new count. */
static int join_rects(pt_dirty_rect *rects, int count)
{
    while (count > 1) {
        int first = 0;
        int second = 1;
        for (int i = 0; i < count; i++) {
            for (int j = i + 1; j < count; j++) {
                if (waste_of_joining(rects[i], rects[j]) < waste_of_joining(rects[first], rects[second])) {
                    first = i;
                    second = j;
                }
            }
        }
        if (count <= PT_MAX_DIRTY_RECTS &&
            waste_of_joining(rects[first], rects[second]) > AREA_WORTH_A_RECT) {
            break;
        }
        rects[first] = join(rects[first], rects[second]);
        rects[second] = rects[--count];
    }
    return count;
}

int pt_dirty_rects_find(const pt_picture *before, const pt_picture *after, pt_extent alignment,
                        pt_dirty_rect rects[PT_MAX_DIRTY_RECTS])
{
    pt_dirty_rect found[PT_MAX_DIRTY_RECTS + 1];
    int count = 0;
    for (int top = 0; top < after->height; top += alignment.height) {
        const int height = pt_min(alignment.height, after->height - top);
        pt_dirty_rect run = {0};
        for (int left = 0; left < after->width + alignment.width; left += alignment.width) {
            const pt_dirty_rect tile = {left, top, pt_min(alignment.width, after->width - left), height};
            if (tile.width > 0 && differs(before, after, tile)) {
                run = run.width > 0 ? join(run, tile) : tile;
            } else if (run.width > 0) {
                found[count] = run;
                count = join_rects(found, count + 1);
                run.width = 0;
            }
        }
    }
    memcpy(rects, found, (size_t)count * sizeof *found);
    return count;
}

void pt_dirty_rect_copy(const pt_picture *from, pt_dirty_rect rect, pt_picture *to)
{
    for (int y = rect.top; y < rect.top + rect.height; y++) {
        const int start = y * from->width + rect.left;
        memcpy(&to->pixels[start], &from->pixels[start], (size_t)rect.width * sizeof(pt_rgba));
    }
}

static int middle_of_block(int at, int side, int size)
{
    return pt_min(at - at % side + side / 2, size - 1);
}

pt_status pt_dirty_rect_extract(const pt_picture *picture, pt_dirty_rect rect, pt_extent block,
                                pt_picture *extracted, pt_error *error)
{
    if (pt_picture_resize(extracted, rect.width, rect.height, error) != PT_OK) {
        return error->status;
    }
    extracted->background = picture->background;
    for (int y = 0; y < rect.height; y++) {
        const int from = middle_of_block(rect.top + y, block.height, picture->height);
        const pt_rgba *row = &picture->pixels[from * picture->width];
        for (int x = 0; x < rect.width; x++) {
            extracted->pixels[y * rect.width + x] =
                row[middle_of_block(rect.left + x, block.width, picture->width)];
        }
    }
    pt_picture_mark_used(extracted, 0, 0, rect.width - 1, rect.height - 1);
    return PT_OK;
}

/* The steps are counted from the background's value, so that the background stays exact. */
static uint8_t round_channel(int value, int background, int bits)
{
    const int step = 256 >> bits;
    return (uint8_t)pt_clamp(((value - background + 256 + step / 2) & -step) - 256 + background, 0, 255);
}

static pt_rgba mean_of_square(const pt_picture *picture, int left, int top, int side, int bits)
{
    int red = 0;
    int green = 0;
    int blue = 0;
    for (int y = top; y < top + side; y++) {
        const pt_rgba *row = &picture->pixels[pt_min(y, picture->height - 1) * picture->width];
        for (int x = left; x < left + side; x++) {
            const pt_rgba pixel = row[pt_min(x, picture->width - 1)];
            red += pixel.r;
            green += pixel.g;
            blue += pixel.b;
        }
    }
    const int count = side * side;
    const pt_rgba background = picture->background;
    return (pt_rgba){round_channel(red / count, background.r, bits),
                     round_channel(green / count, background.g, bits),
                     round_channel(blue / count, background.b, bits), 255};
}

pt_status pt_picture_shrink(const pt_picture *picture, int side, int bits, pt_picture *small, pt_error *error)
{
    if (pt_picture_resize(small, pt_divide_up(picture->width, side), pt_divide_up(picture->height, side),
                          error) != PT_OK) {
        return error->status;
    }
    small->background = picture->background;
    for (int y = 0; y < small->height; y++) {
        for (int x = 0; x < small->width; x++) {
            small->pixels[y * small->width + x] = mean_of_square(picture, x * side, y * side, side, bits);
        }
    }
    pt_picture_mark_used(small, 0, 0, small->width - 1, small->height - 1);
    return PT_OK;
}

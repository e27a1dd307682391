#include "term/dirty_rects.h"

#include <stdlib.h>
#include <string.h>

#include "base/scalar.h"

/* Pixels that may be sent needlessly to save a patch, which brings a palette of its own. */
enum { AREA_WORTH_A_PATCH = 2000 };

static bool differs(const pt_picture *before, const pt_picture *after, pt_dirty_rect part)
{
    for (int y = part.top; y < part.top + part.height; y++) {
        const pt_rgba *a = &before->pixels[y * after->width + part.left];
        const pt_rgba *b = &after->pixels[y * after->width + part.left];
        if (memcmp(a, b, (size_t)part.width * sizeof *a) == 0) {
            continue;
        }
        for (int x = 0; x < part.width; x++) {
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
static int join_patches(pt_dirty_rect *patches, int count)
{
    while (count > 1) {
        int first = 0;
        int second = 1;
        for (int i = 0; i < count; i++) {
            for (int j = i + 1; j < count; j++) {
                if (waste_of_joining(patches[i], patches[j]) <
                    waste_of_joining(patches[first], patches[second])) {
                    first = i;
                    second = j;
                }
            }
        }
        if (count <= PT_MAX_DIRTY_RECTS &&
            waste_of_joining(patches[first], patches[second]) > AREA_WORTH_A_PATCH) {
            break;
        }
        patches[first] = join(patches[first], patches[second]);
        patches[second] = patches[--count];
    }
    return count;
}

int pt_dirty_rects_find(const pt_picture *before, const pt_picture *after, pt_extent grain,
                        pt_dirty_rect patches[PT_MAX_DIRTY_RECTS])
{
    pt_dirty_rect found[PT_MAX_DIRTY_RECTS + 1];
    int count = 0;
    for (int top = 0; top < after->height; top += grain.height) {
        const int height = pt_min(grain.height, after->height - top);
        pt_dirty_rect run = {0};
        for (int left = 0; left < after->width + grain.width; left += grain.width) {
            const pt_dirty_rect tile = {left, top, pt_min(grain.width, after->width - left), height};
            if (tile.width > 0 && differs(before, after, tile)) {
                run = run.width > 0 ? join(run, tile) : tile;
            } else if (run.width > 0) {
                found[count] = run;
                count = join_patches(found, count + 1);
                run.width = 0;
            }
        }
    }
    memcpy(patches, found, (size_t)count * sizeof *found);
    return count;
}

void pt_dirty_rect_copy(const pt_picture *from, pt_dirty_rect patch, pt_picture *to)
{
    for (int y = patch.top; y < patch.top + patch.height; y++) {
        const int start = y * from->width + patch.left;
        memcpy(&to->pixels[start], &from->pixels[start], (size_t)patch.width * sizeof(pt_rgba));
    }
}

static int middle_of_block(int at, int side, int size)
{
    return pt_min(at - at % side + side / 2, size - 1);
}

pt_status pt_dirty_rect_extract(const pt_picture *picture, pt_dirty_rect patch, pt_extent block,
                                pt_picture *cut, pt_error *error)
{
    if (pt_picture_resize(cut, patch.width, patch.height, error) != PT_OK) {
        return error->status;
    }
    cut->background = picture->background;
    for (int y = 0; y < patch.height; y++) {
        const int from = middle_of_block(patch.top + y, block.height, picture->height);
        const pt_rgba *row = &picture->pixels[from * picture->width];
        for (int x = 0; x < patch.width; x++) {
            cut->pixels[y * patch.width + x] =
                row[middle_of_block(patch.left + x, block.width, picture->width)];
        }
    }
    pt_picture_mark_used(cut, 0, 0, patch.width - 1, patch.height - 1);
    return PT_OK;
}

/* The steps are counted from the background's value, so that it is one of them. */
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

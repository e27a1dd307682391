#include "term/patch.h"

#include <string.h>

#include "base/scalar.h"

/* Widens left..right, its end excluded, to hold all that differs in a row. */
static void widen_to_changes(const pt_rgba *before, const pt_rgba *after, int width, int *left, int *right)
{
    if (memcmp(before, after, (size_t)width * sizeof *before) == 0) {
        return;
    }
    int first = 0;
    while (first < *left && pt_rgba_equal(before[first], after[first])) {
        first++;
    }
    int end = width;
    while (end > *right && pt_rgba_equal(before[end - 1], after[end - 1])) {
        end--;
    }
    *left = first;
    *right = end;
}

/* Its width is 0 if nothing differs there. */
static pt_patch changes_in_strip(const pt_picture *before, const pt_picture *after, int top, pt_extent grain)
{
    const int width = after->width;
    const int bottom = pt_min(top + grain.height, after->height);
    int left = width;
    int right = 0;
    for (int y = top; y < bottom; y++) {
        widen_to_changes(&before->pixels[y * width], &after->pixels[y * width], width, &left, &right);
    }
    left -= left % grain.width;
    right = pt_min(pt_divide_up(right, grain.width) * grain.width, width);
    return (pt_patch){left, top, pt_max(right - left, 0), bottom - top};
}

static pt_patch join(pt_patch upper, pt_patch lower)
{
    const int left = pt_min(upper.left, lower.left);
    const int right = pt_max(upper.left + upper.width, lower.left + lower.width);
    return (pt_patch){left, upper.top, right - left, lower.top + lower.height - upper.top};
}

int pt_patches_find(const pt_picture *before, const pt_picture *after, pt_extent grain,
                    pt_patch patches[PT_MOST_PATCHES])
{
    int count = 0;
    for (int top = 0; top < after->height; top += grain.height) {
        const pt_patch strip = changes_in_strip(before, after, top, grain);
        if (strip.width == 0) {
            continue;
        }
        const bool touches = count > 0 && patches[count - 1].top + patches[count - 1].height == top;
        if (touches || count == PT_MOST_PATCHES) {
            patches[count - 1] = join(patches[count - 1], strip);
        } else {
            patches[count++] = strip;
        }
    }
    return count;
}

static int middle_of_block(int at, int side, int size)
{
    return pt_min(at - at % side + side / 2, size - 1);
}

pt_status pt_patch_cut(const pt_picture *picture, pt_patch patch, pt_extent block, pt_picture *cut,
                       pt_error *error)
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
    pt_picture_touch(cut, 0, 0, patch.width - 1, patch.height - 1);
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
    pt_picture_touch(small, 0, 0, small->width - 1, small->height - 1);
    return PT_OK;
}

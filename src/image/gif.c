#include "image/gif.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/limits.h"
#include "base/scalar.h"
#include "base/simd128.h"
#include "image/lzw.h"

enum { MIN_DELAY = 100 / PT_GIF_MAX_FPS, MAX_DELAY = 65535 };

/* What a player does with a frame's area before it draws the next. */
typedef enum disposal { DISPOSAL_KEEP = 1, DISPOSAL_CLEAR = 2 } disposal;

typedef struct frame_area {
    int left, top, width, height;
} frame_area;

static uint8_t transparent_index(const pt_gif *gif)
{
    return (uint8_t)gif->palette.count;
}

static int index_bits(const pt_gif *gif)
{
    int bits = 2;
    while (1 << bits <= transparent_index(gif)) {
        bits++;
    }
    return bits;
}

static void put_byte(pt_buffer *out, int value)
{
    const uint8_t byte = (uint8_t)value;
    pt_buffer_append(out, &byte, 1);
}

static void put_word(pt_buffer *out, int value)
{
    put_byte(out, value & 255);
    put_byte(out, value >> 8);
}

static void write_palette(const pt_gif *gif, pt_buffer *out)
{
    const int size = 1 << index_bits(gif);
    for (int i = 0; i < size; i++) {
        const pt_rgba colour = i < gif->palette.count ? gif->palette.colours[i] : (pt_rgba){0};
        pt_buffer_append(out, &colour, 3);
    }
}

void pt_gif_write_header(const pt_gif *gif, pt_buffer *out)
{
    const int bits = index_bits(gif);
    pt_buffer_append_text(out, "GIF89a");
    put_word(out, gif->width);
    put_word(out, gif->height);
    put_byte(out, 0xf0 | (bits - 1)); /* a palette follows, of 8 bits a channel */
    put_byte(out, gif->transparent ? transparent_index(gif) : 0);
    put_byte(out, 0); /* square pixels */
    write_palette(gif, out);
    static const char loop_for_ever[] = "\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00";
    pt_buffer_append(out, loop_for_ever, sizeof loop_for_ever - 1);
    pt_buffer_append(out, PT_GIF_COMMENT, sizeof PT_GIF_COMMENT);
}

/* Widens *left..*right, which excludes its end, to hold all columns where two rows differ. */
static void widen_to_differences(const uint8_t *a, const uint8_t *b, int width, int *left, int *right)
{
    if (memcmp(a, b, (size_t)*left) != 0) {
        *left = 0;
        while (a[*left] == b[*left]) {
            ++*left;
        }
    }
    if (memcmp(a + *right, b + *right, (size_t)(width - *right)) != 0) {
        *right = width;
        while (a[*right - 1] == b[*right - 1]) {
            --*right;
        }
    }
}

/* Where a frame differs from what is on the screen, whose rows are `stride` apart. At least one pixel. */
static frame_area changed_area(const pt_indexed_picture *frame, const uint8_t *screen, int stride)
{
    int left = frame->width;
    int right = 0;
    int top = frame->height;
    int bottom = 0;
    for (int y = 0; y < frame->height; y++) {
        const uint8_t *row = frame->indices + y * frame->width;
        if (memcmp(row, screen + y * stride, (size_t)frame->width) != 0) {
            widen_to_differences(row, screen + y * stride, frame->width, &left, &right);
            top = pt_min(top, y);
            bottom = y + 1;
        }
    }
    return bottom > 0 ? (frame_area){left, top, right - left, bottom - top} : (frame_area){0, 0, 1, 1};
}

static void crop(const pt_indexed_picture *frame, frame_area rect, uint8_t *cropped)
{
    for (int y = 0; y < rect.height; y++) {
        memcpy(cropped + y * rect.width, frame->indices + (rect.top + y) * frame->width + rect.left,
               (size_t)rect.width);
    }
}

/* Turns `old` into `now`, with the transparent index wherever the two agree. */
static void keep_changes(uint8_t *old, const uint8_t *now, int count, uint8_t transparent)
{
    int i = 0;
    for (; i + 16 <= count; i += 16) {
        const pt_byte16 fresh = pt_byte16_load(now + i);
        const pt_byte16 same = (pt_byte16)(fresh == pt_byte16_load(old + i));
        const pt_byte16 kept = (same & transparent) | (~same & fresh);
        memcpy(old + i, &kept, sizeof kept);
    }
    for (; i < count; i++) {
        old[i] = old[i] == now[i] ? transparent : now[i];
    }
}

/* How often the index changes from one pixel to the next, which predicts the compressed size. */
static int count_transitions(const uint8_t *indices, int count)
{
    int transitions = 0;
    int i = 1;
    for (; i + 16 <= count; i += 16) {
        const pt_byte16 here = pt_byte16_load(indices + i);
        const pt_byte16 before = pt_byte16_load(indices + i - 1);
        const pt_byte16 differ = (pt_byte16)(here != before) & 1;
        uint64_t halves[2];
        memcpy(halves, &differ, sizeof halves);
        transitions += (int)((halves[0] + halves[1]) * UINT64_C(0x0101010101010101) >> 56);
    }
    for (; i < count; i++) {
        transitions += indices[i] != indices[i - 1];
    }
    return transitions;
}

static void write_frame_header(const pt_gif *gif, frame_area rect, bool has_transparency, int delay,
                               pt_buffer *out)
{
    const disposal afterwards = gif->transparent ? DISPOSAL_CLEAR : DISPOSAL_KEEP;
    pt_buffer_append_text(out, "\x21\xf9\x04"); /* graphic control */
    put_byte(out, (int)afterwards << 2 | has_transparency);
    put_word(out, delay);
    put_byte(out, transparent_index(gif));
    put_byte(out, 0);

    put_byte(out, 0x2c); /* image descriptor */
    put_word(out, rect.left);
    put_word(out, rect.top);
    put_word(out, rect.width);
    put_word(out, rect.height);
    put_byte(out, gif->is_local ? 0x80 | (index_bits(gif) - 1) : 0); /* never interlaced */
    if (gif->is_local) {
        write_palette(gif, out);
    }
}

/* The first frame is whole, because players disagree on what lies around a smaller first frame. */
static frame_area area_to_store(const pt_gif *gif, const pt_indexed_picture *previous,
                                const pt_indexed_picture *frame)
{
    if (!previous) {
        return (frame_area){0, 0, frame->width, frame->height};
    }
    if (!gif->transparent) {
        return changed_area(frame, previous->indices, previous->width);
    }
    uint8_t empty_row[PT_MAX_PICTURE_SIDE];
    memset(empty_row, transparent_index(gif), (size_t)frame->width);
    return changed_area(frame, empty_row, 0);
}

void pt_gif_write_frame(const pt_gif *gif, const pt_indexed_picture *previous,
                        const pt_indexed_picture *frame, int delay, pt_buffer *out)
{
    const frame_area rect = area_to_store(gif, previous, frame);
    const int count = rect.width * rect.height;
    uint8_t *whole = malloc(2 * (size_t)pt_max(count, 1));
    if (!whole) {
        out->failed = true;
        return;
    }
    crop(frame, rect, whole);
    pt_lzw_source source = {
        whole, whole, count, index_bits(gif), frame->background, gif->is_lossy ? gif->similar : NULL};
    bool has_transparency = gif->transparent;
    if (previous && !gif->transparent) {
        uint8_t *changes = whole + count;
        crop(previous, rect, changes);
        keep_changes(changes, whole, count, transparent_index(gif));
        /* Transitions to and from the transparent index compress better than others, hence the margin. */
        if (count_transitions(changes, count) * 0.875 < count_transitions(whole, count)) {
            source.indices = changes;
            has_transparency = true;
        }
    }
    if (has_transparency) {
        source.common = transparent_index(gif);
    }
    write_frame_header(gif, rect, has_transparency, delay, out);
    pt_lzw_write(&source, out);
    free(whole);
}

void pt_gif_write_trailer(pt_buffer *out)
{
    put_byte(out, 0x3b);
}

int pt_gif_delay(double start, double end)
{
    return (int)fmin(fmax(floor(100 * end + 0.5) - floor(100 * start + 0.5), MIN_DELAY), MAX_DELAY);
}

static int farthest_channel(pt_rgba a, pt_rgba b)
{
    return pt_max(abs(a.r - b.r), pt_max(abs(a.g - b.g), abs(a.b - b.b)));
}

void pt_gif_allow_loss(pt_gif *gif, int loss)
{
    const pt_rgba *colours = gif->palette.colours;
    gif->is_lossy = loss > 0;
    memset(gif->similar, 0, sizeof gif->similar);
    for (int distance = 1; distance <= loss; distance++) {
        for (int index = !gif->transparent; index < gif->palette.count; index++) {
            pt_similar_colours *similar = &gif->similar[index];
            for (int other = 0; other < gif->palette.count && similar->count < PT_MAX_SIMILAR_COLOURS;
                 other++) {
                if (farthest_channel(colours[index], colours[other]) == distance) {
                    similar->indices[similar->count++] = (uint8_t)other;
                }
            }
        }
    }
}

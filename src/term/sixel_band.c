/* A band is first filled with the background, in one run. The other colours are then painted over it as
 * strokes, each a stretch of columns in one colour. Strokes that do not overlap share a pass along the band,
 * and each follows the stroke that ended last before it, so that few bytes go into skipping columns. The work
 * is done on blocks of equal columns, which are far fewer than columns. */
#include "term/sixel_band.h"

#include <string.h>

#include "base/limits.h"
#include "base/simd128.h"
#include "image/tile_span.h"

enum {
    NONE = -1,
    BLANK = '?',          /* a column's character is this plus its bits */
    MAX_GAP = 3,          /* blank blocks inside a stroke; a longer gap costs more than starting anew */
    MIN_RUN = 4,          /* equal characters from which a repeat count is shorter */
    STROKE_OVERHEAD = 12, /* the most bytes in '$', a colour and a skip */
};

typedef struct sixel_stroke {
    int colour;
    int left, right; /* blocks, without `right` */
    int next_ending; /* another stroke with the same `right` */
    int next_in_pass;
} sixel_stroke;

struct pt_sixel_band {
    int width;
    uint8_t *changes;  /* for each column, whether it starts a block */
    int *block_starts; /* columns; one more ends the last */
    int block_count;
    uint8_t *bits;         /* for each colour, a row of blocks; all zero between bands */
    sixel_stroke *strokes; /* by `left` */
    int stroke_count;
    int *endings;   /* for each block, the first stroke with that `right` */
    int *open_ends; /* a stack of the strokes that end a pass so far, the rightmost on top */
    int *passes;    /* the first stroke of each pass */
};

pt_sixel_band *pt_sixel_band_create(pt_arena *arena, int width)
{
    const int max_strokes = PT_SIXEL_BAND_HEIGHT * width;
    pt_sixel_band *band = pt_arena_allocate(arena, 1, sizeof *band);
    if (!band) {
        return NULL;
    }
    *band = (pt_sixel_band){
        .width = width,
        .changes = pt_arena_allocate(arena, width, 1),
        .block_starts = pt_arena_allocate(arena, width + 1, sizeof(int)),
        .bits = pt_arena_allocate_zeroed(arena, PT_PALETTE_MAX * width, 1),
        .strokes = pt_arena_allocate(arena, max_strokes + 2, sizeof(sixel_stroke)),
        .endings = pt_arena_allocate(arena, width + 1, sizeof(int)),
        .open_ends = pt_arena_allocate(arena, max_strokes, sizeof(int)),
        .passes = pt_arena_allocate(arena, max_strokes, sizeof(int)),
    };
    const bool complete = band->changes && band->block_starts && band->bits && band->strokes &&
                          band->endings && band->open_ends && band->passes;
    return complete ? band : NULL;
}

/* Sets changes[x] where a row differs from the pixel before it. */
static void mark_changes(const uint8_t *row, int from, int to, uint8_t *changes)
{
    int x = from;
    for (; x + 16 <= to; x += 16) {
        const pt_byte16 here = pt_byte16_load(row + x);
        const pt_byte16 before = pt_byte16_load(row + x - 1);
        pt_byte16 marks = pt_byte16_load(changes + x);
        marks |= here ^ before;
        memcpy(changes + x, &marks, sizeof marks);
    }
    for (; x < to; x++) {
        changes[x] |= row[x] ^ row[x - 1];
    }
}

static void find_blocks(pt_sixel_band *band, const pt_indexed_picture *picture, int top, int height)
{
    uint8_t used[PT_MAX_PICTURE_SIDE / PT_TILE_SIZE] = {0};
    const uint8_t *upper = picture->tile_used + top / PT_TILE_SIZE * picture->tile_columns;
    const uint8_t *lower = picture->tile_used + (top + height - 1) / PT_TILE_SIZE * picture->tile_columns;
    for (int column = 0; column < picture->tile_columns; column++) {
        used[column] = upper[column] | lower[column];
    }
    uint8_t *changes = band->changes;
    int *starts = band->block_starts;
    int count = 1;
    starts[0] = 0;
    for (pt_tile_span span = {0}; pt_tile_span_next(&span, used, band->width);) {
        const int from = pt_max(span.left, 1);
        const int to = pt_min(span.right + 1, band->width); /* the background starts again after the span */
        memset(changes + from, 0, (size_t)(to - from));
        for (int y = top; y < top + height; y++) {
            mark_changes(picture->indices + y * band->width, from, to, changes);
        }
        for (int x = from; x < to; x++) {
            starts[count] = x;
            count += changes[x] != 0;
        }
    }
    starts[count] = band->width;
    band->block_count = count;
}

/* The background gets bits but no strokes. There is no branch, as none could be predicted. */
static void find_strokes(pt_sixel_band *band, const pt_indexed_picture *picture, int top, int height)
{
    int newest[PT_PALETTE_MAX] = {0};     /* each colour's last stroke */
    int join_limit[PT_PALETTE_MAX] = {0}; /* the first block that is too far to join that stroke */
    sixel_stroke *strokes = band->strokes;
    uint8_t *bits = band->bits;
    const int width = band->width;
    const int background = picture->background;
    newest[background] = PT_SIXEL_BAND_HEIGHT * width + 1; /* a spare */
    int count = 0;
    for (int block = 0, block_count = band->block_count; block < block_count; block++) {
        const uint8_t *column = picture->indices + top * width + band->block_starts[block];
        join_limit[background] = block + 1;
        for (int y = 0; y < height; y++) {
            const int colour = column[y * width];
            bits[colour * width + block] |= (uint8_t)(1 << y);
            const int is_new = block >= join_limit[colour];
            strokes[count].colour = colour;
            strokes[count].left = block;
            const int current = newest[colour] + ((count - newest[colour]) & -is_new);
            count += is_new;
            strokes[current].right = block + 1;
            newest[colour] = current;
            join_limit[colour] = block + MAX_GAP + 2;
        }
    }
    memset(bits + background * width, 0, (size_t)band->block_count);
    band->stroke_count = count;
}

/* Returns the count of passes. */
static int chain_strokes(pt_sixel_band *band)
{
    sixel_stroke *strokes = band->strokes;
    memset(band->endings, NONE, (size_t)(band->block_count + 1) * sizeof(int));
    int block = 0;
    int pass_count = 0;
    int open_count = 0;
    for (int i = 0; i < band->stroke_count; i++) {
        for (; block <= strokes[i].left; block++) {
            for (int ended = band->endings[block]; ended != NONE; ended = strokes[ended].next_ending) {
                band->open_ends[open_count++] = ended;
            }
        }
        if (open_count > 0) {
            strokes[band->open_ends[--open_count]].next_in_pass = i;
        } else {
            band->passes[pass_count++] = i;
        }
        strokes[i].next_in_pass = NONE;
        strokes[i].next_ending = band->endings[strokes[i].right];
        band->endings[strokes[i].right] = i;
    }
    return pass_count;
}

/* May write up to three bytes past the end that it returns. */
static inline uint8_t *put_run(uint8_t *cursor, int bits, int count)
{
    if (count < MIN_RUN) {
        memset(cursor, BLANK + bits, MIN_RUN - 1);
        return cursor + count;
    }
    *cursor = '!';
    cursor = pt_sixel_put_number(cursor + 1, count);
    *cursor = (uint8_t)(BLANK + bits);
    return cursor + 1;
}

static inline uint8_t *put_colour(uint8_t *cursor, int colour)
{
    *cursor = '#';
    return pt_sixel_put_number(cursor + 1, colour);
}

/* Leaves the bits zero. */
static inline uint8_t *put_blocks(uint8_t *cursor, uint8_t *bits, const int *starts, int left, int right)
{
    for (int block = left; block < right;) {
        const int start = starts[block];
        const int column = bits[block];
        do {
            bits[block++] = 0;
        } while (block < right && bits[block] == column);
        cursor = put_run(cursor, column, starts[block] - start);
    }
    return cursor;
}

static uint8_t *put_pass(uint8_t *cursor, const pt_sixel_band *band, int first)
{
    const int *starts = band->block_starts;
    *cursor++ = '$';
    int x = 0;
    int colour = NONE;
    for (int i = first; i != NONE; i = band->strokes[i].next_in_pass) {
        const sixel_stroke next = band->strokes[i];
        if (next.colour != colour) {
            colour = next.colour;
            cursor = put_colour(cursor, colour);
        }
        cursor = put_run(cursor, 0, starts[next.left] - x);
        cursor = put_blocks(cursor, band->bits + colour * band->width, starts, next.left, next.right);
        x = starts[next.right];
    }
    return cursor;
}

void pt_sixel_band_write(pt_sixel_band *band, const pt_indexed_picture *picture, int top, pt_buffer *out)
{
    const int height = pt_min(picture->height - top, PT_SIXEL_BAND_HEIGHT);
    const int max_columns = PT_SIXEL_BAND_HEIGHT * band->width;
    uint8_t *room = pt_buffer_reserve(out, (size_t)(max_columns + 2) * (STROKE_OVERHEAD + 1));
    if (!room) {
        return;
    }
    uint8_t *cursor = put_run(put_colour(room, picture->background), (1 << height) - 1, band->width);
    find_blocks(band, picture, top, height);
    find_strokes(band, picture, top, height);
    const int pass_count = chain_strokes(band);
    for (int pass = 0; pass < pass_count; pass++) {
        cursor = put_pass(cursor, band, band->passes[pass]);
    }
    out->size += (size_t)(cursor - room);
}

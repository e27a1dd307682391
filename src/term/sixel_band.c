/* A band is first filled with the background, in one run. The other colours are then painted over it as
 * strokes, each a stretch of columns in one colour. Strokes that do not overlap share a pass along the band,
 * and each follows the one that ended last before it, so that few bytes go into skipping columns. */
#include "term/sixel_band.h"

#include <string.h>

#include "base/limits.h"
#include "image/tile_span.h"

enum {
    NONE = -1,
    BLANK = '?',          /* a column's character is this plus its bits */
    MAX_GAP = 3,          /* blank columns inside a stroke; a longer gap costs more than starting anew */
    MIN_RUN = 4,          /* equal characters from which a repeat count is shorter */
    STROKE_OVERHEAD = 12, /* the most bytes in '$', a colour and a skip */
};

typedef struct stroke {
    int colour;
    int left, right; /* columns, without `right` */
    int next_ending; /* another stroke with the same `right` */
    int next_in_pass;
} stroke;

struct pt_sixel_band {
    int width;
    uint8_t *bits;   /* for each colour, a row of columns; all zero between bands */
    stroke *strokes; /* by `left` */
    int stroke_count;
    int *endings;   /* for each column, the first stroke with that `right` */
    int *open_ends; /* a stack of the strokes that end a pass so far, the rightmost on top */
    int *passes;    /* their first strokes */
};

pt_sixel_band *pt_sixel_band_create(pt_arena *arena, int width)
{
    const int most_strokes = PT_SIXEL_BAND_HEIGHT * width;
    pt_sixel_band *band = pt_arena_take(arena, 1, sizeof *band);
    if (!band) {
        return NULL;
    }
    *band = (pt_sixel_band){
        .width = width,
        .bits = pt_arena_zeroed(arena, PT_PALETTE_MAX * width, 1),
        .strokes = pt_arena_take(arena, most_strokes + 1, sizeof(stroke)),
        .endings = pt_arena_take(arena, width + 1, sizeof(int)),
        .open_ends = pt_arena_take(arena, most_strokes, sizeof(int)),
        .passes = pt_arena_take(arena, most_strokes, sizeof(int)),
    };
    return band->bits && band->strokes && band->endings && band->open_ends && band->passes ? band : NULL;
}

/* The newest stroke of each colour. */
typedef struct brushes {
    int strokes[PT_PALETTE_MAX];
    int rights[PT_PALETTE_MAX];
} brushes;

static inline void dab(pt_sixel_band *band, brushes *newest, int colour, int x, int bits)
{
    band->bits[colour * band->width + x] |= (uint8_t)bits;

    /* A new stroke is always prepared and only sometimes counted, as a branch here would be unpredictable. */
    const int is_new = x > newest->rights[colour] + MAX_GAP;
    band->strokes[band->stroke_count].colour = colour;
    band->strokes[band->stroke_count].left = x;
    const int current = is_new ? band->stroke_count : newest->strokes[colour];
    band->stroke_count += is_new;
    band->strokes[current].right = x + 1;
    newest->strokes[colour] = current;
    newest->rights[colour] = x + 1;
}

static void find_strokes(pt_sixel_band *band, const pt_indexed *picture, int top, int height)
{
    uint8_t used[PT_MAX_PICTURE_SIDE / PT_TILE_SIZE];
    const uint8_t *upper = picture->tile_used + top / PT_TILE_SIZE * picture->tile_columns;
    const uint8_t *lower = picture->tile_used + (top + height - 1) / PT_TILE_SIZE * picture->tile_columns;
    for (int column = 0; column < picture->tile_columns; column++) {
        used[column] = upper[column] | lower[column];
    }
    brushes newest = {0};
    for (int colour = 0; colour < PT_PALETTE_MAX; colour++) {
        newest.rights[colour] = -MAX_GAP - 1;
    }
    pt_sixel_band local = *band; /* stays in registers */
    local.stroke_count = 0;
    const int background = picture->background;
    const uint8_t *indices = picture->indices + top * picture->width;
    for (pt_tile_span span = {0}; pt_tile_span_next(&span, used, local.width);) {
        for (int x = span.left; x < span.right; x++) {
            for (int y = 0; y < height; y++) {
                const int colour = indices[y * local.width + x];
                if (colour != background) {
                    dab(&local, &newest, colour, x, 1 << y);
                }
            }
        }
    }
    band->stroke_count = local.stroke_count;
}

/* Returns the count of passes. */
static int chain_strokes(pt_sixel_band *band)
{
    stroke *strokes = band->strokes;
    int x = strokes[0].left;
    memset(band->endings + x, NONE, (size_t)(band->width + 1 - x) * sizeof(int));
    int pass_count = 0;
    int open_count = 0;
    for (int i = 0; i < band->stroke_count; i++) {
        for (; x <= strokes[i].left; x++) {
            for (int ended = band->endings[x]; ended != NONE; ended = strokes[ended].next_ending) {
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
static inline uint8_t *put_columns(uint8_t *cursor, uint8_t *bits, int count)
{
    for (int x = 0; x < count;) {
        const int start = x;
        const int column = bits[x];
        while (x < count && bits[x] == column) {
            bits[x++] = 0;
        }
        cursor = put_run(cursor, column, x - start);
    }
    return cursor;
}

static uint8_t *put_pass(uint8_t *cursor, const pt_sixel_band *band, int first)
{
    *cursor++ = '$';
    int x = 0;
    int colour = NONE;
    for (int i = first; i != NONE; i = band->strokes[i].next_in_pass) {
        const stroke next = band->strokes[i];
        if (next.colour != colour) {
            colour = next.colour;
            cursor = put_colour(cursor, colour);
        }
        cursor = put_run(cursor, 0, next.left - x);
        cursor = put_columns(cursor, band->bits + colour * band->width + next.left, next.right - next.left);
        x = next.right;
    }
    return cursor;
}

void pt_sixel_band_write(pt_sixel_band *band, const pt_indexed *picture, int top, pt_buffer *out)
{
    const int height = pt_min(picture->height - top, PT_SIXEL_BAND_HEIGHT);
    const int most_columns = PT_SIXEL_BAND_HEIGHT * band->width;
    uint8_t *room = pt_buffer_reserve(out, (size_t)(most_columns + 2) * (STROKE_OVERHEAD + 1));
    if (!room) {
        return;
    }
    uint8_t *cursor = put_run(put_colour(room, picture->background), (1 << height) - 1, band->width);
    find_strokes(band, picture, top, height);
    const int pass_count = band->stroke_count > 0 ? chain_strokes(band) : 0;
    for (int pass = 0; pass < pass_count; pass++) {
        cursor = put_pass(cursor, band, band->passes[pass]);
    }
    out->size += (size_t)(cursor - room);
}

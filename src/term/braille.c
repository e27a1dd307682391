#include "term/braille.h"

#include <stdlib.h>

#include "term/ascii.h"
#include "term/braille_dots.h"

enum { BRAILLE_BLANK = 0x2800, DOTS_IN_CELL = PT_BRAILLE_WIDTH * PT_BRAILLE_HEIGHT };

/* Lumas that read on a dark and on a light terminal, even one that has only 8 colours. */
enum { DIMMEST_ON_DARK = 118, BRIGHTEST_ON_LIGHT = 114 };

enum { DIM_ON_DARK = 98, DIM_ON_LIGHT = 148 };

enum { FAINT_CHROMA = 16, RELIEF_LUMA = 70 };

/* What a cell holds. Patterns have a bit for each dot, in rows from the top left. */
typedef struct cell_contents {
    int lines, shading, overlay; /* patterns */
    int dim;                     /* the pattern of the overlay's dots that are below PT_OVERLAY_NORMAL */
    pt_rgba dim_colour;
    int top_overlay;        /* the overlay's dots of the highest priority */
    pt_rgba overlay_colour; /* of one dot of that priority */
    int body_count;
    int relief; /* raised pixels less sunken ones */
    int body_sums[3];
} cell_contents;

static void add_overlay_dot(cell_contents *cell, int bit, pt_rgba overlay_colour)
{
    if (overlay_colour.a < PT_OVERLAY_NORMAL) {
        cell->dim |= bit;
        cell->dim_colour = overlay_colour;
        return;
    }
    cell->overlay |= bit;
    if (overlay_colour.a > cell->overlay_colour.a) {
        cell->overlay_colour = overlay_colour;
        cell->top_overlay = 0;
    }
    cell->top_overlay |= overlay_colour.a == cell->overlay_colour.a ? bit : 0;
}

static cell_contents gather(const pt_braille_source *source, const uint8_t *dots, int column, int row)
{
    const pt_picture *picture = source->picture;
    cell_contents cell = {0};
    for (int dot = 0; dot < DOTS_IN_CELL; dot++) {
        const int x = column * PT_BRAILLE_WIDTH + dot % PT_BRAILLE_WIDTH;
        const int y = row * PT_BRAILLE_HEIGHT + dot / PT_BRAILLE_WIDTH;
        const int pixel = y * picture->width + x;
        const int flags = x < picture->width && y < picture->height ? dots[pixel] : 0;
        cell.lines |= flags & PT_DOT_LINE ? 1 << dot : 0;
        cell.shading |= flags & PT_DOT_SHADE ? 1 << dot : 0;
        if (flags & PT_DOT_OVERLAY) {
            add_overlay_dot(&cell, 1 << dot, source->overlay->pixels[pixel]);
        }
        if (flags & PT_DOT_BODY) {
            cell.body_count++;
            cell.relief += ((flags & PT_DOT_RAISED) != 0) - ((flags & PT_DOT_SUNKEN) != 0);
            cell.body_sums[0] += picture->pixels[pixel].r;
            cell.body_sums[1] += picture->pixels[pixel].g;
            cell.body_sums[2] += picture->pixels[pixel].b;
        }
    }
    return cell;
}

static pt_rgba scaled(pt_rgba colour, int times, int over)
{
    return (pt_rgba){(uint8_t)(colour.r * times / over), (uint8_t)(colour.g * times / over),
                     (uint8_t)(colour.b * times / over), 255};
}

static pt_rgba inverted(pt_rgba colour)
{
    return (pt_rgba){(uint8_t)~colour.r, (uint8_t)~colour.g, (uint8_t)~colour.b, 255};
}

/* Keeps the hue. Darkening keeps the chroma too, since dull dark colours look alike. Brightening
 * scales the colour as far as that goes well, and then mixes in white. */
static pt_rgba with_luma(pt_rgba colour, int luma)
{
    if (luma <= pt_luma(colour)) {
        const int excess = pt_luma(colour) - luma;
        return (pt_rgba){(uint8_t)pt_max(colour.r - excess, 0), (uint8_t)pt_max(colour.g - excess, 0),
                         (uint8_t)pt_max(colour.b - excess, 0), 255};
    }
    const int strongest = pt_max(colour.r, pt_max(colour.g, colour.b));
    const int gain = pt_min(256 * luma / pt_max(pt_luma(colour), 1), 256 * 255 / pt_max(strongest, 128));
    const pt_rgba brighter = scaled(colour, gain, 256);
    const int darkness = 255 - pt_luma(brighter);
    return darkness > 255 - luma ? inverted(scaled(inverted(brighter), 255 - luma, darkness)) : brighter;
}

/* A faint tint would flicker between grey and the far stronger tints that terminals have. */
static pt_rgba without_faint_tint(pt_rgba colour)
{
    const int chroma = pt_chroma(colour);
    const uint8_t luma = (uint8_t)pt_luma(colour);
    return chroma < pt_min(FAINT_CHROMA + luma / 8, luma * 2 / 3) ? (pt_rgba){luma, luma, luma, 255} : colour;
}

/* All lumas are squeezed into the range that reads, so that light and dark parts still differ. */
static pt_rgba body_colour(const cell_contents *cell, bool light_background)
{
    const pt_rgba mean = {(uint8_t)(cell->body_sums[0] / cell->body_count),
                          (uint8_t)(cell->body_sums[1] / cell->body_count),
                          (uint8_t)(cell->body_sums[2] / cell->body_count), 255};
    const int luma = pt_luma(mean);
    const pt_rgba colour = without_faint_tint(mean);
    const bool grey = pt_chroma(colour) == 0; /* only greys can be dark in 256 colours */
    const int on_light = grey ? luma / 3 : pt_min(luma, (255 + luma) * BRIGHTEST_ON_LIGHT / 510);
    const int lifted = pt_clamp(luma + RELIEF_LUMA * cell->relief / cell->body_count, 0, 255);
    const int on_dark = DIMMEST_ON_DARK + lifted * (255 - DIMMEST_ON_DARK) / 255;
    return with_luma(colour, light_background ? on_light : on_dark);
}

static pt_rgba readable_overlay_colour(pt_rgba overlay_colour, bool light_background)
{
    const int luma = pt_luma(overlay_colour);
    return with_luma(overlay_colour, light_background ? pt_min(luma, BRIGHTEST_ON_LIGHT - 5)
                                                      : pt_max(luma, DIMMEST_ON_DARK + 15));
}

static uint32_t braille_character(int pattern)
{
    static const uint8_t unicode_bits[DOTS_IN_CELL] = {0x01, 0x08, 0x02, 0x10, 0x04, 0x20, 0x40, 0x80};
    uint32_t character = BRAILLE_BLANK;
    for (int dot = 0; dot < DOTS_IN_CELL; dot++) {
        character |= pattern >> dot & 1 ? unicode_bits[dot] : 0;
    }
    return character;
}

/* One character cannot show a line and shading at once, so the more important of the two is shown alone. */
static char ascii_character(const cell_contents *cell)
{
    if (cell->overlay_colour.a >= PT_OVERLAY_STRONG) {
        return pt_ascii_for_line(cell->top_overlay);
    }
    if (cell->overlay && cell->body_count == 0) {
        return pt_ascii_for_line(cell->overlay);
    }
    const int line_count = __builtin_popcount((unsigned)cell->lines);
    const int shade_count =
        __builtin_popcount((unsigned)(cell->shading | cell->overlay) & ~(unsigned)cell->lines);
    if (line_count > 2 || (line_count > 0 && shade_count < 5)) {
        return pt_ascii_for_line(cell->lines);
    }
    return pt_ascii_for_shade(line_count + shade_count);
}

static pt_cell draw_dim_cell(const pt_braille_source *source, const cell_contents *cell)
{
    return (pt_cell){.character = source->ascii ? '.' : braille_character(cell->dim),
                     .colour =
                         with_luma(cell->dim_colour, source->light_background ? DIM_ON_LIGHT : DIM_ON_DARK)};
}

static pt_cell draw_cell(const pt_braille_source *source, const cell_contents *cell)
{
    const bool strong = cell->overlay_colour.a >= PT_OVERLAY_STRONG;
    const int pattern = cell->overlay | cell->lines | (strong ? 0 : cell->shading);
    if (pattern == 0) {
        return cell->dim && cell->body_count == 0 ? draw_dim_cell(source, cell) : (pt_cell){.character = ' '};
    }
    return (pt_cell){
        .character = source->ascii ? (uint32_t)ascii_character(cell) : braille_character(pattern),
        .colour = strong || cell->body_count == 0
                      ? readable_overlay_colour(cell->overlay_colour, source->light_background)
                      : body_colour(cell, source->light_background),
        .bold = cell->overlay_colour.a >= PT_OVERLAY_STRONGEST,
    };
}

pt_status pt_braille_draw(const pt_braille_source *source, pt_cells *cells, pt_error *error)
{
    const pt_picture *picture = source->picture;
    uint8_t *dots = malloc((size_t)picture->width * (size_t)picture->height);
    if (!dots) {
        return pt_fail_memory(error);
    }
    const pt_status status = pt_cells_resize(cells, pt_divide_up(picture->width, PT_BRAILLE_WIDTH),
                                             pt_divide_up(picture->height, PT_BRAILLE_HEIGHT), error);
    if (status == PT_OK) {
        pt_braille_dots_classify(source, dots);
        for (int i = 0; i < cells->columns * cells->rows; i++) {
            const cell_contents cell = gather(source, dots, i % cells->columns, i / cells->columns);
            cells->cells[i] = draw_cell(source, &cell);
        }
    }
    free(dots);
    return status;
}

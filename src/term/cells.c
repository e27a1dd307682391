#include "term/cells.h"

#include <math.h>
#include <stdlib.h>

#include "base/limits.h"
#include "base/scalar.h"
#include "base/utf8.h"

enum { FIRST_CUBE_INDEX = 16, CUBE_LEVELS = 6, FIRST_GREY_INDEX = 232, GREY_LEVELS = 24 };

pt_status pt_cells_resize(pt_cells *cells, int columns, int rows, pt_error *error)
{
    if (columns < 1 || rows < 1 || columns > PT_MAX_PICTURE_SIDE || rows > PT_MAX_PICTURE_SIDE) {
        return pt_fail(error, PT_BAD_INPUT, "a grid of %dx%d cells is outside the limits of 1 to %d a side",
                       columns, rows, PT_MAX_PICTURE_SIDE);
    }
    if (columns != cells->columns || rows != cells->rows) {
        pt_cell *resized = realloc(cells->cells, (size_t)columns * (size_t)rows * sizeof *resized);
        if (!resized) {
            return pt_fail_memory(error);
        }
        cells->columns = columns;
        cells->rows = rows;
        cells->cells = resized;
    }
    for (int i = 0; i < columns * rows; i++) {
        cells->cells[i] = (pt_cell){.character = ' '};
    }
    return PT_OK;
}

void pt_cells_release(pt_cells *cells)
{
    free(cells->cells);
    *cells = (pt_cells){0};
}

void pt_cells_darken(pt_cells *cells)
{
    for (int i = 0; i < cells->columns * cells->rows; i++) {
        pt_cell *cell = &cells->cells[i];
        cell->background = cell->background.a ? cell->background : (pt_rgba){18, 18, 18, 255};
        if (!cell->colour.a && cell->character != ' ') {
            cell->colour = (pt_rgba){228, 228, 228, 255};
        }
    }
}

/* Lightness, and a point on the plane of hues whose distance from grey is `chroma`; all on 0..255. */
typedef struct appearance {
    float lightness, redness, greenness, chroma;
} appearance;

static appearance appearance_of(pt_rgba colour)
{
    const float redness = (float)colour.r - 0.5F * (float)(colour.g + colour.b);
    const float greenness = 0.866F * (float)(colour.g - colour.b);
    return (appearance){(float)pt_luma(colour), redness, greenness,
                        sqrtf(redness * redness + greenness * greenness)};
}

typedef struct colour_search {
    appearance wanted;
    float hue_weight;
    float min_cost;
    int index;
} colour_search;

/* The cost of a wrong hue grows with the wanted chroma, and grey counts as a right angle off. */
static void consider(colour_search *best, int index, pt_rgba colour)
{
    const appearance wanted = best->wanted;
    const appearance candidate = appearance_of(colour);
    const float agreement = wanted.redness * candidate.redness + wanted.greenness * candidate.greenness;
    const float along = candidate.chroma > 0 ? agreement / candidate.chroma : 0;
    const float lightness_error = wanted.lightness - candidate.lightness;
    const float chroma_error = wanted.chroma - candidate.chroma;
    const float cost = lightness_error * lightness_error + 0.5F * chroma_error * chroma_error +
                       best->hue_weight * wanted.chroma * (wanted.chroma - along);
    if (cost < best->min_cost) {
        best->min_cost = cost;
        best->index = index;
    }
}

static void consider_basic_colours(colour_search *best, int count)
{
    static const pt_rgba colours[16] = {
        {0, 0, 0, 255},       {205, 0, 0, 255},   {0, 205, 0, 255},   {205, 205, 0, 255},
        {0, 0, 238, 255},     {205, 0, 205, 255}, {0, 205, 205, 255}, {229, 229, 229, 255},
        {127, 127, 127, 255}, {255, 0, 0, 255},   {0, 255, 0, 255},   {255, 255, 0, 255},
        {92, 92, 255, 255},   {255, 0, 255, 255}, {0, 255, 255, 255}, {255, 255, 255, 255},
    };
    for (int i = 0; i < count; i++) {
        consider(best, i, colours[i]);
    }
}

static uint8_t cube_value(int level)
{
    return (uint8_t)(level > 0 ? 55 + 40 * level : 0);
}

/* The corners of the part of the colour cube that holds the colour, and the nearest step of the grey ramp. */
static void consider_extended_colours(colour_search *best, pt_rgba colour)
{
    const int channels[3] = {colour.r, colour.g, colour.b};
    for (int corner = 0; corner < 8; corner++) {
        int levels[3];
        for (int axis = 0; axis < 3; axis++) {
            levels[axis] = pt_clamp((channels[axis] - 55) / 40, 0, CUBE_LEVELS - 2) + (corner >> axis & 1);
        }
        consider(best, FIRST_CUBE_INDEX + (levels[0] * CUBE_LEVELS + levels[1]) * CUBE_LEVELS + levels[2],
                 (pt_rgba){cube_value(levels[0]), cube_value(levels[1]), cube_value(levels[2]), 255});
    }
    const int step = pt_clamp((pt_luma(colour) - 3) / 10, 0, GREY_LEVELS - 1);
    const uint8_t grey = (uint8_t)(8 + 10 * step);
    consider(best, FIRST_GREY_INDEX + step, (pt_rgba){grey, grey, grey, 255});
}

int pt_colour_index(pt_rgba colour, int colour_count)
{
    colour_search best = {
        .wanted = appearance_of(colour), .hue_weight = colour_count >= 256 ? 2 : 4, .min_cost = INFINITY};
    if (colour_count >= 256) {
        consider_extended_colours(&best, colour);
    } else {
        consider_basic_colours(&best, colour_count >= 16 ? 16 : 8);
    }
    return best.index;
}

/* Sets the foreground, with `layer` 3, or the background, with 4. *current is an index, or -1 for the
 * terminal's own colour. */
static void change_colour(int layer, pt_rgba colour, int *current, pt_buffer *out)
{
    const int index = colour.a ? pt_colour_index(colour, 256) : -1;
    if (index != *current && index < 0) {
        pt_buffer_printf(out, "\033[%d9m", layer);
    } else if (index != *current) {
        pt_buffer_printf(out, "\033[%d8;5;%dm", layer, index);
    }
    *current = index;
}

static void write_row(const pt_cell *row, int count, bool colour, pt_buffer *out)
{
    while (count > 0 && row[count - 1].character == ' ' && !(colour && row[count - 1].background.a)) {
        count--;
    }
    int foreground = -1;
    int background = -1;
    for (int i = 0; i < count; i++) {
        if (colour && row[i].character != ' ') {
            change_colour(3, row[i].colour, &foreground, out);
        }
        if (colour) {
            change_colour(4, row[i].background, &background, out);
        }
        char bytes[PT_UTF8_MAX];
        pt_buffer_append(out, bytes, (size_t)pt_utf8_encode(row[i].character, bytes));
    }
    pt_buffer_append_text(out, foreground >= 0 || background >= 0 ? "\033[m" : "");
}

void pt_cells_write(const pt_cells *cells, bool colour, const char *line_end, pt_buffer *out)
{
    for (int row = 0; row < cells->rows; row++) {
        write_row(&cells->cells[row * cells->columns], cells->columns, colour, out);
        pt_buffer_append_text(out, line_end);
    }
}

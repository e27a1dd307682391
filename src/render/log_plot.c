#include "render/log_plot.h"

#include <stdio.h>

#include "base/scalar.h"
#include "render/pen.h"

enum { TEXT_COLUMNS = 66, TEXT_ROWS_PER_DECADE = 2 };

static const pt_rgba PAPER = {255, 255, 255, 255};
static const pt_rgba INK = {50, 54, 62, 255};
static const pt_rgba GRID = {222, 225, 230, 255};

/* From Okabe and Ito's set, which the colour-blind can tell apart. */
static const pt_rgba COLOURS[] = {{0, 0, 0, 255},     {230, 159, 0, 255}, {86, 180, 233, 255},
                                  {0, 158, 115, 255}, {213, 94, 0, 255},  {204, 121, 167, 255}};

/* 0..1 from the left. The scale is of the count plus one, so that 0 can be shown. */
static float x_of(const pt_plot *plot, int count)
{
    return (float)(pt_log2(count + 1) / pt_log2(plot->value_count));
}

/* 0..1 from the top. */
static float y_of(const pt_plot *plot, double value)
{
    return pt_clampf((float)(pt_log2(value) / pt_log2(10) / plot->lowest_power), 0, 1);
}

static int next_tick(int count)
{
    return count == 0 ? 1 : count * 10;
}

typedef struct chart {
    const pt_plot *plot;
    pt_picture *picture;
    float font_size; /* a digit's height, in pixels */
    pt_point corner, size;
} chart;

static pt_point point_of(const chart *area, float x, float y)
{
    return (pt_point){area->corner.x + x * area->size.x, area->corner.y + y * area->size.y};
}

/* `anchor` is the fraction of the text's width that lies left of the point. */
static void label(const chart *area, pt_point at, float anchor, const char *text)
{
    const pt_pen pen = {area->picture, INK, area->font_size / 9, false};
    pt_pen_text(&pen, (pt_point){at.x - anchor * pt_pen_text_width(area->font_size, text), at.y},
                area->font_size, text);
}

static void draw_scales(const chart *area)
{
    const pt_plot *plot = area->plot;
    const pt_pen grid = {area->picture, GRID, 1, false};
    char text[32];
    for (int count = 0; count <= plot->value_count; count = next_tick(count)) {
        const pt_point foot = point_of(area, x_of(plot, count), 1);
        pt_pen_line(&grid, point_of(area, x_of(plot, count), 0), foot);
        snprintf(text, sizeof text, "%d", count);
        label(area, (pt_point){foot.x, foot.y + 1.8F * area->font_size}, 0.45F, text);
    }
    for (int power = 0; power >= plot->lowest_power; power--) {
        const float y = (float)power / (float)plot->lowest_power;
        const pt_point left = point_of(area, 0, y);
        pt_pen_line(&grid, left, point_of(area, 1, y));
        snprintf(text, sizeof text, power ? "1e%d" : "1", power);
        label(area, (pt_point){left.x - area->font_size / 2, left.y + area->font_size / 2}, 1, text);
    }
    label(area, (pt_point){area->corner.x, area->corner.y - 1.3F * area->font_size}, 0, plot->y_title);
    label(
        area,
        (pt_point){area->corner.x + area->size.x / 2, area->corner.y + area->size.y + 3.7F * area->font_size},
        0.5F, plot->x_title);
}

/* Later curves are wider and lie underneath, so that a covered curve still shows. */
static void draw_curve(const chart *area, int index)
{
    const pt_plot *plot = area->plot;
    const pt_plot_curve *curve = &plot->curves[index];
    const pt_pen pen = {area->picture, COLOURS[index % PT_COUNT_OF(COLOURS)],
                        area->font_size * (0.13F + 0.07F * (float)index), false};
    const float *values = curve->values;
    for (int i = 1; i < plot->value_count && values[i - 1] > 1.01F * values[plot->value_count - 1]; i++) {
        pt_pen_line(&pen, point_of(area, x_of(plot, i - 1), y_of(plot, (double)values[i - 1])),
                    point_of(area, x_of(plot, i), y_of(plot, (double)values[i])));
    }
    const pt_point legend = {area->corner.x + area->size.x - 9 * area->font_size,
                             area->corner.y + (float)(index + 1) * 1.9F * area->font_size};
    pt_pen_line(&pen, (pt_point){legend.x - 3 * area->font_size, legend.y - area->font_size / 3},
                (pt_point){legend.x - area->font_size, legend.y - area->font_size / 3});
    label(area, legend, 0, curve->name);
}

pt_status pt_plot_draw(const pt_plot *plot, int width, int height, pt_picture *picture, pt_error *error)
{
    if (pt_picture_resize(picture, width, height, error) != PT_OK) {
        return error->status;
    }
    pt_picture_clear(picture, PAPER);
    const float font_size = (float)pt_min(width, height) / 44;
    const chart area = {plot,
                        picture,
                        font_size,
                        {5.5F * font_size, 3.5F * font_size},
                        {(float)width - 9 * font_size, (float)height - 8.5F * font_size}};
    draw_scales(&area);
    for (int i = plot->curve_count - 1; i >= 0; i--) {
        draw_curve(&area, i);
    }
    return PT_OK;
}

/* Between two counts a curve is straight, as in the picture. False past the count at which the curve has
 * converged. */
static bool height_at(const pt_plot *plot, const float *values, int column, float *height)
{
    const float x = (float)column / (TEXT_COLUMNS - 1);
    const int count = pt_clamp((int)pt_pow(plot->value_count, (double)x) - 1, 0, plot->value_count - 2);
    const float factor = (x - x_of(plot, count)) / (x_of(plot, count + 1) - x_of(plot, count));
    const float from = y_of(plot, (double)values[count]);
    *height = from + factor * (y_of(plot, (double)values[count + 1]) - from);
    return values[count] > 1.01F * values[plot->value_count - 1];
}

static char mark_at(const pt_plot *plot, int column, int row, int last_row)
{
    for (int tried = 0; tried < plot->curve_count; tried++) {
        const int i = (tried + column) % plot->curve_count; /* overlapping curves alternate */
        float height = 0;
        if (height_at(plot, plot->curves[i].values, column, &height) &&
            (int)(height * (float)last_row + 0.5F) == row) {
            return plot->curves[i].name[0];
        }
    }
    return ' ';
}

void pt_plot_write_text(const pt_plot *plot, pt_buffer *text)
{
    const int last_row = -plot->lowest_power * TEXT_ROWS_PER_DECADE;
    pt_buffer_printf(text, "%s, against %s\n", plot->y_title, plot->x_title);
    for (int row = 0; row <= last_row; row++) {
        char power[16] = "";
        if (row % TEXT_ROWS_PER_DECADE == 0) {
            snprintf(power, sizeof power, row ? "1e%d" : "1", -row / TEXT_ROWS_PER_DECADE);
        }
        pt_buffer_printf(text, "%5s |", power);
        for (int column = 0; column < TEXT_COLUMNS; column++) {
            pt_buffer_printf(text, "%c", mark_at(plot, column, row, last_row));
        }
        pt_buffer_append_text(text, "\n");
    }
    const size_t start = text->size;
    for (int count = 0; count <= plot->value_count; count = next_tick(count)) {
        const int end = 8 + (int)(x_of(plot, count) * (TEXT_COLUMNS - 1) + 0.5F);
        pt_buffer_printf(text, "%*d", end - (int)(text->size - start), count);
    }
    pt_buffer_append_text(text, "\n");
}

#include "render/text/typesetter.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "base/hash_table.h"
#include "base/scalar.h"
#include "render/text/line_breaks.h"

/* A glyph is drawn at this many positions within a pixel, which keeps small text evenly spaced. */
enum { SUBPIXEL_STEPS = 4 };

/* The cache is emptied when its pixels exceed this. */
enum { MAX_CACHE_BYTES = 1 << 22 };

/* In ems. The baseline leaves room for an accent on a capital. */
static const float LINE_HEIGHT = 1.25F;
static const float BASELINE = 0.97F;

typedef struct cached_glyph {
    const pt_font *font;
    pt_glyph_request request;
    pt_glyph_box box;
    size_t offset; /* in the state's coverage */
} cached_glyph;

typedef struct pt_typesetter_state {
    pt_font_stack fonts;
    const uint8_t *chosen_bytes; /* a reference to the block that fonts.chosen reads */
    pt_arena arena;              /* of the last layout */
    pt_buffer cached;            /* of cached_glyph */
    pt_hash_table table;
    pt_buffer coverage;
} typesetter_state;

typedef struct text_layout {
    pt_glyph_run run;
    pt_glyph_run ellipsis; /* follows the last line; it has no glyphs unless the text is cut */
    pt_text_line *lines;
    int line_count;
} text_layout;

static void empty_cache(typesetter_state *state)
{
    pt_buffer_release(&state->cached);
    pt_buffer_release(&state->coverage);
    pt_hash_table_release(&state->table);
}

static void close_chosen_font(typesetter_state *state)
{
    if (state->fonts.chosen) {
        state->fonts.chosen->close(state->fonts.chosen);
    }
    pt_block_release(state->chosen_bytes);
    state->fonts.chosen = NULL;
    state->chosen_bytes = NULL;
    empty_cache(state);
}

void pt_typesetter_release(pt_typesetter *typesetter)
{
    typesetter_state *state = typesetter->state;
    if (!state) {
        return;
    }
    close_chosen_font(state);
    if (state->fonts.built_in) {
        state->fonts.built_in->close(state->fonts.built_in);
    }
    pt_arena_release(&state->arena);
    free(state);
    typesetter->state = NULL;
}

static pt_status open_fonts(typesetter_state *state, const uint8_t *bytes, pt_error *error)
{
    if (!state->fonts.built_in && pt_font_open_built_in(&state->fonts.built_in, error) != PT_OK) {
        return error->status;
    }
    if (bytes == state->chosen_bytes) {
        return PT_OK;
    }
    close_chosen_font(state);
    if (bytes && pt_font_open(bytes, &state->fonts.chosen, error) != PT_OK) {
        return error->status;
    }
    state->chosen_bytes = pt_block_retain(bytes);
    return PT_OK;
}

static int nearest_pixel(float pixels)
{
    return (int)floorf(pixels + 0.5F);
}

int pt_text_line_height(const pt_text_style *style)
{
    return pt_max(nearest_pixel(style->size * LINE_HEIGHT), 1);
}

/* Fills the lines that are kept, and ends the last in an ellipsis. `width` is in ems. */
static pt_status cut(typesetter_state *state, int line_count, float width, text_layout *layout,
                     pt_error *error)
{
    if (pt_glyph_run_shape("\u2026", state->fonts, &state->arena, &layout->ellipsis, error) != PT_OK) {
        return error->status;
    }
    pt_lines_fill(&layout->run, width, layout->lines);
    layout->line_count = line_count;
    pt_line_shorten(&layout->run, width - layout->ellipsis.glyphs[0].end, &layout->lines[line_count - 1]);
    return PT_OK;
}

/* The layout is valid until the next. */
static pt_status lay_out(pt_typesetter *typesetter, const char *text, const pt_text_style *style,
                         text_layout *layout, pt_error *error)
{
    *layout = (text_layout){0};
    typesetter_state *state = typesetter->state ? typesetter->state : calloc(1, sizeof *state);
    if (!state) {
        return pt_fail_memory(error);
    }
    typesetter->state = state;
    pt_arena_reset(&state->arena);
    if (open_fonts(state, style->font, error) != PT_OK ||
        pt_glyph_run_shape(text, state->fonts, &state->arena, &layout->run, error) != PT_OK) {
        return error->status;
    }
    layout->lines = pt_arena_allocate(&state->arena, layout->run.count + 1, sizeof *layout->lines);
    if (!layout->lines) {
        return pt_fail_memory(error);
    }
    const float width = (float)style->width / style->size;
    layout->line_count = pt_lines_wrap(&layout->run, width, layout->lines);
    const int kept = style->max_lines > 0 ? pt_min(layout->line_count, style->max_lines) : layout->line_count;
    const bool is_cut = kept > 0 && (kept < layout->line_count || layout->run.is_cut);
    return is_cut ? cut(state, kept, width, layout, error) : PT_OK;
}

static bool ends_in_ellipsis(const text_layout *layout, int line)
{
    return layout->ellipsis.count > 0 && line == layout->line_count - 1;
}

/* In ems. */
static float width_of_line(const text_layout *layout, int line)
{
    return pt_line_width(&layout->run, layout->lines[line]) +
           (ends_in_ellipsis(layout, line) ? layout->ellipsis.glyphs[0].end : 0);
}

pt_status pt_typesetter_measure(pt_typesetter *typesetter, const char *text, const pt_text_style *style,
                                pt_text_extent *extent, pt_error *error)
{
    text_layout layout;
    if (lay_out(typesetter, text, style, &layout, error) != PT_OK) {
        return error->status;
    }
    *extent = (pt_text_extent){.height = layout.line_count * pt_text_line_height(style),
                               .line_count = layout.line_count,
                               .is_cut = layout.ellipsis.count > 0};
    for (int line = 0; line < layout.line_count; line++) {
        extent->width = pt_max(extent->width, nearest_pixel(width_of_line(&layout, line) * style->size));
    }
    for (int i = layout.run.count - 1; i >= 0; i--) {
        const pt_placed_glyph *placed = &layout.run.glyphs[i];
        if (placed->glyph == PT_MISSING_GLYPH) {
            extent->missing_character = placed->character;
        }
        extent->has_right_to_left |= pt_character_is_right_to_left(placed->character);
    }
    return PT_OK;
}

static pt_status find_or_render(typesetter_state *state, pt_font *font, pt_glyph_request request,
                                cached_glyph *found, pt_error *error)
{
    const uint64_t hash = pt_hash_words(&request, sizeof request);
    for (pt_hash_search search = pt_hash_table_search(&state->table, hash); pt_hash_search_next(&search);) {
        memcpy(found, state->cached.bytes + (size_t)search.index * sizeof *found, sizeof *found);
        if (found->font == font && found->request.glyph == request.glyph &&
            found->request.size == request.size && found->request.shift == request.shift) {
            return PT_OK;
        }
    }
    if (state->coverage.size > MAX_CACHE_BYTES || state->coverage.failed || state->cached.failed) {
        empty_cache(state);
    }
    *found = (cached_glyph){font, request, .offset = state->coverage.size};
    if (font->render(font, request, &found->box, &state->coverage, error) != PT_OK) {
        return error->status;
    }
    const int index = (int)(state->cached.size / sizeof *found);
    pt_buffer_append(&state->cached, found, sizeof *found);
    return !state->cached.failed && pt_hash_table_add(&state->table, hash, index) ? PT_OK
                                                                                  : pt_fail_memory(error);
}

/* Porter and Duff's "over", for straight alpha. */
static pt_rgba blend(pt_rgba under, pt_rgba ink, int coverage)
{
    const int over = coverage * ink.a;
    const int kept = under.a * (255 * 255 - over) / 255;
    const int total = over + kept;
    if (over == 0) {
        return under;
    }
    return (pt_rgba){(uint8_t)((ink.r * over + under.r * kept + total / 2) / total),
                     (uint8_t)((ink.g * over + under.g * kept + total / 2) / total),
                     (uint8_t)((ink.b * over + under.b * kept + total / 2) / total),
                     (uint8_t)((total + 127) / 255)};
}

/* The box is in the picture's pixels. */
static void paint(pt_picture *picture, pt_glyph_box box, const uint8_t *coverage, pt_rgba ink)
{
    const int left = pt_max(box.left, 0);
    const int top = pt_max(box.top, 0);
    const int right = pt_min(box.left + box.width, picture->width);
    const int bottom = pt_min(box.top + box.height, picture->height);
    for (int y = top; y < bottom; y++) {
        for (int x = left; x < right; x++) {
            pt_rgba *pixel = &picture->pixels[y * picture->width + x];
            *pixel = blend(*pixel, ink, coverage[(y - box.top) * box.width + x - box.left]);
        }
    }
    if (left < right && top < bottom) {
        pt_picture_mark_used(picture, left, top, right - 1, bottom - 1);
    }
}

typedef struct line_painter {
    typesetter_state *state;
    const pt_text_style *style;
    pt_picture *picture;
    int left, baseline; /* pixels */
} line_painter;

/* `start` is where the line begins, in ems from the painter's left. */
static pt_status draw_line(const line_painter *painter, const pt_glyph_run *run, pt_text_line line,
                           float start, pt_error *error)
{
    const float size = painter->style->size;
    for (int i = line.first; i < line.end; i++) {
        const pt_placed_glyph *placed = &run->glyphs[i];
        const float x = (start + placed->x - run->glyphs[line.first].x) * size;
        const float snapped = (float)nearest_pixel(x * SUBPIXEL_STEPS) / SUBPIXEL_STEPS;
        const pt_glyph_request request = {placed->glyph, size, snapped - floorf(snapped)};
        cached_glyph drawn;
        if (find_or_render(painter->state, placed->font, request, &drawn, error) != PT_OK) {
            return error->status;
        }
        drawn.box.left += painter->left + (int)floorf(snapped);
        drawn.box.top += painter->baseline - nearest_pixel(placed->y * size);
        if (drawn.box.width > 0 && drawn.box.height > 0) {
            paint(painter->picture, drawn.box, painter->state->coverage.bytes + drawn.offset,
                  painter->style->colour);
        }
    }
    return PT_OK;
}

pt_status pt_typesetter_draw(pt_typesetter *typesetter, const char *text, const pt_text_style *style,
                             pt_picture *picture, int left, int top, pt_error *error)
{
    static const float SLACK_BEFORE[] = {[PT_ALIGN_CENTRE] = 0.5F, [PT_ALIGN_LEFT] = 0, [PT_ALIGN_RIGHT] = 1};
    text_layout layout;
    pt_status status = lay_out(typesetter, text, style, &layout, error);
    line_painter painter = {typesetter->state, style, picture, left,
                            top + nearest_pixel(style->size * BASELINE)};
    for (int index = 0; status == PT_OK && index < layout.line_count; index++) {
        const pt_text_line line = layout.lines[index];
        const float slack = (float)style->width / style->size - width_of_line(&layout, index);
        const float start = slack * SLACK_BEFORE[style->alignment];
        status = draw_line(&painter, &layout.run, line, start, error);
        if (status == PT_OK && ends_in_ellipsis(&layout, index)) {
            status = draw_line(&painter, &layout.ellipsis, (pt_text_line){0, 1},
                               start + pt_line_width(&layout.run, line), error);
        }
        painter.baseline += pt_text_line_height(style);
    }
    return status;
}

#include "render/text/labels.h"

#include <stdio.h>
#include <string.h>

#include "base/printable.h"
#include "base/scalar.h"

static const pt_rgba DARK_INK = {0x1c, 0x1e, 0x22, 0xff};
static const pt_rgba LIGHT_INK = {0xe8, 0xea, 0xee, 0xff};
static const pt_rgba GREY_INK = {0x76, 0x76, 0x76, 0xff}; /* legible on both black and white */

/* The default size is this fraction of the side of a square with the picture's area. */
static const float SIZE_FRACTION = 1.0F / 30;
static const float MIN_DEFAULT_SIZE = 11;

/* A caption that is too long at the default size shrinks in steps, down to these limits. */
static const float SHRINK_STEP = 0.9F;
static const float MAX_SHRINK = 0.6F;
static const float MIN_SHRUNK_SIZE = 9;

static const float COUNTER_SCALE = 0.8F;

/* In ems. */
static const float MARGIN = 0.6F;
static const float GAP_BELOW_CAPTION = 0.2F;

enum { MAX_BAND_PERCENT = 35 };

static int pixels_of(float ems, const pt_text_style *style)
{
    return (int)(ems * style->size + 0.5F);
}

static pt_rgba choose_ink(const pt_render_settings *settings)
{
    const pt_rgba background = settings->background;
    const pt_rgba chosen = settings->labels.colour;
    if (chosen.a != 0) {
        /* A transparent GIF drops pure black that is partly clear, as a shadow. */
        const bool is_like_shadow = background.a == 0 && (chosen.r | chosen.g | chosen.b) == 0;
        return is_like_shadow ? (pt_rgba){1, 1, 1, 0xff} : chosen;
    }
    if (background.a == 0) {
        return settings->look.theme == PT_THEME_PAPER ? DARK_INK : GREY_INK;
    }
    const float luminance = 0.2126F * pt_srgb_to_linear((float)background.r / 255) +
                            0.7152F * pt_srgb_to_linear((float)background.g / 255) +
                            0.0722F * pt_srgb_to_linear((float)background.b / 255);

    /* Here the two inks have the same contrast ratio. */
    return luminance > 0.185F ? DARK_INK : LIGHT_INK;
}

pt_text_style pt_caption_style(const pt_document *document, const pt_render_settings *settings)
{
    const float side = sqrtf((float)settings->width * (float)settings->height);
    const float default_size = pt_clampf(floorf(side * SIZE_FRACTION), MIN_DEFAULT_SIZE, PT_MAX_TEXT_SIZE);
    pt_text_style style = {
        .font = document->font,
        .size = settings->labels.size > 0 ? pt_maxf(settings->labels.size, PT_MIN_TEXT_SIZE) : default_size,
        .colour = choose_ink(settings),
    };
    style.width = pt_max(settings->width - 2 * pixels_of(MARGIN, &style), 1);
    return style;
}

const char *pt_caption_of(const pt_document *document, const pt_render_settings *settings)
{
    const pt_action *action = pt_document_action_of(document, 0);
    const char *caption = document->caption || !action ? document->caption : action->caption;
    return settings->labels.shows_caption && caption && caption[strspn(caption, " \t\r\n")] ? caption : NULL;
}

static int band_margins(const pt_text_style *style)
{
    return pixels_of(MARGIN, style) + pixels_of(GAP_BELOW_CAPTION, style);
}

/* Measures the caption in as many lines as the band may have. */
static pt_status measure_caption(pt_labels *labels, pt_typesetter *typesetter, pt_error *error)
{
    pt_text_style *style = &labels->style;
    const int room = labels->picture_height * MAX_BAND_PERCENT / 100 - band_margins(style);
    style->max_lines = room / pt_text_line_height(style);
    labels->extent = (pt_text_extent){.is_cut = true};
    return style->max_lines < 1 || (float)style->width < 2 * style->size
               ? PT_OK
               : pt_typesetter_measure(typesetter, labels->caption, style, &labels->extent, error);
}

static pt_status fit_caption(pt_labels *labels, bool may_shrink, pt_error *error)
{
    const float smallest = pt_maxf(labels->style.size * MAX_SHRINK, MIN_SHRUNK_SIZE);
    pt_typesetter typesetter = {0};
    pt_status status = measure_caption(labels, &typesetter, error);
    while (status == PT_OK && may_shrink && labels->extent.is_cut && labels->style.size > smallest) {
        labels->style.size = pt_maxf(labels->style.size * SHRINK_STEP, smallest);
        status = measure_caption(labels, &typesetter, error);
    }
    pt_typesetter_release(&typesetter);
    labels->band_height =
        labels->extent.height > 0 ? labels->extent.height + band_margins(&labels->style) : 0;
    return status;
}

pt_status pt_labels_plan(pt_labels *labels, const pt_document *document, const pt_render_settings *settings,
                         pt_error *error)
{
    const pt_text_style style = pt_caption_style(document, settings);
    *labels = (pt_labels){
        .picture_height = settings->height,
        .caption = pt_caption_of(document, settings),
        .style = style,
        .counter = settings->labels.counter,
        .counter_style = style,
    };
    labels->counter_style.size = pt_maxf(style.size * COUNTER_SCALE, pt_minf(style.size, MIN_SHRUNK_SIZE));
    labels->counter_style.alignment = PT_ALIGN_LEFT;
    labels->counter_style.max_lines = 1;
    return labels->caption ? fit_caption(labels, settings->labels.size == 0, error) : PT_OK;
}

void pt_caption_warn(const char *text, const pt_text_extent *extent, const pt_reporter *warnings)
{
    enum { QUOTED_CHARACTERS = 24 };
    int length = 0;
    for (int i = 0; i < QUOTED_CHARACTERS && pt_text_printable_length(text + length) > 0; i++) {
        length += pt_text_printable_length(text + length);
    }
    const char *more = text[length] ? "..." : "";
    if (extent->is_cut) {
        pt_report(warnings, "the caption \"%.*s%s\" %s; choose a larger --size or a smaller --text-size",
                  length, text, more, extent->line_count > 0 ? "is cut short" : "has no room");
    }
    if (extent->missing_character != 0) {
        pt_report(
            warnings,
            "the font has no U+%04X for the caption \"%.*s%s\", so a box is drawn; --font chooses another",
            (unsigned)extent->missing_character, length, text, more);
    }
    if (extent->has_right_to_left) {
        pt_report(warnings,
                  "the caption \"%.*s%s\" has right-to-left text, which is drawn from left to right", length,
                  text, more);
    }
}

void pt_labels_warn(const pt_labels *labels, const pt_reporter *warnings)
{
    if (labels->caption) {
        pt_caption_warn(labels->caption, &labels->extent, warnings);
    }
}

int pt_labels_band_height(const pt_labels *labels, int picture_height)
{
    return labels->band_height > 0 ? labels->band_height * picture_height / labels->picture_height : 0;
}

/* The width is rounded up, so that the text needs no more lines than it was planned with. */
static pt_text_style scaled_style(const pt_labels *labels, const pt_text_style *planned, int picture_height)
{
    pt_text_style style = *planned;
    style.size *= (float)picture_height / (float)labels->picture_height;
    style.width = pt_divide_up(planned->width * picture_height, labels->picture_height);
    return style;
}

static void copy_used_tiles(const pt_picture *scene, int top, pt_picture *picture)
{
    for (int tile = 0; tile < scene->tile_columns * scene->tile_rows; tile++) {
        if (!scene->tile_used[tile]) {
            continue;
        }
        const int left = tile % scene->tile_columns * PT_TILE_SIZE;
        const int first_row = tile / scene->tile_columns * PT_TILE_SIZE;
        const int width = pt_min(PT_TILE_SIZE, scene->width - left);
        const int end_row = pt_min(first_row + PT_TILE_SIZE, scene->height);
        for (int row = first_row; row < end_row; row++) {
            memcpy(&picture->pixels[(top + row) * picture->width + left],
                   &scene->pixels[row * scene->width + left], (size_t)width * sizeof(pt_rgba));
        }
        pt_picture_mark_used(picture, left, top + first_row, left + width - 1, top + end_row - 1);
    }
}

pt_status pt_labels_draw_caption(const pt_labels *labels, const pt_picture *scene, int picture_height,
                                 pt_typesetter *typesetter, pt_picture *picture, pt_error *error)
{
    if (pt_picture_resize(picture, scene->width, picture_height, error) != PT_OK) {
        return error->status;
    }
    pt_picture_clear(picture, scene->background);
    copy_used_tiles(scene, picture_height - scene->height, picture);
    const pt_text_style style = scaled_style(labels, &labels->style, picture_height);
    return pt_typesetter_draw(typesetter, labels->caption, &style, picture,
                              (picture->width - style.width) / 2, pixels_of(MARGIN, &style), error);
}

pt_counter_text pt_counter_format(pt_counter counter, double seconds, double fps)
{
    /* Whole numbers only, since a program that uses the API may have a locale with a decimal comma. */
    const long long frame = (long long)floor(seconds * fps + 0.5);
    const long long hundredths = (long long)floor(seconds * 100 + 0.5);
    char time[32];
    snprintf(time, sizeof time, "%lld.%02lld s", hundredths / 100, hundredths % 100);
    pt_counter_text result = {""};
    if (counter == PT_COUNTER_ON) {
        snprintf(result.text, sizeof result.text, "%s   frame %lld", time, frame);
    } else if (counter == PT_COUNTER_FRAME) {
        snprintf(result.text, sizeof result.text, "frame %lld", frame);
    } else if (counter == PT_COUNTER_TIME) {
        snprintf(result.text, sizeof result.text, "%s", time);
    }
    return result;
}

pt_status pt_labels_draw_counter(const pt_labels *labels, double seconds, double fps,
                                 pt_typesetter *typesetter, pt_picture *picture, pt_error *error)
{
    if (labels->counter == PT_COUNTER_OFF) {
        return PT_OK;
    }
    const pt_text_style style = scaled_style(labels, &labels->counter_style, picture->height);
    const int top = picture->height - pt_text_line_height(&style) - pixels_of(MARGIN / 2, &style);
    return pt_typesetter_draw(typesetter, pt_counter_format(labels->counter, seconds, fps).text, &style,
                              picture, (picture->width - style.width) / 2, top, error);
}

#include "term/sixel.h"

#include <stdlib.h>

#include "base/scalar.h"
#include "image/quantize.h"
#include "term/sixel_band.h"

/* Root mean square error of a channel. Whole percentages are off by 0.74 anyway, so more colours than this
 * needs would cost bytes and show little. */
#define ENOUGH_ERROR 1.4F

struct pt_sixel {
    pt_histogram *histogram;
    pt_palette_mapper *mapper;
    pt_indexed_picture indexed;
    pt_arena arena;
};

pt_sixel *pt_sixel_create(void)
{
    pt_sixel *sixel = calloc(1, sizeof *sixel);
    if (!sixel) {
        return NULL;
    }
    sixel->histogram = pt_histogram_create();
    sixel->mapper = pt_palette_mapper_create(&(pt_palette){.count = 1});
    if (!sixel->histogram || !sixel->mapper) {
        pt_sixel_destroy(sixel);
        return NULL;
    }
    return sixel;
}

void pt_sixel_destroy(pt_sixel *sixel)
{
    if (sixel) {
        pt_histogram_destroy(sixel->histogram);
        pt_palette_mapper_destroy(sixel->mapper);
        pt_indexed_picture_release(&sixel->indexed);
        pt_arena_release(&sixel->arena);
        free(sixel);
    }
}

static pt_status reduce_colours(pt_sixel *sixel, const pt_picture *picture, int registers,
                                pt_palette *palette, pt_error *error)
{
    const pt_palette_options options = {
        .max_colours = pt_clamp(registers, 2, PT_PALETTE_MAX),
        .background = picture->background,
        .percent = true,
        .enough_error = ENOUGH_ERROR,
        .quick = true,
    };
    pt_histogram_clear(sixel->histogram);
    pt_status status = pt_histogram_sample(sixel->histogram, picture, error);
    if (status != PT_OK) {
        return status;
    }
    status = pt_palette_build(sixel->histogram, &options, palette, error);
    if (status != PT_OK) {
        return status;
    }
    pt_palette_mapper_set_palette(sixel->mapper, palette);
    return pt_palette_mapper_map(sixel->mapper, picture, &sixel->indexed, error);
}

static void write_palette(const pt_palette *palette, pt_buffer *out)
{
    uint8_t *room = pt_buffer_reserve(out, (size_t)palette->count * sizeof "#255;2;100;100;100");
    if (!room) {
        return;
    }
    uint8_t *cursor = room;
    for (int i = 0; i < palette->count; i++) {
        const pt_rgba colour = palette->colours[i];
        const int numbers[] = {i, 2 /* RGB */, pt_channel_to_percent(colour.r),
                               pt_channel_to_percent(colour.g), pt_channel_to_percent(colour.b)};
        for (int n = 0; n < PT_COUNT_OF(numbers); n++) {
            *cursor = n == 0 ? '#' : ';';
            cursor = pt_sixel_put_number(cursor + 1, numbers[n]);
        }
    }
    out->size += (size_t)(cursor - room);
}

pt_status pt_sixel_encode(pt_sixel *sixel, const pt_picture *picture, int registers, pt_buffer *out,
                          pt_error *error)
{
    pt_palette palette;
    const pt_status status = reduce_colours(sixel, picture, registers, &palette, error);
    if (status != PT_OK) {
        return status;
    }
    pt_arena_reset(&sixel->arena);
    pt_sixel_band *band = pt_sixel_band_create(&sixel->arena, picture->width);
    if (!band) {
        return pt_fail_memory(error);
    }

    const size_t size_before = out->size;
    pt_buffer_printf(out, "\033P0;1;0q\"1;1;%d;%d", picture->width, picture->height);
    write_palette(&palette, out);
    for (int top = 0; top < picture->height; top += PT_SIXEL_BAND_HEIGHT) {
        pt_buffer_append_text(out, top > 0 ? "-" : "");
        pt_sixel_band_write(band, &sixel->indexed, top, out);
    }
    pt_buffer_append_text(out, "\033\\");
    if (out->failed) {
        out->size = size_before;
    }
    return pt_buffer_check(out, error);
}

#include "image/row_reader.h"

#include "image/jpeg.h"
#include "image/png.h"

static bool is_jpeg(const uint8_t *bytes, size_t size)
{
    return size > 0 && bytes[0] == 0xff;
}

static pt_status check_png_rows(const pt_row_decoder *decoder, bool *is_opaque, pt_error *error)
{
    pt_picture row = {0};
    if (pt_picture_resize(&row, decoder->width, 1, error) != PT_OK) {
        return error->status;
    }
    pt_picture_clear(&row, (pt_rgba){.a = 255});
    pt_status status = PT_OK;
    for (int i = 0; status == PT_OK && i < decoder->passes * decoder->height; i++) {
        const bool looks = decoder->has_alpha && *is_opaque;
        status = decoder->read(decoder->state, looks ? row.pixels : NULL);
        *is_opaque &= !looks || pt_picture_is_opaque(&row);
    }
    pt_picture_release(&row);
    return status;
}

pt_status pt_image_check(const uint8_t *bytes, size_t size, pt_image_info *facts, pt_error *error)
{
    *facts = (pt_image_info){.is_opaque = true};
    if (is_jpeg(bytes, size)) {
        return pt_jpeg_check(bytes, size, &facts->width, &facts->height, error);
    }
    pt_row_decoder decoder = {0};
    pt_status status = pt_png_open(bytes, size, true, &decoder, error);
    if (status == PT_OK) {
        facts->width = decoder.width;
        facts->height = decoder.height;
        status = check_png_rows(&decoder, &facts->is_opaque, error);
    }
    pt_row_decoder_close(&decoder);
    return status;
}

pt_status pt_row_reader_open(pt_row_reader *reader, const uint8_t *bytes, size_t size, pt_error *error)
{
    *reader = (pt_row_reader){0};
    pt_row_decoder *decoder = &reader->decoder;
    const pt_status status = is_jpeg(bytes, size) ? pt_jpeg_open(bytes, size, decoder, error)
                                                  : pt_png_open(bytes, size, false, decoder, error);
    if (status != PT_OK) {
        return status;
    }
    return decoder->passes > 1 ? pt_row_decoder_read_picture(decoder, &reader->pixels, error)
                               : pt_picture_resize(&reader->pixels, decoder->width, 1, error);
}

void pt_row_reader_close(pt_row_reader *reader)
{
    pt_row_decoder_close(&reader->decoder);
    pt_picture_release(&reader->pixels);
}

const pt_rgba *pt_row_reader_next(pt_row_reader *reader)
{
    const pt_row_decoder *decoder = &reader->decoder;
    pt_rgba *pixels = reader->pixels.pixels;
    if (decoder->passes > 1) {
        return pixels + reader->next_row++ * decoder->width;
    }
    return decoder->read(decoder->state, pixels) == PT_OK ? pixels : NULL;
}

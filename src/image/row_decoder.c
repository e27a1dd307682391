#include "image/row_decoder.h"

#include "base/limits.h"

void pt_row_decoder_close(pt_row_decoder *decoder)
{
    if (decoder->state) {
        decoder->close(decoder->state);
    }
    *decoder = (pt_row_decoder){0};
}

pt_status pt_row_decoder_set_size(pt_row_decoder *decoder, uint64_t width, uint64_t height,
                                  const char *format, pt_error *error)
{
    if (width > PT_MAX_PICTURE_SIDE || height > PT_MAX_PICTURE_SIDE) {
        return pt_fail(error, PT_BAD_INPUT, "the %s is past the limit of %d pixels a side", format,
                       PT_MAX_PICTURE_SIDE);
    }
    decoder->width = (int)width;
    decoder->height = (int)height;
    return pt_picture_check_size(decoder->width, decoder->height, error);
}

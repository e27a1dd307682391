#include "image/row_decoder.h"

void pt_row_decoder_close(pt_row_decoder *decoder)
{
    if (decoder->state) {
        decoder->close(decoder->state);
    }
    *decoder = (pt_row_decoder){0};
}

pt_status pt_row_decoder_read_picture(const pt_row_decoder *decoder, pt_picture *picture, pt_error *error)
{
    pt_picture decoded = {0};
    pt_status status = pt_picture_resize(&decoded, decoder->width, decoder->height, error);
    decoded.background = decoder->background;
    for (int row = 0; status == PT_OK && row < decoder->passes * decoder->height; row++) {
        status = decoder->read(decoder->state, decoded.pixels + row % decoder->height * decoder->width);
    }
    if (status == PT_OK) {
        pt_picture_swap(picture, &decoded);
    }
    pt_picture_release(&decoded);
    return status;
}

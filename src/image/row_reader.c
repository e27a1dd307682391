#include "image/row_reader.h"

#include "image/formats.h"

pt_status pt_row_reader_open(pt_row_reader *reader, const pt_byte_source *source, pt_error *error)
{
    *reader = (pt_row_reader){0};
    const pt_image_format *format = NULL;
    pt_status status = pt_image_format_of(source, &format, error);
    if (status == PT_OK) {
        status = format->open(source, &reader->decoder, error);
    }
    return status == PT_OK ? pt_picture_resize(&reader->row, reader->decoder.width, 1, error) : status;
}

void pt_row_reader_close(pt_row_reader *reader)
{
    pt_row_decoder_close(&reader->decoder);
    pt_picture_release(&reader->row);
}

const pt_rgba *pt_row_reader_next(pt_row_reader *reader)
{
    const pt_row_decoder *decoder = &reader->decoder;
    pt_rgba *pixels = reader->row.pixels;
    return decoder->read(decoder->state, reader->next_row++, pixels) == PT_OK ? pixels : NULL;
}

static const pt_rgba *next_row(void *reader)
{
    return pt_row_reader_next(reader);
}

pt_row_stream pt_row_reader_stream(pt_row_reader *reader)
{
    return (pt_row_stream){reader->decoder.width, reader->decoder.height, next_row, reader};
}

#include "image/decode.h"

#include <string.h>

#include "base/byte_order.h"
#include "image/png.h"
#include "image/row_reader.h"

pt_status pt_image_decode(const uint8_t *bytes, size_t size, pt_picture *picture, pt_error *error)
{
    pt_row_reader reader;
    const pt_row_decoder *decoder = &reader.decoder;
    pt_picture decoded = {0};
    pt_status status = pt_row_reader_open(&reader, &(pt_byte_source){bytes, size, 0}, error);
    if (status == PT_OK) {
        status = pt_picture_resize(&decoded, decoder->width, decoder->height, error);
        decoded.background = decoder->background;
    }
    for (int y = 0; status == PT_OK && y < decoder->height; y++) {
        status = decoder->read(decoder->state, y, decoded.pixels + y * decoder->width);
    }
    if (status == PT_OK) {
        pt_picture_swap(picture, &decoded);
    }
    pt_picture_release(&decoded);
    pt_row_reader_close(&reader);
    return status;
}

pt_status pt_image_check(const uint8_t *bytes, size_t size, pt_image_info *info, pt_error *error)
{
    const pt_image_format *format = NULL;
    if (pt_image_format_of(&(pt_byte_source){bytes, size, 0}, &format, error) != PT_OK || !format->check) {
        return pt_fail(error, PT_BAD_INPUT, "the image is not PNG, JPEG or WebP");
    }
    return format->check(bytes, size, info, error);
}

/* Reads only as far as the first pixel that is not opaque. */
static pt_status find_is_opaque(const pt_byte_source *source, bool *is_opaque, pt_error *error)
{
    pt_row_reader reader;
    pt_status status = pt_row_reader_open(&reader, source, error);
    *is_opaque = true;
    while (status == PT_OK && reader.decoder.has_alpha && *is_opaque &&
           reader.next_row < reader.decoder.height) {
        status = pt_row_reader_next(&reader) ? PT_OK : error->status;
        *is_opaque = status == PT_OK && pt_picture_is_opaque(&reader.row);
    }
    pt_row_reader_close(&reader);
    return status;
}

pt_status pt_image_convert_to_png(const pt_byte_source *source, pt_buffer *png, pt_error *error)
{
    bool is_opaque = true;
    if (find_is_opaque(source, &is_opaque, error) != PT_OK) {
        return error->status;
    }
    pt_row_reader reader;
    pt_status status = pt_row_reader_open(&reader, source, error);
    if (status == PT_OK) {
        const pt_row_stream rows = pt_row_reader_stream(&reader);
        status = pt_png_encode_bands(&rows, is_opaque, png, error);
    }
    pt_row_reader_close(&reader);
    return status;
}

/* The bytes of a PNG up to its IEND, or else up to the end of its last whole chunk. */
static size_t size_of_whole_chunks(const uint8_t *bytes, size_t size)
{
    enum { SIGNATURE_BYTES = 8, FRAME_BYTES = 12 }; /* a chunk's length, name and checksum */
    size_t end = size < SIGNATURE_BYTES ? size : SIGNATURE_BYTES;
    while (size - end >= FRAME_BYTES && memcmp(bytes + end + 4, "IEND", 4) != 0) {
        const size_t length = pt_read_big_endian(bytes + end, 4);
        if (length > size - end - FRAME_BYTES) {
            break;
        }
        end += length + FRAME_BYTES;
    }
    return end;
}

void pt_image_add_end_marker(const uint8_t *bytes, size_t size, pt_buffer *whole)
{
    static const uint8_t png_end[] = {0, 0, 0, 0, 'I', 'E', 'N', 'D', 0xae, 0x42, 0x60, 0x82};
    static const uint8_t jpeg_end[] = {0xff, 0xd9};
    if (bytes[0] != jpeg_end[0]) {
        pt_buffer_append(whole, bytes, size_of_whole_chunks(bytes, size));
        pt_buffer_append(whole, png_end, sizeof png_end);
    } else {
        pt_buffer_append(whole, bytes, size - (bytes[size - 1] == jpeg_end[0]));
        pt_buffer_append(whole, jpeg_end, sizeof jpeg_end);
    }
}

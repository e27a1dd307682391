/* Reads PNG, JPEG, WebP, TIFF, DDS, BMP, TGA, GIF, PSD and PNM. */
#ifndef PT_IMAGE_DECODE_H
#define PT_IMAGE_DECODE_H

#include "base/buffer.h"
#include "image/formats.h"

/* Tells the format from the content. Gamma and colour profiles are ignored, as glTF demands. Damaged or
 * truncated data is PT_BAD_INPUT. On success the old contents of *picture are released, and every tile of the
 * new picture counts as used. */
pt_status pt_image_decode(const uint8_t *bytes, size_t size, pt_picture *picture, pt_error *error);

/* Checks a PNG, JPEG or WebP without holding its pixels. Another format is PT_BAD_INPUT. */
pt_status pt_image_check(const uint8_t *bytes, size_t size, pt_image_info *info, pt_error *error);

/* Appends a PNG of the same pixels, which are converted a few rows at a time. */
pt_status pt_image_convert_to_png(const pt_byte_source *source, pt_buffer *png, pt_error *error);

/* Appends a copy of a PNG or JPEG with an end marker after its data. */
void pt_image_add_end_marker(const uint8_t *bytes, size_t size, pt_buffer *whole);

#endif

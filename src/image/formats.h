/* The table of picture formats, which are told apart by their content. */
#ifndef PT_IMAGE_FORMATS_H
#define PT_IMAGE_FORMATS_H

#include "image/row_decoder.h"

typedef struct pt_image_format {
    const char *signature;
    pt_row_decoder_opener *open;

    /* Only for PNG, JPEG and WebP, which documents keep as they are; NULL for the others. A format that has
     * one is decoded only from memory. Finds damage with less work than decoding takes. */
    pt_status (*check)(const uint8_t *bytes, size_t size, pt_image_info *info, pt_error *error);
} pt_image_format;

/* A format that posetty does not read is PT_BAD_INPUT. */
pt_status pt_image_format_of(const pt_byte_source *source, const pt_image_format **format, pt_error *error);

/* PNG and JPEG are the formats that every reader of glTF knows. */
bool pt_image_is_png_or_jpeg(const uint8_t *bytes, size_t size);

#endif

/* Reading a PNG or JPEG without holding all its pixels. */
#ifndef PT_IMAGE_ROW_READER_H
#define PT_IMAGE_ROW_READER_H

#include <stddef.h>

#include "image/row_decoder.h"

typedef struct pt_image_info {
    int width, height;
    bool is_opaque;
} pt_image_info;

/* Goes through the whole file, and fails for whatever pt_image_decode would. */
pt_status pt_image_check(const uint8_t *bytes, size_t size, pt_image_info *facts, pt_error *error);

/* A zeroed one is closed. */
typedef struct pt_row_reader {
    pt_row_decoder decoder;
    pt_picture pixels; /* one row; or all, if the file is interlaced */
    int next_row;
} pt_row_reader;

/* Borrows the bytes and the error. The caller closes the reader, also on failure. */
pt_status pt_row_reader_open(pt_row_reader *reader, const uint8_t *bytes, size_t size, pt_error *error);
void pt_row_reader_close(pt_row_reader *reader);

/* From the top, and valid until the next call. NULL, with the error set, on failure. */
const pt_rgba *pt_row_reader_next(pt_row_reader *reader);

#endif

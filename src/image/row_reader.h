/* Reading a picture of any format without holding all its pixels. */
#ifndef PT_IMAGE_ROW_READER_H
#define PT_IMAGE_ROW_READER_H

#include "image/row_decoder.h"

/* A zeroed reader is closed. */
typedef struct pt_row_reader {
    pt_row_decoder decoder;
    pt_picture row;
    int next_row;
} pt_row_reader;

/* Borrows the source's bytes and the error. The caller closes the reader, also on failure. */
pt_status pt_row_reader_open(pt_row_reader *reader, const pt_byte_source *source, pt_error *error);
void pt_row_reader_close(pt_row_reader *reader);

/* Rows come from the top, and each is valid until the next call. NULL, with the error set, on failure. */
const pt_rgba *pt_row_reader_next(pt_row_reader *reader);

/* The rows of an open reader that has read none yet. */
pt_row_stream pt_row_reader_stream(pt_row_reader *reader);

#endif

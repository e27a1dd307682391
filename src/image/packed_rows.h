/* A picture whose rows are deflated one by one, so that they can be read in any order without holding all its
 * pixels. */
#ifndef PT_IMAGE_PACKED_ROWS_H
#define PT_IMAGE_PACKED_ROWS_H

#include "base/buffer.h"
#include "image/row_reader.h"

/* A zeroed value is empty. */
typedef struct pt_packed_rows {
    int width;
    pt_buffer bytes;
    size_t *starts; /* of each row in `bytes`, and then the end */
} pt_packed_rows;

/* Reads all the rows of a reader that has read none yet, and fails into the reader's error. The caller
 * releases the result, also on failure. */
pt_status pt_packed_rows_create(pt_packed_rows *rows, pt_row_reader *reader, pt_error *error);
void pt_packed_rows_release(pt_packed_rows *rows);

pt_status pt_packed_rows_read(const pt_packed_rows *rows, int y, pt_rgba *row, pt_error *error);

#endif

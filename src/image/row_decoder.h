/* A PNG or JPEG that is being decoded a row at a time. */
#ifndef PT_IMAGE_ROW_DECODER_H
#define PT_IMAGE_ROW_DECODER_H

#include "base/picture.h"

/* A zeroed one is closed. It borrows the file's bytes, and the error that it was opened with. */
typedef struct pt_row_decoder {
    int width, height;
    int passes;     /* over all rows; each pass of an interlaced file fills in only some pixels */
    bool has_alpha; /* a channel, or a clear colour */
    pt_rgba background;
    void *state;

    /* The last call also checks the rest of the file. After a failure, only `close` may be called. */
    pt_status (*read)(void *state, pt_rgba *row);
    void (*close)(void *state);
} pt_row_decoder;

void pt_row_decoder_close(pt_row_decoder *decoder);

/* Reads all rows. */
pt_status pt_row_decoder_read_picture(const pt_row_decoder *decoder, pt_picture *picture, pt_error *error);

#endif

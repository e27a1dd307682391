/* What each format's decoder provides: a picture's rows, one at a time from the top. */
#ifndef PT_IMAGE_ROW_DECODER_H
#define PT_IMAGE_ROW_DECODER_H

#include "base/picture.h"
#include "os/byte_source.h"

/* A zeroed decoder is closed. An open one borrows its source's bytes and the error that it was opened with.
 */
typedef struct pt_row_decoder {
    int width, height;
    bool has_alpha; /* the file can hold pixels that are not opaque */
    pt_rgba background;
    void *state;

    /* Called for y = 0, 1 and so on. The last call also checks the rest of the file. After a failure, only
     * `close` may be called. */
    pt_status (*read)(void *state, int y, pt_rgba *row);
    void (*close)(void *state);
} pt_row_decoder;

/* Reads a file's header. The caller closes the decoder, also on failure. */
typedef pt_status pt_row_decoder_opener(const pt_byte_source *source, pt_row_decoder *decoder,
                                        pt_error *error);

void pt_row_decoder_close(pt_row_decoder *decoder);

/* Sets the decoder's size, if that is within the limits. `format` is for the error, as in "BMP". */
pt_status pt_row_decoder_set_size(pt_row_decoder *decoder, uint64_t width, uint64_t height,
                                  const char *format, pt_error *error);

#define pt_fail_cut_short(error, format) pt_fail(error, PT_BAD_INPUT, "the %s is cut short", format)

/* What is known of a picture without holding its pixels. */
typedef struct pt_image_info {
    int width, height;
    bool is_opaque;
} pt_image_info;

#endif

/* Reads TIFF, through libtiff, which is optional and is loaded when a file needs it. */
#ifndef PT_IMAGE_TIFF_H
#define PT_IMAGE_TIFF_H

#include "image/row_decoder.h"

/* A pt_row_decoder_opener. */
pt_status pt_tiff_open(const pt_byte_source *source, pt_row_decoder *decoder, pt_error *error);

#endif

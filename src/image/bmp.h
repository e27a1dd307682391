/* Reads BMP, unless it is run-length coded. */
#ifndef PT_IMAGE_BMP_H
#define PT_IMAGE_BMP_H

#include "image/row_decoder.h"

/* A pt_row_decoder_opener. */
pt_status pt_bmp_open(const pt_byte_source *source, pt_row_decoder *decoder, pt_error *error);

#endif

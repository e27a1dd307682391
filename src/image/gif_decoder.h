/* Reads a GIF's first frame, through giflib. */
#ifndef PT_IMAGE_GIF_DECODER_H
#define PT_IMAGE_GIF_DECODER_H

#include "image/row_decoder.h"

/* A pt_row_decoder_opener. */
pt_status pt_gif_open(const pt_byte_source *source, pt_row_decoder *decoder, pt_error *error);

#endif

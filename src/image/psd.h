/* Reads a Photoshop file's merged layers, in RGB or grey. */
#ifndef PT_IMAGE_PSD_H
#define PT_IMAGE_PSD_H

#include "image/row_decoder.h"

/* A pt_row_decoder_opener. */
pt_status pt_psd_open(const pt_byte_source *source, pt_row_decoder *decoder, pt_error *error);

#endif

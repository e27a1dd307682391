/* Reads binary PGM and PPM of 8 bits a channel. */
#ifndef PT_IMAGE_PNM_H
#define PT_IMAGE_PNM_H

#include "image/row_decoder.h"

/* A pt_row_decoder_opener. */
pt_status pt_pnm_open(const pt_byte_source *source, pt_row_decoder *decoder, pt_error *error);

#endif

/* Reads TGA. */
#ifndef PT_IMAGE_TGA_H
#define PT_IMAGE_TGA_H

#include "image/row_decoder.h"

enum { PT_TGA_HEADER_BYTES = 18 };

/* TGA has no signature, so this goes by a header that makes sense. */
bool pt_tga_recognise(const uint8_t header[PT_TGA_HEADER_BYTES]);

/* A pt_row_decoder_opener. */
pt_status pt_tga_open(const pt_byte_source *source, pt_row_decoder *decoder, pt_error *error);

#endif

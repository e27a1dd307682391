/* Reads DirectDraw Surface: the first picture's largest level, plain or compressed as BC1 to BC5. */
#ifndef PT_IMAGE_DDS_H
#define PT_IMAGE_DDS_H

#include "image/row_decoder.h"

/* A pt_row_decoder_opener. */
pt_status pt_dds_open(const pt_byte_source *source, pt_row_decoder *decoder, pt_error *error);

#endif

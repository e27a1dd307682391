/* Targa pictures: grey, true colour or with a palette, plain or run-length coded. */
#ifndef PT_TGA_H
#define PT_TGA_H

#include <stddef.h>

#include "base/picture.h"

/* The format has no signature, so this goes by a header that makes sense. */
bool pt_tga_recognise(const uint8_t *bytes, size_t size);

pt_status pt_tga_decode(const uint8_t *bytes, size_t size, pt_picture *picture, pt_error *error);

#endif

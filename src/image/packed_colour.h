/* Pixels as single numbers, for comparing and hashing. */
#ifndef PT_IMAGE_PACKED_COLOUR_H
#define PT_IMAGE_PACKED_COLOUR_H

#include "base/picture.h"

enum { PT_PACKED_RGB = 0xffffff }; /* the bits of red, green and blue */

/* Red in the lowest byte and alpha in the highest. */
static inline uint32_t pt_rgba_pack(const pt_rgba *colour)
{
    const uint8_t *bytes = (const uint8_t *)colour;
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static inline pt_rgba pt_rgba_unpack(uint32_t packed)
{
    return (pt_rgba){(uint8_t)packed, (uint8_t)(packed >> 8), (uint8_t)(packed >> 16),
                     (uint8_t)(packed >> 24)};
}

/* A number of the given count of bits. */
static inline uint32_t pt_packed_hash(uint32_t packed, int bits)
{
    return (packed * 0x9e3779b1U) >> (32 - bits);
}

#endif

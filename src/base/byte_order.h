/* Unsigned numbers of 1..8 bytes, as files store them. */
#ifndef PT_BASE_BYTE_ORDER_H
#define PT_BASE_BYTE_ORDER_H

#include <stddef.h>
#include <stdint.h>

static inline uint64_t pt_read_little_endian(const uint8_t *bytes, size_t count)
{
    uint64_t number = 0;
    for (size_t i = 0; i < count; i++) {
        number |= (uint64_t)bytes[i] << 8 * i;
    }
    return number;
}

static inline uint64_t pt_read_big_endian(const uint8_t *bytes, size_t count)
{
    uint64_t number = 0;
    for (size_t i = 0; i < count; i++) {
        number = number << 8 | bytes[i];
    }
    return number;
}

static inline void pt_write_little_endian(uint8_t *bytes, size_t count, uint64_t number)
{
    for (size_t i = 0; i < count; i++) {
        bytes[i] = (uint8_t)(number >> 8 * i);
    }
}

#endif

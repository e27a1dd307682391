/* 64-bit FNV-1a: the same on every machine, and no defence against a forger. */
#ifndef PT_HASH_H
#define PT_HASH_H

#include <stddef.h>
#include <stdint.h>

#define PT_HASH_START UINT64_C(0xcbf29ce484222325)

/* Continues `hash`, which is PT_HASH_START at first. */
static inline uint64_t pt_hash_bytes(uint64_t hash, const void *bytes, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        hash = (hash ^ ((const uint8_t *)bytes)[i]) * 0x100000001b3U;
    }
    return hash;
}

static inline uint64_t pt_hash_number(uint64_t hash, uint64_t number)
{
    for (int shift = 0; shift < 64; shift += 8) {
        hash = pt_hash_bytes(hash, &(uint8_t){(uint8_t)(number >> shift)}, 1);
    }
    return hash;
}

#endif

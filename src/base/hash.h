/* Hashes. None is a defence against a forger. */
#ifndef PT_BASE_HASH_H
#define PT_BASE_HASH_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define PT_HASH_START UINT64_C(0xcbf29ce484222325)

/* 64-bit FNV-1a, which is the same on every machine. Continues `hash`, which is PT_HASH_START at first. */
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

/* A faster hash for a table's keys, whose size is a multiple of four. It depends on the byte order. */
static inline uint64_t pt_hash_words(const void *key, size_t size)
{
    uint64_t hash = 0;
    for (size_t offset = 0; offset < size; offset += sizeof(uint32_t)) {
        uint32_t word = 0;
        memcpy(&word, (const char *)key + offset, sizeof word);
        hash = (hash ^ word ^ hash >> 29) * 0x9e3779b97f4a7c15U;
    }
    return hash;
}

#endif

/* SplitMix64: the same sequence for the same seed on every machine. Start with {seed}. */
#ifndef PT_BASE_RANDOM_H
#define PT_BASE_RANDOM_H

#include <stdint.h>

typedef struct pt_random {
    uint64_t state;
} pt_random;

static inline uint32_t pt_random_bits(pt_random *random)
{
    random->state += 0x9e3779b97f4a7c15U;
    uint64_t mixed = random->state;
    mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9U;
    mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111ebU;
    return (uint32_t)(mixed >> 32);
}

static inline float pt_random_between(pt_random *random, float low, float high)
{
    return low + (high - low) * ((float)(pt_random_bits(random) >> 8) * 0x1p-24F);
}

#endif

/* The weights of a blur. */
#ifndef PT_RASTER_BLUR_WEIGHTS_H
#define PT_RASTER_BLUR_WEIGHTS_H

/* One side of a bell that comes down to zero without a kink: radius + 1 weights. Both sides sum to 1. */
static inline void pt_blur_weights_fill(int radius, float *weights)
{
    float total = 0;
    for (int tap = 0; tap <= radius; tap++) {
        const float share = (float)tap / (float)(radius + 1);
        const float hump = 1 - share * share;
        weights[tap] = hump * hump * hump;
        total += tap == 0 ? weights[tap] : 2 * weights[tap];
    }
    for (int tap = 0; tap <= radius; tap++) {
        weights[tap] /= total;
    }
}

#endif

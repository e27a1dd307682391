/* The weights of a blur. */
#ifndef PT_RASTER_BLUR_WEIGHTS_H
#define PT_RASTER_BLUR_WEIGHTS_H

/* Fills radius + 1 weights: one side of a bell curve that falls smoothly to zero. Both sides together sum
 * to 1. */
static inline void pt_blur_weights_fill(int radius, float *weights)
{
    float total = 0;
    for (int tap = 0; tap <= radius; tap++) {
        const float factor = (float)tap / (float)(radius + 1);
        const float parabola = 1 - factor * factor;
        weights[tap] = parabola * parabola * parabola;
        total += tap == 0 ? weights[tap] : 2 * weights[tap];
    }
    for (int tap = 0; tap <= radius; tap++) {
        weights[tap] /= total;
    }
}

#endif

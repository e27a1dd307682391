/* Taking the noise out of a signal, and leaving what stands out from the noise.
 *
 * The signal is split into octave bands, and each sample of a band is shrunk by how little its energy exceeds
 * the noise there, as in wavelet shrinkage. Above the cutoff, the noise is whatever goes on steadily, so only
 * impacts remain. Below the cutoff, it is the white noise that the upper bands imply, which motion far
 * exceeds. */
#ifndef PT_OPS_CLEAN_DENOISE_H
#define PT_OPS_CLEAN_DENOISE_H

#include <stdbool.h>

#include "base/arena.h"
#include "ops/clean/signal.h"

/* The cutoff is in hertz. False if memory runs out. */
bool pt_signal_denoise(const pt_signal *signal, double cutoff, pt_arena *arena);

#endif

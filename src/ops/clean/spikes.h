/* Finding the samples that a capture got wrong altogether, and the places where it cuts to another pose. */
#ifndef PT_OPS_CLEAN_SPIKES_H
#define PT_OPS_CLEAN_SPIKES_H

#include <stdbool.h>

#include "ops/clean/signal.h"

/* A spike is a sample, or a few within 25 ms, far off the path that the samples on both sides agree on. The
 * tip of a bounce is none, since each side leads to it. Puts spikes back on the path, and sets their first
 * samples' flags. */
void pt_signal_remove_spikes(const pt_signal *signal, bool *is_spike);

/* Whether the step from a sample to the next is out of all proportion to the steps around it. */
bool pt_signal_cuts_after(const pt_signal *signal, int index);

#endif

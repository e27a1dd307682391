/* Sampling densely enough that a planted joint stays in place between the samples too. */
#ifndef PT_EVAL_CONTACTS_BAKE_DENSITY_H
#define PT_EVAL_CONTACTS_BAKE_DENSITY_H

#include "model/document.h"

/* Takes over a block of sorted times, which may be NULL if memory ran out. Returns it with more times
 * wherever linear interpolation of the bones would take a planted joint off its place. NULL if memory runs
 * out. */
const float *pt_add_times_for_contacts(const pt_document *document, const float *times);

/* For a format with evenly spaced frames: the rate, doubled as often as planted joints need, up to about 120
 * frames a second. */
double pt_frame_rate_for_contacts(const pt_document *document, double fps);

#endif

/* The times at which a flight is measured, and may get keys. */
#ifndef PT_OPS_FLIGHT_FLIGHT_TIMES_H
#define PT_OPS_FLIGHT_FLIGHT_TIMES_H

#include "model/document.h"
#include "ops/flight/hermite_fit.h"

/* Samples for pt_curve_fit_samples, with only their times and ranks: the range's ends, the object's frames,
 * the keys of all its curves but `replaced`, and some times between those. They are in the arena. NULL if
 * memory runs out. */
pt_fit_sample *pt_flight_sample_times(const pt_document *document, int object, pt_property_path replaced,
                                      pt_time_range range, pt_arena *arena, int *count);

#endif

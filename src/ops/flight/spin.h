/* Letting an object keep its spin through a flight. */
#ifndef PT_OPS_FLIGHT_SPIN_H
#define PT_OPS_FLIGHT_SPIN_H

#include "model/document.h"

/* Whether the object's keys rotate it between the ends of a range in a way of their own: through another
 * rotation, or by more than half a turn. */
bool pt_flight_has_keyed_spin(const pt_document *document, int object, pt_time_range range);

/* Keys the object's rotation so that it goes on with the angular velocity that it has just before the range.
 * If it has been given another rotation at the range's end, it takes the nearest spin that arrives there. */
pt_status pt_flight_keep_spin(const pt_document **document, int object, pt_time_range range, pt_error *error);

#endif

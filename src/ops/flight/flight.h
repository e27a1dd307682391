/* Free flight: keys that take an object's centre of mass along a parabola. */
#ifndef PT_OPS_FLIGHT_FLIGHT_H
#define PT_OPS_FLIGHT_FLIGHT_H

#include "model/document.h"

/* Lengths are in world units. */
typedef struct pt_flight_request {
    int object;          /* its current action has keys, and no strips */
    pt_time_range range; /* at its ends the object stays where it is */
    float gravity;       /* downward, in a second squared */
    float tolerance;     /* how far the centre of mass may be from the parabola */
} pt_flight_request;

typedef struct pt_flight_result {
    pt_vec3 velocity; /* at the start */
    float rise;       /* from the start to the highest point */
    float miss;       /* the farthest that the centre of mass still is from the parabola */
} pt_flight_result;

/* The translation that a flight keys. It is the root joint's, unless the object is a prop, or is moved by
 * keys of its placement, or has controls that the root would leave behind. The path borrows its name. */
pt_property_path pt_flight_path(const pt_document *document, int object);

/* Replaces that translation's keys within the range. Unkeyed edits do not count. */
pt_status pt_flight_key(const pt_document **document, const pt_flight_request *request,
                        pt_flight_result *result, pt_error *error);

#endif

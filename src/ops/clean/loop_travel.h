/* What a loop does not repeat but continues: its travel and its turning. */
#ifndef PT_OPS_CLEAN_LOOP_TRAVEL_H
#define PT_OPS_CLEAN_LOOP_TRAVEL_H

#include "ops/clean/clip.h"

/* How much of the body's travel a node continues. A root may carry the distance and leave the turning to the
 * hips, and a control with no parent travels by itself. */
typedef enum pt_travel_kind { PT_TRAVEL_NONE, PT_TRAVEL_STRAIGHT, PT_TRAVEL_TURNING } pt_travel_kind;

/* How the body has moved from a loop's start to its end, in the world. */
typedef struct pt_displacement {
    pt_vec3 distance;
    float turn; /* radians about the vertical */
} pt_displacement;

/* The arrays are in the clip's arena. */
typedef struct pt_loop_travel {
    pt_displacement kept;
    pt_displacement drift; /* what is too small to be meant, and is removed */
    float drift_window;    /* the seconds on each side of the seam over which that is done */
    pt_vec3 start;         /* of the body */
    pt_travel_kind *kinds; /* for each node */
} pt_loop_travel;

/* False if memory runs out. */
bool pt_loop_measure_travel(pt_clip *clip, pt_time_range loop, pt_loop_travel *travel);

static inline pt_displacement pt_loop_whole_displacement(const pt_loop_travel *travel)
{
    return (pt_displacement){pt_vec3_add(travel->kept.distance, travel->drift.distance),
                             travel->kept.turn + travel->drift.turn};
}

/* The rigid motion of a node of this kind, when a body that is at `pivot` is displaced. */
pt_affine pt_displacement_motion(pt_displacement displacement, pt_travel_kind kind, pt_vec3 pivot);

/* Whether a node travels otherwise than its parent, so that its local transform does not repeat. */
bool pt_loop_node_travels(const pt_clip *clip, const pt_loop_travel *travel, int node);

#endif

/* Finding where to sit on a prop, from its shape alone. */
#ifndef PT_OPS_SNAP_SEAT_H
#define PT_OPS_SNAP_SEAT_H

#include "ops/snap/patch.h"

/* Who is to sit, in world space. */
typedef struct pt_sitter {
    pt_vec3 position, heading;
    float thigh; /* from hip to knee */
    float rear;  /* how far the body reaches behind the hips */
} pt_sitter;

typedef struct pt_seat {
    pt_vec3 point;  /* on the seat, under the hips */
    pt_vec3 facing; /* a level unit vector */
    float area;     /* of the whole seat */
    bool has_backrest;
} pt_seat;

/* The seat is the largest level surface that is open from above. It faces away from a backrest; without one
 * it faces across a bench, or else along the prop's axis that is nearest to the sitter's heading. `space` is
 * the prop's own. The prop's triangles are overwritten. False if no surface is level enough. */
bool pt_seat_find(pt_patch prop, const pt_affine *space, const pt_sitter *sitter, pt_seat *seat);

#endif

/* The snaps of a humanoid that move more than one limb: leaning on an elbow, and crossing the legs. Hands
 * that rest on something go on resting there. */
#ifndef PT_EDITOR_SNAP_PROPPING_H
#define PT_EDITOR_SNAP_PROPPING_H

#include "editor/snap/site.h"

/* Whether an elbow rests on a leg, a prop or the floor, and if so where. */
bool pt_snap_find_elbow_support(pt_snap_scene *scene, pt_side side, pt_snap_site *site);

/* `miss` gets the distance that is left, or 0 if the elbow is there. */
pt_status pt_snap_lean_on_elbow(pt_snap_scene *scene, pt_side side, const pt_snap_site *site, float *miss,
                                pt_error *error);

/* The leg on this side goes on top. Fails unless the figure sits. */
pt_status pt_snap_cross_legs(pt_snap_scene *scene, pt_side side, pt_error *error);

#endif

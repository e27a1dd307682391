/* Resting a joint's skin on a site, by IK. */
#ifndef PT_EDITOR_SNAP_RESTING_H
#define PT_EDITOR_SNAP_RESTING_H

#include "editor/snap/site.h"

/* What may move to bring a joint to a site that its limb cannot reach. */
typedef enum pt_snap_reach { PT_REACH_LIMB, PT_REACH_BODY } pt_snap_reach;

/* Where the joint is when its pad, after a rotation, just touches the surface. Moves the pad's skin. */
pt_vec3 pt_snap_touching_position(pt_snap_scene *scene, const pt_snap_pad *pad, const pt_snap_site *site,
                                  pt_quat rotation);

/* How far a joint is from a target, or 0 if that is too little to see. */
float pt_snap_miss(pt_snap_scene *scene, int joint, pt_vec3 target);

/* A humanoid's palm or sole lies flat on the site, and open fingers follow the surface. A drag of the joint
 * begins there. `miss` gets the distance that is left, or 0 if the joint is there. */
pt_status pt_snap_rest_joint(pt_snap_scene *scene, int joint, const pt_snap_site *site, pt_snap_reach reach,
                             float *miss, pt_error *error);

/* Brings a joint itself to the head of another. */
pt_status pt_snap_join_centres(pt_snap_scene *scene, int joint, pt_bone_handle target, float *miss,
                               pt_error *error);

#endif

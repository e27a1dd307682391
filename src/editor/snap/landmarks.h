/* The places on a humanoid's skin where people rest a hand or an elbow. */
#ifndef PT_EDITOR_SNAP_LANDMARKS_H
#define PT_EDITOR_SNAP_LANDMARKS_H

#include "editor/snap/site.h"

typedef enum pt_skin_landmark {
    PT_SKIN_CHIN,
    PT_SKIN_CHEST,
    PT_SKIN_SHOULDER,
    PT_SKIN_HIP,
    PT_SKIN_THIGH,
    PT_SKIN_KNEE,
} pt_skin_landmark;

#define PT_SKIN_LANDMARK_NAMES "chin|chest|shoulder|hip|thigh|knee"

/* The side of its own body on which a limb of one side finds a landmark: the far shoulder, the upper of two
 * crossed knees, or else its own side. */
pt_side pt_skin_landmark_side(pt_figure figure, pt_skin_landmark landmark, pt_side limb);

/* A landmark on one side of the figure of an object. The site says how a hand of the same figure lies there,
 * if `hand` is its side and not PT_SIDES. */
pt_snap_site pt_skin_landmark_site(pt_snap_scene *scene, int object, pt_figure figure,
                                   pt_skin_landmark landmark, pt_side side, pt_side hand);

#endif

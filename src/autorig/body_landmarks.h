/* Where the joints of a humanoid are, from its shape alone. It stands upright along Y, in a T- or an A-pose.
 */
#ifndef PT_AUTORIG_BODY_LANDMARKS_H
#define PT_AUTORIG_BODY_LANDMARKS_H

#include "autorig/voxel_grid.h"
#include "base/error.h"
#include "base/quat.h"
#include "model/humanoid_role.h"

enum { PT_FINGER_POINTS = PT_KNUCKLES + 1 };

/* Along the trunk, upward. */
enum {
    PT_LANDMARK_PELVIS,
    PT_LANDMARK_SPINE,
    PT_LANDMARK_CHEST,
    PT_LANDMARK_UPPER_CHEST,
    PT_LANDMARK_NECK,
    PT_LANDMARK_HEAD,
    PT_LANDMARK_CROWN,
    PT_TRUNK_POINTS
};

/* Along a limb, outward. */
enum {
    PT_LANDMARK_COLLAR,
    PT_LANDMARK_SHOULDER,
    PT_LANDMARK_ELBOW,
    PT_LANDMARK_WRIST,
    PT_LANDMARK_FINGERTIPS,
    PT_LIMB_POINTS
};
enum { PT_LANDMARK_HIP, PT_LANDMARK_KNEE, PT_LANDMARK_ANKLE, PT_LANDMARK_BALL, PT_LANDMARK_TOE_TIPS };

/* In the mesh's space, once that is turned about Y so that the body faces +Z. */
typedef struct pt_body_landmarks {
    const char *rejection; /* why the shape is no humanoid, in which case nothing else is set; or NULL */
    int quarter_turns;     /* about Y, from +Z to the way that it faces */
    pt_vec3 floor;         /* under the pelvis */
    pt_vec3 trunk[PT_TRUNK_POINTS];
    pt_vec3 arms[PT_SIDES][PT_LIMB_POINTS];
    pt_vec3 legs[PT_SIDES][PT_LIMB_POINTS];
    bool has_fingers;
    pt_vec3 fingers[PT_SIDES][PT_FINGER_COUNT]
                   [PT_FINGER_POINTS]; /* from the thumb; three joints and the tip */
} pt_body_landmarks;

/* The corners are finite. Fingers are found, if wanted, where both hands have five that stand apart. It fails
 * only if memory runs out. */
pt_status pt_body_landmarks_find(const pt_triangle_soup *mesh, bool with_fingers, pt_body_landmarks *anatomy,
                                 pt_error *error);

#endif

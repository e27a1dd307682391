/* The joints of a humanoid, as points. */
#ifndef PT_AUTORIG_LANDMARKS_H
#define PT_AUTORIG_LANDMARKS_H

#include "base/vec3.h"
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

/* In the mesh's space, rotated about Y so that the body faces +Z. */
typedef struct pt_body_landmarks {
    const char *rejection; /* why the shape is not a humanoid, in which case nothing else is set; or NULL */
    int quarter_turns;     /* about Y, from +Z to the direction that the mesh faces */
    pt_vec3 floor;         /* under the pelvis */
    pt_vec3 trunk[PT_TRUNK_POINTS];
    pt_vec3 arms[PT_SIDES][PT_LIMB_POINTS];
    pt_vec3 legs[PT_SIDES][PT_LIMB_POINTS];
    bool has_fingers;
    pt_vec3 fingers[PT_SIDES][PT_FINGER_COUNT]
                   [PT_FINGER_POINTS]; /* from the thumb; three joints and the tip */
} pt_body_landmarks;

#endif

/* Where the joints of a humanoid are, from its shape alone. It stands upright along Y, in a T- or an A-pose.
 */
#ifndef PT_ANATOMY_H
#define PT_ANATOMY_H

#include "base/error.h"
#include "base/quat.h"
#include "rig/role.h"
#include "skin/solid.h"

enum { PT_FINGER_POINTS = PT_KNUCKLES + 1 };

/* Along the trunk, upward. */
enum {
    PT_AT_PELVIS,
    PT_AT_SPINE,
    PT_AT_CHEST,
    PT_AT_UPPER_CHEST,
    PT_AT_NECK,
    PT_AT_HEAD,
    PT_AT_CROWN,
    PT_TRUNK_POINTS
};

/* Along a limb, outward. */
enum { PT_AT_COLLAR, PT_AT_SHOULDER, PT_AT_ELBOW, PT_AT_WRIST, PT_AT_FINGERTIPS, PT_LIMB_POINTS };
enum { PT_AT_HIP, PT_AT_KNEE, PT_AT_ANKLE, PT_AT_BALL, PT_AT_TOE_TIPS };

/* In the mesh's space, once that is turned about Y so that the body faces +Z. */
typedef struct pt_anatomy {
    const char *doubt; /* why the shape is no humanoid, in which case nothing else is set; or NULL */
    int quarter_turns; /* about Y, from +Z to the way that it faces */
    pt_vec3 floor;     /* under the pelvis */
    pt_vec3 trunk[PT_TRUNK_POINTS];
    pt_vec3 arms[PT_SIDES][PT_LIMB_POINTS];
    pt_vec3 legs[PT_SIDES][PT_LIMB_POINTS];
    bool has_fingers;
    pt_vec3 fingers[PT_SIDES][PT_FINGER_COUNT]
                   [PT_FINGER_POINTS]; /* from the thumb; three joints and the tip */
} pt_anatomy;

/* The corners are finite. Fingers are found, if wanted, where both hands have five that stand apart. It fails
 * only if memory runs out. */
pt_status pt_anatomy_find(const pt_triangles *mesh, bool with_fingers, pt_anatomy *anatomy, pt_error *error);

#endif

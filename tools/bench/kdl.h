/* Orocos KDL's Levenberg-Marquardt solver on an arm of hinges, behind a C interface. */
#ifndef KDL_H
#define KDL_H

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { ARM_HINGES = 7 };

typedef struct arm_hinge {
    int axis;         /* 0 for X */
    double low, high; /* radians */
    double length;    /* along Y, to the next hinge or the tip */
} arm_hinge;

typedef struct arm_place {
    double position[3];
    double rotation[4]; /* x, y, z, w */
} arm_place;

typedef struct kdl_arm kdl_arm;

/* Without `with_rotation`, only the position counts. */
kdl_arm *kdl_arm_create(const arm_hinge *hinges, bool with_rotation);
void kdl_arm_destroy(kdl_arm *arm);

arm_place kdl_arm_forward(kdl_arm *arm, const double *angles);

/* Within 1e-4 of the arm's length and 1e-3 radians, and inside the limits. */
bool kdl_arm_succeeds(kdl_arm *arm, const double *angles, const arm_place *target);

/* From the angles given. KDL knows no limits, so it starts again at random until it succeeds or gives up. */
void kdl_arm_solve(kdl_arm *arm, const arm_place *target, double *angles);

#ifdef __cplusplus
}
#endif

#endif

/* The swivel of a limb: which way its elbow or knee points, about the line from the limb's top to its end. */
#ifndef PT_IK_POLE_TARGET_H
#define PT_IK_POLE_TARGET_H

#include "rig/skeleton.h"

typedef struct pt_swivel {
    int top;        /* the shoulder or hip */
    pt_vec3 axis;   /* unit, from the top joint to the limb's end */
    pt_vec3 middle; /* the point of the axis that is nearest to the elbow */
    pt_vec3 facing; /* unit, from `middle` to the elbow, or to where a straight limb would bend */
} pt_swivel;

/* Finds the swivel of the limb within a chain. False if the limb has fewer than two bones. */
bool pt_swivel_find(const pt_skeleton *skeleton, int joint, int chain, pt_swivel *swivel);

/* The angle about the axis that makes the elbow face a point; 0 for a point on the axis. */
double pt_swivel_angle_to(const pt_swivel *swivel, pt_vec3 point);

#endif

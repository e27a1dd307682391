/* Which way an elbow or a knee points, about the line from the top of its limb to the end. */
#ifndef PT_IK_POLE_TARGET_H
#define PT_IK_POLE_TARGET_H

#include "rig/skeleton.h"

typedef struct pt_swivel {
    int top;        /* the joint that turns the limb */
    pt_vec3 axis;   /* unit, from there to the end */
    pt_vec3 middle; /* the point of that line nearest the elbow */
    pt_vec3 facing; /* unit, from there to the elbow, or to where a straight limb would put it */
} pt_swivel;

/* Of the limb within a chain. False if that has fewer than two bones. */
bool pt_swivel_find(const pt_skeleton *skeleton, int joint, int chain, pt_swivel *swivel);

/* The angle about the axis that makes the elbow face a point; 0 for a point on the axis. */
double pt_swivel_angle_to(const pt_swivel *swivel, pt_vec3 point);

#endif

/* The sculpture of the head, and the lines of the face that other parts follow. */
#ifndef MANNEQUIN_HEAD_H
#define MANNEQUIN_HEAD_H

#include "field.h"

/* The eyeball is centred on its bone. It is large and lies deep, so that what shows is gently curved. */
#define EYE_RADIUS 22.0F

float pt_head_distance(pt_vec3 point);

/* A point on the rim of the left upper eyelid, from -1 at the nose to 1 at the temple. */
pt_vec3 pt_head_upper_lid(float across);

/* The height at which the lips meet. */
float pt_head_smile(float x);

#endif

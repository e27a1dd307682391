/* The sculpture of the head, and the lines of the face that other parts follow. */
#ifndef MANNEQUIN_HEAD_H
#define MANNEQUIN_HEAD_H

#include "field.h"

/* The eyeball is centred on its bone. It is large and lies deep, so that what shows is gently curved. */
#define EYE_RADIUS 24.0F

float pt_head_distance(pt_vec3 point);

/* The head with its eyes shut. */
float pt_head_sleeping(pt_vec3 point);

/* The x and y of the left upper eyelid's rim, from -1 at the nose to 1 at the temple. */
pt_vec3 pt_head_upper_lid(float across);

/* Positive on the hair, for a point of the left side. */
float pt_head_hairline(pt_vec3 point);

/* The height at which the lips meet. */
float pt_head_smile(float x);

#endif

/* The sculpture of the head, and the lines of the face that other parts follow. */
#ifndef MANNEQUIN_HEAD_H
#define MANNEQUIN_HEAD_H

#include "field.h"

/* The eyeball is centred on its bone. It is large and lies deep, so that what shows is gently curved. */
#define EYE_RADIUS 24.0F

/* From the centre line to a corner of the mouth. */
#define MOUTH_HALF_WIDTH 24.5F

float pt_head_distance(pt_vec3 point);

/* The head with its eyes shut. */
float pt_head_sleeping(pt_vec3 point);

/* Where a line from the front meets the head with its eyes shut. */
pt_vec3 pt_head_front(float x, float y);

/* The x and y of the rim of one of the left eyelids, from -1 at the nose to 1 at the temple. */
pt_vec3 pt_head_upper_lid(float across);
pt_vec3 pt_head_lower_lid(float across);

/* Positive on the hair, for a point of the left side. */
float pt_head_hairline(pt_vec3 point);

/* The height at which the lips meet. */
float pt_head_smile(float x);

#endif

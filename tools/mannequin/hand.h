/* The sculpture of the left hand, palm down, built around its bones. */
#ifndef MANNEQUIN_HAND_H
#define MANNEQUIN_HAND_H

#include "field.h"

float pt_hand_distance(pt_vec3 point);

#endif

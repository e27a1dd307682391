/* A human posture: of all the poses that meet a humanoid's IK goals, the one that a person would take. It
 * predicts only what the goals leave free, so it never costs accuracy. */
#ifndef PT_HUMANOID_NATURAL_POSTURE_H
#define PT_HUMANOID_NATURAL_POSTURE_H

#include "humanoid/humanoid.h"
#include "ik/request.h"

/* Sets *posture for the requests of an armature, or to NULL if that is no humanoid. The posture lives in the
 * arena, which must not be the solver's scratch. False if memory runs out. */
bool pt_human_posture_create(const pt_armature *armature, pt_arena *arena, const pt_ik_posture **posture);

#endif

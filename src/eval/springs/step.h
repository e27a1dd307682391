/* One step of an object's springs: the Verlet integration that VRMC_springBone specifies, with the posed
 * rotation of each bone in place of its rest. */
#ifndef PT_EVAL_SPRINGS_STEP_H
#define PT_EVAL_SPRINGS_STEP_H

#include "eval/springs/spring_rig.h"

/* The points are in the space of the spring's centre. */
typedef struct pt_spring_state {
    pt_vec3 tail, previous_tail;
    pt_vec3 posed_tail, posed_motion; /* without springs: the tail, and its way in the last step */
    pt_quat swing;                    /* the bone's local rotation is its posed rotation times this */
} pt_spring_state;

typedef struct pt_spring_step {
    float seconds;
    float least_drag;
} pt_spring_step;

/* Below, `posed` is the skeleton without springs, and there is a state for each of the rig's bones. */

/* Puts every tail at rest in its posed place. */
void pt_springs_start(const pt_spring_rig *rig, const pt_skeleton *posed, pt_spring_state *states);

/* False if memory runs out. */
bool pt_springs_step(const pt_spring_rig *rig, const pt_skeleton *posed, pt_spring_step step,
                     pt_spring_state *states, pt_arena *scratch);

/* Follows a rigid motion of the whole object, which the springs are not to feel. */
void pt_springs_carry(const pt_spring_rig *rig, const pt_affine *motion, pt_spring_state *states);

#endif

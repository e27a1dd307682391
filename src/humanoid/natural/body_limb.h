/* An arm or a leg of a body as two bones and a hinge, posed in closed form. */
#ifndef PT_HUMANOID_NATURAL_BODY_LIMB_H
#define PT_HUMANOID_NATURAL_BODY_LIMB_H

#include "humanoid/natural/body.h"

typedef enum pt_body_limb_index {
    PT_LEFT_LEG,
    PT_RIGHT_LEG,
    PT_LEFT_ARM,
    PT_RIGHT_ARM,
    PT_BODY_LIMB_COUNT
} pt_body_limb_index;

typedef struct pt_body_limb {
    pt_role top, middle, end;
    pt_role base; /* the bone of the trunk that carries the limb */
    pt_side side;
    bool is_leg;

    pt_vec3 hinge;      /* in the upper bone's axes */
    pt_quat straight;   /* the lower bone's rotation from the upper bone, at full stretch */
    float upper, lower; /* the bones' lengths across the hinge */
    float sideways;     /* the end's offset along the hinge */
    float start_bend;   /* radians; negative if the limb is bent backward */

    /* From the top to the end. */
    float start_length, shortest, longest;
} pt_body_limb;

pt_body_limb pt_body_limb_create(const pt_body *body, pt_body_limb_index index);

/* The unit direction in which the elbow or knee points, at right angles to the line from the top to the end.
 * It comes from the hinge, so a straight limb has one too. */
pt_vec3 pt_body_limb_pole(const pt_body_limb *limb, const pt_body_pose *pose);

/* Brings the end as near to a point as the hinge allows, with the elbow or knee toward `pole`. The top's head
 * must have been placed. The end gets its rotation from the start, relative to the lower bone. */
void pt_body_limb_reach(const pt_body *body, const pt_body_limb *limb, pt_body_pose *pose, pt_vec3 target,
                        pt_vec3 pole);

/* Rotates the whole limb about its top, back into that joint's range. */
void pt_body_limb_clamp_top(const pt_body *body, const pt_body_limb *limb, pt_body_pose *pose);

#endif

/* What one limb of a body has to do, in the body's space. */
#ifndef PT_HUMANOID_NATURAL_LIMB_TASK_H
#define PT_HUMANOID_NATURAL_LIMB_TASK_H

#include "humanoid/natural/body_limb.h"

typedef enum pt_limb_mode {
    PT_LIMB_FOLLOWS, /* goes with the trunk */
    PT_LIMB_RESTS,   /* its end stays on the floor or on a prop, while it can reach */
    PT_LIMB_PINNED,
    PT_LIMB_DRAGGED,
} pt_limb_mode;

/* A resting foot pitches about the joint of its toes, or else about its tip. Pitches are radians from flat.
 */
typedef struct pt_foothold {
    pt_vec3 pivot;
    pt_vec3 axis;  /* horizontal; a positive rotation lifts the heel */
    pt_quat flat;  /* the foot's rotation at pitch 0 */
    pt_quat toes;  /* the toes' rotation */
    pt_vec3 ankle; /* from the pivot, at pitch 0 */
    pt_vec3 knee;  /* from the pivot, at pitch 0 and with the ankle bent as far as is comfortable */
    float start_pitch;
    float chosen_pitch; /* the part of start_pitch that the start pose did not need */
    float ankle_pitch;  /* the pitch that the ankle's range needed at the start */
    float tiptoe;       /* the pitch that the foot may take for the sake of a high target */
} pt_foothold;

typedef struct pt_limb_task {
    pt_body_limb limb;
    pt_limb_mode mode;
    pt_ik_target target; /* of the end; unused if the limb follows */
    pt_pole pole;
    float moved; /* the target's distance from where the end starts */

    /* How the limb differs from what is predicted for it, which keeps a user's choice. */
    float swivel; /* a quarter tangent */
    pt_quat collarbone;

    float lowest;     /* the height to which its end may sink: 0, unless the end starts below the floor */
    float hanging;    /* 0..1: how far an arm that follows keeps its direction in the world */
    bool may_relax;   /* an arm that follows is in its rest pose, which no person holds while bending down */
    bool is_literal;  /* the user has rotated one of its joints, which nothing may undo */
    bool may_roll;    /* a resting foot gives way to its ankle's range, since dragged hips do not */
    bool is_kneeling; /* its knee stays on the floor */
    pt_foothold foothold; /* of a resting foot */
} pt_limb_task;

/* The pole of a limb whose top has been placed, for its end at `target`: the user's, or else the predicted
 * direction, rotated by the task's swivel and about `swivel` radians more. */
pt_vec3 pt_limb_task_pole(const pt_limb_task *task, const pt_body_pose *pose, pt_vec3 target, float swivel);

/* Places the collarbone and the shoulder joint for a hand at `target`. */
void pt_limb_task_place_shoulder(const pt_body *body, const pt_limb_task *task, pt_body_pose *pose,
                                 pt_vec3 target);

/* Sets `moved`, `swivel` and `collarbone`, once the mode, the target and the foothold are known. A limb that
 * starts at rest or straight shows no choice of the user's, so it comes round to the prediction as it moves.
 */
void pt_limb_task_keep_style(const pt_body *body, pt_limb_task *task);

#endif

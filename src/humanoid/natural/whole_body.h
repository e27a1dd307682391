/* Natural posing of a humanoid's skeleton: a goal for one joint moves the whole body as a person would. */
#ifndef PT_HUMANOID_NATURAL_WHOLE_BODY_H
#define PT_HUMANOID_NATURAL_WHOLE_BODY_H

#include "humanoid/humanoid.h"
#include "humanoid/shape/body_scene.h"
#include "ik/request.h"

typedef struct pt_whole_body_request {
    const pt_humanoid *humanoid;
    const pt_body_scene *scene; /* of the skeleton that is posed */
    pt_ik_rig rig;
    const pt_transform *start; /* the local transforms that the pose is a change of */

    /* One of these two says what the user wants. */
    const pt_ik_goal *goal;
    int rotated_joint; /* has its new rotation in the skeleton, which is otherwise at the start */

    bool has_contact[PT_SIDES]; /* a contact holds the hand, which counts as a pin */
    bool is_symmetric;          /* the goal's hand or foot on the other side moves as its mirror image */
    const pt_ik_target *from;   /* in a drag: the goal's last target, whose pose the skeleton has */
} pt_whole_body_request;

/* Whether the whole body can serve a goal of this joint: a hand, a foot, a hip or the centre line. */
bool pt_whole_body_can_move(const pt_armature *armature, int joint);

/* Whether the whole body makes room when this joint is rotated. */
bool pt_whole_body_can_rotate(const pt_armature *armature, int joint);

/* Takes an updated skeleton and leaves it updated. False if memory runs out. */
bool pt_whole_body_solve(pt_skeleton *skeleton, const pt_whole_body_request *request, pt_arena *arena,
                         int *iterations);

#endif

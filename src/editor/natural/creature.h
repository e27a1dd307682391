/* A creature as natural posing sees it: a trunk with legs, and with necks, tails and wings, on a floor.
 * Heights and positions are in the world. */
#ifndef PT_EDITOR_NATURAL_CREATURE_H
#define PT_EDITOR_NATURAL_CREATURE_H

#include "editor/editor.h"
#include "ik/limb_fold.h"
#include "ops/shape/bone_hulls.h"

enum { PT_NO_PART = -1 };

typedef struct pt_creature_part {
    pt_fold_chain chain;
    int last_bone; /* of all that hang from the top */
    bool is_leg;   /* also an arm, which can be put down */
    bool is_held;  /* a pin, a contact, a constraint or a spring poses it */

    /* Only for a leg. */
    float length;
    float floor;           /* the lowest that its sole may go */
    float standing_height; /* of the effector, with the sole flat on the floor */
    pt_vec3 sole_normal;   /* in the end's space: up, when the sole is flat */
    bool is_planted;       /* in the starting pose */
} pt_creature_part;

typedef struct pt_creature {
    pt_skeleton *skeleton; /* borrowed: the pose that is being solved */
    pt_skeleton start;     /* the pose at the start of the drag */
    pt_ik_rig rig;
    const pt_bone_hull *hulls; /* owned; one for each bone */
    float floor;
    int body; /* the joint that carries the trunk */

    pt_creature_part *parts;
    int part_count;
    int *part_of;   /* for each bone: the innermost part that it hangs from, or PT_NO_PART */
    bool *is_trunk; /* for each bone: it is the body, or lies between the body and a leg */

    pt_arena arena;
    pt_arena *scratch; /* borrowed, for the solver */
} pt_creature;

/* The joint that carries the trunk of a rig that has feet and is no humanoid; otherwise PT_NO_BONE. */
int pt_creature_body(const pt_armature *armature);

/* For the active object, which must have a pt_creature_body and have been evaluated. `start` has the local
 * transforms at the start of the drag. *stands is false if the object has no floor. The caller releases the
 * creature, also on failure. */
pt_status pt_creature_init(pt_creature *creature, pt_editor *editor, const pt_transform *start, bool *stands,
                           pt_error *error);
void pt_creature_release(pt_creature *creature);

/* The height of the lowest skin on a part's end and all below it, in an updated skeleton. */
float pt_creature_end_bottom(const pt_creature *creature, const pt_skeleton *skeleton,
                             const pt_creature_part *part);

/* Updates the bones of one part in creature->skeleton. */
void pt_creature_update_part(const pt_creature *creature, const pt_creature_part *part);

/* Gives a part's joints their starting rotations, except those from `lowest_kept` up to `highest_kept`, which
 * may both be PT_NO_BONE. Leaves the update to the caller. */
void pt_creature_reset_part(const pt_creature *creature, const pt_creature_part *part, int highest_kept,
                            int lowest_kept);

/* Gives a joint a world rotation, as far as its limits allow. Leaves the update to the caller. */
void pt_creature_orient(const pt_creature *creature, int joint, pt_quat rotation);

#endif

/* The paths of a character's feet over the ground, frame by frame, for finding its contacts. */
#ifndef PT_OPS_CONTACTS_FOOT_TRACKS_H
#define PT_OPS_CONTACTS_FOOT_TRACKS_H

#include "anim/stance.h"
#include "eval/contacts/probe.h"
#include "model/bone_mask.h"

typedef struct pt_tracked_foot {
    pt_joint_probe probe;
    pt_foot_track track; /* of the ankle and the ball, in the ground's space */
    pt_vec3 *top;        /* of the limb, in the ground's space */
    pt_quat *rotations;  /* of the foot */
    bool is_chosen;
} pt_tracked_foot;

/* The ground's space is the world, less `ground_velocity` times the time. A zeroed one can be released. */
typedef struct pt_foot_tracks {
    const float *times;      /* owned: the frames of the whole action */
    pt_vec3 ground_velocity; /* zero unless the character walks in place */
    pt_tracked_foot *feet;
    int count;
    pt_arena arena;
} pt_foot_tracks;

/* Tracks every foot in an object's current action, without contacts, and the hands that a mask selects. The
 * mask also says which are chosen. Fails if none is. The caller releases the tracks, also on failure. */
pt_status pt_foot_tracks_open(pt_foot_tracks *tracks, const pt_document *document, int object,
                              const pt_bone_mask *mask, pt_error *error);
void pt_foot_tracks_release(pt_foot_tracks *tracks);

#endif

/* The steps that carry a body along its walk path. Lengths are in leg lengths. */
#ifndef PT_HUMANOID_GAIT_H
#define PT_HUMANOID_GAIT_H

#include "humanoid/walk_path.h"
#include "model/humanoid_role.h"

/* Where a foot stands flat: the ground under its ankle. */
typedef struct pt_foot_placement {
    pt_vec3 position;
    float heading;
} pt_foot_placement;

typedef struct pt_foot_step {
    pt_foot_placement from, to; /* equal while the foot stands */
    float push;                 /* radians that the heel had risen when the foot left the ground */
} pt_foot_step;

typedef struct pt_gait {
    pt_walk_path path;
    float width; /* from the centre line to a foot */
    float phase; /* 0..1: the left foot lands at 0, and the right at a half */
    bool stepping;
    float intensity; /* 0..1: follows `stepping`, so that the sway starts and ends gently */
    float swing;     /* how far the left foot is ahead of the right, with a short lag */
    pt_foot_step feet[PT_SIDES];
} pt_gait;

/* A foot at one moment. */
typedef struct pt_foot_pose {
    pt_foot_placement placement;
    float lift;
    float pitch;     /* radians; positive with the heel up */
    float toe_pitch; /* radians, with the sign of `pitch`; 0 while the toes are on the ground */
} pt_foot_pose;

/* A gait that stands with its feet side by side. */
pt_gait pt_gait_start(const pt_walk_path *path, float width);

/* Advances the gait and its path by one frame. */
void pt_gait_advance(pt_gait *gait);

/* Whether nothing will move until the path gets another goal. */
bool pt_gait_is_still(const pt_gait *gait);

pt_foot_pose pt_gait_foot(const pt_gait *gait, pt_side side);

#endif

/* The steps that carry a body along its course. Lengths are in leg lengths. */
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
    pt_foot_placement from, to; /* one and the same while it stands */
    float push;                 /* radians that its heel had risen as it left the ground */
} pt_foot_step;

typedef struct pt_gait {
    pt_walk_path course;
    float width; /* from the middle to a foot */
    float phase; /* 0..1: the left foot lands at 0, and the right at a half */
    bool stepping;
    float vigour; /* 0..1: it follows `stepping`, so that the sway starts and ends gently */
    float swing;  /* how far the left foot is ahead of the right, a moment ago */
    pt_foot_step feet[PT_SIDES];
} pt_gait;

/* A foot at one moment. */
typedef struct pt_foot_pose {
    pt_foot_placement place;
    float lift;
    float pitch;     /* radians; positive with the heel up */
    float toe_pitch; /* likewise; 0 while the toes are on the ground */
} pt_foot_pose;

/* Standing, with its feet side by side. */
pt_gait pt_gait_start(const pt_walk_path *course, float width);

/* By one frame of its course. */
void pt_gait_advance(pt_gait *gait);

/* Whether nothing will move until the course wants something else. */
bool pt_gait_is_still(const pt_gait *gait);

pt_foot_pose pt_gait_foot(const pt_gait *gait, pt_side side);

#endif

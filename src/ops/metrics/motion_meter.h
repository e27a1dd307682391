/* The usual measures of a motion's physical faults, taken from joint positions one frame at a time.
 * docs/research.md has the definitions. Lengths are in metres, times in seconds, and Y is up. */
#ifndef PT_OPS_METRICS_MOTION_METER_H
#define PT_OPS_METRICS_MOTION_METER_H

#include "base/arena.h"
#include "model/armature.h"

/* The mean and the largest of some values. Zeroed, it has none. */
typedef struct pt_statistic {
    double count, sum, max;
    int max_frame, max_joint; /* where the largest is */
} pt_statistic;

/* NaN if there are no values. */
double pt_statistic_mean(const pt_statistic *statistic);

typedef struct pt_meter_joint {
    const char *name; /* borrowed */
    bool is_measured; /* false for helpers, such as a root on the floor */
    int bone_start;   /* the joint at the other end of its bone, or PT_NO_BONE */
    bool is_foot;
    double foot_height; /* what a foot's joint has below it that the contact height does not allow for */

    /* The lengths of the bone so far, by Welford's method. */
    double mean_length, squared_deviations, shortest, longest;
} pt_meter_joint;

typedef struct pt_meter_settings {
    double floor;          /* its height */
    double contact_height; /* a foot below this touches the floor */
    double skating_speed;  /* a foot that touches the floor and is faster than this skates */
} pt_meter_settings;

enum { PT_METER_HISTORY = 4 };

typedef struct pt_motion_meter {
    /* For the caller to fill in, before the first frame. */
    pt_meter_joint *joints;
    int joint_count;
    double fps;
    pt_meter_settings settings;

    int frames, skipped_frames;
    pt_statistic slide;        /* the horizontal speed of each foot that touches the floor, at each step */
    pt_statistic touching;     /* 1 for each step in which a foot touches the floor, else 0 */
    pt_statistic skating;      /* 1 for each step in which a foot skates, else 0 */
    pt_statistic depth;        /* of each frame's lowest joint below the floor, or 0 */
    pt_statistic penetrating;  /* 1 for each frame that has a joint below the floor, else 0 */
    pt_statistic hover;        /* of each frame's lowest joint above the floor, or 0 */
    pt_statistic acceleration; /* of each joint in each frame */
    pt_statistic jerk;

    pt_vec3 *history[PT_METER_HISTORY]; /* the latest frame first */
    int run;                            /* frames since the start or the last skipped one */
} pt_motion_meter;

/* Allocates zeroed joints. False if memory runs out. */
bool pt_motion_meter_init(pt_motion_meter *meter, int joint_count, pt_arena *arena);

/* Where the caller writes the next frame's positions. */
static inline pt_vec3 *pt_motion_meter_next(const pt_motion_meter *meter)
{
    return meter->history[PT_METER_HISTORY - 1];
}

void pt_motion_meter_add_frame(pt_motion_meter *meter);

/* Counts a frame that has no values. No difference is taken across it. */
void pt_motion_meter_skip_frame(pt_motion_meter *meter);

typedef struct pt_bone_drift {
    pt_statistic variation; /* of each bone: the standard deviation of its length, over the mean */
    pt_statistic range;     /* of each bone: its longest length less its shortest */
} pt_bone_drift;

pt_bone_drift pt_motion_meter_drift(const pt_motion_meter *meter);

#endif

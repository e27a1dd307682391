/* A clip of joint positions, read by the body's landmarks. */
#ifndef PT_IO_MOTION_BODY_TRACK_H
#define PT_IO_MOTION_BODY_TRACK_H

#include "io/motion/joint_layout.h"

/* Metres, from the hip to the ankle of an average adult. */
#define PT_USUAL_LEG_LENGTH 0.8F

typedef struct pt_body_track {
    const pt_joint_layout *layout;
    int frames;
    pt_vec3 *positions;            /* borrowed; by frame and then by joint */
    int joints[PT_LANDMARK_COUNT]; /* PT_NO_BONE for a landmark that the layout lacks */
} pt_body_track;

pt_body_track pt_body_track_of(const pt_joint_layout *layout, pt_vec3 *positions, int frames);

/* Swaps the left landmarks with the right. */
void pt_body_track_swap_sides(pt_body_track *track);

static inline bool pt_body_track_has(const pt_body_track *track, int landmark)
{
    return track->joints[landmark] != PT_NO_BONE;
}

static inline pt_vec3 *pt_body_track_frame(const pt_body_track *track, int frame)
{
    return track->positions + (size_t)frame * (size_t)track->layout->count;
}

/* The functions below take landmarks that the track has. */
static inline pt_vec3 pt_body_track_at(const pt_body_track *track, int frame, int landmark)
{
    return pt_body_track_frame(track, frame)[track->joints[landmark]];
}

static inline pt_vec3 pt_body_track_span(const pt_body_track *track, int frame, int from, int to)
{
    return pt_vec3_sub(pt_body_track_at(track, frame, to), pt_body_track_at(track, frame, from));
}

/* Midway between a left landmark and its twin. */
pt_vec3 pt_body_track_centre(const pt_body_track *track, int frame, int left);

/* From a left landmark's twin to the landmark. */
pt_vec3 pt_body_track_across(const pt_body_track *track, int frame, int left);

/* The neck's joint, or else the point between the shoulders. */
pt_vec3 pt_body_track_neck(const pt_body_track *track, int frame);

/* Statistics are taken from at most this many frames, which are evenly spaced. */
enum { PT_TRACK_SAMPLES = 128 };

int pt_body_track_sample_count(const pt_body_track *track);
int pt_body_track_sample_frame(const pt_body_track *track, int sample);

/* Sorts the values, of which there is at least one. */
float pt_median(float *values, int count);

/* The median distance between two landmarks. */
float pt_body_track_length(const pt_body_track *track, int from, int to);

/* From the hip to the ankle. */
float pt_body_track_leg_length(const pt_body_track *track);

/* How far the limbs' lengths are from a person's: about 0.15 for a real body, at any scale. Frames that are
 * not finite are left out. */
float pt_body_track_misfit(const pt_body_track *track);

/* A misfit above this is not a body. */
#define PT_MAX_BODY_MISFIT 0.4F

#endif

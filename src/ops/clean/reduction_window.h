/* The state of a key reduction, which works through the clip one window of frames at a time, and the tests of
 * whether keys may go. A test measures the probes against the original motion with all earlier drops in
 * place, so errors cannot add up past the tolerance. */
#ifndef PT_OPS_CLEAN_REDUCTION_WINDOW_H
#define PT_OPS_CLEAN_REDUCTION_WINDOW_H

#include "ops/clean/key_thinning.h"
#include "ops/clean/probes.h"

/* A curve of the action. One that the mask leaves out is all zero. */
typedef struct pt_reduced_curve {
    pt_thinned_curve keys;
    bool is_active; /* keys are still to be dropped from it */

    /* For a curve that moves no node: the largest error that each component may have, and for morph weights
     * the distance that each moves the mesh. */
    float *limits, *distances;
} pt_reduced_curve;

typedef struct pt_reduction {
    pt_clip *clip;
    float tolerance; /* world units */
    pt_interpolation mode;
    bool gives_up;                 /* as soon as too many key times have to stay */
    pt_vector_affine parent_space; /* the clip's */
    pt_probes probes;
    pt_reduced_curve *curves;
    float *values; /* room for two values of the widest curve */

    /* The window. Its arrays have a row for each frame. */
    const float *times;
    const bool *is_key;
    int frame_count;
    pt_vector_transform *locals; /* of each node, with the drops so far */

    pt_vector_affine *world; /* of each node, with the drops that all curves share */
    pt_probe_set *wanted;    /* each probe in the world, in the original motion */
    pt_probe_set *carried;   /* each probe in the space of the highest node whose keys are not final yet */
    pt_vector_affine *trial; /* one row of scratch */
} pt_reduction;

/* Frames of the window. Those strictly between the two are tested or changed. */
typedef struct pt_window_span {
    int from, to;
    bool between_keys; /* a test looks at the frames that are no keys, instead of those that are */
} pt_window_span;

/* Allocates the window's arrays in the clip's arena. False if memory runs out. */
bool pt_reduction_allocate(pt_reduction *job, int max_frames);

/* Samples the original motion on these frames. */
void pt_reduction_load(pt_reduction *job, const pt_clip_frames *frames);

/* Sets every curve's chord across the span. A curve with no key at an end of the span keeps its keys on both
 * sides of that end. */
void pt_reduction_bridge_span(pt_reduction *job, pt_window_span span);

/* Whether all curves can follow those chords; and making them do so. */
bool pt_reduction_span_fits(pt_reduction *job, pt_window_span span);
void pt_reduction_drop_span(pt_reduction *job, pt_window_span span);

/* One curve, with the node and the part of its transform that it animates, or PT_NO_NODE. */
typedef struct pt_reduced_channel {
    int curve, node;
    pt_property part;
} pt_reduced_channel;

/* Whether one curve can follow its chord; and making it do so. The node's descendants must have been carried
 * up, and the node itself not. */
bool pt_reduction_chord_fits(pt_reduction *job, pt_reduced_channel channel, pt_window_span span);
void pt_reduction_accept_chord(pt_reduction *job, pt_reduced_channel channel, pt_window_span span);

/* For a node whose keys are final: takes its span of probes into its parent's space. */
void pt_reduction_carry_up(pt_reduction *job, int node);

/* Once every node has been carried up: the largest error in the window, in world units. */
float pt_reduction_error(const pt_reduction *job);

#endif

/* The tracks of roots and joints over the current actions, sampled once for all the frames of a shot. */
#ifndef PT_RENDER_SEQUENCE_TRAILS_H
#define PT_RENDER_SEQUENCE_TRAILS_H

#include "render/shown_joints.h"

typedef struct pt_trail {
    int object;
    int joint; /* see pt_shown_joints; PT_NO_BONE for the root's path, which is drawn on the floor */
    pt_side side;
} pt_trail;

/* A zeroed set is empty. */
typedef struct pt_trails {
    int count;
    pt_trail *list;   /* owned */
    int sample_count; /* of each trail */
    float rate;       /* samples a second */
    float seconds;    /* the time of the last sample, which may follow the one before it sooner */
    pt_vec3 *points;  /* owned: by trail and then by sample, in the world */
    bool lacks_group; /* no object has one of the groups of joints that were named */
} pt_trails;

/* `names` has joints, roles and the groups hands, feet and head, with commas between; it may be empty. A
 * joint that no object has is an error. The caller releases the trails, also on failure. */
pt_status pt_trails_sample(pt_trails *trails, const pt_document *document, const char *names, bool has_paths,
                           bool prefers_raw, pt_error *error);

void pt_trails_release(pt_trails *trails);

static inline float pt_trails_time(const pt_trails *trails, int sample)
{
    return sample == trails->sample_count - 1 ? trails->seconds : (float)sample / trails->rate;
}

/* The last sample at or before a time, but never the final sample. */
int pt_trails_sample_before(const pt_trails *trails, float time);

/* Linear between the samples, and constant beyond them. */
pt_vec3 pt_trails_position(const pt_trails *trails, int trail, float time);

#endif

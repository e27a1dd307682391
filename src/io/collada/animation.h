/* Collada's channels, and the actions that they become. */
#ifndef PT_IO_COLLADA_ANIMATION_H
#define PT_IO_COLLADA_ANIMATION_H

#include "io/collada/reader.h"

typedef enum pt_collada_interpolation {
    PT_COLLADA_LINEAR,
    PT_COLLADA_STEP,
    PT_COLLADA_BEZIER,
    PT_COLLADA_HERMITE,
} pt_collada_interpolation;

typedef struct pt_collada_sampler {
    pt_collada_array times, values; /* equal in number, and at least one; times never fall */
    pt_collada_array in_tangents, out_tangents;
    const uint8_t *interpolations; /* from each key to the next */
} pt_collada_sampler;

typedef struct pt_collada_channel {
    const pt_xml_element *element;
    const pt_xml_element
        *target; /* a transform, a <source> of morph weights, a <node> for its visibility; or NULL */
    int first;   /* the index of the first of the target's numbers that the channel sets */
    int repeat;  /* how many earlier channels set the same numbers */
    const pt_collada_sampler *sampler;
} pt_collada_channel;

/* The channels that become one action. */
typedef struct pt_collada_clip {
    const char *name;    /* "" for a clip with no name */
    pt_time_range range; /* on the file's clock; `last` may be infinite */
    pt_collada_channel *channels;
    int channel_count;
} pt_collada_clip;

/* sampler.c: reads a <sampler>. NULL if it has no keys, and on failure. */
const pt_collada_sampler *pt_collada_read_sampler(pt_xml *xml, const pt_xml_element *element);

/* One component of a sampler's value. Outside its keys a sampler holds the nearest key's value. */
float pt_collada_sample(const pt_collada_sampler *sampler, int component, float time);

/* The times of the two keys that a sampler blends at `time`. Both are `time` where it holds one key's
 * value. */
pt_time_range pt_collada_blended_keys(const pt_collada_sampler *sampler, float time);

/* Appends the times, as floats, at which linear keys are needed to follow a sampler through a range. */
void pt_collada_list_times(const pt_collada_sampler *sampler, bool is_angle, pt_time_range range,
                           pt_buffer *times);

/* channels.c: fills in the targets and repeats of channels that have only their elements. */
void pt_collada_resolve_channels(pt_xml *xml, pt_collada_channel *channels, int count);

/* clips.c: lists the clips, and marks the nodes that they key. */
void pt_collada_find_clips(pt_collada_reader *reader);

/* animation.c: gives the model an action for each clip. */
void pt_collada_make_actions(pt_collada_reader *reader);

#endif

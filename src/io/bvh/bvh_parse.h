/* The hierarchy and the motion of a BVH file, as they are written. */
#ifndef PT_IO_BVH_BVH_PARSE_H
#define PT_IO_BVH_BVH_PARSE_H

#include "io/common/source.h"
#include "io/common/tokenizer.h"

enum { PT_BVH_MAX_CHANNELS = 9 };

#define PT_BVH_CHANNEL_NAMES \
    "xposition|yposition|zposition|xrotation|yrotation|zrotation|xscale|yscale|zscale"

typedef struct pt_bvh_joint {
    pt_token name;
    int parent;
    pt_vec3 offset;
    pt_vec3 end; /* of its End Site; zero if it has none */
    int first_column;
    int channel_count;
    int channels[PT_BVH_MAX_CHANNELS]; /* indices into PT_BVH_CHANNEL_NAMES: a property times three, plus an
                                          axis */
    bool is_relative_to_offset;        /* its positions are measured from its offset, and do not replace it */
} pt_bvh_joint;

/* The names borrow from the source. A zeroed struct can be released. */
typedef struct pt_bvh_file {
    pt_bvh_joint *joints; /* a block */
    int columns, frames;
    float frame_time;
    float *values; /* a block, by frame and then column */
} pt_bvh_file;

pt_status pt_bvh_parse(const pt_source *source, pt_bvh_file *bvh, pt_error *error);
void pt_bvh_file_release(pt_bvh_file *bvh);

/* A joint's transform in its parent's space. Rotations multiply in the order of their channels. */
pt_transform pt_bvh_local(const pt_bvh_file *bvh, int joint, int frame);

/* How many of a joint's channels are for this property. */
int pt_bvh_channels_for(const pt_bvh_joint *joint, pt_property property);

#endif

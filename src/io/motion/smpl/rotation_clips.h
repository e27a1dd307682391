/* The clips of joint rotations that a file holds, before they are placed on the floor. */
#ifndef PT_IO_MOTION_SMPL_ROTATION_CLIPS_H
#define PT_IO_MOTION_SMPL_ROTATION_CLIPS_H

#include "io/common/source.h"
#include "io/motion/lost_clips.h"
#include "io/motion/position_clips.h"

/* What a file's keys say about its world. */
typedef enum pt_world_hint {
    PT_WORLD_UNKNOWN,
    PT_WORLD_LIKE_AMASS, /* Z is probably up, but converters write these keys for other worlds too */
    PT_WORLD_Y_UP,
    PT_WORLD_ON_FLOOR, /* Y is up, and the floor is at 0 */
} pt_world_hint;

typedef struct pt_rotation_clip {
    const char *name;    /* NULL for the file's */
    const char *caption; /* or NULL */
    int frames;
    double fps;
    pt_world_hint world;
    pt_vec3 *root;      /* by frame, in metres */
    pt_quat *rotations; /* by frame and then by joint, each in its parent's space */
    const int *gaps;    /* the frames that were not finite */
    int gap_count;
    bool has_known_unit; /* the file says what the root's unit is */
} pt_rotation_clip;

/* All the clips have one skeleton. Everything lives in the arena, or is borrowed from the file's tree. */
typedef struct pt_rotation_clips {
    const pt_joint_layout *layout; /* parents come first */
    const char *layout_name;       /* for the user */
    pt_vec3 *heads;                /* by joint: the rest pose, as pt_motion_joint has it */
    pt_rotation_clip *items;
    int count;
    pt_lost_clips lost; /* not among the items */
    pt_arena arena;
} pt_rotation_clips;

/* Metres: how far the toes' joint is above the sole. */
#define PT_TOE_HEIGHT 0.02F

/* The known layout that has exactly this many joints with parents first, or NULL. */
const pt_joint_layout *pt_rotation_layout(int joints);

/* Gives a clip that has its number of frames a root at the origin and the rest pose. False if memory runs
 * out. */
bool pt_rotation_clip_allocate(pt_rotation_clip *clip, pt_rotation_clips *clips);

static inline pt_quat *pt_rotation_clip_frame(const pt_rotation_clips *clips, const pt_rotation_clip *clip,
                                              int frame)
{
    return clip->rotations + (size_t)frame * (size_t)clips->layout->count;
}

/* Forward kinematics: fills the positions of a frame's joints. */
void pt_rotation_clip_pose(const pt_rotation_clips *clips, const pt_rotation_clip *clip, int frame,
                           pt_vec3 *positions);

enum { PT_MAX_ROTATION_JOINTS = 77 };

/* Lists each clip's gaps, warns of them by number, and interpolates across them. A clip in which a joint is
 * never finite moves to the lost ones, with a warning. Fails if no clip is left. */
pt_status pt_rotation_clips_bridge_gaps(pt_rotation_clips *clips, const pt_source *source, pt_error *error);

#endif

/* Making a model of clips of joint positions. */
#ifndef PT_IO_MOTION_POSITION_MODEL_H
#define PT_IO_MOTION_POSITION_MODEL_H

#include "io/common/source.h"
#include "io/motion/position_clips.h"

/* Gives an empty model a skeleton, and an action with its raw positions for each placed clip. */
pt_status pt_position_model_build(pt_model *model, pt_position_clips *clips, const pt_source *source,
                                  pt_error *error);

/* A new block with a copy of the clip's positions. NULL if memory runs out. */
const pt_raw_motion *pt_position_clip_create_raw(const pt_position_clip *clip, double fps, float floor);

#endif

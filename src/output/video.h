/* H.264 in MP4, by the ffmpeg that is installed. */
#ifndef PT_VIDEO_H
#define PT_VIDEO_H

#include "output/frames.h"

/* The reel is opaque. */
pt_status pt_video_write(pt_crew *crew, const pt_reel *reel, const pt_output *output, pt_error *error);

#endif

/* H.264 in MP4, by the ffmpeg that is installed. */
#ifndef PT_OUTPUT_MP4_WRITER_H
#define PT_OUTPUT_MP4_WRITER_H

#include "output/frame_writer.h"

/* The source must be opaque. */
pt_status pt_mp4_write(pt_frame_pipeline *pipeline, const pt_frame_source *source,
                       const pt_output_file *output, pt_error *error);

#endif

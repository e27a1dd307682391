/* The best GIF that stays within a size in bytes. */
#ifndef PT_OUTPUT_GIF_SIZE_LIMIT_H
#define PT_OUTPUT_GIF_SIZE_LIMIT_H

#include "output/gif_writer.h"

/* Sets `quality` to that of the GIF that was written. Fails if no quality is small enough. */
pt_status pt_gif_write_within_size(pt_frame_pipeline *pipeline, const pt_frame_source *source,
                                   size_t max_bytes, pt_output_file *output, pt_gif_quality *quality,
                                   pt_error *error);

#endif

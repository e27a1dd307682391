/* Writes single frames as PNG, and all of a source's frames as raw pixels. */
#ifndef PT_OUTPUT_FRAME_WRITER_H
#define PT_OUTPUT_FRAME_WRITER_H

#include "image/png.h"
#include "io/common/overwrite_guard.h"
#include "output/frame_pipeline.h"
#include "output/frame_source.h"

/* Encodes and writes one picture. The pool may be NULL. */
pt_status pt_frames_write_png(const pt_picture *picture, pt_png_origin origin, pt_thread_pool *pool,
                              const pt_destination *destination, pt_error *error);

/* Writes the frames as RGBA, with no header and nothing between them. */
pt_status pt_frames_write_raw(pt_frame_pipeline *pipeline, const pt_frame_source *source,
                              pt_output_file *output, pt_error *error);

#endif

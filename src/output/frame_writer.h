/* A reel's frames one by one. */
#ifndef PT_OUTPUT_FRAME_WRITER_H
#define PT_OUTPUT_FRAME_WRITER_H

#include "image/png.h"
#include "io/common/overwrite_guard.h"
#include "output/frame_pipeline.h"
#include "output/frame_source.h"

/* The pool may be NULL. */
pt_status pt_frames_write_png(const pt_picture *picture, pt_png_origin mark, pt_thread_pool *pool,
                              const pt_destination *destination, pt_error *error);

/* RGBA, with nothing between. */
pt_status pt_frames_write_raw(pt_frame_pipeline *pipeline, const pt_frame_source *source,
                              pt_output_file *output, pt_error *error);

#endif

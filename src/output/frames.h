/* A reel's frames one by one. */
#ifndef PT_FRAMES_H
#define PT_FRAMES_H

#include "io/file_guard.h"
#include "output/crew.h"
#include "output/reel.h"

/* See pt_png_mark for `sequence`. The pool may be NULL. */
pt_status pt_frames_write_png(const pt_picture *picture, uint64_t sequence, pt_pool *pool,
                              const pt_destination *destination, pt_error *error);

/* RGBA, with nothing between. */
pt_status pt_frames_write_raw(pt_crew *crew, const pt_reel *reel, pt_output *output, pt_error *error);

#endif

/* The moments at which a motion is sampled. */
#ifndef PT_EVAL_BAKE_TIMES_H
#define PT_EVAL_BAKE_TIMES_H

#include "model/document.h"

/* The rate at which an export is sampled: fast enough that slerp between the samples cannot be told from the
 * curves. */
enum { PT_EXPORT_FPS = 60 };

/* A new block of sorted times: the frames, the end, and the keys and jumps of every current action. NULL if
 * memory runs out. */
const float *pt_bake_times(const pt_document *document, double fps);

/* pt_bake_times, but without the frames if there are about as many keys already. */
const float *pt_sample_times(const pt_document *document, double fps);

#endif

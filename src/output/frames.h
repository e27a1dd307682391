/* A reel's frames one by one. */
#ifndef PT_FRAMES_H
#define PT_FRAMES_H

#include "base/file.h"
#include "output/crew.h"
#include "output/reel.h"

/* Makes the folders of a pattern with a number in it. A file is whole once it has its name, so one that
 * exists can be skipped. */
pt_status pt_frames_write_pngs(pt_crew *crew, const pt_reel *reel, const char *pattern, bool skips_existing,
                               pt_error *error);

/* RGBA, with nothing between. */
pt_status pt_frames_write_raw(pt_crew *crew, const pt_reel *reel, pt_output *output, pt_error *error);

#endif

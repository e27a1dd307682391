/* `posetty gif`: frames that were rendered before, as one GIF or MP4. */
#ifndef PT_CLI_JOIN_FRAMES_H
#define PT_CLI_JOIN_FRAMES_H

#include "cli/options.h"

pt_status pt_join_frames(const pt_options *options, pt_thread_pool *pool, pt_error *error);

#endif

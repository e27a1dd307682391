/* Numbered PNG frames. Each holds a number that stands for the animation, so that the frames of two are never
 * taken for one. */
#ifndef PT_SEQUENCE_H
#define PT_SEQUENCE_H

#include "output/render.h"

/* A hash of all that decides the pixels of a shot's frames. It is never 0. */
pt_status pt_sequence_of_shot(const pt_shot *shot, uint64_t *sequence, pt_error *error);

typedef enum pt_frame_state {
    PT_FRAME_MISSING, /* or another animation's */
    PT_FRAME_DONE,
    PT_FRAME_FOREIGN, /* a file that posetty did not render */
} pt_frame_state;

pt_frame_state pt_sequence_frame_state(const char *path, uint64_t sequence);

/* Writes the wanted frames of a shot's reel to request->path, and makes their folders. After a whole
 * animation it removes the frames that a longer one left. */
pt_status pt_sequence_write(pt_crew *crew, const pt_reel *reel, const pt_render_request *request,
                            pt_error *error);

/* Fails if two files that are numbered alike, in one folder, are frames of different animations. */
pt_status pt_sequence_check_unmixed(const char *const *paths, int count, pt_error *error);

#endif

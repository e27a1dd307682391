/* A crew's frames as one looping GIF. */
#ifndef PT_OUTPUT_GIF_H
#define PT_OUTPUT_GIF_H

#include "base/file.h"
#include "view/crew.h"

/* The frames that the file gets: past the rate that players keep to, some are dropped. */
int pt_gif_frame_count(const pt_crew *crew);

pt_status pt_output_gif(pt_crew *crew, pt_output *output, pt_error *error);

#endif

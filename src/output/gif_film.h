/* A reel as one looping GIF. */
#ifndef PT_GIF_FILM_H
#define PT_GIF_FILM_H

#include "base/file.h"
#include "output/crew.h"
#include "output/reel.h"

/* How much of a reel a GIF keeps. */
typedef struct pt_gif_quality {
    int width, height;
    double fps; /* frames are dropped to keep to it */
    int loss;   /* see pt_gif_allow_loss */
} pt_gif_quality;

/* All that a GIF can. */
pt_gif_quality pt_gif_full_quality(const pt_reel *reel);

int pt_gif_frame_count(const pt_reel *reel, pt_gif_quality quality);

/* With no output it only counts. It stops, which is no failure, as soon as the GIF is past so many bytes. */
pt_status pt_gif_film_write(pt_crew *crew, const pt_reel *reel, pt_gif_quality quality, size_t most_bytes,
                            pt_output *output, bool *fits, pt_error *error);

/* gif_fit.c: writes the best that fits. */
pt_status pt_gif_fit(pt_crew *crew, const pt_reel *reel, size_t most_bytes, pt_output *output,
                     pt_gif_quality *quality, pt_error *error);

#endif

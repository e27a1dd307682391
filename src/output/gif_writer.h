/* A reel as one looping GIF. */
#ifndef PT_OUTPUT_GIF_WRITER_H
#define PT_OUTPUT_GIF_WRITER_H

#include "os/file.h"
#include "output/frame_pipeline.h"
#include "output/frame_source.h"

/* How much of a reel a GIF keeps. */
typedef struct pt_gif_quality {
    int width, height;
    double fps; /* frames are dropped to keep to it */
    int loss;   /* see pt_gif_allow_loss */
} pt_gif_quality;

/* All that a GIF can. */
pt_gif_quality pt_gif_full_quality(const pt_frame_source *source);

int pt_gif_frame_count(const pt_frame_source *source, pt_gif_quality quality);

/* With no output it only counts. It stops, which is no failure, as soon as the GIF is past so many bytes. */
pt_status pt_gif_write_animation(pt_frame_pipeline *pipeline, const pt_frame_source *source,
                                 pt_gif_quality quality, size_t max_bytes, pt_output_file *output, bool *fits,
                                 pt_error *error);

#endif

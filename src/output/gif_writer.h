/* Writes a frame source as one looping GIF. */
#ifndef PT_OUTPUT_GIF_WRITER_H
#define PT_OUTPUT_GIF_WRITER_H

#include "os/file.h"
#include "output/frame_pipeline.h"
#include "output/frame_source.h"

/* How much of a source's size, frame rate and colour a GIF keeps. */
typedef struct pt_gif_quality {
    int width, height;
    double fps; /* frames are dropped to stay within this rate */
    int loss;   /* see pt_gif_allow_loss */
} pt_gif_quality;

/* The best quality that a GIF of the source can have. */
pt_gif_quality pt_gif_full_quality(const pt_frame_source *source);

int pt_gif_frame_count(const pt_frame_source *source, pt_gif_quality quality);

/* With a NULL output it only counts bytes. As soon as the GIF is past `max_bytes` it stops and sets *fits
 * to false, which is no failure. */
pt_status pt_gif_write_animation(pt_frame_pipeline *pipeline, const pt_frame_source *source,
                                 pt_gif_quality quality, size_t max_bytes, pt_output_file *output, bool *fits,
                                 pt_error *error);

#endif

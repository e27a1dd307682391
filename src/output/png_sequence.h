/* Numbered PNG frames. Each holds a hash that identifies its animation, so that frames of two animations
 * are never mixed. */
#ifndef PT_OUTPUT_PNG_SEQUENCE_H
#define PT_OUTPUT_PNG_SEQUENCE_H

#include "image/png.h"
#include "output/frame_pipeline.h"
#include "output/render_request.h"

/* The origin to store in a shot's frames. Its sequence is a hash of all that decides their pixels. */
pt_status pt_sequence_origin(const pt_shot *shot, pt_png_origin *origin, pt_error *error);
pt_status pt_sequence_source_origin(const pt_frame_source *source, pt_png_origin *origin, pt_error *error);

/* The origin that a file holds; zeroed if it has none. */
pt_png_origin pt_sequence_read_origin(const char *path);

/* Appends the JSON member ,"missing":["A:B",...] for the frames that skipping the existing ones would render.
 */
pt_status pt_sequence_write_missing(const pt_shot *shot, const char *pattern, pt_buffer *json,
                                    pt_error *error);

/* Writes the wanted frames of a shot's source to request->path, and makes their folders. After a whole
 * animation it removes the frames that a longer animation left. */
pt_status pt_sequence_write(pt_frame_pipeline *pipeline, const pt_frame_source *source,
                            const pt_render_request *request, pt_error *error);

/* Fails if two paths that differ only in their number are frames of different animations, or if only one of
 * the two says that posetty rendered it. */
pt_status pt_sequence_check_unmixed(const char *const *paths, int count, pt_error *error);

#endif

/* Renders a document, or frames that were rendered before, to picture files. */
#ifndef PT_OUTPUT_RENDER_TO_FILE_H
#define PT_OUTPUT_RENDER_TO_FILE_H

#include "output/render_request.h"

/* Fails with PT_BAD_USAGE unless the path names a kind of output that suits the rest, settings aside. */
pt_status pt_render_check(const pt_render_request *request, pt_error *error);

pt_status pt_render(const pt_document *document, const pt_render_request *request, pt_thread_pool *pool,
                    pt_render_result *result, pt_error *error);

/* Writes the frames of an existing source. The request's settings, time and sheet are not used. */
pt_status pt_render_frames(const pt_frame_source *source, const pt_render_request *request,
                           pt_thread_pool *pool, pt_render_result *result, pt_error *error);

#endif

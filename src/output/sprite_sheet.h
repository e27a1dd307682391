/* Sprite sheets: a row for each direction of each action, and JSON that says where each frame is. */
#ifndef PT_OUTPUT_SPRITE_SHEET_H
#define PT_OUTPUT_SPRITE_SHEET_H

#include "base/buffer.h"
#include "output/frame_pipeline.h"
#include "output/render_request.h"

/* Sets the defaults of a sheet: small, transparent cells that face the front. */
void pt_sheet_set_defaults(pt_render_settings *settings, float front);

/* Appends the picture's path with .json in place of .png. */
void pt_sheet_json_path(const char *picture_path, pt_buffer *path);

/* Writes request->path and its JSON. */
pt_status pt_sheet_write(pt_frame_pipeline *pipeline, const pt_document *document,
                         const pt_render_request *request, pt_render_result *result, pt_error *error);

#endif

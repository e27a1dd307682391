/* Sprite sheets: a row for each direction of each action, and JSON that says where each frame is. */
#ifndef PT_OUTPUT_SPRITE_SHEET_H
#define PT_OUTPUT_SPRITE_SHEET_H

#include "base/buffer.h"
#include "output/frame_pipeline.h"
#include "output/render_request.h"

/* Small, clear cells that face the front. */
void pt_sheet_set_defaults(pt_render_settings *settings);

/* Appends the same path with .json for .png. */
void pt_sheet_json_path(const char *picture_path, pt_buffer *path);

/* Writes request->path and its JSON. */
pt_status pt_sheet_write(pt_frame_pipeline *pipeline, const pt_document *document,
                         const pt_render_request *request, pt_render_result *result, pt_error *error);

#endif

/* Sprite sheets: a row for each direction of each action, and JSON that says where each frame is. */
#ifndef PT_SHEET_H
#define PT_SHEET_H

#include "output/render.h"

/* Writes request->path, and the same with .json for .png. */
pt_status pt_sheet_write(pt_crew *crew, const pt_document *document, const pt_render_request *request,
                         pt_render_result *result, pt_error *error);

#endif

/* The writer of Wavefront OBJ. */
#ifndef PT_IO_OBJ_OBJ_WRITE_H
#define PT_IO_OBJ_OBJ_WRITE_H

#include "base/buffer.h"
#include "eval/evaluate.h"
#include "io/common/export_request.h"

/* Appends the posed surfaces in world space, an OBJ object for each binding. Vertices keep their file's
 * order, less those that no triangle uses. */
void pt_obj_write(const pt_document *document, const pt_evaluation *posed, pt_buffer *text);

/* Poses the document at the request's time, and appends the meshes with pt_obj_write. */
pt_status pt_obj_export(const pt_document *document, const pt_export_request *request, pt_buffer *bytes,
                        pt_error *error);

#endif

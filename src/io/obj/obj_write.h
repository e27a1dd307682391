/* The writer of Wavefront OBJ. */
#ifndef PT_IO_OBJ_OBJ_WRITE_H
#define PT_IO_OBJ_OBJ_WRITE_H

#include "base/buffer.h"
#include "eval/evaluate.h"
#include "io/obj/mtl_write.h"

/* Appends the posed surfaces in world space, an OBJ object for each binding. Vertices keep their file's
 * order, less those that no triangle uses. `mtl` is empty for an OBJ with no materials. */
void pt_obj_write(const pt_document *document, const pt_evaluation *posed, const pt_mtl_output *mtl,
                  pt_buffer *text);

/* Poses the document at the request's time, and appends the meshes with pt_obj_write. An MTL and its textures
 * go into the request's sidecars. */
pt_status pt_obj_export(const pt_document *document, const pt_export_request *request, pt_buffer *bytes,
                        pt_error *error);

#endif

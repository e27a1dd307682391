/* The writer of Wavefront OBJ. */
#ifndef PT_IO_OBJ_OBJ_WRITE_H
#define PT_IO_OBJ_OBJ_WRITE_H

#include "base/buffer.h"
#include "eval/evaluate.h"

#define PT_OBJ_FIRST_LINE "# Written by posetty\n"

/* Appends the posed surfaces in world space, an OBJ object for each binding. Vertices keep their file's
 * order, less those that no triangle uses. */
void pt_obj_write(const pt_document *document, const pt_evaluation *posed, pt_buffer *text);

#endif

/* The writer of BVH: one object's joints, and one motion. */
#ifndef PT_IO_BVH_BVH_WRITE_H
#define PT_IO_BVH_BVH_WRITE_H

#include "io/common/export_request.h"

/* Appends the world-space motion of the request's object, while its action plays, or the action of an object
 * that it follows. With no current action, the first action that has one of the object's bones is written. If
 * there is no such action, or there are unkeyed edits, the pose is written as one frame. */
pt_status pt_bvh_write(const pt_document *document, const pt_export_request *request, pt_buffer *text,
                       pt_error *error);

#endif

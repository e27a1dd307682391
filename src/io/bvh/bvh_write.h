/* The writer of BVH: one object's joints, and one motion. */
#ifndef PT_IO_BVH_BVH_WRITE_H
#define PT_IO_BVH_BVH_WRITE_H

#include "base/buffer.h"
#include "base/progress.h"
#include "model/document.h"

/* Appends the object's motion in the world as it is seen, while its action or that of an object that it
 * follows plays. If none is current it takes the first that has one of its bones, unless there are unkeyed
 * edits: then, or with no such action, the pose is the one frame. An `fps` of 0 stands for the action's own
 * rate. */
pt_status pt_bvh_write(const pt_document *document, int object, double fps, const pt_progress *progress,
                       pt_buffer *text, pt_error *error);

#endif

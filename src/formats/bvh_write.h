/* The writer of BVH: the character's joints, and one motion. */
#ifndef PT_BVH_WRITE_H
#define PT_BVH_WRITE_H

#include "base/buffer.h"
#include "scene/document.h"

/* Appends the current action as it is seen. With none current it takes the first, unless there are unkeyed
 * edits: then, or with no action at all, the pose is the one frame. */
pt_status pt_bvh_write(const pt_document *document, double fps, pt_buffer *text, pt_error *error);

#endif

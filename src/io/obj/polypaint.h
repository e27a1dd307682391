/* Vertex colours in "#MRGB" comments, which ZBrush introduced and Blender reads. A comment has eight hex
 * digits for each vertex: a mask, and then sRGB. A run of such comments colours the vertices just before it.
 */
#ifndef PT_IO_OBJ_POLYPAINT_H
#define PT_IO_OBJ_POLYPAINT_H

#include "base/buffer.h"
#include "io/common/source.h"
#include "skin/skinning.h"

/* Appends the colours of the vertices that the surface's triangles use; white if it has none. */
void pt_polypaint_write(const pt_skinned_surface *skinned, pt_buffer *text);

bool pt_polypaint_is_present(const pt_source *obj);

/* Stores the file's colours, from 0 to 1, among the `count` colours of its vertices. */
void pt_polypaint_read(const pt_source *obj, pt_vec3 *colours, int count);

#endif

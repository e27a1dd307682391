/* A character's own axes, height and figure, in which one script fits any rig. */
#ifndef PT_BODY_H
#define PT_BODY_H

#include "base/box.h"
#include "humanoid/figure.h"
#include "scene/document.h"

/* Takes X, Y and Z to the body's left, up and forward. They turn with the hips or, failing those, the root.
 */
pt_quat pt_body_axes(const pt_skeleton *skeleton);

/* Of an object's mesh at rest, or of its joints if it has none, in world units. */
pt_status pt_body_bounds(const pt_document *document, int object, pt_box *box, pt_error *error);
pt_status pt_body_height(const pt_document *document, int object, float *height, pt_error *error);

/* With its soles measured on its mesh. It borrows the armature. Fails for no humanoid, naming the object. */
pt_status pt_body_figure(const pt_document *document, int object, pt_figure *figure, pt_arena *arena,
                         pt_error *error);

#endif

/* From all that moves an object to plain curves. Each gives a new reference to a block of them. */
#ifndef PT_BAKE_H
#define PT_BAKE_H

#include "scene/document.h"

/* Samples an action, with the object's pins and frozen joints but not its unkeyed edits, at each frame, key
 * and jump. */
pt_status pt_bake(const pt_document *document, int object, int action, double fps, const pt_curve **curves,
                  pt_error *error);

/* Curves that use only glTF's interpolations and move the object as the preview does: the action's own if
 * they do. */
pt_status pt_bake_for_export(const pt_document *document, int object, int action, const pt_curve **curves,
                             pt_error *error);

/* The pose that is seen, as one key at 0. */
pt_status pt_bake_pose(const pt_document *document, int object, float time, const pt_curve **curves,
                       pt_error *error);

#endif

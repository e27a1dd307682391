/* An object's shape among the solids of the other objects. */
#ifndef PT_OPS_SHAPE_OBJECT_SCENE_H
#define PT_OPS_SHAPE_OBJECT_SCENE_H

#include "eval/evaluate.h"
#include "humanoid/shape/body_scene.h"

/* `posed` is an evaluation of `document`. What the object carries or reaches for by an IK constraint is no
 * obstacle, nor is a hidden object, or a room that the object is inside. The result lives in the arena, and
 * borrows the object's skeleton. */
pt_status pt_object_scene(const pt_document *document, const pt_evaluation *posed, int object,
                          pt_body_scene *scene, pt_arena *arena, pt_error *error);

#endif

/* The first stage of an evaluation: an object's action or strips, and then its unkeyed edits. */
#ifndef PT_EVAL_ANIMATE_H
#define PT_EVAL_ANIMATE_H

#include "anim/pose.h"

/* For a pose at rest. Leaves updating the skeleton to the caller. False if memory runs out. */
bool pt_animate_object(const pt_pose *pose, float time);

/* A new reference to the document with the value that every property has at a time, but for the bones'
 * transforms. NULL if memory runs out. */
const pt_document *pt_document_at_time(const pt_document *document, float time);

/* Copies into `settings` each camera and light value in which an animated document differs from `rest`. */
void pt_render_settings_animate(pt_render_settings *settings, const pt_document *rest,
                                const pt_document *animated);

#endif

/* The height of the floor that things are snapped and dropped to. */
#ifndef PT_EDITOR_SNAP_FLOOR_H
#define PT_EDITOR_SNAP_FLOOR_H

#include "eval/evaluate.h"

/* The floor is where a character stands at rest: the given object, or for a prop the first character. If the
 * character has been raised, and other objects reach lower, the floor has stayed with those. An object that
 * is `falling` never takes the floor along. `posed` is the document's evaluation, with its surfaces. */
pt_status pt_find_floor(const pt_document *document, const pt_evaluation *posed, int object, bool falling,
                        float *floor, pt_error *error);

#endif

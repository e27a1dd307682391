/* Ray casting, to find the mesh under a point of the picture. */
#ifndef PT_RENDER_PICKING_H
#define PT_RENDER_PICKING_H

#include "eval/evaluate.h"

typedef struct pt_pick {
    int object; /* PT_NO_OBJECT if there is nothing */
    pt_vec3 position;
} pt_pick;

/* `right` and `up` are in picture heights from the picture's centre. `posed` is an evaluation of `document`.
 */
pt_pick pt_pick_surface(const pt_document *document, const pt_evaluation *posed, const pt_camera *camera,
                        float right, float up);

#endif

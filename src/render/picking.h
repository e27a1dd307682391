/* What of the meshes lies under a point of the picture. */
#ifndef PT_RENDER_PICKING_H
#define PT_RENDER_PICKING_H

#include "eval/evaluate.h"

typedef struct pt_pick {
    int object; /* PT_NO_OBJECT if there is nothing */
    pt_vec3 position;
} pt_pick;

/* `right` and `up` are from the picture's centre, in its heights. The evaluation is of that document. */
pt_pick pt_pick_surface(const pt_document *document, const pt_evaluation *posed, const pt_camera *camera,
                        float right, float up);

#endif

/* Changing the skin weights of selected vertices. Each function stores the result in the editor's document
 * and tells the user. The selection is stale afterwards. */
#ifndef PT_EDITOR_RIGGING_WEIGHT_PAINT_H
#define PT_EDITOR_RIGGING_WEIGHT_PAINT_H

#include "editor/rigging/vertex_selection.h"

/* Computes the weights by bone heat, for the joints in the mask, or with NULL for the deforming joints. */
pt_status pt_weight_paint_automatic(pt_vertex_selection *vertices, const pt_bone_mask *mask,
                                    int max_influences, pt_error *error);

/* The other joints of each vertex give way, so that its weights still sum to 1. */
pt_status pt_weight_paint_assign(pt_vertex_selection *vertices, int joint, float weight, pt_assign_mode mode,
                                 pt_error *error);

pt_status pt_weight_paint_smooth(pt_vertex_selection *vertices, int repeats, pt_error *error);
pt_status pt_weight_paint_mirror(pt_vertex_selection *vertices, bool from_left, pt_error *error);

/* Scales a joint's weights so that its strongest weight is 1. */
pt_status pt_weight_paint_normalise(pt_vertex_selection *vertices, int joint, pt_error *error);

/* Drops the weights below a minimum, and all but the strongest `max_influences` of each vertex. */
pt_status pt_weight_paint_trim(pt_vertex_selection *vertices, float min_weight, int max_influences,
                               pt_error *error);

#endif

/* The vertices of the active object that an edit of the weights acts on, each with a strength from 0 to 1. */
#ifndef PT_EDITOR_RIGGING_VERTEX_SELECTION_H
#define PT_EDITOR_RIGGING_VERTEX_SELECTION_H

#include "editor/editor.h"
#include "ops/weights/object_weights.h"
#include "ops/weights/weight_edit.h"

/* A zeroed filter passes all vertices but those of props. Positions are in world space, in the current pose.
 */
typedef struct pt_vertex_filter {
    const char *mesh; /* the name of a mesh or its node, "all", or NULL */
    bool has_part;
    pt_vec3 part; /* only the connected part that is nearest to this point passes */
    bool has_sphere;
    pt_brush sphere; /* full strength in the inner half of the radius, fading to 0 at the rim */
} pt_vertex_filter;

/* It points into itself, so it must not be moved. */
typedef struct pt_vertex_selection {
    pt_editor *editor;
    pt_arena arena;
    pt_object_weights object; /* the weights as they were, without the props that the filter did not name */
    pt_welded_mesh shell;
    pt_weight_edit edit; /* the strengths, and the weights as they are being changed */
    int props_left_out;
} pt_vertex_selection;

/* Fails if the filter passes no vertex. The caller releases the selection, also on failure. */
pt_status pt_vertex_selection_init(pt_vertex_selection *vertices, pt_editor *editor,
                                   const pt_vertex_filter *filter, pt_error *error);
void pt_vertex_selection_release(pt_vertex_selection *vertices);

#endif

/* The order in which the bones of all objects are evaluated, so that one pass is final.
 *
 * Bones that an IK constraint or a pin may rotate form groups. Each bone is posed with its other constraints
 * first; then the group is solved as one step; and its descendants and whatever targets it come after that.
 */
#ifndef PT_EVAL_DEPENDENCY_GRAPH_H
#define PT_EVAL_DEPENDENCY_GRAPH_H

#include "base/arena.h"
#include "model/document.h"

typedef enum pt_graph_step_kind {
    PT_PLACE_OBJECT,
    PT_POSE_BONE,
    PT_SOLVE_GROUP, /* the handle is the group's first bone */
} pt_graph_step_kind;

typedef struct pt_graph_step {
    pt_graph_step_kind kind;
    pt_bone_handle handle;
} pt_graph_step;

/* Lives in an arena. */
typedef struct pt_graph {
    int step_count;
    pt_graph_step *steps;
    int **groups; /* by object and bone: the first bone of its group, or PT_NO_BONE */
} pt_graph;

/* False if no object has a constraint or a parent, so that each object can be evaluated alone. */
bool pt_graph_is_needed(const pt_document *document);

/* Fails for a loop, naming what is in it. The document's bone references must all resolve. */
pt_status pt_graph_build(pt_graph *graph, const pt_document *document, pt_arena *arena, pt_error *error);

/* Fails for a loop among the pins and constraints that act in the current actions. */
pt_status pt_graph_check(const pt_document *document, pt_error *error);

/* pt_graph_check for each other action that an object has pins or constraints for. */
pt_status pt_graph_check_other_actions(const pt_document *document, pt_error *error);

#endif

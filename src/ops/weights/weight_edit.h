/* Changing weights by hand. Every row keeps a sum of 1, and vertices that are welded get the same change. */
#ifndef PT_OPS_WEIGHTS_WEIGHT_EDIT_H
#define PT_OPS_WEIGHTS_WEIGHT_EDIT_H

#include "autorig/weight_table.h"
#include "autorig/welded_mesh.h"
#include "rig/symmetry.h"

/* Each function below replaces `weights` with a table in the arena, and is false if memory runs out. */
typedef struct pt_weight_edit {
    pt_weight_table weights;    /* a row for each source vertex of `mesh` */
    const pt_welded_mesh *mesh; /* at rest, in model space */
    const float *strengths;     /* for each vertex: how much of the change it takes, from 0 to 1 */
    pt_arena *arena;
} pt_weight_edit;

typedef enum pt_assign_mode { PT_ASSIGN_SET, PT_ASSIGN_ADD, PT_ASSIGN_SUBTRACT } pt_assign_mode;

#define PT_ASSIGN_MODE_NAMES "set|add|subtract"

/* Changes one bone's weight, and scales each vertex's other bones to make up the sum. If a vertex has no
 * other bone, `fallback_bone` takes the remainder; if that is PT_NO_BONE, the vertex stays as it is. */
bool pt_weights_assign(pt_weight_edit *edit, int bone, float weight, pt_assign_mode mode, int fallback_bone);

/* Blends toward weights that have a row for each of the welded mesh's points, keeping `max_count` bones where
 * new and old weights mix. */
bool pt_weights_blend(pt_weight_edit *edit, const pt_weight_table *of_points, int max_count);

/* A bone's largest weight among the vertices whose strength is not 0. Changes nothing. */
float pt_weights_strongest(const pt_weight_edit *edit, int bone);

/* Scales a bone's weights so that the strongest is 1. */
bool pt_weights_normalise(pt_weight_edit *edit, int bone);

/* Moves each vertex's weights halfway to the mean of its neighbours', `repeats` times. */
bool pt_weights_smooth(pt_weight_edit *edit, int repeats);

/* Copies weights to the other side from the left (+X) or the right, each bone's to its twin. Vertices on the
 * plane become symmetric. */
bool pt_weights_mirror(pt_weight_edit *edit, const pt_symmetry *sides, bool from_left);

/* Drops weights below `min_weight`, and the weakest beyond `max_count`, wherever the strength is not 0. */
bool pt_weights_trim(pt_weight_edit *edit, float min_weight, int max_count);

#endif

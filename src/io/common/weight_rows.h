/* Weights as a text file lists them: a row for each position of a mesh. */
#ifndef PT_IO_COMMON_WEIGHT_ROWS_H
#define PT_IO_COMMON_WEIGHT_ROWS_H

#include "model/mesh.h"

/* Owned blocks, as in pt_surface. A zeroed struct has no rows. */
typedef struct pt_weight_rows {
    int *starts;
    pt_influence *influences;
} pt_weight_rows;

void pt_weight_rows_release(pt_weight_rows *rows);

static inline int pt_weight_rows_count(const pt_weight_rows *rows)
{
    return pt_max(pt_count(rows->starts) - 1, 0);
}

/* Both functions return false if memory runs out. A row that ends with no weight is given to the first joint.
 */
bool pt_weight_rows_add(pt_weight_rows *rows, int joint, float weight);
bool pt_weight_rows_end(pt_weight_rows *rows);

#endif

#include "io/common/weight_rows.h"

void pt_weight_rows_release(pt_weight_rows *rows)
{
    pt_block_release(rows->starts);
    pt_block_release(rows->influences);
    *rows = (pt_weight_rows){0};
}

bool pt_weight_rows_add(pt_weight_rows *rows, int joint, float weight)
{
    const int count = pt_count(rows->influences);
    pt_influence *influences = pt_block_resize(rows->influences, &pt_influences_type, count + 1);
    if (influences) {
        rows->influences = influences;
        influences[count] = (pt_influence){joint, weight};
    }
    return influences != NULL;
}

bool pt_weight_rows_end(pt_weight_rows *rows)
{
    const int row = pt_weight_rows_count(rows);
    int *starts = pt_block_resize(rows->starts, &pt_ints_type, row + 2);
    rows->starts = starts ? starts : rows->starts;
    if (!starts || (pt_count(rows->influences) == starts[row] && !pt_weight_rows_add(rows, 0, 1))) {
        return false;
    }
    starts[row + 1] = starts[row] + pt_influences_normalize(rows->influences + starts[row],
                                                            pt_count(rows->influences) - starts[row]);
    rows->influences = pt_block_resize(rows->influences, &pt_influences_type, starts[row + 1]);
    return true;
}

/* Skin weights while they are computed or edited: like a surface's, but in an arena, and with bones' indices
 * in place of vertex groups. */
#ifndef PT_AUTORIG_WEIGHT_TABLE_H
#define PT_AUTORIG_WEIGHT_TABLE_H

#include "base/arena.h"
#include "model/mesh.h"

/* Row r is influences[starts[r]] up to the next row's start, in ascending order of bone. */
typedef struct pt_weight_table {
    int count;
    const int *starts;
    const pt_influence *influences;
} pt_weight_table;

typedef struct pt_weight_row {
    const pt_influence *influences;
    int count;
} pt_weight_row;

static inline pt_weight_row pt_weight_row_of(const pt_weight_table *table, int row)
{
    return (pt_weight_row){table->influences + table->starts[row],
                           table->starts[row + 1] - table->starts[row]};
}

/* 0 if the bone is not in the row. */
float pt_weight_of(pt_weight_row row, int bone);

bool pt_weight_rows_equal(pt_weight_row a, pt_weight_row b);

/* Builds a table row by row. Running out of memory is remembered, so the caller checks only when closing. */
typedef struct pt_weight_writer {
    pt_arena *arena;
    int *starts;
    pt_influence *influences;
    int rows, used, capacity; /* the current row runs from starts[rows] up to `used` */
    bool failed;
} pt_weight_writer;

pt_weight_writer pt_weight_writer_open(int row_count, pt_arena *arena);

/* Add a weight, or a scaled row, to the current row. Weights that are not positive are ignored. */
void pt_weight_writer_add(pt_weight_writer *writer, int bone, float weight);
void pt_weight_writer_mix(pt_weight_writer *writer, pt_weight_row row, float factor);

/* Drops the current row's weights that are below a fraction of its sum, and then the weakest until
 * `max_count` are left. The strongest always stays. */
void pt_weight_writer_trim(pt_weight_writer *writer, float min_fraction, int max_count);

/* Scales the current row, which must not be empty, to a sum of 1, and starts the next row. */
void pt_weight_writer_end_row(pt_weight_writer *writer);

/* Appends a whole row, bit for bit. */
void pt_weight_writer_copy(pt_weight_writer *writer, pt_weight_row row);

/* False, with the table untouched, if memory ran out. */
bool pt_weight_writer_close(const pt_weight_writer *writer, pt_weight_table *table);

#endif

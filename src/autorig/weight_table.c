#include "autorig/weight_table.h"

#include <limits.h>
#include <string.h>

float pt_weight_of(pt_weight_row row, int bone)
{
    for (int i = 0; i < row.count; i++) {
        if (row.influences[i].group == bone) {
            return row.influences[i].weight;
        }
    }
    return 0;
}

bool pt_weight_rows_equal(pt_weight_row a, pt_weight_row b)
{
    bool equal = a.count == b.count;
    for (int i = 0; equal && i < a.count; i++) {
        equal = a.influences[i].group == b.influences[i].group &&
                a.influences[i].weight == b.influences[i].weight;
    }
    return equal;
}

pt_weight_writer pt_weight_writer_open(int row_count, pt_arena *arena)
{
    pt_weight_writer writer = {.arena = arena, .capacity = 4 * row_count + 16};
    writer.starts = pt_arena_allocate_zeroed(arena, row_count + 1, sizeof *writer.starts);
    writer.influences = pt_arena_allocate(arena, writer.capacity, sizeof *writer.influences);
    writer.failed = !writer.starts || !writer.influences;
    return writer;
}

static bool reserve(pt_weight_writer *writer, int count)
{
    while (!writer->failed && writer->capacity - writer->used < count) {
        pt_influence *larger = writer->capacity < INT_MAX / 2
                                   ? pt_arena_allocate(writer->arena, 2 * writer->capacity, sizeof *larger)
                                   : NULL;
        writer->failed = !larger;
        if (larger) {
            writer->influences = memcpy(larger, writer->influences, (size_t)writer->used * sizeof *larger);
            writer->capacity *= 2;
        }
    }
    return !writer->failed;
}

void pt_weight_writer_add(pt_weight_writer *writer, int bone, float weight)
{
    if (!(weight > 0) || !reserve(writer, 1)) {
        return;
    }
    pt_influence *influences = writer->influences;
    int index = writer->starts[writer->rows];
    while (index < writer->used && influences[index].group < bone) {
        index++;
    }
    if (index < writer->used && influences[index].group == bone) {
        influences[index].weight += weight;
        return;
    }
    for (int i = writer->used++; i > index; i--) {
        influences[i] = influences[i - 1];
    }
    influences[index] = (pt_influence){bone, weight};
}

void pt_weight_writer_mix(pt_weight_writer *writer, pt_weight_row row, float factor)
{
    for (int i = 0; i < row.count; i++) {
        pt_weight_writer_add(writer, row.influences[i].group, row.influences[i].weight * factor);
    }
}

static float current_row_sum(const pt_weight_writer *writer)
{
    float sum = 0;
    for (int i = writer->starts[writer->rows]; i < writer->used; i++) {
        sum += writer->influences[i].weight;
    }
    return sum;
}

void pt_weight_writer_trim(pt_weight_writer *writer, float min_fraction, int max_count)
{
    if (writer->failed) {
        return;
    }
    const int first = writer->starts[writer->rows];
    const float threshold = min_fraction * current_row_sum(writer);
    pt_influence *influences = writer->influences;
    while (writer->used - first > 1) {
        int weakest = first;
        for (int i = first + 1; i < writer->used; i++) {
            weakest = influences[i].weight <= influences[weakest].weight ? i : weakest;
        }
        if (writer->used - first <= max_count && influences[weakest].weight >= threshold) {
            break;
        }
        writer->used--;
        for (int i = weakest; i < writer->used; i++) {
            influences[i] = influences[i + 1];
        }
    }
}

void pt_weight_writer_end_row(pt_weight_writer *writer)
{
    if (writer->failed) {
        return;
    }
    const float sum = current_row_sum(writer);
    for (int i = writer->starts[writer->rows]; i < writer->used; i++) {
        writer->influences[i].weight /= sum;
    }
    writer->starts[++writer->rows] = writer->used;
}

void pt_weight_writer_copy(pt_weight_writer *writer, pt_weight_row row)
{
    if (reserve(writer, row.count)) {
        for (int i = 0; i < row.count; i++) {
            writer->influences[writer->used++] = row.influences[i];
        }
        writer->starts[++writer->rows] = writer->used;
    }
}

bool pt_weight_writer_close(const pt_weight_writer *writer, pt_weight_table *table)
{
    if (!writer->failed) {
        *table = (pt_weight_table){writer->rows, writer->starts, writer->influences};
    }
    return !writer->failed;
}

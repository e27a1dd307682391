#include "image/packed_rows.h"

#include <stdlib.h>
#include <zlib.h>

/* Each byte is stored as its difference from the same channel of the pixel before, which deflates better. */
static bool append_row(pt_buffer *packed, uint8_t *row, size_t size)
{
    for (size_t i = size - 1; i >= sizeof(pt_rgba); i--) {
        row[i] = (uint8_t)(row[i] - row[i - sizeof(pt_rgba)]);
    }
    uLongf packed_size = compressBound(size);
    uint8_t *room = pt_buffer_reserve(packed, packed_size);
    const bool good = room && compress2(room, &packed_size, row, size, Z_BEST_SPEED) == Z_OK;
    packed->size += good ? packed_size : 0;
    return good;
}

pt_status pt_packed_rows_create(pt_packed_rows *rows, pt_row_reader *reader, pt_error *error)
{
    const int height = reader->decoder.height;
    *rows =
        (pt_packed_rows){reader->decoder.width, .starts = calloc((size_t)height + 1, sizeof *rows->starts)};
    bool good = rows->starts != NULL;
    for (int y = 0; good && y < height; y++) {
        if (!pt_row_reader_next(reader)) {
            return error->status;
        }
        good = append_row(&rows->bytes, (uint8_t *)reader->row.pixels, (size_t)rows->width * sizeof(pt_rgba));
        rows->starts[y + 1] = rows->bytes.size;
    }
    return good ? PT_OK : pt_fail_memory(error);
}

void pt_packed_rows_release(pt_packed_rows *rows)
{
    pt_buffer_release(&rows->bytes);
    free(rows->starts);
}

pt_status pt_packed_rows_read(const pt_packed_rows *rows, int y, pt_rgba *row, pt_error *error)
{
    uint8_t *bytes = (uint8_t *)row;
    uLongf size = (size_t)rows->width * sizeof *row;
    if (uncompress(bytes, &size, rows->bytes.bytes + rows->starts[y],
                   rows->starts[y + 1] - rows->starts[y]) != Z_OK) {
        return pt_fail_memory(error);
    }
    for (size_t i = sizeof *row; i < size; i++) {
        bytes[i] = (uint8_t)(bytes[i] + bytes[i - sizeof *row]);
    }
    return PT_OK;
}

#include "cli/show_labels.h"

#include <string.h>

#include "base/block.h"
#include "base/printable.h"

void pt_show_stamp_counter(const char *text, pt_cells *cells)
{
    pt_cell *row = &cells->cells[(cells->rows - 1) * cells->columns];
    for (int column = 0; column < cells->columns && text[column]; column++) {
        row[column] = (pt_cell){.character = (uint8_t)text[column]};
    }
}

pt_status pt_show_print_caption(const char *caption, FILE *stream, pt_error *error)
{
    while (*caption) {
        const size_t length = strcspn(caption, "\n");
        char *line = pt_text_printable_block(caption, (int)length);
        if (!line) {
            return pt_fail_memory(error);
        }
        fprintf(stream, "%s\n", line);
        pt_block_release(line);
        caption += length + (caption[length] == '\n');
    }
    return PT_OK;
}

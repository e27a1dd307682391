#include "tui/screen/text_row.h"

#include <assert.h>
#include <stdarg.h>

void pt_text_row_add(pt_text_row *row, int rank, pt_cell_style style, const char *format, ...)
{
    assert(row->count < PT_MAX_TEXT_ROW_ITEMS);
    pt_text_row_item *added = &row->items[row->count++];
    *added = (pt_text_row_item){.rank = rank, .style = style};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(added->text, sizeof added->text, format, arguments);
    va_end(arguments);
}

void pt_text_row_draw(const pt_text_row *row, const pt_screen *screen, pt_area area)
{
    int widths[PT_RANK_COUNT] = {0};
    for (int i = 0; i < row->count; i++) {
        widths[row->items[i].rank] += pt_screen_text_width(row->items[i].text, SIZE_MAX);
    }
    bool shows[PT_RANK_COUNT];
    for (int rank = 0, room = area.columns; rank < PT_RANK_COUNT; rank++) {
        shows[rank] = rank == 0 || widths[rank] <= room;
        room -= shows[rank] ? widths[rank] : 0;
    }
    for (int i = 0; i < row->count; i++) {
        if (shows[row->items[i].rank]) {
            area = pt_screen_put_text(screen, area, row->items[i].style, row->items[i].text);
        }
    }
}

/* A row of styled text that drops its least important items when it is short of room. */
#ifndef PT_TUI_SCREEN_TEXT_ROW_H
#define PT_TUI_SCREEN_TEXT_ROW_H

#include "tui/screen/screen.h"

enum { PT_MAX_TEXT_ROW_ITEMS = 64, PT_RANK_COUNT = 18 };

/* Items of the same rank are shown or dropped together. Lower ranks get room first; rank 0 always shows. */
typedef struct pt_text_row_item {
    int rank;
    pt_cell_style style;
    char text[96];
} pt_text_row_item;

typedef struct pt_text_row {
    int count;
    pt_text_row_item items[PT_MAX_TEXT_ROW_ITEMS];
} pt_text_row;

void pt_text_row_add(pt_text_row *row, int rank, pt_cell_style style, const char *format, ...)
    PT_PRINTF(4, 5);
void pt_text_row_draw(const pt_text_row *row, const pt_screen *screen, pt_area area);

#endif

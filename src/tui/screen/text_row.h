/* A row of text that leaves out what matters least when it is short of room. */
#ifndef PT_TUI_SCREEN_TEXT_ROW_H
#define PT_TUI_SCREEN_TEXT_ROW_H

#include <math.h>

#include "base/scalar.h"
#include "tui/screen/screen.h"

enum { PT_MOST_FIELDS = 40, PT_RANK_COUNT = 12 };

/* The fields of one rank show or go together. Room goes to rank 0 first, which always shows. */
typedef struct pt_text_row_item {
    int rank;
    pt_text_style style;
    char text[96];
} pt_text_row_item;

typedef struct pt_text_row {
    int count;
    pt_text_row_item list[PT_MOST_FIELDS];
} pt_text_row;

void pt_text_row_add(pt_text_row *row, int rank, pt_text_style style, const char *format, ...)
    PT_PRINTF(4, 5);
void pt_text_row_draw(const pt_text_row *row, const pt_screen *screen, pt_area area);

/* 0 for a number that so many decimals would show as -0. */
static inline double pt_without_minus_zero(float number, int decimals)
{
    return fabs((double)number) < 0.5 * pt_pow(10, -decimals) ? 0 : (double)number;
}

#endif

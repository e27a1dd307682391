/* A row of text that leaves out what matters least when it is short of room. */
#ifndef PT_FIELDS_H
#define PT_FIELDS_H

#include <math.h>

#include "base/scalar.h"
#include "tui/screen.h"

enum { PT_MOST_FIELDS = 40, PT_RANK_COUNT = 12 };

/* The fields of one rank show or go together. Room goes to rank 0 first, which always shows. */
typedef struct pt_row_field {
    int rank;
    pt_style style;
    char text[96];
} pt_row_field;

typedef struct pt_fields {
    int count;
    pt_row_field list[PT_MOST_FIELDS];
} pt_fields;

void pt_fields_add(pt_fields *row, int rank, pt_style style, const char *format, ...) PT_PRINTF(4, 5);
void pt_fields_draw(const pt_fields *row, const pt_screen *screen, pt_area area);

/* 0 for a number that so many decimals would show as -0. */
static inline double pt_without_minus_zero(float number, int decimals)
{
    return fabs((double)number) < 0.5 * pt_pow(10, -decimals) ? 0 : (double)number;
}

#endif

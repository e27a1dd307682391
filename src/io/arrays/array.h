/* An array of numbers that still lies in its file, in any type and order. */
#ifndef PT_IO_ARRAYS_ARRAY_H
#define PT_IO_ARRAYS_ARRAY_H

#include <stdbool.h>
#include <stddef.h>

#include "base/error.h"

enum { PT_ARRAY_MAX_RANK = 8, PT_ARRAY_MAX_COUNT = 500 * 1000 * 1000 };

typedef struct pt_array {
    int rank; /* at least 1 */
    int shape[PT_ARRAY_MAX_RANK];
    int count;                            /* the product of the shape, which may be 0 */
    const struct pt_array_layout *layout; /* for the functions below */
} pt_array;

/* Fill `count` values in C order, the last axis fastest. NaN and infinities are kept, and a double beyond a
 * float's range becomes an infinity. The first call unpacks an archive's member, and fails if that is
 * damaged. */
pt_status pt_array_read_floats(const pt_array *array, float *values, pt_error *error);
pt_status pt_array_read_doubles(const pt_array *array, double *values, pt_error *error);

/* As Python prints it: "(196, 22, 3)" or "(16,)". */
typedef struct pt_shape_text {
    char text[PT_ARRAY_MAX_RANK * 12 + 4];
} pt_shape_text;

pt_shape_text pt_array_shape_text(const pt_array *array);

#endif

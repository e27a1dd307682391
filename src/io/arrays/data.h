/* What Python saved in a .npy, .npz, pickle, joblib or torch file, as a tree of plain data. Nothing in a file
 * is ever run. The tree is the same whichever container held it:
 *
 *   - a scalar or an array of no dimensions is a number, a text or the object that it holds;
 *   - an array of strings or of objects is a list, and a tuple or a set is one too;
 *   - a list of numbers is an array, as are nested lists of numbers with equal lengths;
 *   - a list of arrays stays a list.
 *
 * A file and its tree belong to one thread. */
#ifndef PT_IO_ARRAYS_DATA_H
#define PT_IO_ARRAYS_DATA_H

#include "io/arrays/array.h"

typedef enum pt_data_kind {
    PT_DATA_NONE,   /* Python's None */
    PT_DATA_NUMBER, /* also True and False */
    PT_DATA_TEXT,
    PT_DATA_ARRAY,
    PT_DATA_LIST,
    PT_DATA_DICT,
} pt_data_kind;

typedef struct pt_data {
    pt_data_kind kind;
    double number;
    const char *text; /* valid UTF-8, which may hold control characters such as newlines */
    pt_array array;
    int count; /* of the items of a list or a dictionary, else 0 */

    /* For the functions below. */
    const struct pt_data *items;
    const char *const *keys;
    struct pt_npz *npz; /* holds the items, if the dictionary is an .npz */
} pt_data;

/* Item `index` of a list or a dictionary, below `count`. Never NULL. */
const pt_data *pt_data_item(const pt_data *data, int index);

/* The key of a dictionary's item, in the file's order. It is printable. A key that is a number is written
 * out.
 */
const char *pt_data_key(const pt_data *dictionary, int index);

/* NULL if `data` is NULL, is no dictionary or lacks the key. */
const pt_data *pt_data_find(const pt_data *data, const char *key);

/* Whether `data`, which may be NULL, is a number or an array of one number. */
bool pt_data_to_number(const pt_data *data, double *number);

/* One line for a message, as in "a dictionary of poses (120, 156), trans (120, 3), gender". */
typedef struct pt_data_description {
    char text[240];
} pt_data_description;

pt_data_description pt_data_describe(const pt_data *data);

#endif

/* The values that a pickle builds. They may be shared and may form cycles, until tree.c copies them. */
#ifndef PT_IO_ARRAYS_PICKLE_VALUE_H
#define PT_IO_ARRAYS_PICKLE_VALUE_H

#include "io/arrays/layout.h"

typedef enum pt_pickled_kind {
    PT_PICKLED_NONE,
    PT_PICKLED_NUMBER,
    PT_PICKLED_STRING, /* text as UTF-8, or bytes */
    PT_PICKLED_LIST,   /* also a tuple or a set */
    PT_PICKLED_DICT,   /* its items are keys and values in turn */
    PT_PICKLED_GLOBAL,
    PT_PICKLED_DTYPE,
    PT_PICKLED_STORAGE,
    PT_PICKLED_ARRAY,
    PT_PICKLED_UNBUILT_ARRAY,  /* an ndarray that waits for its state */
    PT_PICKLED_JOBLIB_WRAPPER, /* joblib's NumpyArrayWrapper, which waits for its state */
} pt_pickled_kind;

typedef struct pt_pickled_string {
    const uint8_t *bytes; /* not terminated */
    size_t size;
} pt_pickled_string;

typedef struct pt_pickled_list {
    struct pt_pickled **items;
    int count, capacity;
} pt_pickled_list;

/* The memory of one or more torch tensors. */
typedef struct pt_pickled_storage {
    pt_element_type type;
    pt_array_storage *contents;
    pt_pickled_string key;
} pt_pickled_storage;

typedef struct pt_pickled {
    pt_pickled_kind kind;
    union {
        double number;
        pt_pickled_string string;
        pt_pickled_list list;
        const struct pt_pickle_global *global;
        pt_element_type dtype;
        pt_pickled_storage storage;
        const pt_array_layout *array;
    };
} pt_pickled;

/* The bytes that are being read, and all that reading them needs. */
typedef struct pt_unpickler {
    const uint8_t *bytes;
    size_t size;
    size_t at;
    int depth; /* how many pickles are being read around this one */
    pt_data_budget *budget;
    pt_error *error;

    /* Only in a torch file, which has either an archive or a list. */
    const pt_zip *torch_archive;
    const char *torch_folder; /* of the archive's members, with its slash */
    bool torch_is_big_endian;
    pt_pickled_list *torch_storages; /* whose bytes follow the pickle */
} pt_unpickler;

/* These return NULL with the cause in unpickler->error. */
pt_pickled *pt_pickled_create(pt_unpickler *unpickler, pt_pickled value);
const uint8_t *pt_unpickler_take(pt_unpickler *unpickler, uint64_t count);

pt_status pt_pickled_append(pt_unpickler *unpickler, pt_pickled_list *list, pt_pickled *item);

/* NULL unless `list`, which may be NULL, is a list with an item of that kind at the index. */
const pt_pickled *pt_pickled_item(const pt_pickled *list, int index, pt_pickled_kind kind);

/* NULL unless `dictionary` is one, with a value of that kind for the key. */
const pt_pickled *pt_pickled_find(const pt_pickled *dictionary, const char *key, pt_pickled_kind kind);

/* Whether `value`, which may be NULL, is that string. */
bool pt_pickled_is(const pt_pickled *value, const char *text);

/* Whether `value`, which may be NULL, is a whole number from 0 to INT_MAX. */
bool pt_pickled_to_count(const pt_pickled *value, int *count);

/* The start of a string, terminated, for names and messages. */
typedef struct pt_pickled_name {
    char text[100];
} pt_pickled_name;

pt_pickled_name pt_pickled_name_of(pt_pickled_string string);

/* Starts a layout with the shape that a tuple holds. */
pt_status pt_pickled_start_layout(pt_unpickler *unpickler, pt_element_type type, const pt_pickled *shape,
                                  pt_array_layout *layout);

/* Makes `value` an array with a copy of the layout. */
pt_status pt_pickled_set_array(pt_unpickler *unpickler, const pt_array_layout *layout, pt_pickled *value);

/* The error for a pickle that Python would not have written. */
pt_status pt_unpickler_fail(const pt_unpickler *unpickler, const char *what);

#endif

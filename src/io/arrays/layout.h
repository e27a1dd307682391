/* Where an array's elements lie: a strided view of a storage, as in numpy and torch. */
#ifndef PT_IO_ARRAYS_LAYOUT_H
#define PT_IO_ARRAYS_LAYOUT_H

#include "io/arrays/array.h"
#include "io/arrays/element.h"
#include "io/arrays/zip.h"

/* Bytes in memory, or a member of an archive if `member` is set. */
typedef struct pt_array_storage {
    const uint8_t *bytes;
    pt_zip_member *member;
    size_t size;
} pt_array_storage;

typedef struct pt_array_layout {
    pt_element_type type;
    int rank; /* may be 0 */
    int shape[PT_ARRAY_MAX_RANK];
    int count;
    int strides[PT_ARRAY_MAX_RANK]; /* elements */
    size_t offset;                  /* of the first element, in bytes */
    const pt_array_storage *storage;
    bool is_from_list; /* was a Python list of numbers, and is now native doubles in C order */
} pt_array_layout;

/* A layout of rank 0, with one element. */
pt_array_layout pt_array_layout_start(pt_element_type type);

/* Adds a last axis. Fails past the limits of array.h. */
pt_status pt_array_layout_add_axis(pt_array_layout *layout, double length, pt_error *error);

/* Sets the strides of an array with no gaps. In Fortran order the first axis is the fastest. */
void pt_array_layout_set_order(pt_array_layout *layout, bool is_fortran);

/* The size in bytes of an array with no gaps. */
size_t pt_array_layout_size(const pt_array_layout *layout);

/* Sets the storage and the offset. Fails if an element would lie outside the storage. */
pt_status pt_array_layout_place(pt_array_layout *layout, const pt_array_storage *storage, size_t offset,
                                pt_error *error);

/* As pt_array_layout_place, in a new storage that borrows the bytes. */
pt_status pt_array_layout_place_in_memory(pt_array_layout *layout, const uint8_t *bytes, size_t size,
                                          pt_data_budget *budget, pt_error *error);

/* The address of the first element, unpacked if need be. */
pt_status pt_array_layout_bytes(const pt_array_layout *layout, const uint8_t **bytes, pt_error *error);

pt_array pt_array_of_layout(const pt_array_layout *layout);

#endif

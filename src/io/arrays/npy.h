/* numpy's .npy format, versions 1 to 3: a header that is a Python literal, then the elements or a pickle. */
#ifndef PT_IO_ARRAYS_NPY_H
#define PT_IO_ARRAYS_NPY_H

#include "io/arrays/data.h"
#include "io/arrays/layout.h"

bool pt_npy_recognise(const uint8_t *bytes, size_t size);

/* The tree borrows the storage. An archive's member that is an array of numbers stays packed. */
pt_status pt_npy_read(const pt_array_storage *storage, pt_data_budget *budget, pt_data *data,
                      pt_error *error);

#endif

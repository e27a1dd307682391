/* Opening any container of arrays as a tree: see data.h. */
#ifndef PT_IO_ARRAYS_DATA_FILE_H
#define PT_IO_ARRAYS_DATA_FILE_H

#include "io/arrays/data.h"
#include "io/common/source.h"

typedef struct pt_data_file pt_data_file;

bool pt_data_file_recognise(const pt_source *source);

/* The tree borrows the bytes. Close the file only on success. */
pt_status pt_data_file_open(const uint8_t *bytes, size_t size, pt_data_file **file, pt_error *error);

const pt_data *pt_data_file_root(const pt_data_file *file);

/* Frees the tree. An .npz's member is opened when it is first asked for, and reads as None if that fails.
 * This call returns such a failure if pt_data_find asked for the member, or if `so_far` is a failure, since
 * the member may be its cause. Otherwise it returns `so_far`. */
pt_status pt_data_file_close(pt_data_file *file, pt_status so_far, pt_error *error);

#endif

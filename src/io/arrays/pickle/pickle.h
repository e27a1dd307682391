/* Python's pickles of protocols 0 to 5, and the joblib and torch files that are made of them, read as data.
 */
#ifndef PT_IO_ARRAYS_PICKLE_PICKLE_H
#define PT_IO_ARRAYS_PICKLE_PICKLE_H

#include "io/arrays/data.h"
#include "io/arrays/zip.h"

bool pt_pickle_recognise(const uint8_t *bytes, size_t size);

/* Also reads joblib's files, and torch's from before its ZIP format. The tree borrows the bytes. */
pt_status pt_pickle_read(const uint8_t *bytes, size_t size, pt_data_budget *budget, pt_data *data,
                         pt_error *error);

/* What torch.save writes since version 1.6. Tensors stay packed until they are read. */
bool pt_torch_archive_recognise(const pt_zip *zip);
pt_status pt_torch_archive_read(const pt_zip *zip, pt_data_budget *budget, pt_data *data, pt_error *error);

#endif

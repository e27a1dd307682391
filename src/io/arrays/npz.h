/* numpy's .npz format: a ZIP archive of .npy files, read as a dictionary. */
#ifndef PT_IO_ARRAYS_NPZ_H
#define PT_IO_ARRAYS_NPZ_H

#include "io/arrays/data.h"
#include "io/arrays/zip.h"

typedef struct pt_npz pt_npz;

/* Lists the members, and opens none. */
pt_status pt_npz_read(const pt_zip *zip, pt_data_budget *budget, pt_data *data, pt_error *error);

/* Opens the member on the first call. One that cannot be read is None. */
const pt_data *pt_npz_item(pt_npz *npz, int index, bool is_needed);

/* Fails for the first needed member that could not be read or, unless `needed_only`, for the first of any. */
pt_status pt_npz_check(const pt_npz *npz, bool needed_only, pt_error *error);

#endif

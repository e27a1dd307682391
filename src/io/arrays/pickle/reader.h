/* What the files of this folder share. */
#ifndef PT_IO_ARRAYS_PICKLE_READER_H
#define PT_IO_ARRAYS_PICKLE_READER_H

#include "io/arrays/data.h"
#include "io/arrays/pickle/value.h"

/* Makes the data that a call of a global stands for. `arguments` is a list. */
typedef pt_status pt_pickle_constructor(pt_unpickler *unpickler, const pt_pickled *arguments,
                                        pt_pickled *result);

/* A name that a pickle may use. */
typedef struct pt_pickle_global {
    const char *module;
    const char *name;
    pt_pickle_constructor *construct; /* NULL if it may only be mentioned */
    pt_element_type storage_type;     /* of a torch storage class, else zeros */
} pt_pickle_global;

/* machine.c: reads one pickle from unpickler->at, and leaves that after the pickle's end. */
pt_status pt_unpickle(pt_unpickler *unpickler, pt_pickled **value);

/* literals.c: reads the argument of an opcode that is a number, a string or None, and refuses any other
 * opcode.
 */
pt_status pt_pickle_read_literal(pt_unpickler *unpickler, int opcode, pt_pickled *value);
pt_status pt_pickle_read_unsigned(pt_unpickler *unpickler, size_t size, uint64_t *number);
pt_status pt_pickle_read_line(pt_unpickler *unpickler, pt_pickled_string *line);
pt_status pt_pickle_read_decimal(pt_unpickler *unpickler, double *number);

/* globals.c: refuses any name that is not in its table. */
pt_status pt_pickle_find_global(pt_unpickler *unpickler, pt_pickled_string module, pt_pickled_string name,
                                pt_pickled *global);

/* numpy.c */
pt_pickle_constructor pt_numpy_reconstruct, pt_numpy_dtype, pt_numpy_scalar, pt_numpy_from_buffer,
    pt_joblib_wrapper;
pt_status pt_numpy_set_dtype_state(pt_unpickler *unpickler, const pt_pickled *state, pt_pickled *dtype);
pt_status pt_numpy_set_array_state(pt_unpickler *unpickler, const pt_pickled *state, pt_pickled *array);

/* Also reads the elements, which follow in the pickle's own bytes. */
pt_status pt_joblib_set_wrapper_state(pt_unpickler *unpickler, const pt_pickled *state, pt_pickled *array);

/* torch.c */
pt_pickle_constructor pt_torch_tensor, pt_torch_parameter, pt_torch_storage_from_bytes;
pt_status pt_torch_find_storage(pt_unpickler *unpickler, const pt_pickled *persistent_id,
                                pt_pickled *storage);

/* The format before torch 1.6: five pickles, and then the storages. */
bool pt_torch_is_legacy_magic(const pt_pickled *first_pickle);
pt_status pt_torch_read_after_legacy_magic(pt_unpickler *unpickler, pt_pickled **value);

/* tree.c */
pt_status pt_pickled_to_data(const pt_pickled *value, pt_data_budget *budget, pt_data *data, pt_error *error);

#endif

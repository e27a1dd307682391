/* Libraries that are loaded only when a file needs them, since loading takes longer than most runs. */
#ifndef PT_LIBRARY_H
#define PT_LIBRARY_H

#include <stdbool.h>

#include "base/error.h"

/* Stores a function's address in the function pointer at `pointer`. The library stays loaded. */
pt_status pt_library_function(const char *library, const char *name, void *pointer, pt_error *error);

bool pt_library_is_there(const char *library);

/* For a build that was made without this package. */
pt_status pt_library_fail_left_out(const char *what, const char *package, pt_error *error);

#endif

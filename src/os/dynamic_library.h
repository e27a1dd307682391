/* Libraries that are loaded only when a file needs them, since loading takes longer than most runs. */
#ifndef PT_OS_DYNAMIC_LIBRARY_H
#define PT_OS_DYNAMIC_LIBRARY_H

#include <stdbool.h>

#include "base/error.h"

/* Stores a function's address in the function pointer at `pointer`. The library stays loaded. */
pt_status pt_dynamic_library_function(const char *library, const char *name, void *pointer, pt_error *error);

bool pt_dynamic_library_is_installed(const char *library);

/* The error for a feature whose package was missing at build time. */
pt_status pt_fail_built_without(const char *what, const char *package, pt_error *error);

#endif

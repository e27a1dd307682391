/* The options of posetty_open. They are text, so that later releases can add some. */
#ifndef PT_API_OPEN_OPTIONS_H
#define PT_API_OPEN_OPTIONS_H

#include "io/import.h"

typedef struct pt_open_options {
    int threads;
    pt_load_options load;
} pt_open_options;

pt_status pt_open_options_parse(const char *text, pt_open_options *options, pt_error *error);

#endif

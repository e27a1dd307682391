/* The options of posetty_open. They are text, so that later releases can add some. */
#ifndef PT_API_OPEN_OPTIONS_H
#define PT_API_OPEN_OPTIONS_H

#include "io/import.h"

enum { PT_MAX_OPTION_BYTES = 4096 };

typedef struct pt_open_options {
    int threads;
    pt_load_options load; /* without the two texts below: see pt_open_options_load */
    char layout[PT_MAX_OPTION_BYTES], skeleton[PT_MAX_OPTION_BYTES];
} pt_open_options;

pt_status pt_open_options_parse(const char *text, pt_open_options *options, pt_error *error);

/* The result borrows from the options. */
pt_load_options pt_open_options_load(const pt_open_options *options);

#endif

/* Running the real program, which the variable POSETTY names, in a folder of its own. */
#ifndef SHELL_H
#define SHELL_H

#include "base/picture.h"
#include "os/file.h"
#include "support/test.h"

/* A group's set-up and tear-down: a new working folder, which is also the home and holds all state. */
int enter_scratch_folder(void **state);
int leave_scratch_folder(void **state);

typedef struct shell_result {
    int status; /* as a shell gives it */
    char out[1 << 15];
    char err[1 << 12];
} shell_result;

/* A line for sh, in which `posetty` is the program. The result lasts until the next call. */
const shell_result *shell(const char *format, ...) PT_PRINTF(1, 2);

/* As shell, for a line that must succeed. Returns its standard output. */
const char *shell_ok(const char *format, ...) PT_PRINTF(1, 2);

/* The caller releases the buffer or the picture. */
pt_buffer read_file(const char *path);
pt_picture read_png(const char *path);

#endif

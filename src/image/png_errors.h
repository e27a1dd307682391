/* libpng's callbacks for errors and memory, which its reading and its writing share. */
#ifndef PT_IMAGE_PNG_ERRORS_H
#define PT_IMAGE_PNG_ERRORS_H

#include <png.h>
#include <stdbool.h>
#include <stdlib.h>

#include "base/error.h"

/* libpng fails by a long jump, so this and whatever must then be freed live outside the jump's function. */
typedef struct pt_png_errors {
    pt_error *error;
    const char *prefix; /* of libpng's messages */
    bool out_of_memory;
} pt_png_errors;

static inline void pt_png_on_error(png_structp png, png_const_charp message)
{
    const pt_png_errors *errors = png_get_error_ptr(png);
    if (errors->out_of_memory) {
        (void)pt_fail_memory(errors->error);
    } else {
        pt_error_set(errors->error, PT_BAD_INPUT, "%s: %s", errors->prefix, message);
    }
    png_longjmp(png, 1);
}

static inline void pt_png_on_warning(png_structp png, png_const_charp message)
{
    (void)png;
    (void)message;
}

static inline png_voidp pt_png_allocate(png_structp png, png_alloc_size_t size)
{
    pt_png_errors *errors = png_get_mem_ptr(png);
    void *memory = malloc(size);
    errors->out_of_memory |= !memory;
    return memory;
}

#endif

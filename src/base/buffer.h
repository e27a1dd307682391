/* A growable byte buffer. A zeroed buffer is empty. Running out of memory is remembered, so writers check
 * once. */
#ifndef PT_BASE_BUFFER_H
#define PT_BASE_BUFFER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/error.h"

typedef struct pt_buffer {
    uint8_t *bytes;
    size_t size;
    size_t capacity;
    bool failed;
} pt_buffer;

void pt_buffer_release(pt_buffer *buffer);

/* Empties the buffer and keeps its memory. */
void pt_buffer_clear(pt_buffer *buffer);

/* Room for `count` bytes past the end, or NULL. The caller writes there and adds what it used to `size`. */
uint8_t *pt_buffer_reserve(pt_buffer *buffer, size_t count);

void pt_buffer_append(pt_buffer *buffer, const void *bytes, size_t count);
void pt_buffer_append_text(pt_buffer *buffer, const char *text);
void pt_buffer_printf(pt_buffer *buffer, const char *format, ...) PT_PRINTF(2, 3);

/* The contents with a terminator, valid until the next write; "" after a failure. */
const char *pt_buffer_text(pt_buffer *buffer);

/* Fails if any write did. */
pt_status pt_buffer_check(const pt_buffer *buffer, pt_error *error);

#endif

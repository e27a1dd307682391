#include "base/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void pt_buffer_release(pt_buffer *buffer)
{
    free(buffer->bytes);
    *buffer = (pt_buffer){0};
}

void pt_buffer_clear(pt_buffer *buffer)
{
    buffer->size = 0;
    buffer->failed = false;
}

uint8_t *pt_buffer_reserve(pt_buffer *buffer, size_t count)
{
    if (buffer->failed || count > SIZE_MAX / 4 - buffer->size) {
        buffer->failed = true;
        return NULL;
    }
    if (!buffer->bytes || buffer->size + count > buffer->capacity) {
        const size_t capacity = buffer->size + buffer->size / 2 + count + 256;
        uint8_t *bytes = realloc(buffer->bytes, capacity);
        if (!bytes) {
            buffer->failed = true;
            return NULL;
        }
        buffer->bytes = bytes;
        buffer->capacity = capacity;
    }
    return buffer->bytes + buffer->size;
}

void pt_buffer_append(pt_buffer *buffer, const void *bytes, size_t count)
{
    uint8_t *room = count ? pt_buffer_reserve(buffer, count) : NULL;
    if (room) {
        memcpy(room, bytes, count);
        buffer->size += count;
    }
}

void pt_buffer_append_text(pt_buffer *buffer, const char *text)
{
    pt_buffer_append(buffer, text, strlen(text));
}

void pt_buffer_printf(pt_buffer *buffer, const char *format, ...)
{
    /* The second round has room for what the first measured. */
    size_t room_size = 128;
    for (uint8_t *room = pt_buffer_reserve(buffer, room_size); room;
         room = pt_buffer_reserve(buffer, room_size)) {
        va_list arguments;
        va_start(arguments, format);
        const int length = vsnprintf((char *)room, room_size, format, arguments);
        va_end(arguments);
        if (length < 0) {
            buffer->failed = true;
        } else if ((size_t)length < room_size) {
            buffer->size += (size_t)length;
            return;
        }
        room_size = (size_t)length + 1;
    }
}

const char *pt_buffer_text(pt_buffer *buffer)
{
    uint8_t *end = pt_buffer_reserve(buffer, 1);
    if (!end) {
        return "";
    }
    *end = 0;
    return (const char *)buffer->bytes;
}

pt_status pt_buffer_check(const pt_buffer *buffer, pt_error *error)
{
    return buffer->failed ? pt_fail_memory(error) : PT_OK;
}

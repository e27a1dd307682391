/* Decoding base64, in the standard or the URL alphabet. */
#ifndef PT_IO_COMMON_BASE64_H
#define PT_IO_COMMON_BASE64_H

#include "base/buffer.h"

/* Appends the bytes. Returns the first character that is neither base64 nor a space, or NULL. */
const char *pt_base64_decode(const char *text, size_t length, pt_buffer *bytes);

#endif

/* Files that people mistake for models. */
#ifndef PT_IO_COMMON_UNSUPPORTED_FILES_H
#define PT_IO_COMMON_UNSUPPORTED_FILES_H

#include <stddef.h>
#include <stdint.h>

/* What these bytes are and what to do with them, as in "a ZIP archive; unpack it". NULL if that is unknown.
 */
const char *pt_describe_unsupported_file(const uint8_t *bytes, size_t size);

#endif

#include "base/utf8.h"

#include <string.h>
#include <utf8proc.h>

int pt_utf8_encode(uint32_t character, char *bytes)
{
    return (int)utf8proc_encode_char((utf8proc_int32_t)character, (utf8proc_uint8_t *)bytes);
}

int pt_utf8_length(uint8_t first)
{
    return utf8proc_utf8class[first];
}

int pt_utf8_decode(const char *text, int *length)
{
    utf8proc_int32_t character = -1;
    const utf8proc_ssize_t available = *text ? (utf8proc_ssize_t)strnlen(text, PT_UTF8_MAX) : 1;
    const utf8proc_ssize_t used = utf8proc_iterate((const utf8proc_uint8_t *)text, available, &character);
    *length = used > 0 ? (int)used : 1;
    return used > 0 ? character : -1;
}

#include "term/utf8.h"

#include <stdbool.h>

static int encoded_length(uint32_t character)
{
    return 1 + (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
}

int pt_utf8_encode(uint32_t character, char *bytes)
{
    static const uint8_t length_marks[PT_UTF8_MAX] = {0, 0xc0, 0xe0, 0xf0};
    const int length = encoded_length(character);
    for (int i = length - 1; i > 0; i--) {
        bytes[i] = (char)(0x80 | (character & 0x3f));
        character >>= 6;
    }
    bytes[0] = (char)(length_marks[length - 1] | character);
    return length;
}

int pt_utf8_length(uint8_t first)
{
    if (first < 0x80) {
        return 1;
    }
    return first < 0xc2 || first > 0xf4 ? 0 : 2 + (first >= 0xe0) + (first >= 0xf0);
}

int pt_utf8_decode(const char *bytes, int count)
{
    if (count == 0 || count != pt_utf8_length((uint8_t)bytes[0])) {
        return -1;
    }
    int character = bytes[0] & (count == 1 ? 0x7f : 0x7f >> count);
    for (int i = 1; i < count; i++) {
        if ((bytes[i] & 0xc0) != 0x80) {
            return -1;
        }
        character = character << 6 | (bytes[i] & 0x3f);
    }
    const bool surrogate = character >= 0xd800 && character <= 0xdfff;
    return surrogate || character > 0x10ffff || encoded_length((uint32_t)character) != count ? -1 : character;
}

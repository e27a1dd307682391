#include "io/common/base64.h"

#include <ctype.h>

static int base64_digit(char letter)
{
    if (letter >= 'A' && letter <= 'Z') {
        return letter - 'A';
    }
    if (letter >= 'a' && letter <= 'z') {
        return letter - 'a' + 26;
    }
    if (letter >= '0' && letter <= '9') {
        return letter - '0' + 52;
    }
    if (letter == '+' || letter == '-') {
        return 62;
    }
    return letter == '/' || letter == '_' ? 63 : -1;
}

const char *pt_base64_decode(const char *text, size_t length, pt_buffer *bytes)
{
    if (!pt_buffer_reserve(bytes, length + 1)) {
        return NULL;
    }
    unsigned bits = 0;
    int bit_count = 0;
    for (const char *letter = text; letter < text + length && *letter != '='; letter++) {
        const int digit = base64_digit(*letter);
        if (digit >= 0) {
            bits = bits << 6 | (unsigned)digit;
            bit_count += 6;
        } else if (!isspace((unsigned char)*letter)) {
            return letter;
        }
        if (bit_count >= 8) {
            bit_count -= 8;
            bytes->bytes[bytes->size++] = (uint8_t)(bits >> bit_count);
        }
    }
    return NULL;
}

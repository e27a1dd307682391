#include "io/arrays/element.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/byte_order.h"

enum { MAX_STRING_LENGTH = 100 * 1000 * 1000 };

static bool is_integer_size(long size)
{
    return size == 1 || size == 2 || size == 4 || size == 8;
}

/* `count` is the number in the type's name. */
static bool find_type(char letter, long count, pt_element_type *type)
{
    type->size = (int)count;
    switch (letter) {
    case 'f':
        type->kind = PT_ELEMENT_FLOAT;
        return count == 2 || count == 4 || count == 8 || count == (long)sizeof(long double);
    case 'i':
        type->kind = PT_ELEMENT_SIGNED;
        return is_integer_size(count);
    case 'u':
    case 'b':
        type->kind = PT_ELEMENT_UNSIGNED;
        return is_integer_size(count);
    case 'S':
        type->kind = PT_ELEMENT_BYTES;
        return true;
    case 'U':
        type->kind = PT_ELEMENT_UTF32;
        type->size *= 4;
        return true;
    case 'O':
        type->kind = PT_ELEMENT_OBJECT;
        return true;
    default:
        return false;
    }
}

static const char *describe_other_type(char letter)
{
    switch (letter) {
    case 'c':
        return "complex numbers";
    case 'V':
        return "records";
    case 'M':
    case 'm':
        return "dates or durations";
    default:
        return "elements";
    }
}

pt_status pt_element_type_parse(const char *name, pt_element_type *type, pt_error *error)
{
    const char *letter = *name && strchr("<>|=", *name) ? name + 1 : name;
    const char *digits = *letter ? letter + 1 : letter;
    const long count = isdigit((unsigned char)*digits) ? strtol(digits, NULL, 10) : 0;
    const bool is_well_formed = digits[strspn(digits, "0123456789")] == 0 && count <= MAX_STRING_LENGTH;
    pt_element_type found = {.is_big_endian = *name == '>'};
    if (!is_well_formed || !find_type(*letter, count, &found)) {
        return pt_fail(
            error, PT_BAD_INPUT,
            "an array holds %s of the type '%s'; posetty reads floats, integers, strings and objects",
            describe_other_type(*letter), name);
    }
    *type = found;
    return PT_OK;
}

bool pt_element_is_number(pt_element_type type)
{
    return type.kind != PT_ELEMENT_BYTES && type.kind != PT_ELEMENT_UTF32 && type.kind != PT_ELEMENT_OBJECT;
}

static double from_half_bits(uint64_t bits)
{
    const int exponent = (int)(bits >> 10 & 0x1f);
    const int fraction = (int)(bits & 0x3ff);
    double magnitude = fraction * 0x1p-24;
    if (exponent == 0x1f) {
        magnitude = (double)(fraction ? NAN : INFINITY);
    } else if (exponent > 0) {
        magnitude = (fraction + 0x400) * 0x1p-25 * (1 << exponent);
    }
    return bits >> 15 ? -magnitude : magnitude;
}

static double from_float_bits(uint64_t bits)
{
    const uint32_t word = (uint32_t)bits;
    float number = 0;
    memcpy(&number, &word, sizeof number);
    return (double)number;
}

static double from_double_bits(uint64_t bits)
{
    double number = 0;
    memcpy(&number, &bits, sizeof number);
    return number;
}

/* The file does not tell which processor's format it holds. As numpy does, this assumes our own. */
static double read_long_double(const uint8_t *bytes, bool is_big_endian)
{
    const bool is_swapped = is_big_endian != (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__);
    uint8_t ordered[sizeof(long double)];
    for (size_t i = 0; i < sizeof ordered; i++) {
        ordered[i] = bytes[is_swapped ? sizeof ordered - 1 - i : i];
    }
    long double number = 0;
    memcpy(&number, ordered, sizeof number);
    return (double)number;
}

static double from_signed_bits(uint64_t bits, size_t size)
{
    const uint64_t sign = (uint64_t)1 << (8 * size - 1);
    return bits & sign ? -(double)(sign - (bits ^ sign)) : (double)bits;
}

double pt_element_number(pt_element_type type, const uint8_t *bytes)
{
    const size_t size = (size_t)type.size;
    if (size > sizeof(uint64_t)) {
        return read_long_double(bytes, type.is_big_endian);
    }
    const uint64_t bits =
        type.is_big_endian ? pt_read_big_endian(bytes, size) : pt_read_little_endian(bytes, size);
    switch (type.kind) {
    case PT_ELEMENT_FLOAT:
        if (size == 2) {
            return from_half_bits(bits);
        }
        return size == 4 ? from_float_bits(bits) : from_double_bits(bits);
    case PT_ELEMENT_BFLOAT16:
        return from_float_bits(bits << 16);
    case PT_ELEMENT_SIGNED:
        return from_signed_bits(bits, size);
    default:
        return (double)bits;
    }
}

#include "base/text.h"

#include <errno.h>
#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

bool pt_text_to_number(const char *text, double *number)
{
    if (!*text || text[strspn(text, "0123456789+-.eE")]) {
        return false;
    }
    char *end = NULL;
    const double value = strtod(text, &end);
    if (*end || fabs(value) > (double)FLT_MAX) {
        return false;
    }
    *number = value;
    return true;
}

bool pt_text_to_int(const char *text, int *number)
{
    if (!*text || text[strspn(text, "0123456789+-")]) {
        return false;
    }
    char *end = NULL;
    errno = 0;
    const long value = strtol(text, &end, 10);
    if (*end || errno || value < INT_MIN || value > INT_MAX) {
        return false;
    }
    *number = (int)value;
    return true;
}

int pt_text_to_numbers(const char *text, char separator, double *numbers, int capacity)
{
    for (int count = 0; count < capacity; count++) {
        char part[64];
        const size_t length = strcspn(text, (char[]){separator, 0});
        snprintf(part, sizeof part, "%.*s", (int)length, text);
        if (length >= sizeof part || !pt_text_to_number(part, &numbers[count])) {
            break;
        }
        if (!text[length]) {
            return count + 1;
        }
        text += length + 1;
    }
    return 0;
}

bool pt_text_to_pair(const char *text, const char *separators, int *first, int *second)
{
    char head[16];
    const size_t length = strcspn(text, separators);
    if (!text[length] || length >= sizeof head) {
        return false;
    }
    snprintf(head, sizeof head, "%.*s", (int)length, text);
    return pt_text_to_int(head, first) && pt_text_to_int(text + length + 1, second);
}

bool pt_text_to_bytes(const char *text, size_t *bytes)
{
    static const char *const UNITS = "|b|k|kb|m|mb|g|gb";
    char digits[32];
    const size_t length = strspn(text, "0123456789.");
    snprintf(digits, sizeof digits, "%.*s", (int)length, text);
    const int unit = text[length] ? pt_text_choice(text + length, UNITS) : 0;
    double number = 0;
    const bool good = unit >= 0 && pt_text_to_number(digits, &number);
    for (int power = unit / 2; power > 0; power--) {
        number *= 1000;
    }
    *bytes = good ? (size_t)fmin(number, 1e15) : 0;
    return *bytes > 0;
}

int pt_text_choice(const char *text, const char *choices)
{
    int index = 0;
    for (const char *next = choices; *next; index++) {
        const size_t length = strcspn(next, "|");
        if (strlen(text) == length && strncasecmp(text, next, length) == 0) {
            return index;
        }
        next += length + (next[length] == '|');
    }
    return -1;
}

bool pt_text_ends_with(const char *text, const char *ending)
{
    const size_t length = strlen(text);
    const size_t ending_length = strlen(ending);
    return length >= ending_length && strcasecmp(text + length - ending_length, ending) == 0;
}

int pt_text_stem_length(const char *name)
{
    const char *dot = strrchr(name, '.');
    const bool numbered = dot && dot > name && strlen(dot) == 4 && strspn(dot + 1, "0123456789") == 3;
    return (int)(numbered ? (size_t)(dot - name) : strlen(name));
}

pt_choice_name pt_text_choice_name(const char *choices, int index)
{
    for (; index > 0; index--) {
        choices += strcspn(choices, "|") + 1;
    }
    pt_choice_name name;
    snprintf(name.text, sizeof name.text, "%.*s", (int)strcspn(choices, "|"), choices);
    return name;
}

pt_status pt_text_check_name(const char *name, pt_error *error)
{
    return *name && pt_text_is_printable(name)
               ? PT_OK
               : pt_fail(error, PT_BAD_INPUT, "a name must be printable text");
}

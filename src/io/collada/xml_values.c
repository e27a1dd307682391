/* Numbers and words in the text of elements and attributes. */
#include <limits.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "io/collada/xml.h"

static bool is_blank(char letter)
{
    return (unsigned char)letter <= ' ';
}

bool pt_xml_next_word(const char **text, pt_token *word)
{
    const char *start = *text;
    while (*start && is_blank(*start)) {
        start++;
    }
    const char *end = start;
    while (!is_blank(*end)) {
        end++;
    }
    *word = (pt_token){start, (int)(end - start)};
    *text = end;
    return end > start;
}

static int count_words(const char *text)
{
    int count = 0;
    for (pt_token word; pt_xml_next_word(&text, &word);) {
        count++;
    }
    return count;
}

bool pt_xml_to_float(pt_token word, float *number)
{
    char copy[64] = "";
    if (pt_token_to_float(word, number)) {
        return true;
    }
    if (word.length >= (int)sizeof copy) {
        return false;
    }
    memcpy(copy, word.text, (size_t)word.length);
    char *comma = strchr(copy, ',');
    if (comma) {
        *comma = '.';
    }
    const char *digits = copy + (*copy == '-');
    *number = 0;
    return strncmp(digits, "1.#", 3) == 0 || strncasecmp(digits, "nan", 3) == 0 ||
           strncasecmp(digits, "inf", 3) == 0 || pt_token_to_float((pt_token){copy, word.length}, number);
}

pt_xml_numbers pt_xml_floats(pt_xml *xml, const pt_xml_element *element)
{
    if (!element) {
        return (pt_xml_numbers){0};
    }
    pt_xml_numbers *known = &xml->numbers[pt_xml_index(xml, element)];
    const char *text = element->text;
    float *values = known->values ? NULL : pt_xml_allocate(xml, count_words(text), sizeof *values);
    int count = 0;
    for (pt_token word; values && pt_xml_next_word(&text, &word);) {
        if (!pt_xml_to_float(word, &values[count++])) {
            pt_xml_fail(xml, element, "\"%.*s\" in <%.40s> is not a number", PT_TOKEN_QUOTED(word),
                        element->name);
            return *known;
        }
    }
    if (values) {
        *known = (pt_xml_numbers){values, count};
    }
    return *known;
}

static bool to_int(pt_token word, int *number)
{
    char copy[16] = "";
    if (word.length < (int)sizeof copy) {
        memcpy(copy, word.text, (size_t)word.length);
    }
    return pt_text_to_int(copy, number);
}

const int *pt_xml_ints(pt_xml *xml, const pt_xml_element *element, int *count)
{
    const char *text = pt_xml_text(element);
    int *values = pt_xml_allocate(xml, count_words(text), sizeof *values);
    *count = 0;
    for (pt_token word; values && element && pt_xml_next_word(&text, &word);) {
        if (!to_int(word, &values[(*count)++])) {
            pt_xml_fail(xml, element, "\"%.*s\" in <%.40s> is not a whole number", PT_TOKEN_QUOTED(word),
                        element->name);
            *count = 0;
            break;
        }
    }
    return values;
}

const char *const *pt_xml_words(pt_xml *xml, const pt_xml_element *element, int *count)
{
    const char *text = pt_xml_text(element);
    const char **words = pt_xml_allocate(xml, count_words(text), sizeof *words);
    char *copy = pt_xml_allocate(xml, 1, strlen(text) + 1);
    *count = 0;
    for (pt_token word; words && copy && pt_xml_next_word(&text, &word); copy += word.length + 1) {
        words[(*count)++] = memcpy(copy, word.text, (size_t)word.length);
    }
    return words;
}

float pt_xml_get_float(pt_xml *xml, const pt_xml_element *element, const char *attribute, float fallback)
{
    const char *text = pt_xml_get_attribute(element, attribute);
    float number = fallback;
    if (*text && !pt_xml_to_float((pt_token){text, (int)strlen(text)}, &number)) {
        pt_xml_fail(xml, element, "%s=\"%.40s\" is not a number", attribute, text);
    }
    return number;
}

int pt_xml_get_count(pt_xml *xml, const pt_xml_element *element, const char *attribute, int fallback)
{
    const char *text = pt_xml_get_attribute(element, attribute);
    int number = fallback;
    if (*text && (!pt_text_to_int(text, &number) || number < 0)) {
        pt_xml_fail(xml, element, "%s=\"%.40s\" is not a whole number from 0 to %d", attribute, text,
                    INT_MAX);
        return fallback;
    }
    return number;
}

/* An XML file as an array of elements, parsed by libxml2. It is for a process that ends soon after, so
 * nothing is released. The first failure is kept. Every look-up takes NULL for an element, and then finds
 * nothing. */
#ifndef PT_IO_COLLADA_XML_H
#define PT_IO_COLLADA_XML_H

#include "base/arena.h"
#include "base/buffer.h"
#include "io/common/tokenizer.h"

typedef struct pt_xml_attribute {
    const char *name, *value;
} pt_xml_attribute;

/* Elements lie in the file's order, so an element's descendants are all that follow it up to its `end`. */
typedef struct pt_xml_element {
    const char *name;
    const char *text;                   /* without leading and trailing whitespace */
    const pt_xml_attribute *attributes; /* ends with an entry whose name is NULL */
    const struct pt_xml_element *parent, *end;
    long line;
} pt_xml_element;

typedef struct pt_xml_numbers {
    const float *values;
    int count;
} pt_xml_numbers;

typedef struct pt_xml {
    pt_error *error;
    bool failed;
    pt_arena arena;
    pt_xml_element *root;
    struct pt_xml_id *ids; /* sorted */
    int id_count;
    pt_xml_numbers *numbers; /* a cache of parsed numbers, by element */
} pt_xml;

/* Parses into a pt_xml whose only field set is `error`. `closing_tag` is that of the root element. */
pt_status pt_xml_parse(pt_xml *xml, const uint8_t *bytes, size_t size, const char *closing_tag);

/* xml_repair.c: appends the text with the mistakes of exporters corrected, and with its line numbers kept. */
void pt_xml_repair(const char *text, const char *end, pt_buffer *repaired);

/* The message starts with the element's line, if there is an element. */
void pt_xml_fail(pt_xml *xml, const pt_xml_element *element, const char *format, ...) PT_PRINTF(3, 4);

static inline pt_status pt_xml_status(const pt_xml *xml)
{
    return xml->failed ? xml->error->status : PT_OK;
}

/* Fails for lack of memory unless `enough`. An earlier failure is kept, and is not returned. */
static inline pt_status pt_xml_check_memory(pt_xml *xml, bool enough)
{
    if (!enough && !xml->failed) {
        xml->failed = true;
        (void)pt_fail_memory(xml->error);
    }
    return enough ? PT_OK : PT_NO_MEMORY;
}

/* Returns zeroed elements, or NULL after any failure. */
void *pt_xml_allocate(pt_xml *xml, int count, size_t size);

/* Allocates a zeroed table with an entry for each element, indexed by pt_xml_index. */
void *pt_xml_allocate_table(pt_xml *xml, size_t size);

static inline int pt_xml_index(const pt_xml *xml, const pt_xml_element *element)
{
    return (int)(element - xml->root);
}

/* A NULL name matches any element, here and in the look-ups. */
bool pt_xml_is(const pt_xml_element *element, const char *name);

/* Each returns "" if the attribute or the text is missing. */
const char *pt_xml_get_attribute(const pt_xml_element *element, const char *attribute);
const char *pt_xml_text(const pt_xml_element *element);

const pt_xml_element *pt_xml_child(const pt_xml_element *parent, const char *name);
const pt_xml_element *pt_xml_next(const pt_xml_element *sibling, const char *name);

#define PT_XML_EACH(child, parent, name)                                      \
    for (const pt_xml_element *(child) = pt_xml_child(parent, name); (child); \
         (child) = pt_xml_next(child, name))

/* The first descendant with the name. pt_xml_descendant_with also asks for an attribute's value. */
const pt_xml_element *pt_xml_descendant(const pt_xml_element *top, const char *name);
const pt_xml_element *pt_xml_descendant_with(const pt_xml_element *top, const char *name,
                                             const char *attribute, const char *value);

typedef struct pt_xml_id {
    const char *id;
    const pt_xml_element *element;
} pt_xml_id;

/* The elements that have an id, in the file's order. Exporters do repeat ids. Returns how many. */
int pt_xml_find_all(const pt_xml *xml, const char *id, const pt_xml_id **first);

/* Finds an element by an id, with or without "#". Of several matches it takes the last before `referrer`,
 * or else the first. */
const pt_xml_element *pt_xml_find(const pt_xml *xml, const char *url, const char *name,
                                  const pt_xml_element *referrer);

/* The element that an attribute refers to, or NULL. pt_xml_resolve_required also fails if it is not in the
 * file. */
const pt_xml_element *pt_xml_resolve(const pt_xml *xml, const pt_xml_element *element, const char *attribute,
                                     const char *name);
const pt_xml_element *pt_xml_resolve_required(pt_xml *xml, const pt_xml_element *element,
                                              const char *attribute, const char *name);

/* xml_values.c: takes the next word off a text; false at the text's end. */
bool pt_xml_next_word(const char **text, pt_token *word);

/* Accepts a decimal comma too, and gives 0 for the C libraries' spellings of infinity and NaN. */
bool pt_xml_to_float(pt_token word, float *number);

/* Each parses an element's text. A word of the wrong kind is a failure, and gives an empty result. */
pt_xml_numbers pt_xml_floats(pt_xml *xml, const pt_xml_element *element);
const int *pt_xml_ints(pt_xml *xml, const pt_xml_element *element, int *count);
const char *const *pt_xml_words(pt_xml *xml, const pt_xml_element *element, int *count);

/* Each returns the fallback for a missing attribute, and fails for a value of the wrong kind. */
float pt_xml_get_float(pt_xml *xml, const pt_xml_element *element, const char *attribute, float fallback);
int pt_xml_get_count(pt_xml *xml, const pt_xml_element *element, const char *attribute, int fallback);

#endif

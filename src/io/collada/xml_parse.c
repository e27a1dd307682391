/* Copies libxml2's tree into a pt_xml. */
#include <libxml/parser.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "io/collada/xml.h"
#include "os/dynamic_library.h"

typedef void error_handler(void *context, const xmlError *error);

typedef struct libxml_functions {
    void (*set_error_handler)(void *context, error_handler *handler);
    xmlDoc *(*read)(const char *text, int size, const char *url, const char *encoding, int options);
    long (*line_of)(const xmlNode *node);
} libxml_functions;

static void load(pt_xml *xml, const char *name, void *pointer)
{
    xml->failed =
        xml->failed || pt_dynamic_library_function(PT_XML_LIBRARY, name, pointer, xml->error) != PT_OK;
}

static void note_error(void *context, const xmlError *error)
{
    if (pt_xml_check_memory(context, error->code != XML_ERR_NO_MEMORY) == PT_OK &&
        error->level == XML_ERR_FATAL) {
        const char *message = error->message ? error->message : "";
        pt_xml_fail(context, NULL, "line %d: the XML is malformed: %.*s", error->line,
                    (int)strcspn(message, "\n"), message);
    }
}

static const xmlNode *element_from(const xmlNode *node)
{
    while (node && node->type != XML_ELEMENT_NODE) {
        node = node->next;
    }
    return node;
}

/* The next element in the file's order. `closed` counts the elements that end before it. */
static const xmlNode *next_element(const xmlNode *node, int *closed)
{
    const xmlNode *next = element_from(node->children);
    for (*closed = 0; !next && node->type == XML_ELEMENT_NODE; node = node->parent) {
        next = element_from(node->next);
        ++*closed;
    }
    return next;
}

static const char *trimmed_text(const xmlNode *first)
{
    static const char BLANKS[] = " \t\r\n";
    if (!first || first->type != XML_TEXT_NODE || !first->content) {
        return "";
    }
    char *text = (char *)first->content + strspn((char *)first->content, BLANKS);
    for (size_t length = strlen(text); length > 0 && strchr(BLANKS, text[length - 1]); length--) {
        text[length - 1] = '\0';
    }
    return text;
}

static const pt_xml_attribute *copy_attributes(pt_xml *xml, const xmlNode *node)
{
    static const pt_xml_attribute NONE = {0};
    int count = 0;
    for (const xmlAttr *attribute = node->properties; attribute; attribute = attribute->next) {
        count++;
    }
    pt_xml_attribute *copies = count > 0 ? pt_xml_allocate(xml, count + 1, sizeof *copies) : NULL;
    count = 0;
    for (const xmlAttr *attribute = node->properties; copies && attribute; attribute = attribute->next) {
        copies[count++] =
            (pt_xml_attribute){(const char *)attribute->name, trimmed_text(attribute->children)};
    }
    return copies ? copies : &NONE;
}

static void copy_tree(pt_xml *xml, const libxml_functions *libxml, const xmlNode *root)
{
    int count = 0;
    int closed = 0;
    for (const xmlNode *node = root; node; node = next_element(node, &closed)) {
        count++;
    }
    xml->root = pt_xml_allocate(xml, count, sizeof *xml->root);
    pt_xml_element *open = NULL;
    pt_xml_element *element = xml->root;
    for (const xmlNode *node = root; element && node; element++) {
        *element = (pt_xml_element){(const char *)node->name, trimmed_text(node->children),
                                    copy_attributes(xml, node), open, .line = libxml->line_of(node)};
        open = element;
        for (node = next_element(node, &closed); open && closed > 0; closed--) {
            open->end = element + 1;
            open = open->parent ? &xml->root[pt_xml_index(xml, open->parent)] : NULL;
        }
    }
}

static int compare_ids(const void *a, const void *b)
{
    const pt_xml_id *first = a;
    const pt_xml_id *second = b;
    const int order = strcmp(first->id, second->id);
    return order ? order : (int)(first->element - second->element);
}

static void index_ids(pt_xml *xml)
{
    xml->ids = pt_xml_allocate_table(xml, sizeof *xml->ids);
    if (!xml->ids) {
        return;
    }
    for (const pt_xml_element *element = xml->root; element < xml->root->end; element++) {
        if (*pt_xml_get_attribute(element, "id")) {
            xml->ids[xml->id_count++] = (pt_xml_id){pt_xml_get_attribute(element, "id"), element};
        }
    }
    qsort(xml->ids, (size_t)xml->id_count, sizeof *xml->ids, compare_ids);
}

/* The end of the root element, after which all text is ignored. NULL if the root is never closed. */
static const char *find_end(const char *text, size_t size, const char *closing_tag)
{
    for (size_t at = size; at-- > 0;) {
        if (size - at > strlen(closing_tag) && memcmp(text + at, closing_tag, strlen(closing_tag)) == 0) {
            const char *bracket = memchr(text + at, '>', size - at);
            return bracket ? bracket + 1 : NULL;
        }
    }
    return NULL;
}

pt_status pt_xml_parse(pt_xml *xml, const uint8_t *bytes, size_t size, const char *closing_tag)
{
    const char *end = find_end((const char *)bytes, size, closing_tag);
    if (!end) {
        pt_xml_fail(xml, NULL, "there is no %s>, so the file is cut short", closing_tag);
    } else if (memchr(bytes, 0, (size_t)(end - (const char *)bytes))) {
        pt_xml_fail(xml, NULL, "there is a zero byte in its text, so the file is damaged");
    }
    libxml_functions libxml;
    load(xml, "xmlSetStructuredErrorFunc", (void *)&libxml.set_error_handler);
    load(xml, "xmlReadMemory", (void *)&libxml.read);
    load(xml, "xmlGetLineNo", (void *)&libxml.line_of);
    if (xml->failed) {
        return xml->error->status;
    }
    pt_buffer text = {0};
    pt_xml_repair((const char *)bytes, end, &text);
    if (pt_xml_check_memory(xml, !text.failed && text.size <= INT_MAX) != PT_OK) {
        return xml->error->status;
    }
    libxml.set_error_handler(xml, note_error);
    const int options =
        XML_PARSE_NONET | XML_PARSE_HUGE | XML_PARSE_NOCDATA | XML_PARSE_BIG_LINES | XML_PARSE_NODICT;
    const xmlDoc *document = libxml.read((const char *)text.bytes, (int)text.size, NULL, NULL, options);
    pt_buffer_release(&text);
    if (!document || !element_from(document->children)) {
        pt_xml_fail(xml, NULL, "the XML is malformed");
        return xml->error->status;
    }
    copy_tree(xml, &libxml, element_from(document->children));
    index_ids(xml);
    xml->numbers = pt_xml_allocate_table(xml, sizeof *xml->numbers);
    return pt_xml_status(xml);
}

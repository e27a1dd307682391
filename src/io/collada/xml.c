#include "io/collada/xml.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/scalar.h"

void pt_xml_fail(pt_xml *xml, const pt_xml_element *element, const char *format, ...)
{
    if (xml->failed) {
        return;
    }
    char message[sizeof xml->error->message];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    xml->failed = true;
    pt_error_set(xml->error, PT_BAD_INPUT, "%s", message);
    if (element) {
        pt_error_locate(xml->error, "line %ld", element->line);
    }
}

void *pt_xml_allocate(pt_xml *xml, int count, size_t size)
{
    void *memory = xml->failed ? NULL : pt_arena_allocate_zeroed(&xml->arena, pt_max(count, 1), size);
    pt_xml_check_memory(xml, memory != NULL);
    return memory;
}

void *pt_xml_allocate_table(pt_xml *xml, size_t size)
{
    return xml->failed ? NULL : pt_xml_allocate(xml, pt_xml_index(xml, xml->root->end), size);
}

bool pt_xml_is(const pt_xml_element *element, const char *name)
{
    return element && (!name || strcmp(element->name, name) == 0);
}

const char *pt_xml_get_attribute(const pt_xml_element *element, const char *attribute)
{
    for (const pt_xml_attribute *own = element ? element->attributes : NULL; own && own->name; own++) {
        if (strcmp(own->name, attribute) == 0) {
            return own->value;
        }
    }
    return "";
}

const char *pt_xml_text(const pt_xml_element *element)
{
    return element ? element->text : "";
}

static const pt_xml_element *first_sibling(const pt_xml_element *from, const pt_xml_element *end,
                                           const char *name)
{
    while (from < end && !pt_xml_is(from, name)) {
        from = from->end;
    }
    return from < end ? from : NULL;
}

const pt_xml_element *pt_xml_child(const pt_xml_element *parent, const char *name)
{
    return parent ? first_sibling(parent + 1, parent->end, name) : NULL;
}

const pt_xml_element *pt_xml_next(const pt_xml_element *sibling, const char *name)
{
    return sibling && sibling->parent ? first_sibling(sibling->end, sibling->parent->end, name) : NULL;
}

const pt_xml_element *pt_xml_descendant_with(const pt_xml_element *top, const char *name,
                                             const char *attribute, const char *value)
{
    for (const pt_xml_element *element = top; top && ++element < top->end;) {
        if (pt_xml_is(element, name) &&
            (!attribute || strcmp(pt_xml_get_attribute(element, attribute), value) == 0)) {
            return element;
        }
    }
    return NULL;
}

const pt_xml_element *pt_xml_descendant(const pt_xml_element *top, const char *name)
{
    return pt_xml_descendant_with(top, name, NULL, NULL);
}

int pt_xml_find_all(const pt_xml *xml, const char *id, const pt_xml_id **first)
{
    int low = 0;
    for (int high = xml->id_count; low < high;) {
        const int middle = (low + high) / 2;
        const bool is_later = strcmp(xml->ids[middle].id, id) < 0;
        low = is_later ? middle + 1 : low;
        high = is_later ? high : middle;
    }
    int count = 0;
    while (low + count < xml->id_count && strcmp(xml->ids[low + count].id, id) == 0) {
        count++;
    }
    *first = &xml->ids[low];
    return count;
}

const pt_xml_element *pt_xml_find(const pt_xml *xml, const char *url, const char *name,
                                  const pt_xml_element *referrer)
{
    const pt_xml_id *ids = NULL;
    const int count = pt_xml_find_all(xml, url + (*url == '#'), &ids);
    const pt_xml_element *found = NULL;
    for (int i = 0; i < count; i++) {
        if (pt_xml_is(ids[i].element, name) && (!found || (referrer && ids[i].element < referrer))) {
            found = ids[i].element;
        }
    }
    return found;
}

const pt_xml_element *pt_xml_resolve(const pt_xml *xml, const pt_xml_element *element, const char *attribute,
                                     const char *name)
{
    return pt_xml_find(xml, pt_xml_get_attribute(element, attribute), name, element);
}

const pt_xml_element *pt_xml_resolve_required(pt_xml *xml, const pt_xml_element *element,
                                              const char *attribute, const char *name)
{
    const pt_xml_element *found = pt_xml_resolve(xml, element, attribute, name);
    if (element && !found) {
        pt_xml_fail(xml, element, "<%.40s> refers to \"%.80s\", which is not in this file", element->name,
                    pt_xml_get_attribute(element, attribute));
    }
    return found;
}

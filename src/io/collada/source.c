/* The arrays that <input> elements lead to. */
#include <string.h>

#include "io/collada/reader.h"

const pt_xml_element *pt_collada_input(const pt_xml_element *parent, const char *semantic)
{
    PT_XML_EACH (input, parent, "input") {
        if (strcmp(pt_xml_get_attribute(input, "semantic"), semantic) == 0) {
            return input;
        }
    }
    return NULL;
}

const pt_xml_element *pt_collada_source(pt_xml *xml, const pt_xml_element *parent, const char *semantic)
{
    return pt_xml_resolve_required(xml, pt_collada_input(parent, semantic), "source", "source");
}

const pt_xml_element *pt_collada_float_array(const pt_xml *xml, const pt_xml_element *source)
{
    const pt_xml_element *own = pt_xml_child(source, "float_array");
    return own ? own : pt_xml_resolve(xml, pt_xml_descendant(source, "accessor"), "source", "float_array");
}

pt_collada_array pt_collada_read_array(pt_xml *xml, const pt_xml_element *source)
{
    const pt_xml_element *accessor = pt_xml_descendant(source, "accessor");
    const pt_xml_numbers numbers = pt_xml_floats(xml, pt_collada_float_array(xml, source));
    const int offset = pt_xml_get_count(xml, accessor, "offset", 0);
    const int stride = pt_max(pt_xml_get_count(xml, accessor, "stride", 1), 1);
    const int count = pt_xml_get_count(xml, accessor, "count", numbers.count / stride);
    const int64_t needed = offset + (int64_t)count * stride;
    if (count > 0 && needed > numbers.count) {
        pt_xml_fail(xml, source, "the source \"%.80s\" has %d numbers, but its accessor needs %lld",
                    pt_xml_get_attribute(source, "id"), numbers.count, (long long)needed);
    }
    return xml->failed || count == 0 ? (pt_collada_array){.stride = stride}
                                     : (pt_collada_array){numbers.values + offset, count, stride};
}

const char *const *pt_collada_read_names(pt_xml *xml, const pt_xml_element *source, int *count)
{
    static const char *const ARRAYS[] = {"Name_array", "IDREF_array", "SIDREF_array"};
    const pt_xml_element *array = NULL;
    for (int i = 0; !array && i < PT_COUNT_OF(ARRAYS); i++) {
        array = pt_xml_child(source, ARRAYS[i]);
    }
    return pt_xml_words(xml, array, count);
}

pt_collada_array pt_collada_read_positions(pt_xml *xml, const pt_xml_element *geometry)
{
    const pt_xml_element *vertices = pt_xml_child(pt_xml_child(geometry, "mesh"), "vertices");
    const pt_xml_element *source = pt_collada_source(xml, vertices, "POSITION");
    pt_collada_array positions = pt_collada_read_array(xml, source);
    if (positions.count > 0 && positions.stride < 3) {
        pt_xml_fail(xml, source, "a position needs 3 numbers, not %d", positions.stride);
        positions.count = 0;
    }
    return positions;
}

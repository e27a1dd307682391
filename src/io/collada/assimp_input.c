/* One <mesh> as a Collada file of its own, in the plain form that every version of Assimp reads alike.
 * Nothing is copied but numbers, and ids are the indices of elements. */
#include <string.h>

#include "io/collada/reader.h"

bool pt_collada_has_faces(const pt_xml_element *element)
{
    return pt_xml_descendant(element, "p") && strcmp(pt_xml_get_attribute(element, "count"), "0") != 0 &&
           (pt_xml_is(element, "triangles") || pt_xml_is(element, "polylist") ||
            pt_xml_is(element, "polygons") || pt_xml_is(element, "trifans") ||
            pt_xml_is(element, "tristrips"));
}

/* An input belongs to the primitive, or is shared by all primitives in <vertices>. */
static const pt_xml_element *find_input(const pt_xml_element *primitive, const char *semantic, int skipped)
{
    const pt_xml_element *const parents[] = {primitive, pt_xml_child(primitive->parent, "vertices")};
    for (int i = 0; i < PT_COUNT_OF(parents); i++) {
        PT_XML_EACH (input, parents[i], "input") {
            if (strcmp(pt_xml_get_attribute(input, "semantic"), semantic) == 0 && skipped-- == 0) {
                return input;
            }
        }
    }
    return NULL;
}

const pt_xml_element *pt_collada_uv_input(const pt_xml_element *primitive, int set)
{
    return find_input(primitive, "TEXCOORD", set);
}

static void write_accessor(pt_buffer *text, int id, int count, int stride, int offset)
{
    pt_buffer_printf(
        text, "</float_array><technique_common><accessor source='#a%d' count='%d' stride='%d' offset='%d'>",
        id, count, stride, offset);
    for (int i = 0; i < pt_min(stride, 4); i++) {
        pt_buffer_printf(text, "<param name='%c' type='float'/>", "RGBA"[i]);
    }
    pt_buffer_append_text(text, "</accessor></technique_common></source>");
}

/* Assimp fails on some of the ways to write 0, or what is not finite. */
static void write_source(pt_xml *xml, const pt_xml_element *source, pt_buffer *text)
{
    const pt_collada_array array = pt_collada_read_array(xml, source);
    const pt_xml_element *element = pt_collada_float_array(xml, source);
    const pt_xml_numbers numbers = pt_xml_floats(xml, element);
    const int id = pt_xml_index(xml, source);
    pt_buffer_printf(text, "<source id='s%d'><float_array id='a%d' count='%d'>", id, id, numbers.count);
    const char *words = pt_xml_text(element);
    pt_token word;
    for (int i = 0; i < numbers.count && pt_xml_next_word(&words, &word); i++) {
        word = numbers.values[i] == 0 ? (pt_token){"0", 1} : word;
        pt_buffer_append(text, word.text, (size_t)word.length);
        pt_buffer_append(text, " ", 1);
    }
    write_accessor(text, id, array.count, array.stride,
                   array.values ? (int)(array.values - numbers.values) : 0);
}

/* The source of the tangents, whose id is 0. */
static void write_position_numbers(int count, pt_buffer *text)
{
    pt_buffer_printf(text, "<source id='s0'><float_array id='a0' count='%d'>", 2 * count);
    for (int i = 0; i < count; i++) {
        pt_buffer_printf(text, "%d %d ", i % PT_COLLADA_RADIX, i / PT_COLLADA_RADIX);
    }
    write_accessor(text, 0, count, 2, 0);
}

/* The inputs that a surface can use. */
static const struct {
    const char *semantic;
    int set;
} USED[] = {{"POSITION", 0}, {"NORMAL", 0}, {"TEXCOORD", 0}, {"TEXCOORD", 1}, {"COLOR", 0}};

/* NULL if the primitive has no such input, or if its source is missing or empty, as some exporters leave
 * it. */
static const pt_xml_element *used_source(pt_xml *xml, const pt_xml_element *primitive, int use)
{
    const pt_xml_element *input = find_input(primitive, USED[use].semantic, USED[use].set);
    const pt_xml_element *source = pt_xml_resolve(xml, input, "source", "source");
    return pt_collada_read_array(xml, source).count > 0 ? source : NULL;
}

/* Assimp counts the indices of a corner by the inputs that it knows, and takes the last VERTEX for its own.
 */
static void write_inputs(pt_xml *xml, const pt_xml_element *primitive, pt_buffer *text)
{
    const int vertex_offset = pt_xml_get_count(xml, pt_collada_input(primitive, "VERTEX"), "offset", 0);
    int last_offset = 0;
    PT_XML_EACH (input, primitive, "input") {
        last_offset = pt_max(last_offset, pt_xml_get_count(xml, input, "offset", 0));
    }
    pt_buffer_printf(text, "<input semantic='VERTEX' source='#v' offset='%d'/>", last_offset);
    pt_buffer_printf(text, "<input semantic='VERTEX' source='#v' offset='%d'/>", vertex_offset);
    for (int use = 1; use < PT_COUNT_OF(USED); use++) {
        const pt_xml_element *source = used_source(xml, primitive, use);
        const pt_xml_element *input = find_input(primitive, USED[use].semantic, USED[use].set);
        if (source) {
            pt_buffer_printf(text, "<input semantic='%s' source='#s%d' offset='%d' set='%d'/>",
                             USED[use].semantic, pt_xml_index(xml, source),
                             input->parent == primitive ? pt_xml_get_count(xml, input, "offset", 0)
                                                        : vertex_offset,
                             USED[use].set);
        }
    }
}

/* Assimp loops for ever on anything but whole numbers. */
static void write_indices(pt_xml *xml, const pt_xml_element *list, pt_buffer *text)
{
    const char *rest = list->text;
    pt_buffer_printf(text, "<%s>", list->name);
    for (pt_token word; pt_xml_next_word(&rest, &word);) {
        const int sign = word.length > 1 && *word.text == '-';
        if ((int)strspn(word.text + sign, "0123456789") != word.length - sign) {
            pt_xml_fail(xml, list, "\"%.*s\" in <%s> is not a whole number", PT_TOKEN_QUOTED(word),
                        list->name);
        }
        pt_buffer_append(text, word.text, (size_t)word.length);
        pt_buffer_append(text, " ", *rest != '\0');
    }
    pt_buffer_printf(text, "</%s>", list->name);
}

/* `written` lists the sources that earlier primitives have written. */
static void write_sources(pt_xml *xml, const pt_xml_element *primitive, pt_buffer *written, pt_buffer *text)
{
    for (int use = 0; use < PT_COUNT_OF(USED); use++) {
        const pt_xml_element *source = used_source(xml, primitive, use);
        const pt_xml_element *const *earlier = (const void *)written->bytes;
        for (size_t i = 0; source && i < written->size / sizeof(void *); i++) {
            source = earlier[i] == source ? NULL : source;
        }
        if (source) {
            pt_buffer_append(written, (const void *)&source, sizeof(void *));
            write_source(xml, source, text);
        }
    }
}

static void write_primitive(pt_xml *xml, const pt_xml_element *primitive, pt_buffer *written, pt_buffer *text)
{
    const pt_xml_element *positions = used_source(xml, primitive, 0);
    pt_buffer_printf(text, "<geometry id='g%d'><mesh>", pt_xml_index(xml, primitive));
    write_sources(xml, primitive, written, text);
    pt_buffer_printf(text,
                     "<vertices id='v'><input semantic='POSITION' source='#s%d'/>"
                     "<input semantic='TANGENT' source='#s0'/></vertices><%s count='%d'>",
                     positions ? pt_xml_index(xml, positions) : 0, primitive->name,
                     pt_xml_get_count(xml, primitive, "count", 1));
    write_inputs(xml, primitive, text);
    for (const pt_xml_element *list = primitive + 1; list < primitive->end; list++) {
        if ((pt_xml_is(list, "p") || pt_xml_is(list, "vcount")) && *list->text) {
            write_indices(xml, list, text);
        }
    }
    pt_buffer_printf(text, "</%s></mesh></geometry>", primitive->name);
}

void pt_collada_write_mesh(pt_xml *xml, const pt_xml_element *mesh, int position_count, pt_buffer *text)
{
    pt_buffer written = {0};
    pt_buffer_append_text(text, "<COLLADA version='1.4.1'><library_geometries><geometry id='g0'><mesh>");
    write_position_numbers(position_count, text);
    pt_buffer_append_text(text, "</mesh></geometry>");
    PT_XML_EACH (primitive, mesh, NULL) {
        if (pt_collada_has_faces(primitive)) {
            write_primitive(xml, primitive, &written, text);
        }
    }
    pt_buffer_append_text(text, "</library_geometries><library_visual_scenes><visual_scene id='scene'>");
    PT_XML_EACH (primitive, mesh, NULL) {
        if (pt_collada_has_faces(primitive)) {
            pt_buffer_printf(text, "<node><instance_geometry url='#g%d'/></node>",
                             pt_xml_index(xml, primitive));
        }
    }
    pt_buffer_append_text(text, "</visual_scene></library_visual_scenes>"
                                "<scene><instance_visual_scene url='#scene'/></scene></COLLADA>");
    pt_xml_check_memory(xml, !written.failed);
    pt_buffer_release(&written);
}

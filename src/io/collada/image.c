/* The pictures that effects use. */
#include <stdlib.h>
#include <string.h>

#include "io/collada/reader.h"

/* -1 unless the text starts with two hexadecimal digits. */
static int hex_byte(const char *text)
{
    static const char DIGITS[] = "0123456789abcdefABCDEF";
    const bool is_hex = text[0] && text[1] && strchr(DIGITS, text[0]) && strchr(DIGITS, text[1]);
    return is_hex ? (int)strtol((char[]){text[0], text[1], '\0'}, NULL, 16) : -1;
}

static const pt_image *read_embedded(pt_collada_reader *reader, const pt_xml_element *data,
                                     pt_texture_content content)
{
    const pt_image **image = &reader->embedded[pt_xml_index(reader->xml, data)];
    if (*image) {
        return *image;
    }
    pt_buffer bytes = {0};
    for (const char *at = data->text; *at; at++) {
        const int byte = hex_byte(at);
        if (byte >= 0) {
            pt_buffer_append(&bytes, &(uint8_t){(uint8_t)byte}, 1);
            at++;
        }
    }
    pt_error why;
    if (pt_xml_check_memory(reader->xml, !bytes.failed) == PT_OK &&
        pt_image_create(bytes.bytes, bytes.size, content, image, &why) != PT_OK &&
        pt_xml_check_memory(reader->xml, why.status != PT_NO_MEMORY) == PT_OK) {
        pt_report(&reader->source->options->warnings, "%s: going on without the texture on line %ld: %s",
                  reader->source->path, data->line, why.message);
    }
    pt_buffer_release(&bytes);
    return *image;
}

/* The URL may be a plain path, or any mixture of a path and a URL. */
static const pt_image *read_file(pt_collada_reader *reader, const char *url, pt_texture_content content)
{
    static const char SCHEME[] = "file://";
    pt_buffer path = {0};
    for (const char *at = url + (strncmp(url, SCHEME, strlen(SCHEME)) == 0 ? strlen(SCHEME) : 0); *at; at++) {
        const int escaped = *at == '%' ? hex_byte(at + 1) : -1;
        pt_buffer_append(&path, escaped > 0 ? &(char){(char)escaped} : at, 1);
        at += escaped > 0 ? 2 : 0;
    }
    const char *name = pt_buffer_text(&path);
    const bool has_name = pt_xml_check_memory(reader->xml, !path.failed) == PT_OK && *name;
    const pt_image *image =
        has_name ? pt_image_cache_load(&reader->images, reader->source, name, content) : NULL;
    pt_buffer_release(&path);
    return image;
}

static const pt_image *read_image(pt_collada_reader *reader, const pt_xml_element *image,
                                  pt_texture_content content)
{
    const pt_xml_element *from = pt_xml_child(image, "init_from");
    const pt_xml_element *data = from ? pt_xml_child(from, "hex") : pt_xml_child(image, "data");
    if (*pt_xml_text(data)) {
        return read_embedded(reader, data, content);
    }
    return read_file(reader, pt_xml_text(pt_xml_child(from, "ref") ? pt_xml_child(from, "ref") : from),
                     content);
}

/* In 1.4 a sampler names a surface, which names an image; in 1.5 it links to the image. Many exporters leave
 * out one step or both. */
static const pt_xml_element *find_image(const pt_xml *xml, const pt_xml_element *effect,
                                        const pt_xml_element *sampler, const char *name)
{
    if (pt_xml_child(sampler, "instance_image")) {
        return pt_xml_resolve(xml, pt_xml_child(sampler, "instance_image"), "url", "image");
    }
    name = sampler ? pt_xml_text(pt_xml_child(sampler, "source")) : name;
    const pt_xml_element *from =
        pt_xml_descendant(pt_xml_descendant_with(effect, "newparam", "sid", name), "init_from");
    name = from ? from->text : name;
    const pt_xml_element *image = pt_xml_find(xml, name, "image", NULL);
    return image ? image
                 : pt_xml_descendant_with(pt_xml_child(xml->root, "library_images"), "image", "name", name);
}

static pt_wrap read_wrap(const pt_xml_element *sampler, const char *name)
{
    const char *mode = pt_xml_text(pt_xml_child(sampler, name));
    if (strcmp(mode, "MIRROR") == 0) {
        return PT_WRAP_MIRROR;
    }
    return strcmp(mode, "CLAMP") == 0 ? PT_WRAP_CLAMP : PT_WRAP_REPEAT;
}

/* Reads a value of Maya's extension, which other exporters write too. 0 counts as not stated. */
static float read_placement(pt_xml *xml, const pt_xml_element *texture, const char *name, float fallback)
{
    const pt_xml_numbers numbers = pt_xml_floats(xml, pt_xml_descendant(texture, name));
    return numbers.count > 0 && numbers.values[0] != 0 ? numbers.values[0] : fallback;
}

pt_classic_map pt_collada_read_map(pt_collada_reader *reader, const pt_xml_element *effect,
                                   const pt_xml_element *texture, pt_texture_content content)
{
    pt_xml *xml = reader->xml;
    const char *name = pt_xml_get_attribute(texture, "texture");
    const pt_xml_element *sampler =
        pt_xml_child(pt_xml_descendant_with(effect, "newparam", "sid", name), "sampler2D");
    const pt_xml_element *image = *name ? find_image(xml, effect, sampler, name) : NULL;
    if (*name && !image) {
        pt_report(&reader->source->options->warnings,
                  "%s: going on without the texture \"%.80s\": it names no image", reader->source->path,
                  name);
    }
    return (pt_classic_map){
        .image = read_image(reader, image, content),
        .scale = {read_placement(xml, texture, "repeatU", 1), read_placement(xml, texture, "repeatV", 1)},
        .offset = {read_placement(xml, texture, "offsetU", 0), read_placement(xml, texture, "offsetV", 0)},
        .wrap_u = read_wrap(sampler, "wrap_s"),
        .wrap_v = read_wrap(sampler, "wrap_t")};
}

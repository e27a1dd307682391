/* Materials, from the common profile of their effects. */
#include <string.h>

#include "io/collada/reader.h"

/* A material as one primitive of a mesh uses it. */
typedef struct material_use {
    pt_collada_reader *reader;
    const pt_xml_element *effect;
    const pt_xml_element *shader;  /* <phong>, <lambert> and so on */
    const pt_xml_element *binding; /* the <instance_material> */
    const char *second_set; /* the file's number for the primitive's second UV set; "" if it has none */
} material_use;

/* Leaves `values` as they are if the property has no numbers, itself or through a parameter. */
static void read_factors(const material_use *use, const char *property, float *values, int count)
{
    const pt_xml_element *value = pt_xml_child(pt_xml_child(use->shader, property), NULL);
    if (pt_xml_is(value, "param")) {
        value = pt_xml_child(
            pt_xml_descendant_with(use->effect, "newparam", "sid", pt_xml_get_attribute(value, "ref")), NULL);
        value = pt_xml_is(value, "semantic") ? pt_xml_next(value, NULL) : value;
    }
    const pt_xml_numbers numbers = pt_xml_floats(use->reader->xml, value);
    for (int i = 0; i < pt_min(numbers.count, count); i++) {
        values[i] = pt_clampf(numbers.values[i], 0, 1);
    }
}

static pt_vec3 read_colour(const material_use *use, const char *property, pt_vec3 fallback)
{
    float values[3] = {fallback.x, fallback.y, fallback.z};
    read_factors(use, property, values, 3);
    return (pt_vec3){values[0], values[1], values[2]};
}

static pt_classic_map read_map(const material_use *use, const pt_xml_element *property,
                               pt_texture_content content)
{
    const pt_xml_element *texture = pt_xml_child(property, "texture");
    pt_classic_map map = pt_collada_read_map(use->reader, use->effect, texture, content);
    const pt_xml_element *input = pt_xml_descendant_with(use->binding, "bind_vertex_input", "semantic",
                                                         pt_xml_get_attribute(texture, "texcoord"));
    map.uv_set = *use->second_set && strcmp(pt_xml_get_attribute(input, "input_set"), use->second_set) == 0;
    return map;
}

static bool is_from_autodesk(const pt_xml *xml)
{
    const pt_xml_element *asset = pt_xml_child(xml->root, "asset");
    return strstr(pt_xml_text(pt_xml_descendant(asset, "authoring_tool")), "FBX COLLADA") != NULL;
}

/* Autodesk's exporter writes RGB_ZERO above every map, which it means as in FBX: by its alpha, or else with
 * white for opaque. Other exporters write an RGB mode above a colour map whose alpha cuts holes. */
static void apply_opaque_mode(const material_use *use, const char *mode, float factor,
                              pt_classic_material *classic)
{
    const bool is_colour_map = classic->opacity_map.image == classic->colour_map.image;
    const bool is_rgb = strncmp(mode, "RGB", 3) == 0;
    classic->opacity_channel = is_colour_map ? PT_CHANNEL_ALPHA : PT_CHANNEL_AUTO;
    if (is_rgb && (is_colour_map || is_from_autodesk(use->reader->xml))) {
        return;
    }
    classic->opacity_channel = is_rgb ? PT_CHANNEL_GREY : classic->opacity_channel;
    if (strstr(mode, "_ZERO")) {
        classic->opacity_map.transparency = factor;
        classic->opacity_map.image = factor > 0 ? classic->opacity_map.image : NULL;
    }
}

/* `opaque` says whether the alpha or the brightness of <transparent> counts, and whether 1 or 0 is opaque.
 * Several exporters write an opaque material as fully transparent. */
static void read_opacity(const material_use *use, pt_classic_material *classic)
{
    const pt_xml_element *transparent = pt_xml_child(use->shader, "transparent");
    const char *mode = pt_xml_get_attribute(transparent, "opaque");
    const bool zero_is_opaque = strstr(mode, "_ZERO") != NULL;
    float colour[4] = {1, 1, 1, 1};
    float factor = 1;
    read_factors(use, "transparent", colour, 4);
    read_factors(use, "transparency", &factor, 1);
    const float brightness = 0.212671F * colour[0] + 0.715160F * colour[1] + 0.072169F * colour[2];
    const float coverage = factor * (strncmp(mode, "RGB", 3) == 0 ? brightness : colour[3]);
    const float opacity = zero_is_opaque ? 1 - coverage : coverage;
    classic->opacity = opacity < 0.001F || opacity > 0.999F ? 1 : opacity;
    classic->opacity_map = read_map(use, transparent, PT_TEXTURE_COLOUR);
    if (pt_xml_child(transparent, "texture")) {
        classic->opacity = zero_is_opaque ? 1 : classic->opacity;
        apply_opaque_mode(use, mode, factor, classic);
    }
}

static pt_classic_material read_effect(const material_use *use)
{
    pt_classic_material classic = pt_classic_material_default();
    const pt_xml_element *emission = pt_xml_child(use->shader, "emission");
    const bool is_emissive_only = pt_xml_is(use->shader, "constant") && emission;
    classic.diffuse = read_colour(use, "diffuse", is_emissive_only ? (pt_vec3){0, 0, 0} : classic.diffuse);
    classic.emission = read_colour(use, "emission", classic.emission);
    classic.colour_map = read_map(use, pt_xml_child(use->shader, "diffuse"), PT_TEXTURE_COLOUR);
    classic.emission_map = read_map(use, emission, PT_TEXTURE_COLOUR);
    const pt_xml_element *bump = pt_xml_descendant(use->effect, "bump");
    if (strcmp(pt_xml_get_attribute(bump, "bumptype"), "HEIGHTFIELD") != 0) {
        classic.normal_map = read_map(use, bump, PT_TEXTURE_DATA);
    }
    read_opacity(use, &classic);
    return classic;
}

static const pt_xml_element *find_shader(const pt_xml_element *effect)
{
    static const char *const SHADERS[] = {"phong", "blinn", "lambert", "constant"};
    const pt_xml_element *shader = NULL;
    for (int i = 0; !shader && i < PT_COUNT_OF(SHADERS); i++) {
        shader = pt_xml_descendant(pt_xml_child(effect, "profile_COMMON"), SHADERS[i]);
    }
    return shader;
}

/* A primitive names a symbol that its instance binds, or in some files the material itself. */
static const pt_xml_element *find_material(const pt_xml *xml, const pt_xml_element *instance,
                                           const pt_xml_element *primitive, const pt_xml_element **binding)
{
    *binding = pt_xml_descendant_with(instance, "instance_material", "symbol",
                                      pt_xml_get_attribute(primitive, "material"));
    const pt_xml_element *direct = *binding ? NULL : pt_xml_resolve(xml, primitive, "material", "material");
    if (!*binding && !direct) {
        *binding = pt_xml_descendant(instance, "instance_material");
    }
    return direct ? direct : pt_xml_resolve(xml, *binding, "target", "material");
}

const pt_material *pt_collada_material(pt_collada_reader *reader, const pt_xml_element *instance,
                                       const pt_xml_element *primitive)
{
    pt_xml *xml = reader->xml;
    material_use use = {.reader = reader,
                        .second_set = pt_xml_get_attribute(pt_collada_uv_input(primitive, 1), "set")};
    const pt_xml_element *material = find_material(xml, instance, primitive, &use.binding);
    use.effect = pt_xml_resolve(xml, pt_xml_child(material, "instance_effect"), "url", "effect");
    use.shader = find_shader(use.effect);
    if (strcmp(use.second_set, pt_xml_get_attribute(pt_collada_uv_input(primitive, 0), "set")) == 0) {
        use.second_set = "";
    }

    /* A material that may use a second UV set is not shared. The root's entry is for primitives with no
     * material. */
    const pt_material *own = NULL;
    const pt_material **converted =
        *use.second_set ? &own : &reader->materials[material ? pt_xml_index(xml, material) : 0];
    if (!*converted) {
        pt_classic_material classic = read_effect(&use);
        const char *name =
            pt_xml_get_attribute(material, *pt_xml_get_attribute(material, "name") ? "name" : "id");
        classic.name = (pt_token){name, (int)strlen(name)};
        xml->failed = xml->failed ||
                      pt_material_from_classic(&classic, &reader->opacities, converted, xml->error) != PT_OK;
    }
    return *converted;
}

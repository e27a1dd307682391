/* Materials: FBX's own Lambert and Phong, and the physically based materials that Maya and 3ds Max add
 * beside them. */
#include "io/fbx/geometry.h"

/* The properties that a texture may be linked to, after the last '|' and in lower case, best first. */
static const char *const MAP_PROPERTIES[PT_FBX_MAP_COUNT][10] = {
    [PT_FBX_COLOUR_MAP] = {"basecolor", "basecolormap", "base_color_map", "tex_color_map", "diffusecolor",
                           "texmap_diffuse", "diffusetexture", "diffusemap"},
    [PT_FBX_OPACITY_MAP] = {"opacity", "alphamap", "opacity_map", "cutout_map", "transparentcolor",
                            "transparencyfactor"},
    [PT_FBX_EMISSION_MAP] = {"emissioncolor", "emissionmap", "emit_color_map", "tex_emissive_map",
                             "emissivecolor", "emissivefactor"},
    [PT_FBX_NORMAL_MAP] = {"normalcamera", "normalmap", "norm_map", "tex_normal_map", "normalmaptexture"},
};

/* The colour, metalness and roughness of each physical material. */
static const char *const PHYSICAL_PROPERTIES[][3] = {
    {"Maya|baseColor", "Maya|metalness", "Maya|specularRoughness"},
    {"Maya|base_color", "Maya|metallic", "Maya|roughness"},
    {"3dsMax|main|baseColor", "3dsMax|main|metalness", "3dsMax|main|roughness"},
    {"3dsMax|Parameters|base_color", "3dsMax|Parameters|metalness", "3dsMax|Parameters|roughness"},
};

static pt_token last_component(pt_token property)
{
    const char *bar = property.length > 0 ? memrchr(property.text, '|', (size_t)property.length) : NULL;
    return bar ? (pt_token){bar + 1, (int)(property.text + property.length - bar - 1)} : property;
}

static const pt_fbx_object *find_texture(pt_fbx_file *file, const pt_fbx_material_slot *slot, pt_fbx_map map)
{
    for (const char *const *name = MAP_PROPERTIES[map]; slot->material && *name; name++) {
        PT_FBX_EACH_LINK (link, slot->material->sources, PT_FBX_TEXTURE) {
            const bool is_linked =
                pt_fbx_charge_budget(file, 1) == PT_OK && pt_token_is(last_component(link->property), *name);
            const pt_fbx_object *texture = is_linked ? pt_fbx_file_texture(file, link->object) : NULL;
            if (texture) {
                return texture;
            }
        }
    }
    return pt_fbx_file_texture(file, slot->textures[map]);
}

pt_token pt_fbx_uv_set_name(pt_fbx_reader *reader, const pt_fbx_material_slot *slot)
{
    const pt_fbx_object *texture = find_texture(reader->file, slot, PT_FBX_COLOUR_MAP);
    return texture ? pt_fbx_property(reader->file, &texture->properties, "UVSet").text : (pt_token){0};
}

static float read_factor(pt_fbx_file *file, const pt_fbx_properties *properties, const char *name,
                         float fallback)
{
    return pt_clampf(pt_fbx_number(file, properties, name, fallback), 0, 1);
}

static pt_vec3 read_colour(pt_fbx_file *file, const pt_fbx_properties *properties, const char *name,
                           pt_vec3 fallback)
{
    const pt_vec3 colour = pt_fbx_vector(file, properties, name, fallback);
    return pt_vec3_min(pt_vec3_max(colour, (pt_vec3){0, 0, 0}), (pt_vec3){1, 1, 1});
}

/* Exporters disagree about the colour and the factor of transparency, but most write the result as Opacity
 * too. Several write full transparency for what is opaque. */
static float read_opacity(pt_fbx_file *file, const pt_fbx_properties *properties)
{
    const pt_vec3 colour = read_colour(file, properties, "TransparentColor", (pt_vec3){1, 1, 1});
    const float transparency =
        read_factor(file, properties, "TransparencyFactor", 0) * (colour.x + colour.y + colour.z) / 3;
    const pt_fbx_properties own = {properties->sorted, properties->count, NULL};
    const float opacity = read_factor(file, &own, "Opacity", 1 - transparency);
    return opacity > 0 ? opacity : 1;
}

static void read_factors(pt_fbx_file *file, const pt_fbx_properties *properties, pt_classic_material *classic)
{
    const pt_vec3 diffuse = read_colour(file, properties, "Diffuse", classic->diffuse);
    classic->diffuse = read_colour(file, properties, "DiffuseColor", diffuse);
    classic->emission = read_colour(file, properties, "EmissiveColor", classic->emission);
    classic->emission_factor = pt_clampf(pt_fbx_number(file, properties, "EmissiveFactor", 1), 0, 1000);
    classic->opacity = read_opacity(file, properties);
    for (int i = 0; i < PT_COUNT_OF(PHYSICAL_PROPERTIES); i++) {
        const char *const *names = PHYSICAL_PROPERTIES[i];
        classic->diffuse = read_colour(file, properties, names[0], classic->diffuse);
        classic->metallic = read_factor(file, properties, names[1], classic->metallic);
        classic->roughness = read_factor(file, properties, names[2], classic->roughness);
    }
}

static const pt_material *make_material(pt_fbx_reader *reader, const pt_fbx_material_slot *slot)
{
    pt_fbx_file *file = reader->file;
    pt_classic_material classic = pt_classic_material_default();
    pt_classic_map *maps[PT_FBX_MAP_COUNT] = {&classic.colour_map, &classic.opacity_map,
                                              &classic.emission_map, &classic.normal_map};
    if (slot->material) {
        classic.name = slot->material->name;
        read_factors(file, &slot->material->properties, &classic);
    }
    for (pt_fbx_map map = 0; map < PT_FBX_MAP_COUNT; map++) {
        const pt_fbx_object *texture = find_texture(file, slot, map);
        if (texture) {
            pt_fbx_read_map(reader, texture, map == PT_FBX_NORMAL_MAP ? PT_TEXTURE_DATA : PT_TEXTURE_COLOUR,
                            maps[map]);
            classic.opacity = map == PT_FBX_OPACITY_MAP ? 1 : classic.opacity;
        }
    }
    const pt_material *material = NULL;
    if (!file->failed) {
        pt_fbx_check(file, pt_material_from_classic(&classic, &reader->opacities, &material, file->error));
    }
    return material;
}

const pt_material *pt_fbx_make_material(pt_fbx_reader *reader, const pt_fbx_material_slot *slot)
{
    bool is_shareable = slot->material != NULL;
    for (int map = 0; map < PT_FBX_MAP_COUNT; map++) {
        is_shareable &= !slot->textures[map];
    }
    if (!is_shareable) {
        return make_material(reader, slot);
    }
    const void **converted = &reader->converted[2 * slot->material->index];
    *converted = *converted ? *converted : make_material(reader, slot);
    return pt_block_retain(*converted);
}

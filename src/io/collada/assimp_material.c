/* Assimp's materials, which are lists of named properties, and their pictures. */
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "io/collada/assimp_reader.h"
#include "io/simple_material.h"

static const struct aiMaterialProperty *find(const struct aiMaterial *material, const char *key, unsigned use)
{
    for (unsigned i = 0; i < material->mNumProperties; i++) {
        const struct aiMaterialProperty *property = material->mProperties[i];
        if (property->mSemantic == use && property->mIndex == 0 && strcmp(property->mKey.data, key) == 0) {
            return property;
        }
    }
    return NULL;
}

/* Up to three shares from 0 to 1, which stay as they are if it has none. */
static void read_shares(const struct aiMaterial *material, const char *key, float *values, size_t count)
{
    const struct aiMaterialProperty *property = find(material, key, aiTextureType_NONE);
    if (property && property->mType == aiPTI_Float && property->mDataLength >= count * sizeof *values) {
        memcpy(values, property->mData, count * sizeof *values);
        for (size_t i = 0; i < count; i++) {
            values[i] = values[i] > 0 ? pt_minf(values[i], 1) : 0;
        }
    }
}

static pt_vec3 read_colour(const struct aiMaterial *material, const char *key, pt_vec3 fallback)
{
    float values[3] = {fallback.x, fallback.y, fallback.z};
    read_shares(material, key, values, 3);
    return (pt_vec3){values[0], values[1], values[2]};
}

/* By a number, as in "*2", or by the name that it had as a file. -1 if there is none. */
static int find_embedded(const struct aiScene *scene, const char *name)
{
    for (unsigned i = 0; i < scene->mNumTextures; i++) {
        const char *own = pt_path_last_part(scene->mTextures[i]->mFilename.data);
        if (*name == '*' ? strtoul(name + 1, NULL, 10) == i : strcmp(own, pt_path_last_part(name)) == 0) {
            return (int)i;
        }
    }
    return -1;
}

/* A text property starts with its length. An embedded file has no height, and its size for a width. */
static const pt_image *read_image(pt_assimp *reader, const struct aiMaterial *material, unsigned use)
{
    const struct aiMaterialProperty *property = find(material, "$tex.file", use);
    if (!property || property->mType != aiPTI_String || property->mDataLength <= sizeof(uint32_t) + 1) {
        return NULL;
    }
    const char *name = property->mData + sizeof(uint32_t);
    const pt_content content = use == aiTextureType_NORMALS ? PT_NUMBERS : PT_COLOURS;
    const int index = find_embedded(reader->scene, name);
    const struct aiTexture *embedded = index < 0 ? NULL : reader->scene->mTextures[index];
    if (!embedded || embedded->mHeight > 0) {
        return pt_image_beside(&reader->images, reader->source, name, content);
    }
    const pt_image **image = &reader->embedded[index];
    pt_error why;
    if (!*image && pt_image_create(&embedded->pcData->b, embedded->mWidth, content, image, &why) != PT_OK) {
        pt_report(&reader->source->options->warnings, "%s: going on without the texture \"%.80s\": %s",
                  reader->source->path, pt_path_last_part(name), why.message);
    }
    return *image;
}

/* Some exporters write an opacity of 0 for what is opaque. */
static void fill(pt_assimp *reader, const struct aiMaterial *from, pt_material *material)
{
    material->colour = read_colour(from, "$clr.base", read_colour(from, "$clr.diffuse", material->colour));
    material->emission = read_colour(from, "$clr.emissive", material->emission);
    read_shares(from, "$mat.opacity", &material->alpha, 1);
    material->alpha = material->alpha > 0 ? material->alpha : 1;
    if (find(from, "$mat.metallicFactor", aiTextureType_NONE)) {
        read_shares(from, "$mat.metallicFactor", &material->metallic, 1);
        read_shares(from, "$mat.roughnessFactor", &material->roughness, 1);
    }
    const bool has_base = find(from, "$tex.file", aiTextureType_BASE_COLOR) != NULL;
    pt_material_take_texture(
        material, read_image(reader, from, has_base ? aiTextureType_BASE_COLOR : aiTextureType_DIFFUSE));
    pt_sampler_take_image(&material->emission_map, read_image(reader, from, aiTextureType_EMISSIVE));
    pt_sampler_take_image(&material->normal_map, read_image(reader, from, aiTextureType_NORMALS));
    pt_material_choose_alpha(material);
}

const pt_material *pt_assimp_material(pt_assimp *reader, unsigned index)
{
    const unsigned count = reader->scene->mNumMaterials;
    const pt_material **made = &reader->materials[index < count ? index : count];
    if (!*made) {
        pt_material *material = pt_two_sided_material();
        if (material && index < count) {
            fill(reader, reader->scene->mMaterials[index], material);
        }
        *made = material;
    }
    return *made;
}

#include "io/obj/mtl_write.h"

#include <stdio.h>

#include "base/hash.h"
#include "base/text.h"
#include "base/unused_name.h"
#include "io/common/image_mean.h"
#include "io/obj/mtl_textures.h"

enum { ROUGHNESS_CHANNEL = 1, METALLIC_CHANNEL = 2 };

/* Leaves room in a file's name for a hash and an extension. */
enum { MAX_STEM_LENGTH = 200 };

typedef struct pt_mtl_entry {
    const char *name;            /* link */
    const pt_material *material; /* borrowed */
} pt_mtl_entry;

static const pt_block_type entries_type = PT_BLOCK_TYPE(pt_mtl_entry, offsetof(pt_mtl_entry, name));

typedef struct mtl_writer {
    const pt_export_request *request;
    pt_mtl_output *mtl;
    pt_mtl_textures textures;
    pt_buffer text;
    int last_number; /* given to a repeated name */
    bool has_warned_of_uvs;
} mtl_writer;

const char *pt_mtl_material_name(const pt_mtl_output *mtl, const pt_material *material)
{
    pt_hash_search search = pt_hash_table_search(&mtl->by_material, (uintptr_t)material);
    while (pt_hash_search_next(&search)) {
        if (mtl->entries[search.index].material == material) {
            return mtl->entries[search.index].name;
        }
    }
    return NULL;
}

const pt_texture_map *pt_mtl_main_map(const pt_material *material)
{
    const pt_texture_map *maps[] = {&material->colour_map, &material->emission_map, &material->normal_map,
                                    &material->metallic_roughness_map};
    for (int i = 0; i < PT_COUNT_OF(maps); i++) {
        if (maps[i]->image) {
            return maps[i];
        }
    }
    return NULL;
}

void pt_mtl_output_release(pt_mtl_output *mtl)
{
    pt_block_release(mtl->entries);
    pt_hash_table_release(&mtl->by_material);
    pt_hash_table_release(&mtl->by_name);
    *mtl = (pt_mtl_output){0};
}

static uint64_t hash_of_text(const char *text)
{
    return pt_hash_bytes(PT_HASH_START, text, strlen(text));
}

static bool is_name_used(const void *context, const char *name)
{
    const pt_mtl_output *mtl = context;
    pt_hash_search search = pt_hash_table_search(&mtl->by_name, hash_of_text(name));
    while (pt_hash_search_next(&search)) {
        if (strcmp(mtl->entries[search.index].name, name) == 0) {
            return true;
        }
    }
    return false;
}

/* Replaces what a reader could take for the end of a name, a comment, a folder or an option. */
static void make_one_word(char *name)
{
    pt_text_make_printable(name);
    for (char *at = name; *at; at++) {
        if (strchr(" #\\\"'%?:", *at) || (at == name && *at == '-')) {
            *at = '_';
        }
    }
}

/* Returns the material's name; NULL if memory runs out. */
static const char *add_entry(mtl_writer *writer, const pt_material *material)
{
    pt_mtl_output *mtl = writer->mtl;
    char word[MAX_STEM_LENGTH];
    snprintf(word, sizeof word, "%s", material->name && *material->name ? material->name : "Material");
    make_one_word(word);
    const int index = pt_count(mtl->entries);
    const char *name = pt_unused_name_after(word, &writer->last_number, (pt_name_test){is_name_used, mtl});
    pt_mtl_entry *entries = name ? pt_block_resize(mtl->entries, &entries_type, index + 1) : NULL;
    if (!entries) {
        pt_block_release(name);
        return NULL;
    }
    entries[index] = (pt_mtl_entry){name, material};
    mtl->entries = entries;
    const bool good = pt_hash_table_add(&mtl->by_material, (uintptr_t)material, index) &&
                      pt_hash_table_add(&mtl->by_name, hash_of_text(name), index);
    return good ? name : NULL;
}

static bool have_same_uvs(const pt_texture_map *a, const pt_texture_map *b)
{
    bool same = a->uv_set == b->uv_set;
    for (int i = 0; i < 3; i++) {
        same &= a->transform[0][i] == b->transform[0][i] && a->transform[1][i] == b->transform[1][i];
    }
    return same;
}

/* `statement` is the keyword with any options. Does nothing for a map with no image. */
static pt_status write_map(mtl_writer *writer, const pt_material *material, const char *statement,
                           const pt_texture_map *map, const pt_pixel_mapping *mapping, pt_error *error)
{
    if (!map->image) {
        return PT_OK;
    }
    if (!have_same_uvs(map, pt_mtl_main_map(material))) {
        if (!writer->has_warned_of_uvs) {
            pt_report(
                &writer->request->warnings,
                "%s: leaving out the maps of \"%s\" that have UVs of their own, since an OBJ has one set",
                writer->request->path, pt_mtl_material_name(writer->mtl, material));
        }
        writer->has_warned_of_uvs = true;
        return PT_OK;
    }
    const char *name = NULL;
    if (pt_mtl_textures_add(&writer->textures, map->image, mapping, &name, error) != PT_OK) {
        return error->status;
    }
    const bool clamps = map->wrap_u == PT_WRAP_CLAMP && map->wrap_v == PT_WRAP_CLAMP;
    pt_buffer_printf(&writer->text, "%s %s%s\n", statement, clamps ? "-clamp on " : "", name);
    return PT_OK;
}

static void write_colour(pt_buffer *text, const char *keyword, pt_vec3 colour)
{
    pt_buffer_printf(text, "%s %.6g %.6g %.6g\n", keyword, (double)colour.x, (double)colour.y,
                     (double)colour.z);
}

/* An MTL has no alpha cutoff, so a mask is baked into the picture. */
static pt_status write_colour_and_opacity(mtl_writer *writer, const pt_material *material, pt_error *error)
{
    const pt_texture_map *map = &material->colour_map;
    const bool has_alpha_map =
        material->alpha_mode != PT_ALPHA_OPAQUE && map->image && pt_image_has_alpha(map->image);
    pt_pixel_mapping mapping = pt_pixel_mapping_tint(material->colour);
    float opacity = material->alpha_mode == PT_ALPHA_BLEND ? material->alpha : 1;
    if (material->alpha_mode == PT_ALPHA_MASK && has_alpha_map) {
        pt_pixel_mapping_cut_alpha(&mapping, material->alpha_cutoff / pt_maxf(material->alpha, FLT_MIN));
    } else if (material->alpha_mode == PT_ALPHA_MASK && material->alpha < material->alpha_cutoff) {
        opacity = 0;
    }
    write_colour(&writer->text, "Kd", map->image ? (pt_vec3){1, 1, 1} : material->colour);
    pt_buffer_printf(&writer->text, "d %.6g\n", (double)opacity);
    if (write_map(writer, material, "map_Kd", map, &mapping, error) != PT_OK) {
        return error->status;
    }
    return has_alpha_map ? write_map(writer, material, "map_d", map, &mapping, error) : PT_OK;
}

static pt_status write_emission(mtl_writer *writer, const pt_material *material, pt_error *error)
{
    const pt_texture_map *map = &material->emission_map;
    if (pt_vec3_length(material->emission) == 0) {
        return PT_OK;
    }
    if (!map->image || have_same_uvs(map, pt_mtl_main_map(material))) {
        write_colour(&writer->text, "Ke", map->image ? (pt_vec3){1, 1, 1} : material->emission);
    }
    const pt_pixel_mapping mapping = pt_pixel_mapping_tint(material->emission);
    return write_map(writer, material, "map_Ke", map, &mapping, error);
}

/* The numbers are the maps' means, for the many readers that know no such maps. */
static pt_status write_roughness_and_metalness(mtl_writer *writer, const pt_material *material,
                                               pt_error *error)
{
    const pt_texture_map *map = &material->metallic_roughness_map;
    pt_vec3 mean = {1, 1, 1};
    if (map->image && !pt_image_data_mean(map->image, &mean)) {
        return pt_fail_memory(error);
    }
    const double roughness = (double)pt_clampf(material->roughness * mean.y, 0, 1);
    pt_buffer_printf(&writer->text, "Ks 0.5 0.5 0.5\nNs %.5g\nillum 2\nPr %.6g\nPm %.6g\n",
                     1000 * (1 - roughness) * (1 - roughness), roughness,
                     (double)pt_clampf(material->metallic * mean.z, 0, 1));
    const pt_pixel_mapping rough = pt_pixel_mapping_grey(ROUGHNESS_CHANNEL, material->roughness);
    const pt_pixel_mapping metallic = pt_pixel_mapping_grey(METALLIC_CHANNEL, material->metallic);
    if (write_map(writer, material, "map_Pr", map, &rough, error) != PT_OK) {
        return error->status;
    }
    return material->metallic > 0 ? write_map(writer, material, "map_Pm", map, &metallic, error) : PT_OK;
}

static pt_status write_material(mtl_writer *writer, const pt_material *material, pt_error *error)
{
    const char *name = add_entry(writer, material);
    if (!name) {
        return pt_fail_memory(error);
    }
    pt_buffer_printf(&writer->text, "\nnewmtl %s\n", name);
    if (write_colour_and_opacity(writer, material, error) != PT_OK ||
        write_emission(writer, material, error) != PT_OK ||
        write_roughness_and_metalness(writer, material, error) != PT_OK) {
        return error->status;
    }
    char statement[48];
    snprintf(statement, sizeof statement, "map_Bump -bm %.6g", (double)material->normal_scale);
    const pt_pixel_mapping identity = pt_pixel_mapping_identity();
    return write_map(writer, material, statement, &material->normal_map, &identity, error);
}

static pt_status write_materials(mtl_writer *writer, const pt_object *object, pt_error *error)
{
    for (int binding = 0; binding < pt_count(object->bindings); binding++) {
        const pt_surface *surfaces =
            object->bindings[binding].hidden ? NULL : object->bindings[binding].mesh->surfaces;
        for (int i = 0; i < pt_count(surfaces); i++) {
            if (!pt_mtl_material_name(writer->mtl, surfaces[i].material) &&
                write_material(writer, surfaces[i].material, error) != PT_OK) {
                return error->status;
            }
        }
    }
    return PT_OK;
}

/* Appends the OBJ's path without ".obj". A name that had to change gets a hash, so that it stays unique. */
static void append_stem(const char *obj_path, pt_buffer *stem)
{
    const char *slash = strrchr(obj_path, '/');
    const char *name = slash ? slash + 1 : obj_path;
    const int length = (int)(strlen(name) - strlen(".obj"));
    char word[MAX_STEM_LENGTH];
    snprintf(word, sizeof word, "%.*s", length, name);
    make_one_word(word);
    pt_buffer_printf(stem, "%.*s%s", (int)(name - obj_path), obj_path, word);
    if (strlen(word) != (size_t)length || strncmp(word, name, (size_t)length) != 0) {
        pt_buffer_printf(stem, "_%08x", (unsigned)(hash_of_text(name) >> 32));
    }
}

/* Whether the overwrite guard refuses the MTL that has this stem. */
static bool is_mtl_needed(const void *guard, const char *stem)
{
    pt_buffer path = {0};
    pt_buffer_printf(&path, "%s.mtl", stem);
    const pt_destination destination = {.path = pt_buffer_text(&path), .kind = PT_OUTPUT_OBJ, .guard = guard};
    pt_error refusal;
    const bool is_needed = pt_destination_check(&destination, &refusal) == PT_BAD_INPUT;
    pt_buffer_release(&path);
    return is_needed;
}

static pt_status add_mtl_file(mtl_writer *writer, pt_error *error)
{
    const pt_export_request *request = writer->request;
    int number = 0;
    const char *stem =
        pt_unused_name_after(writer->textures.stem, &number, (pt_name_test){is_mtl_needed, request->guard});
    if (!stem) {
        return pt_fail_memory(error);
    }
    pt_buffer path = {0};
    pt_buffer_printf(&path, "%s.mtl", stem);
    const char *added = pt_export_sidecars_add(request->sidecars, &path, PT_OUTPUT_OBJ, &writer->text);
    writer->mtl->name = added ? pt_path_base_name(added) : NULL;
    pt_buffer_release(&path);
    pt_block_release(stem);
    return added ? PT_OK : pt_fail_memory(error);
}

pt_status pt_mtl_write(const pt_document *document, const pt_export_request *request, pt_mtl_output *mtl,
                       pt_error *error)
{
    pt_buffer stem = {0};
    append_stem(request->path, &stem);
    mtl_writer writer = {request, mtl,
                         .textures = {.stem = pt_buffer_text(&stem), .sidecars = request->sidecars}};
    pt_buffer_append_text(&writer.text, "# Written by posetty\n");
    pt_status status = pt_buffer_check(&stem, error);
    for (int object = 0; status == PT_OK && object < pt_count(document->objects); object++) {
        status = write_materials(&writer, &document->objects[object], error);
    }
    if (status == PT_OK && pt_count(mtl->entries) > 0) {
        status = add_mtl_file(&writer, error);
    }
    pt_mtl_textures_release(&writer.textures);
    pt_buffer_release(&writer.text);
    pt_buffer_release(&stem);
    return status;
}

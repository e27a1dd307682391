#include "io/obj/mtl.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "io/common/sidecar_path.h"
#include "io/obj/mtl_material.h"
#include "os/file.h"

enum { MAX_MATERIALS = 65536, MAX_FILES = 64, MAX_REPORTED_ERRORS = 5 };

typedef struct pt_named_material {
    const char *name;            /* link: the file's own bytes */
    const pt_material *material; /* link */
    int order;
} pt_named_material;

static const pt_block_type library_type = PT_BLOCK_TYPE(pt_named_material, offsetof(pt_named_material, name),
                                                        offsetof(pt_named_material, material));

typedef struct mtl_reader {
    pt_mtl_context context;
    pt_tokenizer tokens;
    pt_mtl_library *library;
    pt_token name; /* of the material being read; its text is NULL before the first */
    pt_mtl_material material;
} mtl_reader;

static pt_status add_material(mtl_reader *reader, pt_error *error)
{
    pt_mtl_library *library = reader->library;
    const int count = pt_count(library->materials);
    if (count == MAX_MATERIALS) {
        return pt_fail(error, PT_BAD_INPUT, "there is no room for more materials; the limit is %d", count);
    }
    const pt_material *material = NULL;
    reader->material.classic.name = reader->name;
    if (pt_material_from_classic(&reader->material.classic, &library->opacities, &material, error) != PT_OK) {
        return error->status;
    }
    const char *name = pt_token_path(reader->name);
    pt_named_material *materials =
        name ? pt_block_resize(library->materials, &library_type, count + 1) : NULL;
    if (!materials) {
        pt_block_release(name);
        pt_block_release(material);
        return pt_fail_memory(error);
    }
    materials[count] = (pt_named_material){name, material, count};
    library->materials = materials;
    return PT_OK;
}

/* A bad line is a warning, and the next is read. */
static pt_status read_lines(mtl_reader *reader, pt_error *error)
{
    pt_token keyword;
    int error_count = 0;
    while (pt_tokenizer_next_line(&reader->tokens) && pt_tokenizer_word(&reader->tokens, &keyword)) {
        if (pt_token_is(keyword, "newmtl")) {
            if (reader->name.text && add_material(reader, error) != PT_OK) {
                return error->status;
            }
            reader->name = pt_tokenizer_rest_as_name(&reader->tokens);
            reader->material = (pt_mtl_material){.classic = pt_classic_material_default()};
        } else if (reader->name.text) {
            pt_mtl_read_statement(&reader->context, keyword, &reader->tokens, &reader->material);
        }
        if (reader->tokens.failed && error->status == PT_NO_MEMORY) {
            return PT_NO_MEMORY;
        }
        if (reader->tokens.failed && ++error_count <= MAX_REPORTED_ERRORS) {
            pt_report(&reader->context.mtl->options->warnings, "%s: passing over %s%s",
                      reader->context.mtl->path, error->message,
                      error_count == MAX_REPORTED_ERRORS ? "; later faults are not listed" : "");
        }
        reader->tokens.failed = false;
    }
    if (reader->tokens.failed) {
        return error->status;
    }
    return reader->name.text ? add_material(reader, error) : PT_OK;
}

static pt_status read_file(const pt_source *obj, const char *name, pt_mtl_library *library, pt_error *error)
{
    if (library->file_count++ >= MAX_FILES) {
        return pt_fail(error, PT_BAD_INPUT, "%s is past the limit of %d files", name, MAX_FILES);
    }
    pt_buffer text = {0};
    pt_buffer path = {0};
    pt_status status = pt_sidecar_read(obj, name, &text, error);
    if (status == PT_OK && pt_sidecar_find(obj, name, &path)) {
        pt_load_options options = *obj->options;
        options.model_path = obj->path;
        const pt_source mtl = {pt_buffer_text(&path), text.bytes, text.size, &options};
        mtl_reader reader = {.tokens = pt_tokenizer_open(text.bytes, text.size, "#", error),
                             .library = library};
        reader.context = (pt_mtl_context){obj, &mtl, &library->images, pt_mtl_zero_is_opaque(&mtl)};
        const bool is_read = pt_buffer_check(&path, error) == PT_OK && read_lines(&reader, error) == PT_OK;
        status = is_read ? PT_OK : pt_fail_in(error, name);
    }
    pt_buffer_release(&path);
    pt_buffer_release(&text);
    return status;
}

static void read_or_warn(const pt_source *obj, const char *name, pt_mtl_library *library)
{
    pt_error error;
    const pt_status status = read_file(obj, name, library, &error);
    library->has_read_a_file |= status == PT_OK;
    if (status == PT_NO_MEMORY) {
        library->out_of_memory = true;
    } else if (status != PT_OK) {
        pt_report(&obj->options->warnings, "%s: going on without some materials: %s", obj->path,
                  error.message);
    }
}

/* People rename an OBJ and its MTL together, and leave the `mtllib` line as it was. False if there is no MTL
 * of the OBJ's name, or it has been read. */
static bool read_same_named_mtl(const pt_source *obj, pt_mtl_library *library)
{
    const char *file = pt_path_base_name(obj->path);
    const char *dot = strrchr(file, '.');
    char name[512];
    snprintf(name, sizeof name, "%.*s.mtl", dot ? (int)(dot - file) : (int)strlen(file), file);
    const bool reads = !library->has_tried_own_name && pt_sidecar_exists(obj->path, name);
    library->has_tried_own_name = true;
    if (reads) {
        read_or_warn(obj, name, library);
    }
    return reads;
}

/* The line is one name with spaces, or several that are quoted or end in ".mtl". */
static bool next_file_name(pt_tokenizer *line, pt_token *name)
{
    if (!pt_tokenizer_quoted(line, name)) {
        *name = pt_tokenizer_up_to(line, ".mtl");
    }
    return name->length > 0;
}

void pt_mtl_read(const pt_source *obj, pt_tokenizer *line, pt_mtl_library *library)
{
    for (pt_token word; library->file_count <= MAX_FILES && next_file_name(line, &word);) {
        const char *name = pt_token_path(word);
        library->out_of_memory |= !name;
        if (name && (pt_sidecar_exists(obj->path, name) || library->file_count > 0 ||
                     !read_same_named_mtl(obj, library))) {
            read_or_warn(obj, name, library);
        }
        pt_block_release(name);
    }
}

/* Sorts by name, and the latest definition first. */
static int compare_materials(const void *a, const void *b)
{
    const pt_named_material *first = a;
    const pt_named_material *second = b;
    const int by_name = strcmp(first->name, second->name);
    return by_name ? by_name : second->order - first->order;
}

pt_status pt_mtl_finish(const pt_source *obj, bool uses_materials, pt_mtl_library *library, pt_error *error)
{
    if (uses_materials && library->file_count == 0) {
        read_same_named_mtl(obj, library);
    }
    if (library->materials) {
        qsort(library->materials, (size_t)pt_count(library->materials), sizeof *library->materials,
              compare_materials);
    }
    return library->out_of_memory ? pt_fail_memory(error) : pt_image_cache_check(&library->images, error);
}

const pt_material *pt_mtl_find(const pt_mtl_library *library, pt_token name)
{
    const size_t length = (size_t)name.length;
    int low = 0;
    for (int high = pt_count(library->materials); low < high;) {
        const int middle = (low + high) / 2;
        if (strncmp(library->materials[middle].name, name.text, length) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    const pt_named_material *first = low < pt_count(library->materials) ? &library->materials[low] : NULL;
    const bool matches =
        first && pt_count(first->name) == name.length + 1 && memcmp(first->name, name.text, length) == 0;
    return matches ? first->material : NULL;
}

void pt_mtl_release(pt_mtl_library *library)
{
    pt_block_release(library->materials);
    pt_image_cache_release(&library->images);
    pt_opacity_cache_release(&library->opacities);
}

#include "io/obj/mtl.h"

#include <stdlib.h>
#include <string.h>

#include "io/beside.h"
#include "io/simple_material.h"

enum { MOST_MATERIALS = 65536, MOST_FILES = 64, MOST_FAULTS = 5 };

typedef struct pt_named_material {
    const char *name;            /* link */
    const pt_material *material; /* link */
} pt_named_material;

static const pt_block_type library_type = PT_BLOCK_TYPE(pt_named_material, offsetof(pt_named_material, name),
                                                        offsetof(pt_named_material, material));

typedef struct reader {
    const pt_source *source;
    pt_tokens tokens;
    pt_mtl_library *library;
    pt_material *material; /* the last one's */
} reader;

static void start_material(reader *in)
{
    const int count = pt_count(in->library->materials);
    in->material = NULL; /* if this one fails, its lines go to no other */
    pt_named_material *library =
        count < MOST_MATERIALS ? pt_block_resize(in->library->materials, &library_type, count + 1) : NULL;
    if (!library) {
        pt_tokens_fail(&in->tokens, "there is no room for more materials; the limit is %d", MOST_MATERIALS);
        return;
    }
    in->material = pt_two_sided_material();
    library[count] = (pt_named_material){pt_token_name(pt_tokens_rest(&in->tokens)), in->material};
    in->library->materials = library;
    if (!library[count].name || !in->material) {
        in->library->materials = pt_block_resize(library, &library_type, count);
        in->material = NULL;
        pt_tokens_fail_memory(&in->tokens);
    }
}

static pt_vec3 read_colour(reader *in)
{
    float parts[4] = {0};
    const int count = pt_tokens_floats(&in->tokens, parts, 1, 4);
    const pt_vec3 colour =
        count < 3 ? (pt_vec3){parts[0], parts[0], parts[0]} : (pt_vec3){parts[0], parts[1], parts[2]};
    return pt_vec3_min(pt_vec3_max(colour, (pt_vec3){0, 0, 0}), (pt_vec3){1, 1, 1});
}

static bool is_argument(pt_token word)
{
    bool is_number = true;
    for (int i = 0; i < word.length; i++) {
        is_number &= strchr("+-.,0123456789", word.text[i]) != NULL;
    }
    return is_number || pt_token_is(word, "on") || pt_token_is(word, "off");
}

/* All the rest of the line if a file has that name, since it may have spaces and #. */
static const pt_image *read_image(reader *in, pt_content content)
{
    pt_tokens ahead = in->tokens;
    char *name = pt_token_path(pt_tokens_whole_rest(&ahead));
    if (name && !pt_beside_exists(in->source->path, name)) {
        pt_block_release(name);
        name = pt_token_path(pt_tokens_rest(&in->tokens));
    }
    const pt_image *image =
        name && !in->tokens.failed ? pt_image_beside(&in->library->images, in->source, name, content) : NULL;
    pt_block_release(name);
    return image;
}

/* Options such as "-s 2 2" come before the name. V runs up in the file, and down here. */
static void read_map(reader *in, pt_sampler *map, pt_content content)
{
    float scale[3] = {1, 1, 1};
    float offset[3] = {0};
    float *wanted = NULL;
    int place = -1; /* among the last option's arguments */
    pt_token word;
    for (pt_tokens ahead = in->tokens; pt_tokens_word(&ahead, &word); in->tokens = ahead) {
        if (word.text[0] == '-' && !is_argument(word)) {
            wanted = pt_token_is(word, "-s") ? scale : pt_token_is(word, "-o") ? offset : NULL;
            place = 0;
        } else if (place < 0 || place == 3 || !is_argument(word)) {
            break;
        } else {
            if (wanted) {
                pt_tokens_float(&ahead, word, &wanted[place]);
            }
            place++;
        }
    }
    pt_sampler_take_image(map, read_image(in, content));
    const float rows[2][3] = {{scale[0], 0, offset[0]}, {0, scale[1], 1 - scale[1] - offset[1]}};
    memcpy(map->transform, rows, sizeof rows);
}

static void read_property(reader *in, pt_token keyword, pt_material *material)
{
    if (pt_token_is(keyword, "kd") && !material->colour_map.image) {
        material->colour = read_colour(in);
    } else if (pt_token_is(keyword, "ke")) {
        material->emission = read_colour(in);
    } else if (pt_token_is(keyword, "d")) {
        material->alpha = read_colour(in).x;
    } else if (pt_token_is(keyword, "tr")) {
        const float clarity = read_colour(in).x; /* some tools write opacity here, and then mostly 1 */
        material->alpha = clarity < 1 ? 1 - clarity : material->alpha;
    } else if (pt_token_is(keyword, "ns")) {
        float exponent = 0;
        pt_tokens_floats(&in->tokens, &exponent, 1, 1);
        material->roughness = 1 - sqrtf(pt_clampf(exponent / 1000, 0, 1));
    } else if (pt_token_is(keyword, "pr") || pt_token_is(keyword, "pm")) {
        *(pt_token_is(keyword, "pr") ? &material->roughness : &material->metallic) = read_colour(in).x;
    } else if (pt_token_is(keyword, "map_kd")) {
        read_map(in, &material->colour_map, PT_COLOURS);
        material->colour = material->colour_map.image ? (pt_vec3){1, 1, 1} : material->colour;
    } else if (pt_token_is(keyword, "norm")) {
        read_map(in, &material->normal_map, PT_NUMBERS);
    } else if (pt_token_is(keyword, "map_ke")) {
        read_map(in, &material->emission_map, PT_COLOURS);
        material->emission = material->emission_map.image ? (pt_vec3){1, 1, 1} : material->emission;
    }
    pt_material_choose_alpha(material);
}

/* A bad line is a warning, and the next is read. */
static void read_lines(reader *in)
{
    pt_token keyword;
    for (int faults = 0;
         faults < MOST_FAULTS && pt_tokens_next_line(&in->tokens) && pt_tokens_word(&in->tokens, &keyword);) {
        if (pt_token_is(keyword, "newmtl")) {
            start_material(in);
        } else if (in->material) {
            read_property(in, keyword, in->material);
        }
        if (in->tokens.failed && ++faults < MOST_FAULTS) {
            pt_report(&in->source->options->warnings, "%s: passing over %s", in->source->path,
                      in->tokens.error->message);
            in->tokens.failed = false;
        }
    }
}

static pt_status read_file(const pt_source *obj, const char *name, pt_mtl_library *library, pt_error *error)
{
    if (library->file_count++ >= MOST_FILES) {
        return pt_fail(error, PT_BAD_INPUT, "%s is past the limit of %d files", name, MOST_FILES);
    }
    pt_buffer text = {0};
    pt_buffer path = {0};
    pt_status status = pt_source_read_data(obj, name, &text, error);
    if (status == PT_OK && pt_beside_find(obj->path, name, &path)) {
        const pt_source source = {pt_buffer_text(&path), text.bytes, text.size, obj->options};
        reader in = {&source, pt_tokens_open(text.bytes, text.size, "#", error), library, NULL};
        read_lines(&in);
        status = in.tokens.failed ? pt_fail_in(error, name) : PT_OK;
    }
    pt_buffer_release(&path);
    pt_buffer_release(&text);
    return status;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(((const pt_named_material *)a)->name, ((const pt_named_material *)b)->name);
}

static void read_or_warn(const pt_source *obj, pt_token file, pt_mtl_library *library)
{
    char *name = library->file_count <= MOST_FILES ? pt_token_path(file) : NULL;
    pt_error error;
    if (name && read_file(obj, name, library, &error) != PT_OK) {
        pt_report(&obj->options->warnings, "%s: going on without some materials: %s", obj->path,
                  error.message);
    }
    pt_block_release(name);
}

/* The line is one name with spaces, or several that each end in ".mtl". */
void pt_mtl_read(const pt_source *obj, pt_tokens *line, pt_mtl_library *library)
{
    const int count = pt_count(library->materials);
    for (pt_token name = pt_tokens_up_to(line, ".mtl"); name.length > 0;
         name = pt_tokens_up_to(line, ".mtl")) {
        read_or_warn(obj, name, library);
    }
    if (pt_count(library->materials) > count) {
        qsort(library->materials, (size_t)pt_count(library->materials), sizeof *library->materials,
              compare_names);
    }
}

const pt_material *pt_mtl_find(const pt_mtl_library *library, pt_token name)
{
    const pt_named_material *all = library->materials;
    const pt_named_material key = {all ? pt_token_name(name) : NULL, NULL};
    const pt_named_material *found =
        key.name ? bsearch(&key, all, (size_t)pt_count(all), sizeof key, compare_names) : NULL;
    pt_block_release(key.name);
    return found ? found->material : NULL;
}

void pt_mtl_release(pt_mtl_library *library)
{
    pt_block_release(library->materials);
    pt_image_cache_release(&library->images);
}

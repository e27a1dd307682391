/* The entry that libFuzzer calls. FUZZ names the parser. It runs in an empty folder, which rules.mk makes. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "commands/run.h"
#include "editor/editor.h"
#include "eval/evaluate.h"
#include "io/arrays/data_file.h"
#include "io/common/image_loader.h"
#include "io/humanoid_map_file.h"
#include "io/import.h"
#include "io/motion/custom_layout.h"
#include "model/validate.h"
#include "render/texture_cache.h"
#include "term/input.h"
#include "tui/poser.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

enum { MOST_FILES = 5, REJECTED = -1, MAX_MIPMAPPED_PIXELS = 1 << 22 };

typedef struct target target;

struct target {
    const char *name;
    int (*run)(const target *own, const uint8_t *bytes, size_t size);
    const char *files[MOST_FILES + 1]; /* the first is opened; form feeds part the input among several */
};

static void require(bool holds, const pt_error *error)
{
    if (!holds) {
        fprintf(stderr, "fuzz: a document that was accepted is unsound: %s\n", error->message);
        abort();
    }
}

/* What loads must pass the check that a saved copy of it would get, and must pose. */
static void load(const char *path, const uint8_t *bytes, size_t size)
{
    const pt_document *document = NULL;
    pt_error error;
    if (pt_load_source(&(pt_source){path, bytes, size, &(pt_load_options){0}}, &document, &error) != PT_OK) {
        return;
    }
    require(pt_validate_document(document, &error) == PT_OK, &error);
    pt_evaluation posed = {0};
    if (pt_count(document->actions) == 0 || pt_document_set_action(&document, 0, 0, &error) == PT_OK) {
        (void)pt_evaluate(&posed, document, 0.1F, NULL, pt_isa_best(), &error);
    }
    pt_evaluation_release(&posed);
    pt_block_release(document);
}

static size_t piece_size(const uint8_t *bytes, size_t size)
{
    const uint8_t *mark = memchr(bytes, '\f', size);
    return mark ? (size_t)(mark - bytes) : size;
}

static void write_file(const char *name, const uint8_t *bytes, size_t size)
{
    FILE *file = fopen(name, "wb");
    if (!file || fwrite(bytes, 1, size, file) != size || fclose(file) != 0) {
        abort();
    }
}

static int run_files(const target *own, const uint8_t *bytes, size_t size)
{
    const size_t first = own->files[1] ? piece_size(bytes, size) : size;
    size_t at = first;
    for (int i = 1; own->files[i]; i++) {
        at += at < size;
        const size_t length = piece_size(bytes + at, size - at);
        write_file(own->files[i], bytes + at, length);
        at += length;
    }
    load(own->files[0], bytes, first);
    return 0;
}

/* NOLINTBEGIN(misc-no-recursion): a tree's depth is limited */
static void read_all_arrays(const pt_data *data)
{
    if (data->kind == PT_DATA_ARRAY) {
        float *values = malloc(((size_t)data->array.count + 1) * sizeof *values);
        pt_error error;
        if (values) {
            (void)pt_array_read_floats(&data->array, values, &error);
        }
        free(values);
    }
    for (int i = 0; i < data->count; i++) {
        read_all_arrays(pt_data_item(data, i));
    }
}
/* NOLINTEND(misc-no-recursion) */

/* Loading reads only the arrays of a motion, so the others are read first. */
static int run_arrays(const target *own, const uint8_t *bytes, size_t size)
{
    pt_data_file *file = NULL;
    pt_error error;
    if (pt_data_file_open(bytes, size, &file, &error) == PT_OK) {
        (void)pt_data_describe(pt_data_file_root(file));
        read_all_arrays(pt_data_file_root(file));
        (void)pt_data_file_close(file, PT_OK, &error);
    }
    load(own->files[0], bytes, size);
    return 0;
}

/* The size of the input chooses the content and the finest mipmap level. */
static int run_picture(const target *own, const uint8_t *bytes, size_t size)
{
    (void)own;
    const pt_image *image = NULL;
    pt_error error;
    const pt_texture_content content = size % 2 ? PT_TEXTURE_COLOUR : PT_TEXTURE_DATA;
    if (pt_image_create(bytes, size, content, &image, &error) == PT_OK &&
        image->info.width * image->info.height <= MAX_MIPMAPPED_PIXELS) {
        const int level_count = pt_texture_last_level(image->info.width, image->info.height) + 1;
        const pt_texture *texture = NULL;
        (void)pt_image_texture(image, (int)(size / 2 % (size_t)level_count), false, &texture, &error);
        pt_block_release(texture);
    }
    pt_block_release(image);
    return 0;
}

/* Loaded once. It has the mannequin's joints with no mesh, and a box, so that commands are quick. */
static const pt_document *small_rig(void)
{
    static const pt_document *rig;
    pt_error error;
    require(rig || pt_load("../../rig.posetty", &(pt_load_options){0}, &rig, &error) == PT_OK, &error);
    return rig;
}

static int run_map(const target *own, const uint8_t *bytes, size_t size)
{
    pt_bone_map map;
    pt_error error;
    write_file(own->files[0], bytes, size);
    (void)pt_bone_map_load(&map, small_rig()->objects[0].armature, own->files[0], &(pt_reporter){0}, &error);
    return 0;
}

static int run_skeleton(const target *own, const uint8_t *bytes, size_t size)
{
    pt_custom_layout layout = {0};
    pt_arena arena = {0};
    pt_error error;
    write_file(own->files[0], bytes, size);
    (void)pt_custom_layout_read_file(&layout, &(pt_load_options){.arrays.skeleton = own->files[0]}, &arena,
                                     &error);
    pt_arena_release(&arena);
    return 0;
}

/* With the poser's commands, so it stands for a config file too. A script may write files, so one that could
 * name a place outside the folder is not run. Nor are those that may rightly take minutes. */
static int run_script(const target *own, const uint8_t *bytes, size_t size)
{
    static const char *const BARRED[] = {"/", "~", "\\", "render", "compare"};
    for (int i = 0; i < PT_COUNT_OF(BARRED); i++) {
        if (memmem(bytes, size, BARRED[i], strlen(BARRED[i]))) {
            return REJECTED;
        }
    }
    pt_error error;
    pt_editor editor = {0};
    pt_poser *poser = NULL;
    require(pt_editor_init(&editor, small_rig(), NULL, NULL, &error) == PT_OK, &error);
    require(pt_poser_create(&editor, &(pt_poser_options){.ignores_config = true}, &poser, &error) == PT_OK,
            &error);
    (void)pt_command_run_script(pt_poser_command_table(poser), &editor, own->name, (const char *)bytes, size,
                                &error);
    require(pt_validate_document(editor.document, &error) == PT_OK, &error);
    pt_poser_destroy(poser);
    pt_editor_release(&editor);
    return 0;
}

/* A form feed stands for a silence. */
static int run_terminal(const target *own, const uint8_t *bytes, size_t size)
{
    (void)own;
    pt_input input = {.awaiting_reply = size % 2 == 1};
    pt_event event;
    for (size_t at = 0; at < size; at++) {
        const uint8_t *cursor = bytes + at;
        at += piece_size(cursor, size - at);
        while (pt_input_next(&input, &cursor, bytes + at, &event)) {
        }
        (void)pt_input_expire(&input, &event);
    }
    return 0;
}

static const target TARGETS[] = {
    {"gltf", run_files, {"a.glb"}},
    {"document", run_files, {"a.posetty"}},
    {"fbx", run_files, {"a.fbx"}},
    {"bvh", run_files, {"a.bvh"}},
    {"md5", run_files, {"a.md5mesh"}},
    {"obj", run_files, {"a.obj", "a.mtl", "skeleton.out", "attachment.out"}},
    {"extract", run_files, {"input.txt", "a.obj", "a_skin.txt", "a_skel.txt", "a_hierarchy.txt"}},
    {"npy", run_arrays, {"a.npy"}},
    {"npz", run_arrays, {"a.npz"}},
    {"pickle", run_arrays, {"a.pkl"}},
    {"torch", run_arrays, {"a.pt"}},
    {"skeleton", run_skeleton, {"skeleton.txt"}},
    {"picture", run_picture, {0}},
    {"map", run_map, {"map.json"}},
    {"script", run_script, {0}},
    {"terminal", run_terminal, {0}},
};

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    const char *name = getenv("FUZZ");
    for (const target *own = TARGETS; name && own < TARGETS + PT_COUNT_OF(TARGETS); own++) {
        if (strcmp(own->name, name) == 0) {
            return own->run(own, bytes, size);
        }
    }
    fprintf(stderr, "fuzz: FUZZ names no parser\n");
    abort();
}

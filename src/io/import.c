#include "io/import.h"

#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "io/builtin/mannequin.h"
#include "io/builtin/props.h"
#include "io/bvh/bvh_read.h"
#include "io/collada/collada.h"
#include "io/common/tokenizer.h"
#include "io/document/archive.h"
#include "io/escaped_names.h"
#include "io/fbx/fbx.h"
#include "io/fbx_extract/fbx_extract.h"
#include "io/gltf/read/gltf_read.h"
#include "io/md5/md5.h"
#include "io/obj/obj_read.h"
#include "io/unsupported_files.h"
#include "ops/repair/repair_rig.h"
#include "os/file.h"
#include "os/user_folders.h"

/* A format has one of the two kinds of reader. */
typedef struct format {
    bool (*recognise)(const pt_source *source);
    pt_status (*read_model)(const pt_source *source, pt_model *model, pt_error *error);
    pt_status (*read_document)(const pt_source *source, const pt_document **document, pt_error *error);
    const char *endings[5];
} format;

static const format FORMATS[] = {
    {pt_archive_recognise, NULL, pt_archive_read, {".posetty"}},
    {pt_gltf_recognise, pt_gltf_read, NULL, {".gltf", ".glb", ".vrm", ".vrma"}},
    {pt_fbx_recognise, pt_fbx_read, NULL, {".fbx"}},
    {pt_collada_recognise, NULL, pt_collada_read, {".dae"}},
    {pt_bvh_recognise, pt_bvh_read, NULL, {".bvh"}},
    {pt_md5_recognise, pt_md5_read, NULL, {".md5mesh", ".md5anim"}},
    {pt_fbx_extract_recognise, pt_fbx_extract_read, NULL, {"input.txt", "_skel.txt"}},
    {pt_obj_recognise, pt_obj_read, NULL, {".obj"}},
};

/* Files that go with a model, and what to open instead. */
static const struct {
    const char *ending, *model;
} COMPANIONS[] = {
    {".mtl", "the OBJ"},        {"skeleton.out", "the OBJ"},     {"attachment.out", "the OBJ"},
    {"_skin.txt", "input.txt"}, {"_hierarchy.txt", "input.txt"}, {".bin", "the .gltf"},
};

static const format *format_by_ending(const char *path)
{
    for (int i = 0; i < PT_COUNT_OF(FORMATS); i++) {
        for (const char *const *ending = FORMATS[i].endings; *ending; ending++) {
            if (pt_text_ends_with(path, *ending)) {
                return &FORMATS[i];
            }
        }
    }
    return NULL;
}

bool pt_has_model_extension(const char *path)
{
    return format_by_ending(path) != NULL;
}

/* By its content. Failing that by its name, so that the right reader says what is wrong. NULL for none. */
static const format *find_format(const pt_source *source)
{
    for (int i = 0; i < PT_COUNT_OF(FORMATS); i++) {
        if (FORMATS[i].recognise(source)) {
            return &FORMATS[i];
        }
    }
    return format_by_ending(source->path);
}

/* Fails for what people mistake for a model. */
static pt_status check_kind(const pt_source *source, pt_error *error)
{
    static const char LFS_POINTER[] = "version https://git-lfs";
    if (source->size == 0) {
        return pt_fail(error, PT_BAD_INPUT, "the file is empty");
    }
    if (!pt_gltf_recognise(source) && pt_bytes_are_utf16(source->bytes, source->size)) {
        return pt_fail(error, PT_BAD_INPUT, "the file is UTF-16 text; save it as UTF-8");
    }
    if (source->size >= strlen(LFS_POINTER) && memcmp(source->bytes, LFS_POINTER, strlen(LFS_POINTER)) == 0) {
        return pt_fail(error, PT_BAD_INPUT, "it is only a Git LFS pointer; `git lfs pull` fetches the model");
    }
    return PT_OK;
}

static pt_status fail_unknown(const pt_source *source, pt_error *error)
{
    const char *kind = pt_describe_unsupported_file(source->bytes, source->size);
    if (kind) {
        return pt_fail(error, PT_BAD_INPUT, "not a model that posetty reads, but %s", kind);
    }
    for (int i = 0; i < PT_COUNT_OF(COMPANIONS); i++) {
        if (pt_text_ends_with(source->path, COMPANIONS[i].ending)) {
            return pt_fail(error, PT_BAD_INPUT, "open %s beside it, and this file is found",
                           COMPANIONS[i].model);
        }
    }
    return pt_fail(
        error, PT_BAD_INPUT,
        "not a model that posetty reads: it takes glTF 2.0, as .gltf, .glb or .vrm, FBX, Collada, BVH, "
        "MD5, OBJ, fbx-extract's input.txt and .posetty");
}

char *pt_source_stem(const char *path)
{
    const char *name = pt_path_base_name(path + (*path == '@'));
    const char *dot = strrchr(name, '.');
    return pt_text_printable_block(name, (int)(dot && dot != name ? (size_t)(dot - name) : strlen(name)));
}

/* Every fbx-extract set is an input.txt, so it goes by its folder. */
static char *name_model(const char *path)
{
    if (strcasecmp(pt_path_base_name(path), "input.txt") != 0) {
        return pt_source_stem(path);
    }
    const char *whole = pt_path_canonical(path);
    char *folder =
        whole ? pt_text_printable_block(whole, pt_max((int)(pt_path_base_name(whole) - whole) - 1, 0)) : NULL;
    char *name = folder ? pt_source_stem(*folder ? folder : path) : NULL;
    pt_block_release(folder);
    pt_block_release(whole);
    return name;
}

pt_status pt_source_document(const pt_source *source, pt_model *model, const pt_document **document,
                             pt_error *error)
{
    char *name = name_model(source->path);
    model->z_up = source->options->up == PT_UP_AUTO ? model->z_up : source->options->up == PT_UP_Z;
    const pt_status status = name ? pt_document_create(model, name, document, error) : pt_fail_memory(error);
    pt_block_release(name);
    return status;
}

static pt_status build_prop(const pt_source *source, pt_model *model, pt_error *error)
{
    model->unit = 1;
    return pt_prop_build(source->path, model, error);
}

static pt_status read_source(const pt_source *source, const pt_document **document, pt_error *error)
{
    static const format PROP = {.read_model = build_prop};
    const bool is_prop = pt_prop_exists(source->path);
    if (!is_prop && !pt_archive_recognise(source) && check_kind(source, error) != PT_OK) {
        return error->status;
    }
    const format *known = is_prop ? &PROP : find_format(source);
    if (!known) {
        return fail_unknown(source, error);
    }
    if (known->read_document) {
        return known->read_document(source, document, error);
    }
    pt_model model = {0};
    const pt_status status = known->read_model(source, &model, error) == PT_OK
                                 ? pt_source_document(source, &model, document, error)
                                 : error->status;
    pt_model_release(&model);
    return status;
}

static bool is_built_in(const char *path)
{
    return strcmp(path, PT_MANNEQUIN) == 0 || pt_prop_exists(path);
}

const char *pt_source_name(const char *path)
{
    return is_built_in(path) ? pt_block_from_text(path) : pt_path_canonical(path);
}

pt_status pt_load_source(const pt_source *source, const pt_document **document, pt_error *error)
{
    const pt_document *loaded = NULL;
    const char *name = pt_source_name(source->path);
    pt_status status = read_source(source, &loaded, error);
    if (status == PT_OK && !pt_archive_recognise(source)) {
        pt_warn_of_escaped_names(source, loaded);
        status = pt_document_repair_rig(&loaded, 0, error);
    }
    if (status == PT_OK) {
        status = name ? pt_document_set_path(&loaded, name, error) : pt_fail_memory(error);
    }
    pt_block_release(name);
    if (status != PT_OK) {
        pt_block_release(loaded);
        pt_error_locate(error, "%s", source->path);
        return status;
    }
    *document = loaded;
    return PT_OK;
}

pt_status pt_load(const char *path, const pt_load_options *options, const pt_document **document,
                  pt_error *error)
{
    if (is_built_in(path)) {
        /* --up speaks of the user's files. */
        const pt_load_options own = {.warnings = options->warnings};
        const size_t size = pt_prop_exists(path) ? 0 : pt_mannequin_size;
        return pt_load_source(&(pt_source){path, pt_mannequin_bytes, size, &own}, document, error);
    }
    pt_buffer contents = {0};
    pt_status status = pt_overwrite_guard_add_input(options->guard, path, PT_INPUT_OPENED, error);
    if (status == PT_OK) {
        status = pt_file_read(path, &contents, error);
    }
    if (status == PT_OK) {
        status = pt_load_source(&(pt_source){path, contents.bytes, contents.size, options}, document, error);
    }
    pt_buffer_release(&contents);
    return status;
}

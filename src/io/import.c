#include "io/import.h"

#include <string.h>

#include "humanoid/bone_map.h"
#include "io/builtin/mannequin.h"
#include "io/builtin/props.h"
#include "io/common/tokenizer.h"
#include "io/common/unsupported_files.h"
#include "io/escaped_names.h"
#include "io/formats.h"
#include "io/gltf/read/rig_repair.h"
#include "io/motion/on_mannequin.h"
#include "ops/repair/repair_rig.h"
#include "os/file.h"
#include "os/user_folders.h"

/* Fails for bytes that no reader can use. `format` may be NULL. */
static pt_status check_bytes(const pt_source *source, const pt_format *format, pt_error *error)
{
    static const char LFS_POINTER[] = "version https://git-lfs";
    if (source->size == 0) {
        return pt_fail(error, PT_BAD_INPUT, "the file is empty");
    }
    if (!(format && format->is_binary && format->recognise(source)) &&
        pt_bytes_are_utf16(source->bytes, source->size)) {
        return pt_fail(error, PT_BAD_INPUT, "the file is UTF-16 text; save it as UTF-8");
    }
    if (source->size >= strlen(LFS_POINTER) && memcmp(source->bytes, LFS_POINTER, strlen(LFS_POINTER)) == 0) {
        return pt_fail(error, PT_BAD_INPUT, "it is only a Git LFS pointer; `git lfs pull` fetches the model");
    }
    return PT_OK;
}

static pt_status fail_unknown(const pt_source *source, pt_error *error)
{
    const char *description = pt_describe_unsupported_file(source->bytes, source->size);
    if (description) {
        return pt_fail(error, PT_BAD_INPUT, "not a model that posetty reads, but %s", description);
    }
    const pt_format *owner = pt_format_of_sidecar(source->path);
    if (owner) {
        return pt_fail(error, PT_BAD_INPUT, "open %s beside it, and this file is found", owner->main_file);
    }
    return pt_fail(error, PT_BAD_INPUT, "not a model that posetty reads: it takes %s",
                   pt_readable_formats().text);
}

static pt_status build_prop(const pt_source *source, pt_model *model, pt_error *error)
{
    model->unit = 1;
    return pt_prop_build(source->path, model, error);
}

static const pt_format PROP_FORMAT = {.read_model = build_prop};

/* `format` is NULL for a file of no known format. */
static pt_status read_source(const pt_source *source, const pt_format *format, const pt_document **document,
                             pt_error *error)
{
    if (format != &PROP_FORMAT && check_bytes(source, format, error) != PT_OK) {
        return error->status;
    }
    if (!format) {
        return fail_unknown(source, error);
    }
    if (format->read_document) {
        return format->read_document(source, document, error);
    }
    pt_model model = {0};
    const pt_status status = format->read_model(source, &model, error) == PT_OK
                                 ? pt_source_document(source, &model, document, error)
                                 : error->status;
    pt_model_release(&model);
    return status;
}

static pt_status repair_rig(const pt_document **document, pt_error *error)
{
    const pt_document *unrepaired = pt_block_retain(*document);
    pt_status status = pt_document_repair_rig(document, 0, error);
    if (status == PT_OK) {
        status = pt_gltf_record_repair(document, unrepaired, error);
    }
    pt_block_release(unrepaired);
    return status;
}

/* A skeleton that is no humanoid is shown as its bones. */
static pt_status give_body(const pt_source *source, const pt_document **document, pt_error *error)
{
    if (source->options->arrays.stays_bare || !pt_armature_is_humanoid((*document)->objects[0].armature)) {
        return PT_OK;
    }
    const pt_document *mannequin = NULL;
    pt_status status = pt_load(PT_MANNEQUIN, source->options, &mannequin, error);
    if (status == PT_OK) {
        status = pt_document_put_on_mannequin(document, mannequin, error);
    }
    pt_block_release(mannequin);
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
    const pt_format *format = pt_prop_exists(source->path) ? &PROP_FORMAT : pt_format_to_read(source);
    pt_status status = read_source(source, format, &loaded, error);
    if (status == PT_OK && format && format->content == PT_HOLDS_ARRAYS) {
        status = give_body(source, &loaded, error);
    } else if (status == PT_OK && format && format->content != PT_HOLDS_DOCUMENT) {
        pt_warn_of_escaped_names(source, loaded);
        status = repair_rig(&loaded, error);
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
        /* --up applies only to the user's files. */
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

pt_status pt_load_motion(const char *path, const pt_load_options *options, const pt_document **document,
                         pt_error *error)
{
    pt_load_options bare = *options;
    bare.arrays.stays_bare = true;
    return pt_load(path, &bare, document, error);
}

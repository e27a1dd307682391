#include "io/import.h"

#include <assert.h>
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
#include "os/pipe_input.h"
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
    assert(*document);
    if (source->options->arrays.stays_bare || !pt_armature_is_humanoid((*document)->objects[0].armature)) {
        return PT_OK;
    }
    const pt_source built_in = {PT_MANNEQUIN, pt_mannequin_bytes, pt_mannequin_size, &(pt_load_options){0}};
    const pt_document *mannequin = NULL;
    pt_status status = read_source(&built_in, pt_format_to_read(&built_in), &mannequin, error);
    if (status == PT_OK) {
        status = repair_rig(&mannequin, error);
    }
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

static const char *canonical_pipe_name(const char *path)
{
    pt_buffer name = {0};
    pt_pipe_append_name(path, &name);

    /* A named pipe must not pass for a document's file, which `save` would write to. */
    pt_buffer_append_text(&name, pt_pipe_is_anonymous(path) ? "" : " (pipe)");
    const char *text = pt_buffer_text(&name);
    const char *canonical = name.failed ? NULL : pt_path_canonical(text);
    pt_buffer_release(&name);
    return canonical;
}

const char *pt_source_name(const char *path)
{
    if (is_built_in(path)) {
        return pt_block_from_text(path);
    }
    return pt_path_is_pipe(path) ? canonical_pipe_name(path) : pt_path_canonical(path);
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

static pt_status load_pipe(const char *path, const pt_load_options *options, const pt_document **document,
                           pt_error *error)
{
    if (!options->reads_pipes) {
        return pt_fail(error, PT_IO, "%s: a pipe can be read only if the command line names it", path);
    }
    pt_load_options own = *options;
    own.has_no_folder = pt_pipe_is_anonymous(path);
    pt_buffer name_buffer = {0};
    pt_pipe_append_name(path, &name_buffer);
    const char *name = pt_buffer_text(&name_buffer);
    pt_buffer contents = {0};
    pt_status status = pt_buffer_check(&name_buffer, error);
    if (status == PT_OK && pt_path_is_standard_input(path)) {
        /* It may be redirected from the very file that an output will replace. */
        status = pt_overwrite_guard_add_input(options->guard, "/dev/stdin", PT_INPUT_OPENED, error);
    }
    if (status == PT_OK) {
        status = pt_pipe_read(path, name, &contents, error);
    }
    if (status == PT_OK) {
        status = pt_load_source(&(pt_source){name, contents.bytes, contents.size, &own}, document, error);
    }
    pt_buffer_release(&contents);
    pt_buffer_release(&name_buffer);
    return status;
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
    if (pt_path_is_pipe(path)) {
        return load_pipe(path, options, document, error);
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

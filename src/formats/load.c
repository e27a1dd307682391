#include "formats/load.h"

#include <string.h>

#include "base/file.h"
#include "base/folders.h"
#include "base/text.h"
#include "formats/archive.h"
#include "formats/bvh_read.h"
#include "formats/gltf.h"
#include "formats/mannequin.h"
#include "formats/obj_read.h"
#include "formats/props.h"
#include "formats/tokens.h"

static pt_status read_model(const pt_source *source, pt_model *model, pt_error *error)
{
    if (pt_prop_exists(source->path)) {
        return pt_prop_build(source->path, model, error);
    }
    if (source->size == 0) {
        return pt_fail(error, PT_BAD_INPUT, "the file is empty");
    }
    if (pt_gltf_recognise(source)) {
        return pt_gltf_read(source, model, error);
    }
    if (pt_tokens_are_utf16(source->bytes, source->size)) {
        return pt_fail(error, PT_BAD_INPUT, "the file is UTF-16 text; save it as UTF-8");
    }
    if (pt_bvh_recognise(source)) {
        return pt_bvh_read(source, model, error);
    }
    if (pt_obj_recognise(source)) {
        return pt_obj_read(source, model, error);
    }
    return pt_fail(
        error, PT_BAD_INPUT,
        "not a model that posetty reads: it takes glTF 2.0, as .gltf, .glb or .vrm, BVH, OBJ and .posetty");
}

char *pt_source_stem(const char *path)
{
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path + (*path == '@');
    const char *dot = strrchr(name, '.');
    return pt_token_name((pt_token){name, (int)(dot && dot != name ? (size_t)(dot - name) : strlen(name))});
}

static pt_status convert_model(const pt_source *source, const pt_document **document, pt_error *error)
{
    pt_model model = {0};
    char *name = pt_source_stem(source->path);
    pt_status status = name ? read_model(source, &model, error) : pt_fail_memory(error);
    if (status == PT_OK) {
        model.z_up = source->options->up == PT_UP_AUTO ? model.z_up : source->options->up == PT_UP_Z;
        status = pt_document_create(&model, name, document, error);
    }
    pt_model_release(&model);
    pt_block_release(name);
    return status;
}

static bool is_built_in(const char *path)
{
    return strcmp(path, PT_MANNEQUIN) == 0 || pt_prop_exists(path);
}

const char *pt_source_name(const char *path)
{
    return is_built_in(path) ? pt_block_from_text(path) : pt_whole_path(path);
}

pt_status pt_load_source(const pt_source *source, const pt_document **document, pt_error *error)
{
    const pt_document *loaded = NULL;
    const char *name = pt_source_name(source->path);
    pt_status status =
        (pt_archive_recognise(source) ? pt_archive_read : convert_model)(source, &loaded, error);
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
    pt_status status = pt_file_read(path, &contents, error);
    if (status == PT_OK) {
        status = pt_load_source(&(pt_source){path, contents.bytes, contents.size, options}, document, error);
    }
    pt_buffer_release(&contents);
    return status;
}

#include "formats/export.h"

#include "base/file.h"
#include "base/text.h"
#include "formats/archive.h"
#include "formats/obj.h"

pt_status pt_export_check_path(const char *path, pt_error *error)
{
    if (!pt_text_ends_with(path, ".obj") && !pt_text_ends_with(path, ".posetty")) {
        return pt_fail(error, PT_BAD_USAGE, "%s: the name must end in .obj or .posetty", path);
    }
    return PT_OK;
}

static bool is_finite(const pt_skinned_surface *skinned)
{
    bool finite = true;
    for (int slot = 0; slot < skinned->surface->packed->vertex_count; slot++) {
        finite &= pt_vec3_is_finite(pt_skinned_position(skinned, slot));
    }
    return finite;
}

/* Every number in a file is finite, but their products need not be. */
static pt_status check_finite(const pt_document *document, const pt_evaluation *posed, const char *path,
                              pt_error *error)
{
    const pt_skinned_surface *next = posed->surfaces;
    for (int object = 0; object < pt_count(document->objects); object++) {
        const pt_binding *bindings = document->objects[object].bindings;
        for (int i = 0; i < pt_count(bindings); i++) {
            for (int surface = 0; surface < pt_count(bindings[i].mesh->surfaces); surface++) {
                if (!is_finite(next++)) {
                    return pt_fail(error, PT_BAD_INPUT,
                                   "%s: \"%s\" has vertices too far out to be written as numbers", path,
                                   bindings[i].node);
                }
            }
        }
    }
    return PT_OK;
}

static pt_status export_obj(const pt_document *document, float time, const char *path, pt_error *error)
{
    pt_evaluation posed = {0};
    pt_buffer text = {0};
    pt_status status = pt_evaluate(&posed, document, time, NULL, pt_isa_best(), error);
    if (status == PT_OK) {
        status = check_finite(document, &posed, path, error);
    }
    if (status == PT_OK) {
        pt_obj_write(document, &posed, &text);
        status = pt_file_write(path, &text, error);
    }
    pt_buffer_release(&text);
    pt_evaluation_release(&posed);
    return status;
}

static pt_status save(const pt_document *document, const char *path, pt_error *error)
{
    pt_archive_writer writer = {0};
    pt_buffer bytes = {0};
    pt_status status = pt_archive_write(&writer, PT_DOCUMENT_MAGIC, document, &bytes, error);
    if (status == PT_OK) {
        status = pt_file_write_synced(path, &bytes, error);
    }
    pt_buffer_release(&bytes);
    pt_archive_writer_release(&writer);
    return status;
}

pt_status pt_export(const pt_document *document, float time, const char *path, pt_error *error)
{
    if (pt_export_check_path(path, error) != PT_OK) {
        return error->status;
    }
    return pt_text_ends_with(path, ".obj") ? export_obj(document, time, path, error)
                                           : save(document, path, error);
}

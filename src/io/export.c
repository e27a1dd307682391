#include "io/export.h"

#include "base/text.h"
#include "io/bvh/bvh_write.h"
#include "io/document/archive.h"
#include "io/gltf/write/glb_write.h"
#include "io/obj/obj_write.h"

static bool is_finite(const pt_skinned_surface *skinned)
{
    bool finite = true;
    for (int slot = 0; slot < skinned->surface->packed->vertex_count; slot++) {
        finite &= pt_vec3_is_finite(pt_skinned_position(skinned, slot));
    }
    return finite;
}

/* Every number in a file is finite, but their products need not be. */
static pt_status check_finite(const pt_document *document, const pt_evaluation *posed, pt_error *error)
{
    const pt_skinned_surface *next = posed->surfaces;
    for (int object = 0; object < pt_count(document->objects); object++) {
        const pt_binding *bindings = document->objects[object].bindings;
        for (int i = 0; i < pt_count(bindings); i++) {
            for (int surface = 0; surface < pt_count(bindings[i].mesh->surfaces); surface++) {
                if (!is_finite(next++)) {
                    return pt_fail(error, PT_BAD_INPUT,
                                   "\"%s\" has vertices too far out to be written as numbers",
                                   bindings[i].node);
                }
            }
        }
    }
    return PT_OK;
}

static pt_status encode_obj(const pt_document *document, const pt_export_request *request, pt_buffer *bytes,
                            pt_error *error)
{
    pt_evaluation posed = {0};
    pt_status status = pt_evaluate(&posed, document, request->time, NULL, pt_isa_best(), error);
    if (status == PT_OK) {
        status = check_finite(document, &posed, error);
    }
    if (status == PT_OK) {
        pt_obj_write(document, &posed, bytes);
    }
    pt_evaluation_release(&posed);
    return status;
}

static pt_status encode_glb(const pt_document *document, const pt_export_request *request, pt_buffer *bytes,
                            pt_error *error)
{
    if (document->skinning == PT_SKINNING_DQS) {
        pt_report(
            &request->warnings,
            "%s: glTF has only linear blending, so other programs will not show dual-quaternion skinning",
            request->path);
    }
    const pt_glb_request own = {request->time, pt_text_ends_with(request->path, ".vrm"), request->path,
                                request->warnings, request->progress};
    return pt_glb_write(document, &own, bytes, error);
}

static pt_status encode_bvh(const pt_document *document, const pt_export_request *request, pt_buffer *bytes,
                            pt_error *error)
{
    return pt_bvh_write(document, request->object, request->fps, &request->progress, bytes, error);
}

static pt_status encode_document(const pt_document *document, const pt_export_request *request,
                                 pt_buffer *bytes, pt_error *error)
{
    (void)request;
    pt_archive_writer writer = {0};
    const pt_status status = pt_archive_write(&writer, PT_DOCUMENT_MAGIC, document, bytes, error);
    pt_archive_writer_release(&writer);
    return status;
}

typedef struct format {
    const char *extension;
    pt_status (*encode)(const pt_document *document, const pt_export_request *request, pt_buffer *bytes,
                        pt_error *error);
    pt_output_kind kind;
} format;

static const format *find_format(const char *path, pt_error *error)
{
    static const format formats[] = {
        {".glb", encode_glb, PT_OUTPUT_GLB},
        {".vrm", encode_glb, PT_OUTPUT_GLB},
        {".bvh", encode_bvh, PT_OUTPUT_BVH},
        {".obj", encode_obj, PT_OUTPUT_OBJ},
        {".posetty", encode_document, PT_OUTPUT_DOCUMENT},
    };
    for (int i = 0; i < PT_COUNT_OF(formats); i++) {
        if (pt_text_ends_with(path, formats[i].extension)) {
            return &formats[i];
        }
    }
    pt_error_set(error, PT_BAD_USAGE, "%s: the name must end in .glb, .vrm, .bvh, .obj or .posetty", path);
    return NULL;
}

pt_status pt_export_check_path(const char *path, pt_error *error)
{
    return find_format(path, error) ? PT_OK : error->status;
}

pt_status pt_export(const pt_document *document, const pt_export_request *request, pt_error *error)
{
    const format *chosen = find_format(request->path, error);
    if (!chosen) {
        return error->status;
    }
    const pt_destination destination = {request->path, chosen->kind, request->guard, request->warnings,
                                        request->last_seen};
    if (pt_destination_check(&destination, error) != PT_OK) {
        return error->status;
    }
    pt_buffer bytes = {0};
    pt_status status = chosen->encode(document, request, &bytes, error);
    pt_progress_finish(&request->progress);
    if (status == PT_OK) {
        status = pt_destination_write(&destination, &bytes, error);
    } else {
        pt_error_locate(error, "%s", request->path);
    }
    pt_buffer_release(&bytes);
    return status;
}

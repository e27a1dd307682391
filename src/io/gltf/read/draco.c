/* Primitives under KHR_draco_mesh_compression. One child process decodes all their buffer views, and each
 * primitive's accessors then stand for parts of its reply. */
#include <string.h>

#include "io/gltf/constants.h"
#include "io/gltf/read/draco_decoder.h"
#include "io/gltf/read/reader.h"
#include "os/child_process.h"
#include "os/dynamic_library.h"

static const char EXTENSION[] = "KHR_draco_mesh_compression";

/* The primitive's Draco extension, or NULL if it has none or the file has uncompressed data too. */
static const cJSON *compression_of(pt_gltf_reader *gltf, const cJSON *primitive)
{
    const cJSON *compression = pt_gltf_extension(gltf, primitive, EXTENSION);
    if (!compression ||
        pt_json_unsigned(&gltf->json, primitive, "mode", PT_GLTF_TRIANGLES) < PT_GLTF_TRIANGLES) {
        return NULL;
    }
    const cJSON *attributes = pt_json_object(&gltf->json, primitive, "attributes");
    const int positions =
        pt_json_reference(&gltf->json, attributes, "POSITION", &gltf->accessors.table, false);
    const bool has_fallback =
        positions >= 0 && pt_json_member(gltf->accessors.table.items[positions], "bufferView");
    return has_fallback && !pt_gltf_requires(gltf, EXTENSION) ? NULL : compression;
}

/* Makes draco_meshes hold the compressed bytes. Returns their total. */
static size_t gather_views(pt_gltf_reader *gltf)
{
    size_t total = 0;
    for (int mesh = 0; mesh < gltf->meshes.table.count; mesh++) {
        const cJSON *first = pt_json_first(&gltf->json, gltf->meshes.table.items[mesh], "primitives");
        for (const cJSON *primitive = first; primitive && !gltf->json.failed; primitive = primitive->next) {
            const cJSON *compression = compression_of(gltf, primitive);
            const int view =
                pt_json_reference(&gltf->json, compression, "bufferView", &gltf->views, compression != NULL);
            if (view >= 0 && !gltf->draco_meshes[view].bytes) {
                gltf->draco_meshes[view] = pt_gltf_view(gltf, compression);
                total += gltf->draco_meshes[view].size;
                pt_gltf_charge_budget(gltf, compression, 256 * (int64_t)gltf->draco_meshes[view].size);
            }
        }
    }
    return total;
}

#ifdef PT_DRACO_LIBRARY

/* The reply has, for each view, a size of 64 bits and what pt_draco_decode gives. */
static void decode_views(const void *context, pt_buffer *reply)
{
    const pt_gltf_reader *gltf = context;
    for (int view = 0; view < gltf->views.count; view++) {
        const size_t start = reply->size;
        uint64_t size = 0;
        pt_buffer_append(reply, &size, sizeof size);
        if (gltf->draco_meshes[view].bytes) {
            pt_draco_decode(gltf->draco_meshes[view].bytes, gltf->draco_meshes[view].size, reply);
        }
        if (!reply->failed) {
            size = reply->size - start - sizeof size;
            memcpy(reply->bytes + start, &size, sizeof size);
        }
    }
}

/* The limits are far above what a valid file needs. */
static pt_status run_decoder(pt_gltf_reader *gltf, size_t size, pt_error *error)
{
    const pt_child_limits limits = {120 + 1e-5 * (double)size, ((size_t)16 << 30) + 256 * size};
    return pt_run_in_child_process(decode_views, gltf, "the Draco decoder", limits, &gltf->draco_reply,
                                   error);
}

#else

static pt_status run_decoder(pt_gltf_reader *gltf, size_t size, pt_error *error)
{
    (void)gltf;
    (void)size;
    return pt_fail_built_without("Draco", "libdraco-dev", error);
}

#endif

/* Moves the first `size` bytes out of `rest`. */
static pt_span split_off(pt_gltf_reader *gltf, pt_span *rest, uint64_t size)
{
    if (size > rest->size) {
        pt_json_fail(&gltf->json, NULL, "its Draco data is damaged");
    }
    if (gltf->json.failed) {
        return (pt_span){0};
    }
    const pt_span part = {rest->bytes, (size_t)size};
    *rest = (pt_span){rest->bytes + size, rest->size - part.size};
    return part;
}

static pt_status read_struct(pt_gltf_reader *gltf, pt_span *rest, void *copy, size_t size)
{
    const pt_span part = split_off(gltf, rest, size);
    if (part.bytes) {
        memcpy(copy, part.bytes, size);
    }
    return pt_json_status(&gltf->json);
}

void pt_gltf_decode_draco(pt_gltf_reader *gltf)
{
    const size_t compressed_size = gather_views(gltf);
    if (compressed_size == 0 || gltf->json.failed) {
        return;
    }
    gltf->json.failed = run_decoder(gltf, compressed_size, gltf->json.error) != PT_OK;
    pt_span rest = {gltf->draco_reply.bytes, gltf->draco_reply.size};
    uint64_t size = 0;
    for (int view = 0; view < gltf->views.count && read_struct(gltf, &rest, &size, sizeof size) == PT_OK;
         view++) {
        gltf->draco_meshes[view] = split_off(gltf, &rest, size);
    }
    /* A regular grid compresses to almost nothing, so the decoded size also raises the budget. */
    gltf->input_bytes += (int64_t)gltf->draco_reply.size / 64;
}

/* Points the accessor of each of the primitive's attributes that has this id at the values. */
static void set_attribute_accessors(pt_gltf_reader *gltf, const cJSON *primitive,
                                    const pt_draco_attribute *attribute, pt_gltf_decoded values)
{
    const cJSON *ids =
        pt_json_object(&gltf->json, pt_gltf_extension(gltf, primitive, EXTENSION), "attributes");
    for (const cJSON *id = ids ? ids->child : NULL; id; id = id->next) {
        if (!cJSON_IsNumber(id) || id->valuedouble != attribute->id) {
            continue;
        }
        const cJSON *reference = pt_json_member(pt_json_member(primitive, "attributes"), id->string);
        pt_gltf_set_decoded(gltf, pt_json_index(&gltf->json, reference, &gltf->accessors.table), values);
    }
}

/* An attribute that was not decoded would read as zeros. */
static void check_attributes(pt_gltf_reader *gltf, const cJSON *primitive, const cJSON *compression)
{
    const cJSON *attributes = pt_json_object(&gltf->json, primitive, "attributes");
    for (const cJSON *reference = attributes ? attributes->child : NULL; reference;
         reference = reference->next) {
        const int accessor = pt_json_index(&gltf->json, reference, &gltf->accessors.table);
        const bool is_listed = pt_json_member(pt_json_member(compression, "attributes"), reference->string);
        if (accessor >= 0 && is_listed && !gltf->decoded[accessor].values.bytes) {
            pt_json_fail(&gltf->json, compression, "its Draco data has no %s", reference->string);
        }
    }
}

pt_span pt_gltf_open_draco(pt_gltf_reader *gltf, const cJSON *primitive)
{
    const cJSON *compression = compression_of(gltf, primitive);
    const int view = pt_json_reference(&gltf->json, compression, "bufferView", &gltf->views, false);
    pt_span rest = view < 0 ? (pt_span){0} : gltf->draco_meshes[view];
    pt_draco_mesh mesh = {0};
    if (view < 0 || read_struct(gltf, &rest, &mesh, sizeof mesh) != PT_OK) {
        return (pt_span){0};
    }
    if (mesh.error.status != PT_OK) {
        pt_json_fail(&gltf->json, primitive, "%.200s", mesh.error.message);
        gltf->json.error->status = mesh.error.status;
    }
    const pt_span triangles = split_off(gltf, &rest, (uint64_t)mesh.triangle_count * 3 * sizeof(uint32_t));
    pt_draco_attribute attribute = {0};
    for (int i = 0;
         i < mesh.attribute_count && read_struct(gltf, &rest, &attribute, sizeof attribute) == PT_OK; i++) {
        const pt_gltf_decoded values = {split_off(gltf, &rest, attribute.size), attribute.width,
                                        attribute.component, attribute.normalized != 0};
        set_attribute_accessors(gltf, primitive, &attribute, values);
    }
    check_attributes(gltf, primitive, compression);
    return pt_gltf_charge_budget(gltf, primitive, (int64_t)triangles.size / 4) == PT_OK ? triangles
                                                                                        : (pt_span){0};
}

/* Buffer views under KHR_meshopt_compression or EXT_meshopt_compression. */
#include <string.h>

#include "base/limits.h"
#include "io/gltf/read/meshopt_version1.h"
#include "io/gltf/read/reader.h"
#include "os/dynamic_library.h"

typedef int meshopt_decoder(void *into, size_t count, size_t stride, const unsigned char *bytes, size_t size);
typedef void meshopt_filter(void *values, size_t count, size_t stride);

static pt_status find_function(pt_gltf_reader *gltf, const cJSON *location, const char *name, void *pointer)
{
    pt_error cause;
#ifdef PT_MESHOPT_LIBRARY
    const pt_status status = pt_dynamic_library_function(PT_MESHOPT_LIBRARY, name, pointer, &cause);
#else
    (void)name;
    (void)pointer;
    const pt_status status = pt_fail_built_without("meshopt compression", "libmeshoptimizer-dev", &cause);
#endif
    if (status != PT_OK && !gltf->json.failed) {
        pt_json_fail(&gltf->json, location, "%s", cause.message);
        gltf->json.error->status = status;
    }
    return pt_json_status(&gltf->json);
}

/* The names of the library's functions. Both are NULL for parameters that the extension does not allow, which
 * the library would abort on. */
static const char *decoder_name(const char *mode, size_t count, size_t stride)
{
    const bool fits_indices = stride == 2 || stride == 4;
    if (strcmp(mode, "ATTRIBUTES") == 0 && stride % 4 == 0 && stride > 0 && stride <= PT_MESHOPT_MAX_STRIDE) {
        return "meshopt_decodeVertexBuffer";
    }
    if (strcmp(mode, "TRIANGLES") == 0 && fits_indices && count % 3 == 0) {
        return "meshopt_decodeIndexBuffer";
    }
    return strcmp(mode, "INDICES") == 0 && fits_indices ? "meshopt_decodeIndexSequence" : NULL;
}

static const char *filter_name(const char *kind, size_t stride)
{
    if (strcmp(kind, "OCTAHEDRAL") == 0 && (stride == 4 || stride == 8)) {
        return "meshopt_decodeFilterOct";
    }
    if (strcmp(kind, "QUATERNION") == 0 && stride == 8) {
        return "meshopt_decodeFilterQuat";
    }
    return strcmp(kind, "EXPONENTIAL") == 0 && stride % 4 == 0 ? "meshopt_decodeFilterExp" : NULL;
}

/* The first byte has the kind of stream in its high half, and the version in its low. */
static meshopt_decoder *find_decoder(pt_gltf_reader *gltf, const cJSON *compression, size_t count,
                                     size_t stride, pt_span compressed)
{
    const char *mode = pt_json_text(&gltf->json, compression, "mode", "");
    const char *name = decoder_name(mode, count, stride);
    const int header = compressed.size > 0 ? compressed.bytes[0] : 0;
    const bool is_attributes = strcmp(mode, "ATTRIBUTES") == 0;
    if (!name || count * stride > PT_MAX_FILE_BYTES) {
        pt_json_fail(&gltf->json, compression, "the mode \"%.40s\" cannot hold %zu elements of %zu bytes",
                     mode, count, stride);
    } else if (is_attributes && header == PT_MESHOPT_VERSION_1) {
        return pt_meshopt_decode_attributes;
    } else if (is_attributes && header >> 4 == PT_MESHOPT_VERSION_1 >> 4 && header > PT_MESHOPT_VERSION_1) {
        pt_json_fail(&gltf->json, compression, "its meshopt data is of version %d; posetty reads 0 and 1",
                     header & 15);
    }
    meshopt_decoder *found = NULL;
    return !gltf->json.failed && find_function(gltf, compression, name, (void *)&found) == PT_OK ? found
                                                                                                 : NULL;
}

/* NULL if the view has no filter. */
static meshopt_filter *find_filter(pt_gltf_reader *gltf, const cJSON *compression, size_t stride)
{
    const char *kind = pt_json_text(&gltf->json, compression, "filter", "NONE");
    const char *name = filter_name(kind, stride);
    if (strcmp(kind, "COLOR") == 0 && (stride == 4 || stride == 8)) {
        return pt_meshopt_decode_colours;
    }
    if (!name && strcmp(kind, "NONE") != 0) {
        pt_json_fail(&gltf->json, compression, "there is no filter \"%.40s\" for elements of %zu bytes", kind,
                     stride);
    }
    meshopt_filter *found = NULL;
    return name && find_function(gltf, compression, name, (void *)&found) == PT_OK ? found : NULL;
}

pt_span pt_gltf_decode_meshopt(pt_gltf_reader *gltf, const cJSON *compression, pt_span compressed)
{
    pt_json *json = &gltf->json;
    const size_t count = (size_t)pt_json_unsigned(json, compression, "count", PT_JSON_REQUIRED);
    const size_t stride = (size_t)pt_json_unsigned(json, compression, "byteStride", PT_JSON_REQUIRED);
    meshopt_decoder *decode = find_decoder(gltf, compression, count, stride, compressed);
    meshopt_filter *unfilter = find_filter(gltf, compression, stride);
    if (!decode || pt_gltf_charge_budget(gltf, compression, (int64_t)(count * stride)) != PT_OK) {
        return (pt_span){0};
    }
    uint8_t *bytes = pt_gltf_scratch(gltf, (int)count + 1, stride);
    if (bytes && decode(bytes, count, stride, compressed.bytes, compressed.size) != 0) {
        pt_json_fail(json, compression, "the compressed data is damaged");
    }
    if (unfilter && !json->failed) {
        unfilter(bytes, count, stride);
    }
    return json->failed ? (pt_span){0} : (pt_span){bytes, count * stride};
}

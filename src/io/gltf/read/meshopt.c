/* Buffer views under KHR_meshopt_compression or EXT_meshopt_compression. */
#include <string.h>

#include "base/limits.h"
#include "io/gltf/read/meshopt_version1.h"
#include "io/gltf/read/reader.h"
#include "os/dynamic_library.h"

typedef int decoder(void *into, size_t count, size_t stride, const unsigned char *bytes, size_t size);
typedef void filter(void *values, size_t count, size_t stride);

static bool find(pt_gltf_reader *gltf, const cJSON *place, const char *name, void *pointer)
{
    pt_error why;
#ifdef PT_MESHOPT_LIBRARY
    const pt_status status = pt_dynamic_library_function(PT_MESHOPT_LIBRARY, name, pointer, &why);
#else
    (void)name;
    (void)pointer;
    const pt_status status = pt_fail_built_without("meshopt compression", "libmeshoptimizer-dev", &why);
#endif
    if (status != PT_OK && !gltf->json.failed) {
        pt_json_fail(&gltf->json, place, "%s", why.message);
        gltf->json.error->status = status;
    }
    return !gltf->json.failed;
}

/* Each is NULL for what the extension does not allow, which the library would abort on. */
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
static decoder *find_decoder(pt_gltf_reader *gltf, const cJSON *packing, size_t count, size_t stride,
                             pt_span packed)
{
    const char *mode = pt_json_text(&gltf->json, packing, "mode", "");
    const char *name = decoder_name(mode, count, stride);
    const int header = packed.size > 0 ? packed.bytes[0] : 0;
    const bool is_attributes = strcmp(mode, "ATTRIBUTES") == 0;
    if (!name || count * stride > PT_MAX_FILE_BYTES) {
        pt_json_fail(&gltf->json, packing, "the mode \"%.40s\" cannot hold %zu elements of %zu bytes", mode,
                     count, stride);
    } else if (is_attributes && header == PT_MESHOPT_VERSION_1) {
        return pt_meshopt_decode_attributes;
    } else if (is_attributes && header >> 4 == PT_MESHOPT_VERSION_1 >> 4 && header > PT_MESHOPT_VERSION_1) {
        pt_json_fail(&gltf->json, packing, "its meshopt data is of version %d; posetty reads 0 and 1",
                     header & 15);
    }
    decoder *found = NULL;
    return !gltf->json.failed && find(gltf, packing, name, (void *)&found) ? found : NULL;
}

/* NULL for none. */
static filter *find_filter(pt_gltf_reader *gltf, const cJSON *packing, size_t stride)
{
    const char *kind = pt_json_text(&gltf->json, packing, "filter", "NONE");
    const char *name = filter_name(kind, stride);
    if (strcmp(kind, "COLOR") == 0 && (stride == 4 || stride == 8)) {
        return pt_meshopt_decode_colours;
    }
    if (!name && strcmp(kind, "NONE") != 0) {
        pt_json_fail(&gltf->json, packing, "there is no filter \"%.40s\" for elements of %zu bytes", kind,
                     stride);
    }
    filter *found = NULL;
    return name && find(gltf, packing, name, (void *)&found) ? found : NULL;
}

pt_span pt_gltf_decode_meshopt(pt_gltf_reader *gltf, const cJSON *packing, pt_span packed)
{
    pt_json *json = &gltf->json;
    const size_t count = (size_t)pt_json_unsigned(json, packing, "count", PT_JSON_REQUIRED);
    const size_t stride = (size_t)pt_json_unsigned(json, packing, "byteStride", PT_JSON_REQUIRED);
    decoder *decode = find_decoder(gltf, packing, count, stride, packed);
    filter *unfilter = find_filter(gltf, packing, stride);
    if (!decode || !pt_gltf_charge_budget(gltf, packing, (int64_t)(count * stride))) {
        return (pt_span){0};
    }
    uint8_t *bytes = pt_gltf_scratch(gltf, (int)count + 1, stride);
    if (bytes && decode(bytes, count, stride, packed.bytes, packed.size) != 0) {
        pt_json_fail(json, packing, "the compressed data is damaged");
    }
    if (unfilter && !json->failed) {
        unfilter(bytes, count, stride);
    }
    return json->failed ? (pt_span){0} : (pt_span){bytes, count * stride};
}

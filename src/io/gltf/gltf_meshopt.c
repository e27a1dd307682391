/* Buffer views under EXT_meshopt_compression. */
#include <string.h>

#include "base/library.h"
#include "base/limits.h"
#include "io/gltf/gltf_reader.h"

enum { LONGEST_STRIDE = 256 };

typedef int decoder(void *into, size_t count, size_t stride, const unsigned char *bytes, size_t size);
typedef void filter(void *values, size_t count, size_t stride);

static bool find(pt_gltf *gltf, const cJSON *place, const char *name, void *pointer)
{
    pt_error why;
#ifdef PT_MESHOPT_LIBRARY
    const pt_status status = pt_library_function(PT_MESHOPT_LIBRARY, name, pointer, &why);
#else
    (void)pointer;
    const pt_status status = pt_library_fail_left_out(name, "libmeshoptimizer-dev", &why);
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
    if (strcmp(mode, "ATTRIBUTES") == 0 && stride % 4 == 0 && stride > 0 && stride <= LONGEST_STRIDE) {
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

pt_span pt_gltf_unpack(pt_gltf *gltf, const cJSON *packing, pt_span packed)
{
    pt_json *json = &gltf->json;
    const size_t count = (size_t)pt_json_whole(json, packing, "count", PT_JSON_REQUIRED);
    const size_t stride = (size_t)pt_json_whole(json, packing, "byteStride", PT_JSON_REQUIRED);
    const char *kind = pt_json_text(json, packing, "filter", "NONE");
    const char *decoding = decoder_name(pt_json_text(json, packing, "mode", ""), count, stride);
    const char *filtering = filter_name(kind, stride);
    if (!decoding || (!filtering && strcmp(kind, "NONE") != 0) || count * stride > PT_MAX_FILE_BYTES) {
        pt_json_fail(json, packing, "its mode, filter, count and byteStride do not go together");
    }
    decoder *decode = NULL;
    filter *unfilter = NULL;
    if (json->failed || !pt_gltf_spend(gltf, packing, (int64_t)(count * stride)) ||
        !find(gltf, packing, decoding, (void *)&decode) ||
        (filtering && !find(gltf, packing, filtering, (void *)&unfilter))) {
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

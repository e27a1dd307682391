#include "io/gltf/read/container.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/scalar.h"
#include "io/common/tokenizer.h"
#include "io/common/unsupported_files.h"

enum {
    GLB_HEADER_BYTES = 12,
    CHUNK_HEADER_BYTES = 8,
    JSON_CHUNK = 0x4e4f534a,
    BINARY_CHUNK = 0x004e4942,
};

static const char HOW_TO_CONVERT[] =
    "posetty reads glTF 2.0; `gltf-pipeline -i OLD -o NEW.glb`, from npm, converts it";

static bool is_glb(const pt_source *source)
{
    return source->size >= 4 && memcmp(source->bytes, "glTF", 4) == 0;
}

bool pt_gltf_recognise(const pt_source *source)
{
    size_t at = source->size >= 3 && memcmp(source->bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    while (at < source->size && source->bytes[at] && strchr(" \t\r\n", source->bytes[at])) {
        at++;
    }
    return is_glb(source) || (at < source->size && source->bytes[at] == '{');
}

static uint32_t read_word(const uint8_t *bytes)
{
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static pt_status split_glb(const pt_source *source, pt_span *text, pt_span *binary, pt_error *error)
{
    if (source->size < GLB_HEADER_BYTES) {
        return pt_fail(error, PT_BAD_INPUT, "the file is cut short within its header");
    }
    const uint32_t version = read_word(source->bytes + 4);
    if (version == 1) {
        return pt_fail(error, PT_BAD_INPUT, "it is binary glTF 1.0, and %s", HOW_TO_CONVERT);
    }
    if (version != 2) {
        return pt_fail(error, PT_BAD_INPUT, "it is a GLB of version %u, and posetty reads version 2",
                       version);
    }
    const size_t size = read_word(source->bytes + 8);
    if (size > source->size) {
        return pt_fail(error, PT_BAD_INPUT, "the file is cut short: it has %zu of its %zu bytes",
                       source->size, size);
    }
    *text = (pt_span){0};
    for (size_t at = GLB_HEADER_BYTES; at + CHUNK_HEADER_BYTES <= size;) {
        const pt_span chunk = {source->bytes + at + CHUNK_HEADER_BYTES, read_word(source->bytes + at)};
        const uint32_t kind = read_word(source->bytes + at + 4);
        if (chunk.size > size - at - CHUNK_HEADER_BYTES) {
            return pt_fail(error, PT_BAD_INPUT, "the chunk at byte %zu runs past the end of the file", at);
        }
        if (kind == JSON_CHUNK && !text->bytes) {
            *text = chunk;
        } else if (kind == BINARY_CHUNK && !binary->bytes) {
            *binary = chunk;
        }
        at += CHUNK_HEADER_BYTES + chunk.size;
    }
    return text->bytes ? PT_OK : pt_fail(error, PT_BAD_INPUT, "the GLB has no JSON chunk");
}

/* Describes a file that has a glTF's name and other contents, as a failed download has. */
static pt_status fail_not_gltf(const pt_source *source, pt_error *error)
{
    const char *kind = pt_describe_unsupported_file(source->bytes, source->size);
    if (kind) {
        return pt_fail(error, PT_BAD_INPUT, "it is not glTF but %s", kind);
    }
    if (pt_tokenizer_first_word(source->bytes, source->size, NULL).text[0] == '<') {
        return pt_fail(error, PT_BAD_INPUT,
                       "it is not glTF but a web page or other XML; download the raw file");
    }
    return pt_fail(error, PT_BAD_INPUT, "it starts neither as a GLB nor as JSON, so it is not glTF");
}

/* Before 2.0 the version could be a number or be left out, and the lists were objects keyed by name. */
static void check_version(pt_json *json)
{
    const cJSON *asset = pt_json_member(json->root, "asset");
    const cJSON *stated = pt_json_member(asset, "version");
    char version[16] = "";
    if (cJSON_IsNumber(stated)) {
        snprintf(version, sizeof version, "%.1f", fmin(fabs(stated->valuedouble), 999));
    } else if (cJSON_IsString(stated)) {
        snprintf(version, sizeof version, "%s", stated->valuestring);
    } else if (cJSON_IsObject(pt_json_member(json->root, "bufferViews"))) {
        snprintf(version, sizeof version, "1.0");
    }
    const int major = version[0] && (!version[1] || version[1] == '.') ? version[0] - '0' : -1;
    const char *min_version = pt_json_text(json, asset, "minVersion", "2.0");
    if (!*version) {
        pt_json_fail(json, NULL, "this JSON is not glTF: it has no asset.version");
    } else if (major == 0 || major == 1) {
        pt_json_fail(json, NULL, "it is glTF %s, and %s", version, HOW_TO_CONVERT);
    } else if (major != 2 || strcmp(min_version, "2.1") >= 0) {
        pt_json_fail(json, NULL, "it is glTF %.15s, and posetty reads glTF 2.0; export it as that",
                     major != 2 ? version : min_version);
    }
}

pt_status pt_gltf_open(const pt_source *source, pt_json *json, pt_span *binary_chunk, pt_error *error)
{
    pt_span text = {source->bytes, source->size};
    if (!pt_gltf_recognise(source)) {
        return fail_not_gltf(source, error);
    }
    if (text.size >= 2 && text.bytes[1] == 0) {
        return pt_fail(error, PT_BAD_INPUT, "the file is UTF-16 text; save it as UTF-8");
    }
    if ((is_glb(source) && split_glb(source, &text, binary_chunk, error) != PT_OK) ||
        pt_json_parse(json, (const char *)text.bytes, text.size, error) != PT_OK) {
        return error->status;
    }
    check_version(json);
    if (json->failed) {
        pt_json_release(json);
    }
    return json->failed ? error->status : PT_OK;
}

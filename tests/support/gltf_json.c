#include "support/gltf_json.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "os/file.h"
#include "support/test.h"

enum { JSON_START = 20, CHUNK_HEADER = 8 };

gltf_json gltf_json_open(const char *path)
{
    gltf_json file = {0};
    pt_error error;
    assert_ok(pt_file_read(path, &file.bytes, &error));
    const char *text = (const char *)file.bytes.bytes;
    uint32_t length = (uint32_t)file.bytes.size;
    if (memcmp(text, "glTF", 4) == 0) {
        memcpy(&length, text + JSON_START - CHUNK_HEADER, sizeof length);
        text += JSON_START;
        file.binary = file.bytes.bytes + JSON_START + length + CHUNK_HEADER;
    }
    file.root = cJSON_ParseWithLength(text, length);
    assert_non_null(file.root);
    return file;
}

void gltf_json_close(gltf_json *file)
{
    cJSON_Delete(file->root);
    pt_buffer_release(&file->bytes);
}

static const cJSON *find(const gltf_json *file, bool is_needed, const char *format, va_list arguments)
    PT_PRINTF(3, 0);

static const cJSON *find(const gltf_json *file, bool is_needed, const char *format, va_list arguments)
{
    char path[256];
    char steps[sizeof path];
    vsnprintf(path, sizeof path, format, arguments);
    memcpy(steps, path, sizeof steps);
    const cJSON *item = file->root;
    char *rest = NULL;
    for (const char *step = strtok_r(steps, "/", &rest); step; step = strtok_r(NULL, "/", &rest)) {
        item = cJSON_IsArray(item) ? cJSON_GetArrayItem(item, (int)strtol(step, NULL, 10))
                                   : cJSON_GetObjectItemCaseSensitive(item, step);
    }
    if (is_needed && !item) {
        fail_msg("the JSON has no %s", path);
    }
    return item;
}

#define FIND(item, is_needed)                                                              \
    va_list arguments;                                                                     \
    va_start(arguments, format);                                                           \
    const cJSON *const item =                                                              \
        find(file, is_needed, format, arguments); /* NOLINT(bugprone-macro-parentheses) */ \
    va_end(arguments)

const cJSON *gltf_json_at(const gltf_json *file, const char *format, ...)
{
    FIND(item, false);
    return item;
}

int gltf_json_int(const gltf_json *file, const char *format, ...)
{
    FIND(item, true);
    return (int)cJSON_GetNumberValue(item);
}

const char *gltf_json_text(const gltf_json *file, const char *format, ...)
{
    FIND(item, true);
    return cJSON_GetStringValue(item);
}

int gltf_json_count(const gltf_json *file, const char *format, ...)
{
    FIND(item, true);
    return cJSON_GetArraySize(item);
}

const char *gltf_json_name(const gltf_json *file, const char *list, const char *format, ...)
{
    FIND(item, true);
    return gltf_json_text(file, "%s/%d/name", list, (int)cJSON_GetNumberValue(item));
}

int gltf_json_find(const gltf_json *file, const char *list, const char *name, int skipped)
{
    for (int i = 0; i < gltf_json_count(file, "%s", list); i++) {
        const char *own = cJSON_GetStringValue(gltf_json_at(file, "%s/%d/name", list, i));
        if (own && strcmp(own, name) == 0 && skipped-- == 0) {
            return i;
        }
    }
    return -1;
}

const uint8_t *gltf_json_view(const gltf_json *file, int view)
{
    return file->binary + gltf_json_int(file, "bufferViews/%d/byteOffset", view);
}

float gltf_json_float(const gltf_json *file, int accessor, int index)
{
    float value = 0;
    const uint8_t *bytes = gltf_json_view(file, gltf_json_int(file, "accessors/%d/bufferView", accessor));
    memcpy(&value, bytes + (size_t)index * sizeof value, sizeof value);
    return value;
}

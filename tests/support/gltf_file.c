#include "support/gltf_file.h"

#include <stdlib.h>
#include <string.h>

#include "support/test.h"

void gltf_add_view(gltf_file *file, int stride, const void *bytes, size_t size)
{
    pt_buffer_printf(&file->views, "%s{'buffer':0,'byteOffset':%zu,'byteLength':%zu",
                     file->view_count ? "," : "", file->binary.size, size);
    if (stride) {
        pt_buffer_printf(&file->views, ",'byteStride':%d", stride);
    }
    pt_buffer_append_text(&file->views, "}");
    pt_buffer_append(&file->binary, bytes, size);
    pt_buffer_append(&file->binary, "\0\0\0", -size % 4);
    file->view_count++;
}

void gltf_add_accessor(gltf_file *file, const char *members)
{
    pt_buffer_printf(&file->accessors, "%s{%s}", file->accessor_count ? "," : "", members);
    file->accessor_count++;
}

void gltf_add(gltf_file *file, int component, int width, bool normalized, const void *bytes, size_t size)
{
    static const char *const types[] = {[1] = "SCALAR", "VEC2", "VEC3", "VEC4", [16] = "MAT4"};
    static const size_t sizes[] = {1, 1, 2, 2, 4, 4, 4};
    pt_buffer members = {0};
    pt_buffer_printf(&members, "'bufferView':%d,'componentType':%d,'type':'%s','count':%zu%s",
                     file->view_count, component, types[width], size / sizes[component - GLTF_I8] / width,
                     normalized ? ",'normalized':true" : "");
    gltf_add_accessor(file, pt_buffer_text(&members));
    gltf_add_view(file, 0, bytes, size);
    pt_buffer_release(&members);
}

void gltf_add_triangle(gltf_file *file)
{
    gltf_add_floats(file, 3, 1, 0, 0, 0, 1, 0, 0, 0, 1);
}

static void write_json(gltf_file *file, const char *buffer_uri, const char *body, pt_buffer *json)
{
    pt_buffer_clear(json);
    pt_buffer_printf(json, "{'asset':{'version':'2.0'},\n'buffers':[{'byteLength':%zu", file->binary.size);
    if (buffer_uri) {
        pt_buffer_printf(json, ",'uri':'%s'", buffer_uri);
    }
    pt_buffer_printf(json, "}],\n'bufferViews':[%s],\n'accessors':[%s],\n%s}", pt_buffer_text(&file->views),
                     pt_buffer_text(&file->accessors), body);
    for (size_t i = 0; i < json->size; i++) {
        json->bytes[i] = json->bytes[i] == '\'' ? '"' : json->bytes[i];
    }
}

static void append_word(pt_buffer *bytes, size_t word)
{
    pt_buffer_append(bytes, (const uint8_t[]){word, word >> 8, word >> 16, word >> 24}, 4);
}

static void append_chunk(pt_buffer *bytes, const char kind[4], const pt_buffer *contents)
{
    append_word(bytes, contents->size);
    pt_buffer_append(bytes, kind, 4);
    pt_buffer_append(bytes, contents->bytes, contents->size);
}

void gltf_assemble_glb(gltf_file *file, const char *body)
{
    pt_buffer json = {0};
    write_json(file, NULL, body, &json);
    pt_buffer_append(&json, "   ", -json.size % 4);
    pt_buffer_clear(&file->bytes);
    pt_buffer_append_text(&file->bytes, "glTF");
    append_word(&file->bytes, 2);
    append_word(&file->bytes, 28 + json.size + file->binary.size);
    append_chunk(&file->bytes, "JSON", &json);
    append_chunk(&file->bytes, "BIN", &file->binary);
    pt_buffer_release(&json);
}

void gltf_assemble_text(gltf_file *file, const char *buffer_uri, const char *body)
{
    write_json(file, buffer_uri, body, &file->bytes);
}

void append_base64(pt_buffer *text, const uint8_t *bytes, size_t size)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < size; at += 3) {
        const size_t left = size - at;
        const int bits =
            bytes[at] << 16 | (left > 1 ? bytes[at + 1] << 8 : 0) | (left > 2 ? bytes[at + 2] : 0);
        for (size_t i = 0; i < 4; i++) {
            pt_buffer_append(text, i <= left ? &digits[bits >> (18 - 6 * i) & 63] : "=", 1);
        }
    }
}

static void keep_warning(void *warnings, const char *line)
{
    pt_buffer_printf(warnings, "%s\n", line);
}

pt_status gltf_read(gltf_file *file, const uint8_t *bytes, size_t size)
{
    pt_block_release(file->document);
    file->document = NULL;
    pt_buffer_clear(&file->warnings);
    uint8_t *copy = size ? memcpy(malloc(size), bytes, size) : NULL;
    const pt_load_options options = {.outside_buffers = file->outside_buffers,
                                     .warnings = {keep_warning, &file->warnings}};
    const pt_source source = {file->path ? file->path : "tiny.glb", copy, size, &options};
    const pt_status status = pt_load_source(&source, &file->document, &file->error);
    free(copy);
    return status;
}

void gltf_load(gltf_file *file, const char *body)
{
    gltf_assemble_glb(file, body);
    check_ok(gltf_read(file, file->bytes.bytes, file->bytes.size), &file->error, __FILE__, __LINE__);
    gltf_pose(file, PT_NO_ACTION, 0);
}

const char *gltf_refusal(gltf_file *file, const char *body)
{
    gltf_assemble_glb(file, body);
    assert_int_equal(gltf_read(file, file->bytes.bytes, file->bytes.size), PT_BAD_INPUT);
    assert_null(file->document);
    return file->error.message;
}

void gltf_pose(gltf_file *file, int action, float time)
{
    pt_error error;
    pt_document_edit_object(&file->document, 0)->action = action;
    assert_ok(pt_evaluate(&file->posed, file->document, time, NULL, pt_isa_best(), &error));
}

pt_vec3 gltf_position(const gltf_file *file, int surface, int vertex)
{
    const pt_skinned_surface *skinned = &file->posed.surfaces[surface];
    return pt_skinned_position(skinned, skinned->packed->slots[vertex]);
}

pt_vec3 gltf_normal(const gltf_file *file, int surface, int vertex)
{
    const pt_skinned_surface *skinned = &file->posed.surfaces[surface];
    const int slot = skinned->packed->slots[vertex];
    return (pt_vec3){skinned->normals[0][slot], skinned->normals[1][slot], skinned->normals[2][slot]};
}

void gltf_release(gltf_file *file)
{
    pt_buffer_release(&file->binary);
    pt_buffer_release(&file->views);
    pt_buffer_release(&file->accessors);
    pt_buffer_release(&file->bytes);
    pt_buffer_release(&file->warnings);
    pt_block_release(file->document);
    pt_evaluation_release(&file->posed);
    *file = (gltf_file){0};
}

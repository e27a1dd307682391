/* The container, and what concerns a glTF file as a whole. */
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "io/gltf/gltf_reader.h"

enum {
    GLB_HEADER_BYTES = 12,
    CHUNK_HEADER_BYTES = 8,
    JSON_CHUNK = 0x4e4f534a,
    BINARY_CHUNK = 0x004e4942,
};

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
    if (read_word(source->bytes + 4) != 2) {
        return pt_fail(error, PT_BAD_INPUT, "GLB version %u; posetty reads version 2",
                       read_word(source->bytes + 4));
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

static void check_version(pt_json *json)
{
    const cJSON *asset = pt_json_object(json, json->root, "asset");
    const char *version = pt_json_text(json, asset, "version", NULL);
    if (!version) {
        pt_json_fail(json, NULL, "this JSON is not glTF: it has no asset.version");
    } else if (version[0] != '2' || (version[1] && version[1] != '.')) {
        pt_json_fail(json, NULL, "glTF version \"%.40s\"; posetty reads version 2", version);
    }
}

static pt_json_table make_table(pt_gltf *gltf, const char *key)
{
    return pt_json_make_table(&gltf->json, gltf->json.root, key, &gltf->arena);
}

static pt_gltf_list make_list(pt_gltf *gltf, const char *key)
{
    pt_gltf_list list = {.table = make_table(gltf, key)};
    list.made = pt_gltf_block(gltf, &pt_links_type, list.table.count);
    list.flawed = pt_gltf_scratch(gltf, list.table.count, sizeof *list.flawed);
    return list;
}

static void index_file(pt_gltf *gltf)
{
    gltf->buffers = make_table(gltf, "buffers");
    gltf->views = make_table(gltf, "bufferViews");
    gltf->textures = make_table(gltf, "textures");
    gltf->samplers = make_table(gltf, "samplers");
    gltf->nodes = make_table(gltf, "nodes");
    gltf->animations = make_table(gltf, "animations");
    gltf->accessors = make_list(gltf, "accessors");
    gltf->images = make_list(gltf, "images");
    gltf->number_images = make_list(gltf, "images");
    gltf->materials = make_list(gltf, "materials");
    gltf->meshes = make_list(gltf, "meshes");
    gltf->skins = make_list(gltf, "skins");
    gltf->unpacked = pt_gltf_scratch(gltf, gltf->views.count, sizeof(pt_span));
    gltf->decoded = pt_gltf_scratch(gltf, gltf->accessors.table.count, sizeof(pt_gltf_decoded));
    gltf->draco_meshes = pt_gltf_scratch(gltf, gltf->views.count, sizeof(pt_span));
    gltf->buffer_contents = pt_gltf_scratch(gltf, gltf->buffers.count, sizeof(pt_buffer));
}

static void release_reader(pt_gltf *gltf)
{
    for (int i = 0; gltf->buffer_contents && i < gltf->buffers.count; i++) {
        pt_buffer_release(&gltf->buffer_contents[i]);
    }
    pt_buffer_release(&gltf->draco_reply);
    pt_block_release(gltf->accessors.made);
    pt_block_release(gltf->images.made);
    pt_block_release(gltf->number_images.made);
    pt_block_release(gltf->materials.made);
    pt_block_release(gltf->meshes.made);
    pt_block_release(gltf->skins.made);
    pt_arena_release(&gltf->arena);
    pt_json_release(&gltf->json);
}

pt_status pt_gltf_read(const pt_source *source, pt_model *model, pt_error *error)
{
    pt_gltf gltf = {.source = source, .input_bytes = (int64_t)source->size};
    pt_span text = {source->bytes, source->size};
    if (!pt_gltf_recognise(source)) {
        return pt_fail(error, PT_BAD_INPUT, "it starts neither as a GLB nor as JSON, so it may be damaged");
    }
    if ((is_glb(source) && split_glb(source, &text, &gltf.binary_chunk, error) != PT_OK) ||
        pt_json_parse(&gltf.json, (const char *)text.bytes, text.size, error) != PT_OK) {
        return error->status;
    }
    model->unit = 1;
    check_version(&gltf.json);
    pt_gltf_check_extensions(&gltf);
    index_file(&gltf);
    if (!gltf.json.failed) {
        pt_gltf_decode_draco(&gltf);
    }
    if (!gltf.json.failed) {
        pt_gltf_read_nodes(&gltf, model);
    }
    if (!gltf.json.failed) {
        pt_gltf_read_bindings(&gltf, model);
    }
    if (!gltf.json.failed) {
        pt_gltf_read_animations(&gltf, model);
    }
    release_reader(&gltf);
    return gltf.json.failed ? error->status : PT_OK;
}

const char *pt_gltf_printable(pt_gltf *gltf, const char *text)
{
    char *block = pt_json_allocated(&gltf->json, pt_block_from_text(text));
    if (block) {
        pt_text_make_printable(block);
    }
    return block;
}

const char *pt_gltf_name(pt_gltf *gltf, const cJSON *item, const char *kind, int index)
{
    char numbered[32];
    snprintf(numbered, sizeof numbered, "%s_%d", kind, index);
    const char *name = pt_json_text(&gltf->json, item, "name", "");
    return pt_gltf_printable(gltf, *name ? name : numbered);
}

const cJSON *pt_gltf_extension(pt_gltf *gltf, const cJSON *object, const char *name)
{
    return pt_json_object(&gltf->json, pt_json_object(&gltf->json, object, "extensions"), name);
}

void pt_gltf_warn_once(pt_gltf *gltf, pt_gltf_warning warning, const char *format, ...)
{
    if (gltf->warned[warning] || gltf->json.failed) {
        return;
    }
    char text[sizeof gltf->json.error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    pt_report(&gltf->source->options->warnings, "%s: %s", gltf->source->path, text);
    gltf->warned[warning] = true;
}

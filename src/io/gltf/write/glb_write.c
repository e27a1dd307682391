#include "io/gltf/write/glb_write.h"

#include "base/limits.h"
#include "base/text.h"
#include "eval/bbone_bindings.h"
#include "io/common/output_checksum.h"
#include "io/gltf/write/merge.h"
#include "io/gltf/write/springs/plan.h"
#include "io/gltf/write/vrm_rest.h"

enum { GLB_VERSION = 2, FILE_HEADER_SIZE = 12, CHUNK_HEADER_SIZE = 8 };

static void write_extensions(pt_glb_writer *glb, pt_buffer *json)
{
    pt_glb_list names = {0};
    for (pt_glb_extension extension = 0; extension < PT_GLB_EXTENSION_COUNT; extension++) {
        if (glb->uses[extension]) {
            pt_glb_next(&names);
            pt_json_write_text(&names.json, pt_glb_extension_name(extension));
        }
    }
    pt_glb_flush(glb, json, "extensionsUsed", &names);
}

static void write_animation(pt_glb_writer *glb, pt_buffer *json, const pt_glb_animation *animation)
{
    pt_glb_list samplers = {0};
    pt_glb_list channels = {0};
    for (int i = 0; i < pt_count(animation->channels); i++) {
        pt_glb_next(&samplers);
        pt_glb_print_sampler(&samplers.json, &animation->channels[i], NULL);
        pt_glb_next(&channels);
        pt_glb_print_channel(&channels.json, &animation->channels[i], i, NULL);
    }
    pt_buffer_append_text(json, "{\"name\":");
    pt_json_write_text(json, animation->name);
    pt_glb_flush(glb, json, "samplers", &samplers);
    pt_glb_flush(glb, json, "channels", &channels);
    pt_buffer_append_text(json, "}");
}

static void write_records(pt_glb_writer *glb, pt_buffer *json)
{
    pt_glb_list list = {0};
    for (int i = 0; i < pt_count(glb->animations); i++) {
        pt_glb_next(&list);
        write_animation(glb, &list.json, &glb->animations[i]);
    }
    pt_glb_flush(glb, json, "animations", &list);
    for (int i = 0; i < pt_count(glb->accessors); i++) {
        pt_glb_next(&list);
        pt_glb_print_accessor(&list.json, &glb->accessors[i], NULL);
    }
    pt_glb_flush(glb, json, "accessors", &list);
    for (int i = 0; i < pt_count(glb->views); i++) {
        pt_glb_next(&list);
        pt_glb_print_view(&list.json, &glb->views[i]);
    }
    pt_glb_flush(glb, json, "bufferViews", &list);
}

/* Releases the lists. A merge prints the records itself. */
static void write_json(pt_glb_writer *glb, pt_buffer *json, bool will_merge)
{
    pt_buffer_append_text(json, "{\"asset\":{\"version\":\"2.0\",\"generator\":\"posetty\"}");
    write_extensions(glb, json);
    pt_buffer_append_text(json, ",\"scene\":0,\"scenes\":[{\"name\":\"Scene\"");
    pt_glb_flush(glb, json, "nodes", &glb->roots);
    pt_buffer_append_text(json, "}]");
    pt_glb_flush(glb, json, "nodes", &glb->nodes);
    pt_glb_flush(glb, json, "cameras", &glb->cameras);
    pt_glb_flush(glb, json, "meshes", &glb->meshes);
    pt_glb_flush(glb, json, "skins", &glb->skins);
    pt_glb_flush(glb, json, "materials", &glb->materials);
    pt_glb_flush(glb, json, "textures", &glb->textures);
    pt_glb_flush(glb, json, "samplers", &glb->samplers);
    pt_glb_flush(glb, json, "images", &glb->images);
    if (!will_merge) {
        write_records(glb, json);
    }
    if (glb->binary.size > 0) {
        pt_buffer_printf(json, ",\"buffers\":[{\"byteLength\":%zu}]", glb->binary.size);
    }
    pt_buffer_append_text(json, "}");
}

static void append_word(pt_buffer *file, size_t word)
{
    const uint8_t bytes[4] = {(uint8_t)word, (uint8_t)(word >> 8), (uint8_t)(word >> 16),
                              (uint8_t)(word >> 24)};
    pt_buffer_append(file, bytes, sizeof bytes);
}

static size_t chunk_size(const pt_buffer *contents)
{
    return contents->size > 0 ? CHUNK_HEADER_SIZE + contents->size : 0;
}

static void append_chunk(pt_buffer *file, const char type[4], const pt_buffer *contents)
{
    if (contents->size > 0) {
        append_word(file, contents->size);
        pt_buffer_append(file, type, 4);
        pt_buffer_append(file, contents->bytes, contents->size);
    }
}

/* Pads the two chunks, and appends the GLB file that holds them. */
static pt_status join_chunks(pt_buffer *json, pt_buffer *binary, pt_buffer *file, pt_error *error)
{
    pt_buffer_printf(json, "%*s", (int)((4 - json->size % 4) % 4) + PT_WHITESPACE_CHECKSUM_SIZE, "");
    pt_buffer_append(binary, "\0\0\0", (4 - binary->size % 4) % 4);
    const size_t size = FILE_HEADER_SIZE + chunk_size(json) + chunk_size(binary);
    if (pt_buffer_check(json, error) != PT_OK || pt_buffer_check(binary, error) != PT_OK) {
        return error->status;
    }
    if (size > PT_MAX_FILE_BYTES) {
        return pt_fail(error, PT_BAD_INPUT, "it would be past the limit of 2 GB");
    }
    pt_buffer_append_text(file, "glTF");
    append_word(file, GLB_VERSION);
    append_word(file, size);
    append_chunk(file, "JSON", json);
    append_chunk(file, "BIN", binary);
    return pt_buffer_check(file, error);
}

static bool needs_merge(const pt_glb_writer *glb)
{
    bool needs = glb->is_vrm;
    for (int object = 0; object < pt_count(glb->document->objects); object++) {
        needs |= glb->sources[object] != NULL;
    }
    for (int action = 0; action < pt_count(glb->document->actions); action++) {
        needs |= glb->document->actions[action].source_json != NULL;
    }
    return needs;
}

static bool wants_vrm(const pt_export_request *request)
{
    return pt_text_ends_with(request->path, ".vrm");
}

static void find_hierarchies(pt_glb_writer *glb, bool undoes_repairs)
{
    const int count = pt_count(glb->document->objects);
    glb->hierarchies =
        pt_glb_allocated(glb, pt_arena_allocate_zeroed(&glb->arena, count, sizeof *glb->hierarchies));
    for (int object = 0; object < count && !glb->failed; object++) {
        glb->failed = pt_file_hierarchy_init(&glb->hierarchies[object], glb->document, object, undoes_repairs,
                                             glb->error) != PT_OK;
    }
}

static void release_writer(pt_glb_writer *glb)
{
    for (int object = 0; glb->hierarchies && object < pt_count(glb->document->objects); object++) {
        pt_file_hierarchy_release(&glb->hierarchies[object]);
    }
    pt_buffer_release(&glb->binary);
    pt_block_release(glb->skinned_bindings);
    pt_block_release(glb->views);
    pt_block_release(glb->accessors);
    pt_block_release(glb->animations);
    pt_block_release(glb->inexpressible_animation);
    pt_glb_release_spring_plans(glb);
    pt_glb_close_sources(glb);
    pt_glb_cache_clear(glb);
    pt_arena_release(&glb->arena);
}

static pt_status write_file(pt_glb_writer *glb, bool undoes_repairs, pt_buffer *file)
{
    pt_buffer json = {0};
    glb->skinned_bindings = pt_document_skinned_bindings(glb->document);
    if (!glb->skinned_bindings) {
        return pt_fail_memory(glb->error);
    }
    find_hierarchies(glb, undoes_repairs);
    if (!glb->failed) {
        pt_glb_open_sources(glb);
    }
    if (!glb->failed) {
        pt_glb_write_nodes(glb);
        pt_glb_write_animations(glb);
    }
    const bool will_merge = glb->failed || needs_merge(glb);
    write_json(glb, &json, will_merge);
    glb->failed = glb->failed || pt_buffer_check(&json, glb->error) != PT_OK;
    if (!glb->failed && will_merge) {
        pt_glb_merge_sources(glb, &json);
    }
    const pt_status status =
        glb->failed ? glb->error->status : join_chunks(&json, &glb->binary, file, glb->error);
    pt_buffer_release(&json);
    return status;
}

/* Loose parts go back under their file's parents, unless a motion would suffer or the file is a VRM, whose
 * humanoid must be one tree. */
static pt_status write_document(const pt_document *document, const pt_export_request *request,
                                pt_buffer *file, pt_error *error)
{
    const pt_glb_writer initial = {
        .document = document, .request = request, .is_vrm = wants_vrm(request), .error = error};
    pt_glb_writer glb = initial;
    pt_status status = write_file(&glb, !initial.is_vrm, file);
    if (glb.inexpressible_animation) {
        pt_report(&request->warnings,
                  "%s: the loose parts of the rig stay joined to the body, since \"%s\" cannot be keyed "
                  "under their old parents",
                  request->path, glb.inexpressible_animation);
        release_writer(&glb);
        glb = initial;
        status = write_file(&glb, false, file);
    }
    release_writer(&glb);
    return status;
}

pt_status pt_glb_write(const pt_document *document, const pt_export_request *request, pt_buffer *file,
                       pt_error *error)
{
    if (document->skinning == PT_SKINNING_DQS) {
        pt_report(
            &request->warnings,
            "%s: glTF has only linear blending, so other programs will not show dual-quaternion skinning",
            request->path);
    }
    const pt_document *written = pt_block_retain(document);
    pt_status status = wants_vrm(request) ? pt_vrm_conform_rest(&written, &request->progress, error) : PT_OK;
    if (status == PT_OK) {
        status = write_document(written, request, file, error);
    }
    pt_block_release(written);
    return status;
}

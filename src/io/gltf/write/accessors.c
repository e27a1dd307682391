/* The binary chunk with its views and accessors, and the writer's bookkeeping. */
#include <stdlib.h>
#include <string.h>

#include "base/limits.h"
#include "io/gltf/constants.h"
#include "io/gltf/write/writer.h"

typedef struct pt_glb_cache_entry {
    const void *block; /* link, so that no other block gets its address */
    int form, index;
} pt_glb_cache_entry;

static const pt_block_type memories_type =
    PT_BLOCK_TYPE(pt_glb_cache_entry, offsetof(pt_glb_cache_entry, block));

void pt_glb_fail(pt_glb_writer *glb, const char *message)
{
    if (!glb->failed) {
        pt_error_set(glb->error, PT_BAD_INPUT, "%s", message);
        glb->failed = true;
    }
}

void *pt_glb_allocated(pt_glb_writer *glb, void *memory)
{
    if (!memory && !glb->failed) {
        glb->failed = pt_fail_memory(glb->error) != PT_OK;
    }
    return memory;
}

int pt_glb_next(pt_glb_list *list)
{
    pt_buffer_append_text(&list->json, list->count > 0 ? "," : "");
    return list->count++;
}

void pt_glb_flush(pt_glb_writer *glb, pt_buffer *json, const char *key, pt_glb_list *list)
{
    glb->failed = glb->failed || pt_buffer_check(&list->json, glb->error) != PT_OK;
    if (list->count > 0 && !glb->failed) {
        pt_buffer_printf(json, ",\"%s\":[", key);
        pt_buffer_append(json, list->json.bytes, list->json.size);
        pt_buffer_append_text(json, "]");
    }
    pt_buffer_release(&list->json);
    list->count = 0;
}

static uint64_t hash_of(const void *block, int form)
{
    return (uint64_t)(uintptr_t)block + (uint64_t)form;
}

int pt_glb_cache_find(const pt_glb_writer *glb, const void *block, int form)
{
    pt_hash_search search = pt_hash_table_search(&glb->memory_table, hash_of(block, form));
    while (pt_hash_search_next(&search)) {
        const pt_glb_cache_entry *memory = &glb->memories[search.index];
        if (memory->block == block && memory->form == form) {
            return memory->index;
        }
    }
    return PT_GLB_NONE;
}

int pt_glb_cache_add(pt_glb_writer *glb, const void *block, int form, int index)
{
    const int count = pt_count(glb->memories);
    const bool has_room = block && !glb->failed && pt_hash_table_reserve(&glb->memory_table, count + 1);
    pt_glb_cache_entry *memories =
        has_room ? pt_block_resize(glb->memories, &memories_type, count + 1) : NULL;
    if (block && pt_glb_allocated(glb, memories)) {
        memories[count] = (pt_glb_cache_entry){pt_block_retain(block), form, index};
        glb->memories = memories;
        (void)pt_hash_table_add(&glb->memory_table, hash_of(block, form), count);
    }
    return index;
}

void pt_glb_cache_clear(pt_glb_writer *glb)
{
    pt_hash_table_release(&glb->memory_table);
    pt_block_release(glb->memories);
    glb->memories = NULL;
}

/* Adds bytes, padded with zeros to a multiple of four, and returns them for the caller to fill; or NULL. */
static uint8_t *add_room(pt_glb_writer *glb, size_t size)
{
    const size_t padded = (size + 3) / 4 * 4;
    if (glb->binary.size + padded > PT_MAX_FILE_BYTES) {
        pt_glb_fail(glb, "it would be past the limit of 2 GB");
    }
    uint8_t *bytes = glb->failed ? NULL : pt_glb_allocated(glb, pt_buffer_reserve(&glb->binary, padded));
    if (bytes) {
        memset(bytes + size, 0, padded - size);
        glb->binary.size += padded;
    }
    return bytes;
}

void pt_glb_append_bytes(pt_glb_writer *glb, const uint8_t *bytes, int count)
{
    uint8_t *room = count > 0 ? add_room(glb, (size_t)count) : NULL;
    if (room) {
        memcpy(room, bytes, (size_t)count);
    }
}

/* The same for a new view. */
static uint8_t *open_view(pt_glb_writer *glb, int target, size_t size)
{
    pt_buffer *json = &glb->views.json;
    pt_glb_next(&glb->views);
    pt_buffer_printf(json, "{\"buffer\":0,\"byteOffset\":%zu,\"byteLength\":%zu", glb->binary.size, size);
    if (target != PT_GLTF_OTHER_DATA) {
        pt_buffer_printf(json, ",\"target\":%d", target);
    }
    pt_buffer_append_text(json, "}");
    return add_room(glb, size);
}

int pt_glb_add_view(pt_glb_writer *glb, const uint8_t *bytes, int count)
{
    uint8_t *view = open_view(glb, PT_GLTF_OTHER_DATA, (size_t)count);
    if (view) {
        memcpy(view, bytes, (size_t)count);
    }
    return glb->views.count - 1;
}

/* Of the latest view. The caller closes the object. */
static int open_accessor(pt_glb_writer *glb, int component, int width, int count)
{
    static const char *const types[] = {
        [1] = "SCALAR", [2] = "VEC2", [3] = "VEC3", [4] = "VEC4", [16] = "MAT4"};
    const int index = pt_glb_next(&glb->accessors);
    pt_buffer_printf(&glb->accessors.json,
                     "{\"bufferView\":%d,\"componentType\":%d,\"count\":%d,\"type\":\"%s\"",
                     glb->views.count - 1, component, count / width, types[width]);
    return index;
}

static void store_little_endian(uint8_t *bytes, uint32_t value, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        bytes[i] = (uint8_t)(value >> (8 * i));
    }
}

static void write_bounds(pt_buffer *json, const float *values, int count, int width, bool includes_zero)
{
    const float start = includes_zero ? 0 : INFINITY;
    float least[4] = {start, start, start, start};
    float greatest[4] = {-start, -start, -start, -start};
    for (int i = 0; i < count; i++) {
        least[i % width] = pt_minf(least[i % width], values[i]);
        greatest[i % width] = pt_maxf(greatest[i % width], values[i]);
    }
    pt_buffer_append_text(json, ",\"min\":");
    pt_json_write_floats(json, least, width);
    pt_buffer_append_text(json, ",\"max\":");
    pt_json_write_floats(json, greatest, width);
}

static bool add_float_view(pt_glb_writer *glb, int target, const float *values, int count)
{
    uint8_t *view = open_view(glb, target, (size_t)count * sizeof *values);
    for (int i = 0; view && i < count; i++) {
        if (!isfinite(values[i])) {
            pt_glb_fail(glb, "it has values too large to be written as numbers");
        }
        uint32_t bits = 0;
        memcpy(&bits, &values[i], sizeof bits);
        store_little_endian(view + (size_t)i * sizeof bits, bits, sizeof bits);
    }
    return view != NULL;
}

int pt_glb_add_floats(pt_glb_writer *glb, pt_glb_layout layout, const float *values, int count)
{
    if (!add_float_view(glb, layout.target, values, count)) {
        return PT_GLB_NONE;
    }
    const int index = open_accessor(glb, PT_GLTF_FLOAT, layout.width, count);
    if (layout.bounded) {
        write_bounds(&glb->accessors.json, values, count, layout.width, false);
    }
    pt_buffer_append_text(&glb->accessors.json, "}");
    return index;
}

/* Returns the component type, or 0. */
static int add_int_view(pt_glb_writer *glb, int target, const int *values, int count, int greatest)
{
    static const int components[] = {
        [1] = PT_GLTF_UNSIGNED_BYTE, [2] = PT_GLTF_UNSIGNED_SHORT, [4] = PT_GLTF_UNSIGNED_INT};
    size_t size = 1;
    while (size < 4 && greatest >> (8 * size) > 0) {
        size *= 2;
    }
    uint8_t *view = open_view(glb, target, (size_t)count * size);
    for (int i = 0; view && i < count; i++) {
        store_little_endian(view + (size_t)i * size, (uint32_t)values[i], size);
    }
    return view ? components[size] : 0;
}

int pt_glb_add_sparse_offsets(pt_glb_writer *glb, const int *vertices, const float *offsets, int vertex_count)
{
    int list = pt_glb_cache_find(glb, vertices, PT_GLB_VARIANTS + vertex_count);
    if (list == PT_GLB_NONE) {
        add_int_view(glb, PT_GLTF_OTHER_DATA, vertices, pt_count(vertices), pt_max(vertex_count, UINT16_MAX));
        list = pt_glb_cache_add(glb, vertices, PT_GLB_VARIANTS + vertex_count, glb->views.count - 1);
    }
    if (!add_float_view(glb, PT_GLTF_OTHER_DATA, offsets, pt_count(offsets))) {
        return PT_GLB_NONE;
    }
    pt_buffer *json = &glb->accessors.json;
    const int index = pt_glb_next(&glb->accessors);
    pt_buffer_printf(json, "{\"componentType\":%d,\"count\":%d,\"type\":\"VEC3\"", PT_GLTF_FLOAT,
                     vertex_count);
    write_bounds(json, offsets, pt_count(offsets), 3, pt_count(vertices) < vertex_count);
    pt_buffer_printf(json, ",\"sparse\":{\"count\":%d,\"indices\":{\"bufferView\":%d,\"componentType\":%d}",
                     pt_count(vertices), list,
                     vertex_count > UINT16_MAX ? PT_GLTF_UNSIGNED_INT : PT_GLTF_UNSIGNED_SHORT);
    pt_buffer_printf(json, ",\"values\":{\"bufferView\":%d}}}", glb->views.count - 1);
    return index;
}

int pt_glb_add_ints(pt_glb_writer *glb, pt_glb_layout layout, const int *values, int count, int greatest)
{
    const int component = add_int_view(glb, layout.target, values, count, greatest);
    if (component == 0) {
        return PT_GLB_NONE;
    }
    const int index = open_accessor(glb, component, layout.width, count);
    pt_buffer_append_text(&glb->accessors.json, "}");
    return index;
}

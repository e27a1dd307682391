/* The binary chunk, with its buffer views and accessors. */
#include <string.h>

#include "base/limits.h"
#include "io/gltf/write/writer.h"

static const pt_block_type views_type = {.element_size = sizeof(pt_glb_view)};
static const pt_block_type accessors_type = {.element_size = sizeof(pt_glb_accessor)};

/* Appends `size` bytes and zeros up to a multiple of four. Returns the bytes to fill, or NULL on failure. */
static uint8_t *grow_binary(pt_glb_writer *glb, size_t size)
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
    uint8_t *added = count > 0 ? grow_binary(glb, (size_t)count) : NULL;
    if (added) {
        memcpy(added, bytes, (size_t)count);
    }
}

static int last_view(const pt_glb_writer *glb)
{
    return pt_count(glb->views) - 1;
}

/* Adds a buffer view. Returns its bytes to fill, or NULL on failure. */
static uint8_t *open_view(pt_glb_writer *glb, int target, size_t size)
{
    const int index = pt_count(glb->views);
    pt_glb_view *views = pt_glb_allocated(glb, pt_block_resize(glb->views, &views_type, index + 1));
    if (!views) {
        return NULL;
    }
    glb->views = views;
    views[index] = (pt_glb_view){.offset = glb->binary.size, .size = size, .target = target};
    return grow_binary(glb, size);
}

int pt_glb_add_view(pt_glb_writer *glb, const uint8_t *bytes, int count)
{
    uint8_t *view = open_view(glb, PT_GLTF_OTHER_DATA, (size_t)count);
    if (view) {
        memcpy(view, bytes, (size_t)count);
    }
    return last_view(glb);
}

/* Adds an accessor whose values are in the last view. */
static int add_accessor(pt_glb_writer *glb, pt_glb_accessor accessor)
{
    const int index = pt_count(glb->accessors);
    pt_glb_accessor *accessors =
        glb->failed ? NULL
                    : pt_glb_allocated(glb, pt_block_resize(glb->accessors, &accessors_type, index + 1));
    if (!accessors) {
        return PT_GLB_NONE;
    }
    glb->accessors = accessors;
    accessors[index] = accessor;
    accessors[index].view = last_view(glb);
    return index;
}

static void store_little_endian(uint8_t *bytes, uint32_t value, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        bytes[i] = (uint8_t)(value >> (8 * i));
    }
}

static void set_bounds(pt_glb_accessor *accessor, const float *values, int count, bool includes_zero)
{
    const int width = accessor->width;
    const float start = includes_zero ? 0 : INFINITY;
    accessor->has_bounds = true;
    for (int i = 0; i < width; i++) {
        accessor->min[i] = start;
        accessor->max[i] = -start;
    }
    for (int i = 0; i < count; i++) {
        accessor->min[i % width] = pt_minf(accessor->min[i % width], values[i]);
        accessor->max[i % width] = pt_maxf(accessor->max[i % width], values[i]);
    }
}

static void add_float_view(pt_glb_writer *glb, int target, const float *values, int count)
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
}

int pt_glb_add_floats(pt_glb_writer *glb, pt_glb_layout layout, const float *values, int count)
{
    pt_glb_accessor accessor = {
        .component_type = PT_GLTF_FLOAT, .count = count / layout.width, .width = layout.width};
    if (layout.has_bounds) {
        set_bounds(&accessor, values, count, false);
    }
    add_float_view(glb, layout.target, values, count);
    return add_accessor(glb, accessor);
}

/* Returns the component type. */
static int add_int_view(pt_glb_writer *glb, int target, const int *values, int count, int greatest)
{
    static const int COMPONENT_TYPES[] = {
        [1] = PT_GLTF_UNSIGNED_BYTE, [2] = PT_GLTF_UNSIGNED_SHORT, [4] = PT_GLTF_UNSIGNED_INT};
    size_t size = 1;
    while (size < 4 && greatest >> (8 * size) > 0) {
        size *= 2;
    }
    uint8_t *view = open_view(glb, target, (size_t)count * size);
    for (int i = 0; view && i < count; i++) {
        store_little_endian(view + (size_t)i * size, (uint32_t)values[i], size);
    }
    return COMPONENT_TYPES[size];
}

int pt_glb_add_ints(pt_glb_writer *glb, pt_glb_layout layout, const int *values, int count, int greatest)
{
    const int component_type = add_int_view(glb, layout.target, values, count, greatest);
    return add_accessor(glb, (pt_glb_accessor){.component_type = component_type,
                                               .count = count / layout.width,
                                               .width = layout.width});
}

int pt_glb_add_sparse_offsets(pt_glb_writer *glb, const int *vertices, const float *offsets, int vertex_count)
{
    int index_view = pt_glb_cache_find(glb, vertices, PT_GLB_VARIANTS + vertex_count);
    if (index_view == PT_GLB_NONE) {
        add_int_view(glb, PT_GLTF_OTHER_DATA, vertices, pt_count(vertices), pt_max(vertex_count, UINT16_MAX));
        index_view = pt_glb_cache_add(glb, vertices, PT_GLB_VARIANTS + vertex_count, last_view(glb));
    }
    pt_glb_accessor accessor = {
        .component_type = PT_GLTF_FLOAT,
        .count = vertex_count,
        .width = 3,
        .is_sparse = true,
        .sparse_count = pt_count(vertices),
        .sparse_index_view = index_view,
    };
    set_bounds(&accessor, offsets, pt_count(offsets), pt_count(vertices) < vertex_count);
    add_float_view(glb, PT_GLTF_OTHER_DATA, offsets, pt_count(offsets));
    return add_accessor(glb, accessor);
}

int pt_glb_add_times(pt_glb_writer *glb, const float *times, int count)
{
    return pt_glb_add_floats(glb, (pt_glb_layout){PT_GLTF_OTHER_DATA, 1, true}, times, count);
}

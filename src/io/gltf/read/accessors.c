/* Buffers, buffer views and accessors: from bytes to checked numbers. */
#include <limits.h>
#include <string.h>

#include "base/limits.h"
#include "io/gltf/constants.h"
#include "io/gltf/read/reader.h"
#include "io/gltf/read/uri.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "floats are copied as glTF stores them");

enum { MAX_ACCESSOR_VALUES = 4 * PT_MAX_TRIANGLES };

/* Elements in a buffer, known to lie within it. */
typedef struct accessor_layout {
    const uint8_t *bytes; /* NULL if they are all zero */
    size_t stride;
    int count;
    int width;
    int component;
    bool normalized;
} accessor_layout;

/* Converts element `from` of a layout into element `to` of an array. */
typedef void element_converter(const accessor_layout *source, int from, void *values, int to);

static bool is_lfs_pointer(const pt_buffer *contents)
{
    static const char START[] = "version https://git-lfs";
    return contents->size >= strlen(START) && memcmp(contents->bytes, START, strlen(START)) == 0;
}

static pt_span read_buffer(pt_gltf_reader *gltf, int index)
{
    const cJSON *buffer = gltf->buffers.items[index];
    const char *uri = pt_json_text(&gltf->json, buffer, "uri", NULL);
    if (!uri) {
        if (index != 0 || !gltf->binary_chunk.bytes) {
            pt_json_fail(&gltf->json, buffer, "has no \"uri\", and no binary chunk to stand for one");
        }
        return gltf->binary_chunk;
    }
    pt_buffer *contents = &gltf->buffer_contents[index];
    if (!contents->bytes) {
        pt_error error;
        if (pt_uri_read(uri, gltf->source, contents, &error) != PT_OK) {
            pt_json_allocated(&gltf->json, error.status == PT_NO_MEMORY ? NULL : contents);
            pt_json_fail(&gltf->json, buffer, "%s", error.message);
        } else if (is_lfs_pointer(contents)) {
            pt_json_fail(&gltf->json, buffer,
                         "\"%.120s\" is only a Git LFS pointer; `git lfs pull` fetches it", uri);
        }
        gltf->input_bytes += (int64_t)contents->size;
    }
    return (pt_span){contents->bytes, contents->size};
}

/* The bytes that a view, or its meshopt extension, names in a buffer. */
static pt_span read_range(pt_gltf_reader *gltf, const cJSON *view)
{
    pt_json *json = &gltf->json;
    const int buffer = pt_json_reference(json, view, "buffer", &gltf->buffers, true);
    const size_t offset = (size_t)pt_json_unsigned(json, view, "byteOffset", 0);
    const size_t size = (size_t)pt_json_unsigned(json, view, "byteLength", PT_JSON_REQUIRED);
    const pt_span whole = json->failed ? (pt_span){0} : read_buffer(gltf, buffer);
    if (offset + size > whole.size) {
        pt_json_fail(json, view, "ends at byte %zu, but buffers[%d] has only %zu", offset + size, buffer,
                     whole.size);
    }
    return json->failed ? (pt_span){0} : (pt_span){whole.bytes + offset, size};
}

pt_span pt_gltf_view_at(pt_gltf_reader *gltf, int index)
{
    const cJSON *view = gltf->views.items[index];
    const cJSON *compression = pt_gltf_extension(gltf, view, "KHR_meshopt_compression");
    compression = compression ? compression : pt_gltf_extension(gltf, view, "EXT_meshopt_compression");
    if (!compression || gltf->json.failed) {
        return read_range(gltf, view);
    }
    if (!gltf->meshopt_views[index].bytes) {
        gltf->meshopt_views[index] = pt_gltf_decode_meshopt(gltf, compression, read_range(gltf, compression));
    }
    return gltf->meshopt_views[index];
}

static pt_span read_view(pt_gltf_reader *gltf, const cJSON *owner, size_t *stride)
{
    const int index = pt_json_reference(&gltf->json, owner, "bufferView", &gltf->views, true);
    if (index < 0) {
        return (pt_span){0};
    }
    *stride = (size_t)pt_json_unsigned(&gltf->json, gltf->views.items[index], "byteStride", 0);
    return pt_gltf_view_at(gltf, index);
}

pt_span pt_gltf_view(pt_gltf_reader *gltf, const cJSON *owner)
{
    size_t stride = 0;
    return read_view(gltf, owner, &stride);
}

size_t pt_gltf_component_size(int component)
{
    switch (component) {
    case PT_GLTF_BYTE:
    case PT_GLTF_UNSIGNED_BYTE:
        return 1;
    case PT_GLTF_SHORT:
    case PT_GLTF_UNSIGNED_SHORT:
        return 2;
    case PT_GLTF_UNSIGNED_INT:
    case PT_GLTF_FLOAT:
        return 4;
    default:
        return 0;
    }
}

static int read_component_type(pt_json *json, const cJSON *owner, bool must_be_unsigned)
{
    const int component = pt_json_unsigned(json, owner, "componentType", PT_JSON_REQUIRED);
    if (pt_gltf_component_size(component) == 0) {
        pt_json_fail(json, owner, "%d is not a component type", component);
    } else if (must_be_unsigned &&
               (component == PT_GLTF_BYTE || component == PT_GLTF_SHORT || component == PT_GLTF_FLOAT)) {
        pt_json_fail(json, owner, "must hold unsigned integers, not component type %d", component);
    }
    return component;
}

/* Finds the bytes for a layout whose count, width and component are set. */
static void locate_elements(pt_gltf_reader *gltf, const cJSON *owner, accessor_layout *elements)
{
    const size_t element_size = pt_gltf_component_size(elements->component) * (size_t)elements->width;
    const size_t offset = (size_t)pt_json_unsigned(&gltf->json, owner, "byteOffset", 0);
    const pt_span view = read_view(gltf, owner, &elements->stride);
    elements->stride = elements->stride ? elements->stride : element_size;
    const size_t end =
        offset + (elements->count ? (size_t)(elements->count - 1) * elements->stride + element_size : 0);
    if (elements->stride < element_size) {
        pt_json_fail(&gltf->json, owner, "its elements have %zu bytes, but its view's stride is %zu",
                     element_size, elements->stride);
    } else if (end > view.size) {
        pt_json_fail(&gltf->json, owner, "needs %zu bytes, but its buffer view has only %zu", end, view.size);
    }
    elements->bytes = gltf->json.failed ? NULL : view.bytes + offset;
}

static int width_of(pt_json *json, const cJSON *accessor)
{
    static const struct {
        const char *name;
        int width;
    } types[] = {{"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}};
    const char *name = pt_json_text(json, accessor, "type", "");
    for (int i = 0; i < PT_COUNT_OF(types); i++) {
        if (strcmp(name, types[i].name) == 0) {
            return types[i].width;
        }
    }
    pt_json_fail(json, accessor, "the type \"%s\" has no use here", name);
    return 0;
}

int pt_gltf_width(pt_gltf_reader *gltf, const cJSON *reference)
{
    const int index = pt_json_index(&gltf->json, reference, &gltf->accessors.table);
    return index < 0 ? 0 : width_of(&gltf->json, gltf->accessors.table.items[index]);
}

static accessor_layout read_layout(pt_gltf_reader *gltf, const cJSON *accessor, bool must_be_unsigned)
{
    pt_json *json = &gltf->json;
    accessor_layout elements = {.count = pt_json_unsigned(json, accessor, "count", PT_JSON_REQUIRED)};
    elements.width = width_of(json, accessor);
    elements.component = read_component_type(json, accessor, must_be_unsigned);
    elements.normalized = pt_json_flag(json, accessor, "normalized");
    if (pt_json_member(accessor, "bufferView")) {
        locate_elements(gltf, accessor, &elements);
    }
    const int64_t numbers = (int64_t)elements.count * elements.width;
    if (numbers > MAX_ACCESSOR_VALUES) {
        pt_json_fail(json, accessor, "%d elements are past the limit of %d numbers", elements.count,
                     MAX_ACCESSOR_VALUES);
    } else if (!elements.bytes) {
        pt_gltf_check_implied_zeros(gltf, accessor, numbers);
    }
    pt_gltf_charge_budget(gltf, accessor, numbers);
    return elements;
}

/* Little-endian, at any alignment. */
static uint32_t read_bits(const accessor_layout *source, int element, int part)
{
    const size_t size = pt_gltf_component_size(source->component);
    const uint8_t *at = source->bytes + (size_t)element * source->stride + (size_t)part * size;
    if (size == 1) {
        return at[0];
    }
    const uint32_t low = at[0] | (uint32_t)at[1] << 8;
    return size == 2 ? low : low | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}

static float to_float(const accessor_layout *source, uint32_t bits)
{
    float value = (float)bits;
    switch (source->component) {
    case PT_GLTF_FLOAT:
        memcpy(&value, &bits, sizeof value);
        return value;
    case PT_GLTF_BYTE:
        value = (float)(int8_t)bits;
        return source->normalized ? pt_maxf(value / 127, -1) : value;
    case PT_GLTF_SHORT:
        value = (float)(int16_t)bits;
        return source->normalized ? pt_maxf(value / 32767, -1) : value;
    case PT_GLTF_UNSIGNED_BYTE:
        return source->normalized ? value / 255 : value;
    case PT_GLTF_UNSIGNED_SHORT:
        return source->normalized ? value / 65535 : value;
    default:
        return value;
    }
}

static void convert_to_floats(const accessor_layout *source, int from, void *values, int to)
{
    float *element = (float *)values + to * source->width;
    if (source->component == PT_GLTF_FLOAT) {
        memcpy(element, source->bytes + (size_t)from * source->stride,
               (size_t)source->width * sizeof *element);
        return;
    }
    for (int part = 0; part < source->width; part++) {
        element[part] = to_float(source, read_bits(source, from, part));
    }
}

static void convert_to_ints(const accessor_layout *source, int from, void *values, int to)
{
    int *element = (int *)values + to * source->width;
    for (int part = 0; part < source->width; part++) {
        const uint32_t bits = read_bits(source, from, part);
        element[part] = bits < INT_MAX ? (int)bits : INT_MAX;
        if (source->component == PT_GLTF_FLOAT) {
            /* An older Draco encoder stores joints as floats. */
            const float value = to_float(source, bits);
            element[part] = value >= 0 && value <= PT_MAX_NODES ? (int)roundf(value) : INT_MAX;
        }
    }
}

/* The elements that a sparse accessor replaces. */
typedef struct sparse_layout {
    accessor_layout indices, values;
} sparse_layout;

static sparse_layout read_sparse_layout(pt_gltf_reader *gltf, const cJSON *sparse,
                                        const accessor_layout *base)
{
    pt_json *json = &gltf->json;
    const cJSON *indices = pt_json_object(json, sparse, "indices");
    const cJSON *replacements = pt_json_object(json, sparse, "values");
    if (!indices || !replacements) {
        pt_json_fail(json, sparse, "needs \"indices\" and \"values\"");
    }
    sparse_layout listed = {{.count = pt_json_unsigned(json, sparse, "count", PT_JSON_REQUIRED), .width = 1},
                            *base};
    listed.indices.component = read_component_type(json, indices, true);
    listed.values.count = listed.indices.count;
    locate_elements(gltf, indices, &listed.indices);
    locate_elements(gltf, replacements, &listed.values);
    return listed;
}

static void apply_sparse(pt_gltf_reader *gltf, const cJSON *sparse, const accessor_layout *base,
                         element_converter *convert, void *values)
{
    const sparse_layout listed = read_sparse_layout(gltf, sparse, base);
    for (int i = 0; listed.indices.bytes && listed.values.bytes && i < listed.indices.count; i++) {
        const uint32_t index = read_bits(&listed.indices, i, 0);
        if (index >= (uint32_t)base->count) {
            pt_json_fail(&gltf->json, sparse, "replaces element %u of only %d", index, base->count);
            return;
        }
        convert(&listed.values, i, values, (int)index);
    }
}

bool pt_gltf_listed_vectors(pt_gltf_reader *gltf, const cJSON *accessor, int vertex_count,
                            const float **vectors, const int **indices)
{
    const accessor_layout base = read_layout(gltf, accessor, false);
    if (gltf->json.failed || base.width != 3 || base.count != vertex_count) {
        return false;
    }
    const sparse_layout listed =
        read_sparse_layout(gltf, pt_json_object(&gltf->json, accessor, "sparse"), &base);
    const int count = listed.indices.count;
    const bool fits = !gltf->json.failed && count > 0 && count <= vertex_count;
    float *values = fits ? pt_gltf_block(gltf, &pt_floats_type, 3 * count) : NULL;
    int *places = values ? pt_gltf_block(gltf, &pt_ints_type, count) : NULL;
    bool good = places != NULL;
    for (int i = 0; good && i < count; i++) {
        convert_to_ints(&listed.indices, i, places, i);
        convert_to_floats(&listed.values, i, values, i);
        good = places[i] > (i > 0 ? places[i - 1] : -1) && places[i] < vertex_count &&
               isfinite(values[3 * i] + values[3 * i + 1] + values[3 * i + 2]);
    }
    if (!good) {
        pt_block_release(values);
        pt_block_release(places);
        return false;
    }
    *vectors = values;
    *indices = places;
    return true;
}

void pt_gltf_set_decoded(pt_gltf_reader *gltf, int accessor, pt_gltf_decoded decoded)
{
    if (accessor >= 0) {
        pt_block_release(gltf->accessors.cached[accessor]);
        gltf->accessors.cached[accessor] = NULL;
        gltf->accessors.is_invalid[accessor] = false;
        gltf->decoded[accessor] = decoded;
    }
}

/* The count and the component type are Draco's own, since accessors often misstate them. */
static accessor_layout decoded_layout(pt_gltf_reader *gltf, int index)
{
    const cJSON *accessor = gltf->accessors.table.items[index];
    const pt_gltf_decoded *decoded = &gltf->decoded[index];
    const size_t stride = pt_gltf_component_size(decoded->component) * (size_t)decoded->width;
    if (stride == 0 || decoded->width != width_of(&gltf->json, accessor) ||
        decoded->values.size / stride > PT_MAX_VERTICES) {
        pt_json_fail(&gltf->json, accessor, "its type is not that of its Draco data");
        return (accessor_layout){0};
    }
    const int count = (int)(decoded->values.size / stride);
    pt_gltf_charge_budget(gltf, accessor, (int64_t)count * decoded->width);
    const bool normalized = decoded->normalized || pt_json_flag(&gltf->json, accessor, "normalized");
    return (accessor_layout){decoded->values.bytes, stride,    count, decoded->width,
                             decoded->component,    normalized};
}

static void *read_accessor(pt_gltf_reader *gltf, int index, const pt_block_type *type)
{
    const cJSON *accessor = gltf->accessors.table.items[index];
    const bool wants_ints = type == &pt_ints_type;
    element_converter *convert = wants_ints ? convert_to_ints : convert_to_floats;
    const accessor_layout elements = gltf->decoded[index].values.bytes
                                         ? decoded_layout(gltf, index)
                                         : read_layout(gltf, accessor, wants_ints);
    void *values = gltf->json.failed ? NULL : pt_gltf_block(gltf, type, elements.count * elements.width);
    if (!values) {
        return NULL;
    }
    for (int i = 0; elements.bytes && i < elements.count; i++) {
        convert(&elements, i, values, i);
    }
    const cJSON *sparse = pt_json_object(&gltf->json, accessor, "sparse");
    if (sparse) {
        apply_sparse(gltf, sparse, &elements, convert, values);
    }
    if (gltf->json.failed) {
        pt_block_release(values);
        return NULL;
    }
    return values;
}

/* The accessor's index, or -1 if there is none or it is of another width. */
static int find_accessor(pt_gltf_reader *gltf, const cJSON *reference, int width)
{
    const int found_width = pt_gltf_width(gltf, reference);
    if (reference && found_width != width) {
        pt_json_fail(&gltf->json, reference, "must have %d numbers an element, not %d", width, found_width);
    }
    return reference && !gltf->json.failed ? reference->valueint : -1;
}

const float *pt_gltf_floats(pt_gltf_reader *gltf, const cJSON *reference, int width,
                            pt_gltf_tolerance tolerance)
{
    const int index = find_accessor(gltf, reference, width);
    if (index < 0) {
        return NULL;
    }
    pt_gltf_list *accessors = &gltf->accessors;
    if (!accessors->cached[index]) {
        float *values = read_accessor(gltf, index, &pt_floats_type);
        for (int i = 0; i < pt_count(values); i++) {
            if (!isfinite(values[i])) {
                values[i] = 0;
                accessors->is_invalid[index] = true;
            }
        }
        accessors->cached[index] = values;
    } else if (pt_gltf_charge_budget(gltf, reference, pt_count(accessors->cached[index])) != PT_OK) {
        return NULL;
    }
    if (accessors->is_invalid[index] && tolerance == PT_GLTF_FINITE) {
        pt_json_fail(&gltf->json, reference, "accessors[%d] holds NaN or infinity", index);
        return NULL;
    }
    return accessors->cached[index];
}

int *pt_gltf_ints(pt_gltf_reader *gltf, const cJSON *reference, int width)
{
    const int index = find_accessor(gltf, reference, width);
    return index < 0 ? NULL : read_accessor(gltf, index, &pt_ints_type);
}

/* Primitives under KHR_draco_mesh_compression. Assimp is asked for the numbers alone: it gets a small GLB of
 * only the compressed data, in which every attribute but the position poses as a set of colours. */
#include <string.h>

#include "io/collada/assimp.h"
#include "io/gltf/glb_write.h"
#include "io/gltf/gltf_codes.h"
#include "io/gltf/gltf_reader.h"

/* As many as Assimp has sets of colours. */
static const char *const CARRIED[] = {"NORMAL",   "TEXCOORD_0", "TEXCOORD_1", "COLOR_0",
                                      "JOINTS_0", "WEIGHTS_0",  "JOINTS_1",   "WEIGHTS_1"};

/* The parts of the small GLB. Each of the texts is a list with a comma before every element. */
typedef struct parcel {
    pt_buffer binary, views, accessors, primitives;
    int count, accessor_count;
} parcel;

typedef void visitor(pt_gltf *gltf, const cJSON *primitive, const cJSON *packing, void *context);

static void visit_packed(pt_gltf *gltf, visitor *visit, void *context)
{
    for (int mesh = 0; mesh < gltf->meshes.table.count; mesh++) {
        const cJSON *first = pt_json_first(&gltf->json, gltf->meshes.table.items[mesh], "primitives");
        for (const cJSON *own = first; own && !gltf->json.failed; own = own->next) {
            const cJSON *packing = pt_gltf_extension(gltf, own, PT_GLTF_DRACO);
            if (packing) {
                visit(gltf, own, packing, context);
            }
        }
    }
}

/* -1 unless the primitive has the attribute, and has it compressed. */
static int packed_accessor(pt_gltf *gltf, const cJSON *primitive, const cJSON *packing, const char *name)
{
    const cJSON *reference = pt_json_member(pt_json_object(&gltf->json, primitive, "attributes"), name);
    const bool is_packed = pt_json_member(pt_json_object(&gltf->json, packing, "attributes"), name);
    return is_packed ? pt_json_index(&gltf->json, reference, &gltf->accessors.table) : -1;
}

/* Assimp takes colours of these types only, and scales the whole ones to 1. */
static int carrying_type(pt_gltf *gltf, int accessor)
{
    const int type = pt_json_whole(&gltf->json, gltf->accessors.table.items[accessor], "componentType", 0);
    return type == PT_GLTF_UNSIGNED_BYTE || type == PT_GLTF_UNSIGNED_SHORT ? type : PT_GLTF_FLOAT;
}

static int add_accessor(pt_gltf *gltf, parcel *made, int accessor, int type)
{
    const cJSON *item = gltf->accessors.table.items[accessor];
    const int count = pt_json_whole(&gltf->json, item, "count", PT_JSON_REQUIRED);
    const int width = pt_gltf_accessor_width(gltf, accessor);
    if (width > 4) {
        pt_json_fail(&gltf->json, item, "a matrix cannot be an attribute");
    }
    pt_gltf_spend(gltf, item, (int64_t)count * width);
    pt_buffer_printf(&made->accessors, ",{\"count\":%d,\"componentType\":%d,\"type\":", count, type);
    pt_buffer_printf(&made->accessors, width == 1 ? "\"SCALAR\"}" : "\"VEC%d\"}", width);
    return made->accessor_count++;
}

/* Assimp 5.2 loses 32-bit indices, so they are asked for only where they must be. */
static int index_type(pt_gltf *gltf, int positions)
{
    const int vertices = pt_json_whole(&gltf->json, gltf->accessors.table.items[positions], "count", 0);
    return vertices > UINT16_MAX + 1 ? PT_GLTF_UNSIGNED_INT : PT_GLTF_UNSIGNED_SHORT;
}

static int id_of(pt_gltf *gltf, const cJSON *packing, const char *name)
{
    return pt_json_whole(&gltf->json, pt_json_member(packing, "attributes"), name, PT_JSON_REQUIRED);
}

static void add_primitive(pt_gltf *gltf, const cJSON *primitive, const cJSON *packing, void *context)
{
    parcel *made = context;
    const int positions = packed_accessor(gltf, primitive, packing, "POSITION");
    const int indices = pt_json_reference(&gltf->json, primitive, "indices", &gltf->accessors.table, true);
    const pt_span view = pt_gltf_view(gltf, packing);
    if (positions < 0) {
        pt_json_fail(&gltf->json, packing, "has no POSITION");
    }
    if (!pt_gltf_spend(gltf, packing, 64 * (int64_t)view.size)) {
        return;
    }
    pt_buffer_printf(&made->views, ",{\"buffer\":0,\"byteOffset\":%zu,\"byteLength\":%zu}", made->binary.size,
                     view.size);
    pt_buffer_append(&made->binary, view.bytes, view.size);
    pt_buffer ids = {0};
    pt_buffer_printf(&made->primitives, ",{\"indices\":%d",
                     add_accessor(gltf, made, indices, index_type(gltf, positions)));
    pt_buffer_printf(&made->primitives, ",\"attributes\":{\"POSITION\":%d",
                     add_accessor(gltf, made, positions, PT_GLTF_FLOAT));
    for (int i = 0, set = 0; i < PT_COUNT_OF(CARRIED); i++) {
        const int accessor = packed_accessor(gltf, primitive, packing, CARRIED[i]);
        if (accessor >= 0) {
            pt_buffer_printf(&made->primitives, ",\"COLOR_%d\":%d", set,
                             add_accessor(gltf, made, accessor, carrying_type(gltf, accessor)));
            pt_buffer_printf(&ids, ",\"COLOR_%d\":%d", set++, id_of(gltf, packing, CARRIED[i]));
        }
    }
    pt_buffer_printf(&made->primitives,
                     "},\"extensions\":{\"" PT_GLTF_DRACO
                     "\":{\"bufferView\":%d,\"attributes\":{\"POSITION\":%d%s}}}}",
                     made->count++, id_of(gltf, packing, "POSITION"), pt_buffer_text(&ids));
    made->primitives.failed |= ids.failed;
    pt_buffer_release(&ids);
}

static pt_status write_glb(parcel *made, pt_buffer *glb, pt_error *error)
{
    if (made->views.failed || made->accessors.failed || made->primitives.failed) {
        return pt_fail_memory(error);
    }
    pt_buffer json = {0};
    pt_buffer_printf(&json,
                     "{\"asset\":{\"version\":\"2.0\"},\"extensionsUsed\":[\"" PT_GLTF_DRACO "\"],"
                     "\"extensionsRequired\":[\"" PT_GLTF_DRACO "\"],"
                     "\"buffers\":[{\"byteLength\":%zu}],\"bufferViews\":[%s],\"accessors\":[%s],"
                     "\"meshes\":[{\"primitives\":[%s]}],\"nodes\":[{\"mesh\":0}],"
                     "\"scenes\":[{\"nodes\":[0]}],\"scene\":0}",
                     made->binary.size, pt_buffer_text(&made->views) + 1,
                     pt_buffer_text(&made->accessors) + 1, pt_buffer_text(&made->primitives) + 1);
    const pt_status status = pt_glb_join(&json, &made->binary, glb, error);
    pt_buffer_release(&json);
    return status;
}

/* What is left of the reply that pt_assimp_decode describes. */
typedef struct delivery {
    const uint8_t *next;
    size_t left;
} delivery;

static const uint8_t *take(pt_gltf *gltf, delivery *rest, const cJSON *packing, size_t size)
{
    if (size > rest->left) {
        pt_json_fail(&gltf->json, packing, "the compressed data does not have all that it should");
        return NULL;
    }
    rest->next += size;
    rest->left -= size;
    return rest->next - size;
}

/* From four numbers an element to the accessor's own width and range. */
static void take_attribute(pt_gltf *gltf, const uint8_t *colours, int count, int accessor, bool is_whole)
{
    const int width = pt_gltf_accessor_width(gltf, accessor);
    const int type = carrying_type(gltf, accessor);
    const bool is_share = pt_json_flag(&gltf->json, gltf->accessors.table.items[accessor], "normalized");
    const float range = is_share || type == PT_GLTF_FLOAT ? 1
                        : type == PT_GLTF_UNSIGNED_BYTE   ? UINT8_MAX
                                                          : UINT16_MAX;
    uint8_t *values = pt_gltf_scratch(gltf, count, (size_t)width * sizeof(float));
    for (size_t i = 0; values && i < (size_t)count * (size_t)width; i++) {
        float value = 0;
        memcpy(&value, colours + (i / (size_t)width * 4 + i % (size_t)width) * sizeof value, sizeof value);
        value *= range;
        const uint32_t whole = value >= 0 && value <= UINT16_MAX ? (uint32_t)roundf(value) : UINT32_MAX;
        memcpy(values + i * sizeof value, is_whole ? (const void *)&whole : &value, sizeof value);
    }
    gltf->decoded[accessor] = (pt_span){values, (size_t)count * (size_t)width * sizeof(float)};
}

static void take_primitive(pt_gltf *gltf, const cJSON *primitive, const cJSON *packing, void *context)
{
    uint32_t counts[2] = {0}; /* of vertices and of triangles */
    const uint8_t *head = take(gltf, context, packing, sizeof counts);
    if (!head) {
        return;
    }
    memcpy(counts, head, sizeof counts);
    const int accessors[2] = {packed_accessor(gltf, primitive, packing, "POSITION"),
                              pt_json_member(primitive, "indices")->valueint};
    for (int i = 0; i < 2; i++) {
        const size_t size = (size_t)counts[i] * 3 * sizeof(float);
        gltf->decoded[accessors[i]] = (pt_span){take(gltf, context, packing, size), size};
    }
    for (int i = 0; i < PT_COUNT_OF(CARRIED) && !gltf->json.failed; i++) {
        const int accessor = packed_accessor(gltf, primitive, packing, CARRIED[i]);
        const uint8_t *colours =
            accessor < 0 ? NULL : take(gltf, context, packing, (size_t)counts[0] * 4 * sizeof(float));
        if (colours) {
            take_attribute(gltf, colours, (int)counts[0], accessor, strncmp(CARRIED[i], "JOINTS", 6) == 0);
        }
    }
}

void pt_gltf_decode_draco(pt_gltf *gltf)
{
    parcel made = {0};
    visit_packed(gltf, add_primitive, &made);
    if (made.count > 0 && !gltf->json.failed) {
        pt_buffer glb = {0};
        gltf->json.failed = write_glb(&made, &glb, gltf->json.error) != PT_OK ||
                            pt_assimp_decode(&glb, &gltf->draco_numbers, gltf->json.error) != PT_OK;
        pt_buffer_release(&glb);
        visit_packed(gltf, take_primitive, &(delivery){gltf->draco_numbers.bytes, gltf->draco_numbers.size});
    }
    pt_buffer_release(&made.binary);
    pt_buffer_release(&made.views);
    pt_buffer_release(&made.accessors);
    pt_buffer_release(&made.primitives);
}

#include "glb.h"

#include <string.h>

#include "base/box.h"
#include "os/file.h"
#include "wave.h"

enum { BYTES = 5121, SHORTS = 5123, FLOATS = 5126 };
enum { NO_TARGET = 0, VERTEX_TARGET = 34962, INDEX_TARGET = 34963 };
enum { KEY_COUNT = WAVE_STEPS + 1 };

/* No two accessors share a view of their values. */
typedef struct writer {
    pt_buffer json, views, accessors, data;
    size_t view_start;
    int view_count, accessor_count;
} writer;

static const char *comma(int index)
{
    return index > 0 ? "," : "";
}

static pt_vec3 metres(pt_vec3 millimetres)
{
    return (pt_vec3){millimetres.x / 1000, millimetres.y / 1000, millimetres.z / 1000};
}

static void put_integer(pt_buffer *buffer, size_t value, int bytes)
{
    for (int byte = 0; byte < bytes; byte++) {
        pt_buffer_append(buffer, &(uint8_t){(uint8_t)(value >> 8 * byte)}, 1);
    }
}

static void put_float(writer *out, float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    put_integer(&out->data, bits, 4);
}

static void put_vector(writer *out, pt_vec3 v)
{
    put_float(out, v.x);
    put_float(out, v.y);
    put_float(out, v.z);
}

static void print_vector(pt_buffer *json, const char *key, pt_vec3 v)
{
    pt_buffer_printf(json, ",\"%s\":[%.9g,%.9g,%.9g]", key, (double)v.x, (double)v.y, (double)v.z);
}

static void pad(pt_buffer *buffer, char filler)
{
    pt_buffer_append(buffer, (char[]){filler, filler, filler}, (4 - buffer->size % 4) % 4);
}

/* Makes a view of the data put since the last one and returns its index. */
static int end_view(writer *out, int target)
{
    pt_buffer_printf(&out->views, "%s{\"buffer\":0,\"byteOffset\":%zu,\"byteLength\":%zu",
                     comma(out->view_count), out->view_start, out->data.size - out->view_start);
    if (target != NO_TARGET) {
        pt_buffer_printf(&out->views, ",\"target\":%d", target);
    }
    pt_buffer_append_text(&out->views, "}");
    pad(&out->data, 0);
    out->view_start = out->data.size;
    return out->view_count++;
}

/* Makes an accessor of the data put since the last view and returns its index. `more` is further JSON. */
static int end_accessor(writer *out, int target, int component, const char *type, int count, const char *more)
{
    pt_buffer_printf(&out->accessors,
                     "%s{\"bufferView\":%d,\"componentType\":%d,\"type\":\"%s\",\"count\":%d%s}",
                     comma(out->accessor_count), end_view(out, target), component, type, count, more);
    return out->accessor_count++;
}

static int put_positions(writer *out, const pt_figure *figure)
{
    pt_box box = PT_BOX_EMPTY;
    for (int vertex = 0; vertex < figure->vertex_count; vertex++) {
        const pt_vec3 position = metres(figure->vertices[vertex].position);
        put_vector(out, position);
        pt_box_include(&box, position);
    }
    pt_buffer bounds = {0};
    print_vector(&bounds, "min", box.low);
    print_vector(&bounds, "max", box.high);
    const int accessor =
        end_accessor(out, VERTEX_TARGET, FLOATS, "VEC3", figure->vertex_count, pt_buffer_text(&bounds));
    out->accessors.failed |= bounds.failed;
    pt_buffer_release(&bounds);
    return accessor;
}

static int put_colours(writer *out, const pt_figure *figure)
{
    for (int vertex = 0; vertex < figure->vertex_count; vertex++) {
        const pt_vec3 colour = figure->vertices[vertex].colour;
        const float channels[4] = {colour.x, colour.y, colour.z, 255};
        for (int i = 0; i < 4; i++) {
            put_integer(&out->data, (size_t)floorf(pt_srgb_to_linear(channels[i] / 255) * 65535 + 0.5F), 2);
        }
    }
    return end_accessor(out, VERTEX_TARGET, SHORTS, "VEC4", figure->vertex_count, ",\"normalized\":true");
}

static bool is_moved(const pt_figure_vertex *vertex, int target)
{
    return pt_vec3_length(vertex->offsets[target].position) > 0;
}

/* A sparse accessor of a target's offsets, for the vertices that the view `indices` lists. */
static int put_offsets(writer *out, const pt_figure *figure, int target, int indices, bool of_normals)
{
    pt_box box = {{0, 0, 0}, {0, 0, 0}};
    int count = 0;
    for (int vertex = 0; vertex < figure->vertex_count; vertex++) {
        const pt_target_offset *offset = &figure->vertices[vertex].offsets[target];
        if (is_moved(&figure->vertices[vertex], target)) {
            const pt_vec3 value = of_normals ? offset->normal : metres(offset->position);
            put_vector(out, value);
            pt_box_include(&box, value);
            count++;
        }
    }
    pt_buffer_printf(&out->accessors,
                     ",{\"componentType\":%d,\"type\":\"VEC3\",\"count\":%d,\"sparse\":{\"count\":%d,"
                     "\"indices\":{\"bufferView\":%d,\"componentType\":%d},\"values\":{\"bufferView\":%d}}",
                     FLOATS, figure->vertex_count, count, indices, SHORTS, end_view(out, NO_TARGET));
    if (!of_normals) {
        print_vector(&out->accessors, "min", box.low);
        print_vector(&out->accessors, "max", box.high);
    }
    pt_buffer_append_text(&out->accessors, "}");
    return out->accessor_count++;
}

static void write_targets(writer *out, const pt_figure *figure)
{
    pt_buffer_append_text(&out->json, ",\"targets\":[");
    for (int target = 0; target < TARGET_COUNT; target++) {
        for (int vertex = 0; vertex < figure->vertex_count; vertex++) {
            if (is_moved(&figure->vertices[vertex], target)) {
                put_integer(&out->data, (size_t)vertex, 2);
            }
        }
        const int indices = end_view(out, NO_TARGET);
        const int positions = put_offsets(out, figure, target, indices, false);
        const int normals = put_offsets(out, figure, target, indices, true);
        pt_buffer_printf(&out->json, "%s{\"POSITION\":%d,\"NORMAL\":%d}", comma(target), positions, normals);
    }
    pt_buffer_append_text(&out->json, "]");
}

static void write_target_names(pt_buffer *json)
{
    static const char *const NAMES[TARGET_COUNT] = {[BLINK] = "blink",
                                                    [SMILE] = "smile",
                                                    [MOUTH_OPEN] = "mouth_open",
                                                    [BLINK_LEFT] = "blink_left",
                                                    [BLINK_RIGHT] = "blink_right"};
    pt_buffer_append_text(json, ",\"extras\":{\"targetNames\":[");
    for (int target = 0; target < TARGET_COUNT; target++) {
        pt_buffer_printf(json, "%s\"%s\"", comma(target), NAMES[target]);
    }
    pt_buffer_append_text(json, "]}");
}

static void write_mesh(writer *out, const pt_figure *figure)
{
    const int count = figure->vertex_count;
    const int positions = put_positions(out, figure);
    const int colours = put_colours(out, figure);
    for (int vertex = 0; vertex < count; vertex++) {
        put_vector(out, figure->vertices[vertex].normal);
    }
    const int normals = end_accessor(out, VERTEX_TARGET, FLOATS, "VEC3", count, "");
    for (int vertex = 0; vertex < count; vertex++) {
        pt_buffer_append(&out->data, figure->vertices[vertex].skin.bones, MAX_INFLUENCES);
    }
    const int joints = end_accessor(out, VERTEX_TARGET, BYTES, "VEC4", count, "");
    for (int vertex = 0; vertex < count; vertex++) {
        pt_buffer_append(&out->data, figure->vertices[vertex].skin.weights, MAX_INFLUENCES);
    }
    const int weights = end_accessor(out, VERTEX_TARGET, BYTES, "VEC4", count, ",\"normalized\":true");
    for (int corner = 0; corner < 3 * figure->triangle_count; corner++) {
        put_integer(&out->data, figure->triangles[corner / 3][corner % 3], 2);
    }
    const int indices = end_accessor(out, INDEX_TARGET, SHORTS, "SCALAR", 3 * figure->triangle_count, "");
    pt_buffer_printf(
        &out->json,
        ",\"meshes\":[{\"name\":\"Mannequin\",\"primitives\":[{\"attributes\":{\"POSITION\":%d,"
        "\"COLOR_0\":%d,\"NORMAL\":%d,\"JOINTS_0\":%d,\"WEIGHTS_0\":%d},\"indices\":%d,\"material\":0",
        positions, colours, normals, joints, weights, indices);
    write_targets(out, figure);
    pt_buffer_append_text(&out->json, "}]");
    write_target_names(&out->json);
    pt_buffer_append_text(
        &out->json, "}],\"materials\":[{\"name\":\"Clay\",\"pbrMetallicRoughness\":{\"metallicFactor\":0,"
                    "\"roughnessFactor\":0.6}}]");
}

/* A bone's rotation in its parent's space, after a rotation as in pt_stance. */
static pt_quat local_rotation(int index, pt_quat from_rest)
{
    const pt_rest_bone bone = pt_rest_bone_at(index);
    const pt_quat parent = pt_rest_bone_at(bone.parent).rotation;
    return pt_quat_normalize(pt_quat_mul(pt_quat_inverse(parent), pt_quat_mul(from_rest, bone.rotation)));
}

static void write_bone(pt_buffer *json, int index)
{
    const pt_rest_bone bone = pt_rest_bone_at(index);
    pt_buffer_printf(json, "{\"name\":\"%s%s\"", bone.side, bone.name);
    if (index != ROOT) {
        const pt_rest_bone parent = pt_rest_bone_at(bone.parent);
        const pt_vec3 offset = metres(pt_vec3_sub(bone.head, parent.head));
        const pt_quat q = local_rotation(index, PT_QUAT_IDENTITY);
        print_vector(json, "translation", pt_quat_rotate(pt_quat_inverse(parent.rotation), offset));
        pt_buffer_printf(json, ",\"rotation\":[%.9g,%.9g,%.9g,%.9g]", (double)q.x, (double)q.y, (double)q.z,
                         (double)q.w);
    }
    int children = 0;
    for (int child = index + 1; child < BONE_COUNT; child++) {
        if (pt_rest_bone_at(child).parent == index) {
            pt_buffer_printf(json, "%s%d", children++ ? "," : ",\"children\":[", child);
        }
    }
    pt_buffer_append_text(json, children ? "]}," : "},");
}

static void put_inverse_bind(writer *out, int index)
{
    const pt_rest_bone bone = pt_rest_bone_at(index);
    const pt_quat inverse = pt_quat_inverse(bone.rotation);
    for (int axis = 0; axis < 3; axis++) {
        put_vector(out, pt_quat_rotate(inverse, pt_vec3_axis(axis)));
        put_float(out, 0);
    }
    put_vector(out, pt_quat_rotate(inverse, pt_vec3_scale(metres(bone.head), -1)));
    put_float(out, 1);
}

/* The bones are the first nodes, and the mesh's node is the last. */
static void write_skeleton(writer *out)
{
    pt_buffer_printf(&out->json, ",\"scene\":0,\"scenes\":[{\"nodes\":[%d,%d]}],\"nodes\":[", ROOT,
                     BONE_COUNT);
    for (int bone = 0; bone < BONE_COUNT; bone++) {
        write_bone(&out->json, bone);
        put_inverse_bind(out, bone);
    }
    pt_buffer_printf(
        &out->json,
        "{\"name\":\"Mannequin\",\"mesh\":0,\"skin\":0}],\"skins\":[{\"inverseBindMatrices\":%d,\"joints\":[",
        end_accessor(out, NO_TARGET, FLOATS, "MAT4", BONE_COUNT, ""));
    for (int bone = 0; bone < BONE_COUNT; bone++) {
        pt_buffer_printf(&out->json, "%s%d", comma(bone), bone);
    }
    pt_buffer_append_text(&out->json, "]}]");
}

static int put_rotations(writer *out, const pt_stance stances[], int bone)
{
    for (int key = 0; key < KEY_COUNT; key++) {
        const pt_quat q = local_rotation(bone, stances[key].rotations[bone]);
        put_vector(out, (pt_vec3){q.x, q.y, q.z});
        put_float(out, q.w);
    }
    return end_accessor(out, NO_TARGET, FLOATS, "VEC4", KEY_COUNT, "");
}

/* The first sampler moves the hips. Each of the others rotates the bone that has its index. */
static void write_wave(writer *out)
{
    _Static_assert(WAVE_SECONDS == 2, "the bounds of the times are written out below");
    pt_stance stances[KEY_COUNT];
    for (int key = 0; key < KEY_COUNT; key++) {
        stances[key] = pt_wave_stance(key);
        put_float(out, (float)(key * WAVE_SECONDS) / WAVE_STEPS);
    }
    const int times = end_accessor(out, NO_TARGET, FLOATS, "SCALAR", KEY_COUNT, ",\"min\":[0],\"max\":[2]");
    for (int key = 0; key < KEY_COUNT; key++) {
        put_vector(out, metres(stances[key].hips));
    }
    pt_buffer_printf(&out->json,
                     ",\"animations\":[{\"name\":\"wave\",\"samplers\":[{\"input\":%d,\"output\":%d}", times,
                     end_accessor(out, NO_TARGET, FLOATS, "VEC3", KEY_COUNT, ""));
    for (int bone = HIPS; bone < BONE_COUNT; bone++) {
        pt_buffer_printf(&out->json, ",{\"input\":%d,\"output\":%d}", times,
                         put_rotations(out, stances, bone));
    }
    pt_buffer_printf(&out->json,
                     "],\"channels\":[{\"sampler\":0,\"target\":{\"node\":%d,\"path\":\"translation\"}}",
                     HIPS);
    for (int bone = HIPS; bone < BONE_COUNT; bone++) {
        pt_buffer_printf(&out->json, ",{\"sampler\":%d,\"target\":{\"node\":%d,\"path\":\"rotation\"}}", bone,
                         bone);
    }
    pt_buffer_append_text(&out->json, "]}]");
}

static void append_chunk(pt_buffer *file, const char type[4], const pt_buffer *contents)
{
    put_integer(file, contents->size, 4);
    pt_buffer_append(file, type, 4);
    pt_buffer_append(file, contents->bytes, contents->size);
}

pt_status pt_glb_write(const pt_figure *figure, const char *path, pt_error *error)
{
    writer out = {0};
    pt_buffer_append_text(&out.json,
                          "{\"asset\":{\"version\":\"2.0\",\"generator\":\"posetty tools/mannequin\"}");
    write_mesh(&out, figure);
    write_skeleton(&out);
    write_wave(&out);
    pt_buffer_printf(&out.json,
                     ",\"accessors\":[%s],\"bufferViews\":[%s],\"buffers\":[{\"byteLength\":%zu}]}",
                     pt_buffer_text(&out.accessors), pt_buffer_text(&out.views), out.data.size);
    pad(&out.json, ' ');

    pt_buffer file = {.failed =
                          out.json.failed || out.views.failed || out.accessors.failed || out.data.failed};
    pt_buffer_append_text(&file, "glTF");
    put_integer(&file, 2, 4);
    put_integer(&file, 12 + 8 + out.json.size + 8 + out.data.size, 4);
    append_chunk(&file, "JSON", &out.json);
    append_chunk(&file, "BIN", &out.data);
    const pt_status status = pt_file_write(path, &file, error);
    pt_buffer_release(&file);
    pt_buffer_release(&out.json);
    pt_buffer_release(&out.views);
    pt_buffer_release(&out.accessors);
    pt_buffer_release(&out.data);
    return status;
}

/* The joints and the meshes of an md5mesh. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/limits.h"
#include "io/common/classic_material.h"
#include "io/common/sidecar_path.h"
#include "io/md5/reader.h"
#include "io/obj/obj_data.h"
#include "os/file.h"

/* Vertices may name the same weights, but on average no more often than this. */
enum { MAX_USES_OF_A_WEIGHT = 16 };

typedef struct md5_vertex {
    int first, count; /* among the weights */
} md5_vertex;

typedef struct md5_weight {
    int joint;
    float bias;
    pt_vec3 position; /* in model space */
} md5_weight;

/* The lists of one `mesh` block, in an arena. */
typedef struct md5_mesh_data {
    pt_arena arena;
    int vertex_count, triangle_count, weight_count;
    md5_vertex *vertices;
    float *uvs;
    pt_obj_corner *corners;
    pt_obj_face *faces;
    md5_weight *weights;
} md5_mesh_data;

void pt_md5_read_joints(pt_md5_reader *reader, int count)
{
    pt_md5_expect(reader, "{");
    for (int joint = 0; joint < count && !reader->tokens.failed; joint++) {
        const pt_token name = pt_md5_word(reader);
        const int parent = pt_tokenizer_next_int(&reader->tokens, -1, joint - 1, "the parent");
        pt_transform world = PT_TRANSFORM_IDENTITY;
        world.translation = pt_md5_vec3(reader);
        world.rotation = pt_md5_quat(pt_md5_vec3(reader));
        pt_md5_check_memory(
            reader, reader->tokens.failed ||
                        pt_model_builder_add_joint(&reader->builder, pt_token_name(name), parent, world));
    }
    pt_md5_expect(reader, "}");
}

static void *allocate(pt_md5_reader *reader, md5_mesh_data *data, int count, size_t size)
{
    void *room = pt_arena_allocate_zeroed(&data->arena, count + 1, size);
    pt_md5_check_memory(reader, room != NULL);
    return room;
}

static void read_vertices(pt_md5_reader *reader, md5_mesh_data *data)
{
    data->vertex_count = pt_md5_count(reader, PT_MAX_VERTICES, "numverts");
    data->vertices = allocate(reader, data, data->vertex_count, sizeof *data->vertices);
    data->uvs = allocate(reader, data, data->vertex_count, sizeof(float[2]));
    for (int i = 0; data->vertices && data->uvs && i < data->vertex_count && !reader->tokens.failed; i++) {
        pt_md5_expect(reader, "vert");
        const int index = pt_tokenizer_next_int(&reader->tokens, 0, data->vertex_count - 1, "the vertex");
        pt_md5_expect(reader, "(");
        data->uvs[2 * index] = pt_tokenizer_next_float(&reader->tokens);
        data->uvs[2 * index + 1] = pt_tokenizer_next_float(&reader->tokens);
        pt_md5_expect(reader, ")");
        data->vertices[index].first =
            pt_tokenizer_next_int(&reader->tokens, 0, PT_MAX_TRIANGLES, "the first weight");
        data->vertices[index].count =
            pt_tokenizer_next_int(&reader->tokens, 0, PT_MAX_NODES, "the count of weights");
    }
}

/* Triangles wind clockwise in the file. */
static void read_triangles(pt_md5_reader *reader, md5_mesh_data *data)
{
    pt_md5_expect(reader, "numtris");
    data->triangle_count = pt_md5_count(reader, PT_MAX_TRIANGLES, "numtris");
    data->corners = allocate(reader, data, 3 * data->triangle_count, sizeof *data->corners);
    data->faces = allocate(reader, data, data->triangle_count, sizeof *data->faces);
    for (int i = 0; data->corners && data->faces && i < data->triangle_count && !reader->tokens.failed; i++) {
        pt_md5_expect(reader, "tri");
        pt_tokenizer_next_int(&reader->tokens, 0, data->triangle_count - 1, "the triangle");
        data->faces[i] = (pt_obj_face){3 * i, 3, .smoothing = 1};
        for (int corner = 2; corner >= 0; corner--) {
            const int index = pt_tokenizer_next_int(&reader->tokens, 0, data->vertex_count - 1, "the corner");
            data->corners[3 * i + corner] = (pt_obj_corner){index, index, PT_OBJ_NONE};
        }
    }
}

static void read_weights(pt_md5_reader *reader, md5_mesh_data *data)
{
    pt_md5_expect(reader, "numweights");
    data->weight_count = pt_md5_count(reader, PT_MAX_TRIANGLES, "numweights");
    data->weights = allocate(reader, data, data->weight_count, sizeof *data->weights);
    for (int i = 0; data->weights && i < data->weight_count && !reader->tokens.failed; i++) {
        pt_md5_expect(reader, "weight");
        md5_weight *weight =
            &data->weights[pt_tokenizer_next_int(&reader->tokens, 0, data->weight_count - 1, "the weight")];
        weight->joint =
            pt_tokenizer_next_int(&reader->tokens, 0, pt_count(reader->builder.worlds) - 1, "the joint");
        weight->bias = pt_tokenizer_next_float(&reader->tokens);
        const pt_vec3 offset = pt_md5_vec3(reader);
        if (!reader->tokens.failed) {
            const pt_transform *joint = &reader->builder.worlds[weight->joint];
            weight->position = pt_vec3_add(joint->translation, pt_quat_rotate(joint->rotation, offset));
        }
    }
}

/* Biases that do not sum to 1 would shrink the vertex toward the origin. */
static bool compute_position(const md5_mesh_data *data, md5_vertex listed, pt_vec3 *position,
                             pt_weight_rows *rows)
{
    double total = 0;
    bool good = true;
    *position = (pt_vec3){0, 0, 0};
    for (const md5_weight *each = data->weights + listed.first;
         good && each < data->weights + listed.first + listed.count; each++) {
        total += (double)pt_maxf(each->bias, 0);
        *position = total > 0 ? pt_vec3_lerp(*position, each->position,
                                             (float)((double)pt_maxf(each->bias, 0) / total))
                              : each->position;
        good = pt_weight_rows_add(rows, each->joint, each->bias);
    }
    return good && pt_weight_rows_end(rows);
}

static pt_vec3 *compute_positions(pt_md5_reader *reader, md5_mesh_data *data, pt_weight_rows *rows)
{
    pt_vec3 *positions = allocate(reader, data, data->vertex_count, sizeof *positions);
    int64_t allowance = (int64_t)MAX_USES_OF_A_WEIGHT * (data->weight_count + data->vertex_count);
    for (int i = 0; positions && i < data->vertex_count && !reader->tokens.failed; i++) {
        const md5_vertex listed = data->vertices[i];
        allowance -= listed.count;
        if (listed.first + listed.count > data->weight_count || allowance < 0) {
            pt_tokenizer_fail(&reader->tokens, "vertex %d asks for more weights than the mesh's %d", i,
                              data->weight_count);
        } else {
            pt_md5_check_memory(reader, compute_position(data, listed, &positions[i], rows));
        }
    }
    return positions;
}

typedef struct sorted_vertex {
    pt_vec3 position;
    int vertex;
} sorted_vertex;

static int compare_positions(const void *left, const void *right)
{
    const sorted_vertex *a = left;
    const sorted_vertex *b = right;
    const float keys[][2] = {
        {a->position.x, b->position.x}, {a->position.y, b->position.y}, {a->position.z, b->position.z}};
    for (int i = 0; i < 3; i++) {
        if (keys[i][0] < keys[i][1] || keys[i][0] > keys[i][1]) {
            return keys[i][0] < keys[i][1] ? -1 : 1;
        }
    }
    return a->vertex - b->vertex;
}

static bool has_same_weights(const pt_weight_rows *rows, int a, int b)
{
    const int count = rows->starts[a + 1] - rows->starts[a];
    return count == rows->starts[b + 1] - rows->starts[b] &&
           memcmp(rows->influences + rows->starts[a], rows->influences + rows->starts[b],
                  (size_t)count * sizeof(pt_influence)) == 0;
}

/* The copies of a vertex along a seam of the texture become one position, so that the shading is smooth
 * across it. */
static void weld(pt_md5_reader *reader, md5_mesh_data *data, const pt_vec3 *positions,
                 const pt_weight_rows *rows)
{
    sorted_vertex *sorted = allocate(reader, data, data->vertex_count, sizeof *sorted);
    int *firsts = allocate(reader, data, data->vertex_count, sizeof *firsts);
    if (!sorted || !firsts) {
        return;
    }
    for (int i = 0; i < data->vertex_count; i++) {
        sorted[i] = (sorted_vertex){positions[i], i};
    }
    qsort(sorted, (size_t)data->vertex_count, sizeof *sorted, compare_positions);
    for (int i = 0; i < data->vertex_count; i++) {
        const bool repeats = i > 0 && pt_vec3_equal(sorted[i].position, sorted[i - 1].position) &&
                             has_same_weights(rows, sorted[i].vertex, sorted[i - 1].vertex);
        firsts[sorted[i].vertex] = repeats ? firsts[sorted[i - 1].vertex] : sorted[i].vertex;
    }
    for (int i = 0; i < 3 * data->triangle_count; i++) {
        data->corners[i].position = firsts[data->corners[i].position];
    }
}

/* A shader names a material, which mostly has a picture of its name. Failing that, the model's own name is
 * tried. */
static const pt_image *find_texture(pt_md5_reader *reader, const char *shader)
{
    static const char *const ENDINGS[] = {"_d.tga", "_d.png", "_d.jpg", "_d.dds", ".tga",
                                          ".png",   ".jpg",   ".dds",   ".bmp",   ""};
    char *model = pt_source_stem(reader->source->path);
    const char *const stems[] = {shader, model ? model : "", "diffuse"};
    const pt_image *image = NULL;
    for (int i = 0; !image && i < PT_COUNT_OF(stems) * PT_COUNT_OF(ENDINGS); i++) {
        const char *stem = stems[i / PT_COUNT_OF(ENDINGS)];
        const char *ending = ENDINGS[i % PT_COUNT_OF(ENDINGS)];
        char name[512];
        snprintf(name, sizeof name, "%s%s", stem, ending);
        if (*stem && (*ending || strchr(stem, '.')) && pt_sidecar_exists(reader->source->path, name)) {
            image = pt_image_cache_load(&reader->images, reader->source, name, PT_TEXTURE_COLOUR);
        }
    }
    if (!image && *shader) {
        pt_report(&reader->source->options->warnings, "%s: going on without a texture for \"%.100s\"",
                  reader->source->path, shader);
    }
    pt_block_release(model);
    return image;
}

/* The material is opaque, since engines keep other data in the alpha channel. NULL if memory runs out. */
static const pt_material *make_material(pt_md5_reader *reader, const char *shader)
{
    pt_classic_material classic = pt_classic_material_default();
    classic.colour_map.image = find_texture(reader, shader);
    const pt_material *material = NULL;
    pt_error ignored;
    return pt_material_from_classic(&classic, &(pt_opacity_cache){0}, &material, &ignored) == PT_OK ? material
                                                                                                    : NULL;
}

static void build(pt_md5_reader *reader, md5_mesh_data *data, pt_token shader)
{
    pt_weight_rows rows = {0};
    const pt_vec3 *positions = compute_positions(reader, data, &rows);
    char *name = reader->tokens.failed ? NULL : pt_token_path(shader);
    const pt_material *material = name ? make_material(reader, name) : NULL;
    pt_md5_check_memory(reader, material != NULL);
    if (material) {
        weld(reader, data, positions, &rows);
        const char *last = pt_path_base_name(name);
        pt_obj_face_group group = {
            .name = {last, (int)strlen(last)}, .count = data->triangle_count, .material = material};
        const pt_obj_data mesh = {
            .position_count = data->vertex_count,
            .corner_count = 3 * data->triangle_count,
            .face_count = data->triangle_count,
            .group_count = 1,
            .positions = positions,
            .uvs = data->uvs,
            .corners = data->corners,
            .faces = data->faces,
            .groups = &group,
            .weights = &rows,
        };
        reader->tokens.failed =
            reader->tokens.failed || pt_obj_build(&mesh, &reader->builder, reader->tokens.error) != PT_OK;
    }
    pt_block_release(material);
    pt_block_release(name);
    pt_weight_rows_release(&rows);
}

void pt_md5_read_mesh(pt_md5_reader *reader)
{
    md5_mesh_data data = {0};
    pt_token shader = {"", 0};
    pt_md5_expect(reader, "{");
    pt_token word = pt_md5_word(reader);
    if (pt_token_is(word, "shader")) {
        shader = pt_md5_word(reader);
        word = pt_md5_word(reader);
    }
    if (!pt_token_is(word, "numverts")) {
        pt_tokenizer_fail(&reader->tokens, "\"numverts\" should be where \"%.*s\" is", PT_TOKEN_QUOTED(word));
    }
    read_vertices(reader, &data);
    read_triangles(reader, &data);
    read_weights(reader, &data);
    pt_md5_expect(reader, "}");
    if (!reader->tokens.failed && data.triangle_count > 0) {
        build(reader, &data, shader);
    }
    pt_arena_release(&data.arena);
}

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

/* However often vertices name the same weights, they get no more than this many for each. */
enum { MOST_USES_OF_A_WEIGHT = 16 };

typedef struct vertex {
    int first, count; /* among the weights */
} vertex;

typedef struct weight {
    int joint;
    float bias;
    pt_vec3 position; /* in model space */
} weight;

/* One block's lists, in an arena. */
typedef struct lists {
    pt_arena arena;
    int vertex_count, triangle_count, weight_count;
    vertex *vertices;
    float *uvs;
    pt_obj_corner *corners;
    pt_obj_face *faces;
    weight *weights;
} lists;

void pt_md5_read_joints(pt_md5_reader *in, int count)
{
    pt_md5_expect(in, "{");
    for (int joint = 0; joint < count && !in->tokens.failed; joint++) {
        const pt_token name = pt_md5_word(in);
        const int parent = pt_tokenizer_next_int(&in->tokens, -1, joint - 1, "the parent");
        pt_transform world = PT_TRANSFORM_IDENTITY;
        world.translation = pt_md5_vec3(in);
        world.rotation = pt_md5_quat(pt_md5_vec3(in));
        pt_md5_check_memory(in, in->tokens.failed ||
                                 pt_model_builder_add_joint(&in->kit, pt_token_name(name), parent, world));
    }
    pt_md5_expect(in, "}");
}

static void *take(pt_md5_reader *in, lists *own, int count, size_t size)
{
    void *room = pt_arena_allocate_zeroed(&own->arena, count + 1, size);
    pt_md5_check_memory(in, room != NULL);
    return room;
}

static void read_vertices(pt_md5_reader *in, lists *own)
{
    own->vertex_count = pt_md5_count(in, PT_MAX_VERTICES, "numverts");
    own->vertices = take(in, own, own->vertex_count, sizeof *own->vertices);
    own->uvs = take(in, own, own->vertex_count, sizeof(float[2]));
    for (int i = 0; own->vertices && own->uvs && i < own->vertex_count && !in->tokens.failed; i++) {
        pt_md5_expect(in, "vert");
        const int index = pt_tokenizer_next_int(&in->tokens, 0, own->vertex_count - 1, "the vertex");
        pt_md5_expect(in, "(");
        own->uvs[2 * index] = pt_tokenizer_next_float(&in->tokens);
        own->uvs[2 * index + 1] = pt_tokenizer_next_float(&in->tokens);
        pt_md5_expect(in, ")");
        own->vertices[index].first =
            pt_tokenizer_next_int(&in->tokens, 0, PT_MAX_TRIANGLES, "the first weight");
        own->vertices[index].count =
            pt_tokenizer_next_int(&in->tokens, 0, PT_MAX_NODES, "the count of weights");
    }
}

/* They wind clockwise in the file. */
static void read_triangles(pt_md5_reader *in, lists *own)
{
    pt_md5_expect(in, "numtris");
    own->triangle_count = pt_md5_count(in, PT_MAX_TRIANGLES, "numtris");
    own->corners = take(in, own, 3 * own->triangle_count, sizeof *own->corners);
    own->faces = take(in, own, own->triangle_count, sizeof *own->faces);
    for (int i = 0; own->corners && own->faces && i < own->triangle_count && !in->tokens.failed; i++) {
        pt_md5_expect(in, "tri");
        pt_tokenizer_next_int(&in->tokens, 0, own->triangle_count - 1, "the triangle");
        own->faces[i] = (pt_obj_face){3 * i, 3, .smoothing = 1};
        for (int corner = 2; corner >= 0; corner--) {
            const int index = pt_tokenizer_next_int(&in->tokens, 0, own->vertex_count - 1, "the corner");
            own->corners[3 * i + corner] = (pt_obj_corner){index, index, PT_OBJ_NONE};
        }
    }
}

static void read_weights(pt_md5_reader *in, lists *own)
{
    pt_md5_expect(in, "numweights");
    own->weight_count = pt_md5_count(in, PT_MAX_TRIANGLES, "numweights");
    own->weights = take(in, own, own->weight_count, sizeof *own->weights);
    for (int i = 0; own->weights && i < own->weight_count && !in->tokens.failed; i++) {
        pt_md5_expect(in, "weight");
        weight *made =
            &own->weights[pt_tokenizer_next_int(&in->tokens, 0, own->weight_count - 1, "the weight")];
        made->joint = pt_tokenizer_next_int(&in->tokens, 0, pt_count(in->kit.worlds) - 1, "the joint");
        made->bias = pt_tokenizer_next_float(&in->tokens);
        const pt_vec3 offset = pt_md5_vec3(in);
        if (!in->tokens.failed) {
            const pt_transform *joint = &in->kit.worlds[made->joint];
            made->position = pt_vec3_add(joint->translation, pt_quat_rotate(joint->rotation, offset));
        }
    }
}

/* Biases that do not sum to 1 would shrink the vertex toward the origin. */
static bool place_vertex(const lists *own, vertex listed, pt_vec3 *position, pt_weight_rows *rows)
{
    double total = 0;
    bool good = true;
    *position = (pt_vec3){0, 0, 0};
    for (const weight *each = own->weights + listed.first;
         good && each < own->weights + listed.first + listed.count; each++) {
        total += (double)pt_maxf(each->bias, 0);
        *position = total > 0 ? pt_vec3_lerp(*position, each->position,
                                             (float)((double)pt_maxf(each->bias, 0) / total))
                              : each->position;
        good = pt_weight_rows_add(rows, each->joint, each->bias);
    }
    return good && pt_weight_rows_end(rows);
}

static pt_vec3 *place_vertices(pt_md5_reader *in, lists *own, pt_weight_rows *rows)
{
    pt_vec3 *positions = take(in, own, own->vertex_count, sizeof *positions);
    int64_t allowance = (int64_t)MOST_USES_OF_A_WEIGHT * (own->weight_count + own->vertex_count);
    for (int i = 0; positions && i < own->vertex_count && !in->tokens.failed; i++) {
        const vertex listed = own->vertices[i];
        allowance -= listed.count;
        if (listed.first + listed.count > own->weight_count || allowance < 0) {
            pt_tokenizer_fail(&in->tokens, "vertex %d asks for more weights than the mesh's %d", i,
                              own->weight_count);
        } else {
            pt_md5_check_memory(in, place_vertex(own, listed, &positions[i], rows));
        }
    }
    return positions;
}

typedef struct place {
    pt_vec3 position;
    int vertex;
} place;

static int compare_places(const void *left, const void *right)
{
    const place *a = left;
    const place *b = right;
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
static void weld(pt_md5_reader *in, lists *own, const pt_vec3 *positions, const pt_weight_rows *rows)
{
    place *places = take(in, own, own->vertex_count, sizeof *places);
    int *firsts = take(in, own, own->vertex_count, sizeof *firsts);
    if (!places || !firsts) {
        return;
    }
    for (int i = 0; i < own->vertex_count; i++) {
        places[i] = (place){positions[i], i};
    }
    qsort(places, (size_t)own->vertex_count, sizeof *places, compare_places);
    for (int i = 0; i < own->vertex_count; i++) {
        const bool repeats = i > 0 && pt_vec3_equal(places[i].position, places[i - 1].position) &&
                             has_same_weights(rows, places[i].vertex, places[i - 1].vertex);
        firsts[places[i].vertex] = repeats ? firsts[places[i - 1].vertex] : places[i].vertex;
    }
    for (int i = 0; i < 3 * own->triangle_count; i++) {
        own->corners[i].position = firsts[own->corners[i].position];
    }
}

/* A shader names a material, which mostly has a picture of its name. Failing that, the model's own name is
 * tried. */
static const pt_image *find_texture(pt_md5_reader *in, const char *shader)
{
    static const char *const ENDINGS[] = {"_d.tga", "_d.png", "_d.jpg", "_d.dds", ".tga",
                                          ".png",   ".jpg",   ".dds",   ".bmp",   ""};
    char *model = pt_source_stem(in->source->path);
    const char *const stems[] = {shader, model ? model : "", "diffuse"};
    const pt_image *image = NULL;
    for (int i = 0; !image && i < PT_COUNT_OF(stems) * PT_COUNT_OF(ENDINGS); i++) {
        const char *stem = stems[i / PT_COUNT_OF(ENDINGS)];
        const char *ending = ENDINGS[i % PT_COUNT_OF(ENDINGS)];
        char name[512];
        snprintf(name, sizeof name, "%s%s", stem, ending);
        if (*stem && (*ending || strchr(stem, '.')) && pt_sidecar_exists(in->source->path, name)) {
            image = pt_image_cache_load(&in->images, in->source, name, PT_TEXTURE_COLOUR);
        }
    }
    if (!image && *shader) {
        pt_report(&in->source->options->warnings, "%s: going on without a texture for \"%.100s\"",
                  in->source->path, shader);
    }
    pt_block_release(model);
    return image;
}

/* Opaque, since engines keep other things in the alpha channel. NULL if memory runs out. */
static const pt_material *make_material(pt_md5_reader *in, const char *shader)
{
    pt_classic_material classic = pt_classic_material_default();
    classic.colour_map.image = find_texture(in, shader);
    const pt_material *material = NULL;
    pt_error ignored;
    return pt_material_from_classic(&classic, &(pt_opacity_cache){0}, &material, &ignored) == PT_OK ? material
                                                                                                    : NULL;
}

static void build(pt_md5_reader *in, lists *own, pt_token shader)
{
    pt_weight_rows rows = {0};
    const pt_vec3 *positions = place_vertices(in, own, &rows);
    char *name = in->tokens.failed ? NULL : pt_token_path(shader);
    const pt_material *material = name ? make_material(in, name) : NULL;
    pt_md5_check_memory(in, material != NULL);
    if (material) {
        weld(in, own, positions, &rows);
        const char *last = pt_path_base_name(name);
        pt_obj_face_group run = {
            .name = {last, (int)strlen(last)}, .count = own->triangle_count, .material = material};
        const pt_obj_data mesh = {
            .position_count = own->vertex_count,
            .corner_count = 3 * own->triangle_count,
            .face_count = own->triangle_count,
            .run_count = 1,
            .positions = positions,
            .uvs = own->uvs,
            .corners = own->corners,
            .faces = own->faces,
            .runs = &run,
            .weights = &rows,
        };
        in->tokens.failed = in->tokens.failed || pt_obj_build(&mesh, &in->kit, in->tokens.error) != PT_OK;
    }
    pt_block_release(material);
    pt_block_release(name);
    pt_weight_rows_release(&rows);
}

void pt_md5_read_mesh(pt_md5_reader *in)
{
    lists own = {0};
    pt_token shader = {"", 0};
    pt_md5_expect(in, "{");
    pt_token word = pt_md5_word(in);
    if (pt_token_is(word, "shader")) {
        shader = pt_md5_word(in);
        word = pt_md5_word(in);
    }
    if (!pt_token_is(word, "numverts")) {
        pt_tokenizer_fail(&in->tokens, "\"numverts\" should be where \"%.*s\" is", PT_TOKEN_QUOTED(word));
    }
    read_vertices(in, &own);
    read_triangles(in, &own);
    read_weights(in, &own);
    pt_md5_expect(in, "}");
    if (!in->tokens.failed && own.triangle_count > 0) {
        build(in, &own, shader);
    }
    pt_arena_release(&own.arena);
}

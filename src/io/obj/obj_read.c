/* The statements of an OBJ file. */
#include "io/obj/obj_read.h"

#include <limits.h>
#include <string.h>

#include "base/buffer.h"
#include "base/limits.h"
#include "base/text.h"
#include "io/common/classic_material.h"
#include "io/obj/mtl.h"
#include "io/obj/obj_data.h"
#include "io/obj/pinocchio.h"

typedef struct reader {
    const pt_source *source;
    pt_tokenizer tokens;
    pt_buffer positions, colours, uvs, normals, corners, faces, runs; /* arrays, as in pt_obj_data */
    int triangle_count;
    int smoothing;
    pt_token object_name;
    pt_obj_face_group run; /* that faces go to now */
    pt_mtl_library materials;
    bool uses_materials;
    bool warned_of_lines, warned_of_statement;
} reader;

static int count_in(const pt_buffer *array, size_t element_size)
{
    return (int)(array->size / element_size);
}

static void *elements_of(const pt_buffer *array)
{
    return array->bytes;
}

static void append(reader *in, pt_buffer *array, const void *element, size_t size, int limit,
                   const char *plural)
{
    if (array->size >= (size_t)limit * size) {
        pt_tokenizer_fail(&in->tokens, "the %s are past the limit of %d", plural, limit);
    }
    if (in->tokens.failed) {
        return;
    }
    pt_buffer_append(array, element, size);
    in->tokens.failed = pt_buffer_check(array, in->tokens.error) != PT_OK;
}

/* Vertices that have no colour, among others that do, are white. Until the scale is known, that is -1. */
static void pad_colours(reader *in)
{
    while (in->colours.size < in->positions.size && !in->tokens.failed) {
        append(in, &in->colours, &(pt_vec3){-1, -1, -1}, sizeof(pt_vec3), PT_MAX_VERTICES, "vertices");
    }
}

/* After x, y and z may come a weight for curves, or a colour with or without alpha. */
static void read_position(reader *in)
{
    float v[7] = {0};
    if (pt_tokenizer_floats(&in->tokens, v, 3, PT_COUNT_OF(v)) >= 6) {
        const pt_vec3 colour = pt_vec3_max((pt_vec3){v[3], v[4], v[5]}, (pt_vec3){0, 0, 0});
        pad_colours(in);
        append(in, &in->colours, &colour, sizeof colour, PT_MAX_VERTICES, "vertices");
    }
    append(in, &in->positions, &(pt_vec3){v[0], v[1], v[2]}, sizeof(pt_vec3), PT_MAX_VERTICES, "vertices");
}

/* Exporters write a normal or texture coordinate that they could not work out as not a number. */
static bool is_undefined(pt_tokenizer tokens)
{
    pt_token word;
    return pt_tokenizer_word(&tokens, &word) &&
           (pt_token_is(word, "nan") || pt_token_is(word, "-nan") || pt_token_is(word, "-nan(ind)") ||
            memmem(word.text, (size_t)word.length, ".#", 2));
}

static void read_uv(reader *in)
{
    float v[3] = {0};
    if (!is_undefined(in->tokens)) {
        pt_tokenizer_floats(&in->tokens, v, 1, 3);
    }
    append(in, &in->uvs, (float[]){v[0], 1 - v[1]}, 2 * sizeof(float), 3 * PT_MAX_TRIANGLES,
           "texture coordinates");
}

static void read_normal(reader *in)
{
    float v[3] = {0};
    if (!is_undefined(in->tokens)) {
        pt_tokenizer_floats(&in->tokens, v, 3, 3);
    }
    const pt_vec3 normal = pt_vec3_normalize((pt_vec3){v[0], v[1], v[2]});
    append(in, &in->normals, &normal, sizeof normal, 3 * PT_MAX_TRIANGLES, "normals");
}

/* Takes the next field off a corner such as "4/2/7". A negative index counts back from the last so far. */
static int take_index(reader *in, pt_token *corner, int count_so_far)
{
    int length = 0;
    while (length < corner->length && corner->text[length] != '/') {
        length++;
    }
    const pt_token field = {corner->text, length};
    const int taken = pt_min(length + 1, corner->length);
    *corner = (pt_token){corner->text + taken, corner->length - taken};
    int index = 0;
    if (length == 0 || !pt_tokenizer_int(&in->tokens, field, &index)) {
        return PT_OBJ_NONE;
    }
    if (index < -count_so_far) {
        pt_tokenizer_fail(&in->tokens, "index %d reaches back past the %d so far", index, count_so_far);
    }
    return index < 0 ? count_so_far + index : index - 1;
}

static void read_face(reader *in)
{
    pt_obj_face face = {count_in(&in->corners, sizeof(pt_obj_corner)), 0, in->smoothing, in->tokens.line};
    for (pt_token word; pt_tokenizer_word(&in->tokens, &word); face.count++) {
        pt_token rest = word;
        pt_obj_corner corner;
        corner.position = take_index(in, &rest, count_in(&in->positions, sizeof(pt_vec3)));
        corner.uv = take_index(in, &rest, count_in(&in->uvs, 2 * sizeof(float)));
        corner.normal = take_index(in, &rest, count_in(&in->normals, sizeof(pt_vec3)));
        if (corner.position == PT_OBJ_NONE || rest.length > 0) {
            pt_tokenizer_fail(&in->tokens,
                              "\"%.*s\" is not a corner: write v, v/vt, v//vn or v/vt/vn, counting from 1",
                              PT_TOKEN_QUOTED(word));
        }
        append(in, &in->corners, &corner, sizeof corner, 3 * PT_MAX_TRIANGLES, "corners");
    }
    if (face.count < 3) {
        pt_tokenizer_fail(&in->tokens, "a face needs 3 corners, and this has %d", face.count);
    }
    in->triangle_count += face.count - 2;
    if (in->triangle_count > PT_MAX_TRIANGLES) {
        pt_tokenizer_fail(&in->tokens, "the triangles are past the limit of %d", PT_MAX_TRIANGLES);
    }
    append(in, &in->faces, &face, sizeof face, PT_MAX_TRIANGLES, "faces");
    in->run.count++;
}

static void end_run(reader *in)
{
    if (in->run.count > 0) {
        append(in, &in->runs, &in->run, sizeof in->run, PT_MAX_NODES, "groups");
    }
    in->run.first += in->run.count;
    in->run.count = 0;
}

static void read_object(reader *in)
{
    end_run(in);
    in->run.object++;
    in->run.name = in->object_name = pt_tokenizer_rest_as_name(&in->tokens);
}

static void read_group(reader *in)
{
    end_run(in);
    const pt_token name = pt_tokenizer_rest_as_name(&in->tokens);
    const bool unnamed = name.length == 0 || pt_token_is(name, "default") || pt_token_is(name, "(null)");
    in->run.name = unnamed ? in->object_name : name;
}

static void read_library(reader *in)
{
    pt_mtl_read(in->source, &in->tokens, &in->materials);
}

static void read_material(reader *in)
{
    end_run(in);
    in->run.material_name = pt_tokenizer_rest_as_name(&in->tokens);
    in->uses_materials = true;
}

static void read_smoothing(reader *in)
{
    pt_token word;
    if (!pt_tokenizer_word(&in->tokens, &word) || pt_token_is(word, "off")) {
        in->smoothing = PT_OBJ_FLAT;
    } else if (pt_token_is(word, "on")) {
        in->smoothing = 1;
    } else {
        /* Some tools write 32 flags as one number, which may not fit an int. */
        uint32_t group = 0;
        for (int i = 0; i < word.length; i++) {
            group = 10 * group + (uint32_t)(word.text[i] - '0');
        }
        in->smoothing = group ? 1 + (int)(group % (INT_MAX - 1)) : PT_OBJ_FLAT;
    }
}

static void pass_lines(reader *in)
{
    if (!in->warned_of_lines) {
        pt_report(&in->source->options->warnings, "%s: points, lines and curves are not drawn",
                  in->source->path);
    }
    in->warned_of_lines = true;
}

typedef struct statement {
    const char *keyword;
    void (*read)(reader *in); /* NULL for one that changes nothing here */
} statement;

static const statement *find_statement(pt_token keyword)
{
    static const statement statements[] = {
        {"v", read_position},
        {"f", read_face},
        {"vt", read_uv},
        {"vn", read_normal},
        {"o", read_object},
        {"g", read_group},
        {"s", read_smoothing},
        {"l", pass_lines},
        {"p", pass_lines},
        {"usemtl", read_material},
        {"mtllib", read_library},
        {"usemap", NULL},
        {"maplib", NULL},
        {"vp", NULL},
        {"mg", NULL},
        {"cstype", pass_lines},
        {"deg", NULL},
        {"curv", NULL},
        {"surf", NULL},
        {"parm", NULL},
        {"end", NULL},
    };
    for (int i = 0; i < PT_COUNT_OF(statements); i++) {
        if (pt_token_is(keyword, statements[i].keyword)) {
            return &statements[i];
        }
    }
    return NULL;
}

static void read_statements(reader *in)
{
    pt_token keyword;
    while (pt_tokenizer_next_line(&in->tokens) && pt_tokenizer_word(&in->tokens, &keyword)) {
        const statement *known = find_statement(keyword);
        if (known && known->read) {
            known->read(in);
        } else if (!known && !in->warned_of_statement) {
            pt_report(&in->source->options->warnings,
                      "%s: line %d: \"%.*s\" is not an OBJ statement; such lines are skipped",
                      in->source->path, in->tokens.line, PT_TOKEN_QUOTED(keyword));
            in->warned_of_statement = true;
        }
    }
    end_run(in);
}

static void check_index(reader *in, int index, int count, const char *name)
{
    if (index >= count) {
        pt_tokenizer_fail(&in->tokens, "the face names %s %d of only %d", name, index + 1, count);
    }
}

/* Comes last, since a face may name vertices that follow it. A kind that the file lacks altogether was
 * stripped from it, and is not held against the faces. */
static void check_faces(reader *in)
{
    const pt_obj_face *faces = elements_of(&in->faces);
    pt_obj_corner *corners = elements_of(&in->corners);
    for (int face = 0; face < count_in(&in->faces, sizeof *faces) && !in->tokens.failed; face++) {
        in->tokens.line = faces[face].line;
        for (int i = 0; i < faces[face].count; i++) {
            pt_obj_corner *corner = &corners[faces[face].first + i];
            corner->uv = in->uvs.size ? corner->uv : PT_OBJ_NONE;
            corner->normal = in->normals.size ? corner->normal : PT_OBJ_NONE;
            check_index(in, corner->position, count_in(&in->positions, sizeof(pt_vec3)), "vertex");
            check_index(in, corner->uv, count_in(&in->uvs, 2 * sizeof(float)), "texture coordinate");
            check_index(in, corner->normal, count_in(&in->normals, sizeof(pt_vec3)), "normal");
        }
    }
}

/* A file's colours are sRGB, up to 1 or up to 255. */
static void make_colours_linear(reader *in)
{
    pad_colours(in);
    float *values = elements_of(&in->colours);
    const int count = count_in(&in->colours, sizeof *values);
    float full = 1;
    for (int i = 0; i < count; i++) {
        full = values[i] >= 2 ? 255 : full;
    }
    for (int i = 0; i < count; i++) {
        values[i] = values[i] < 0 ? 1 : pt_srgb_to_linear(pt_minf(values[i] / full, 1));
    }
}

static pt_status parse(reader *in, pt_error *error)
{
    read_statements(in);
    check_faces(in);
    if (in->colours.size > 0) {
        make_colours_linear(in);
    }
    if (in->tokens.failed) {
        return error->status;
    }
    if (in->faces.size == 0) {
        return pt_fail(error, PT_BAD_INPUT, "it has no faces (`f` lines), so there is nothing to show");
    }
    return pt_mtl_finish(in->source, in->uses_materials, &in->materials, error);
}

/* Exporters have their words for no material. A missing MTL has had its own warning. */
static void warn_of_missing_material(const reader *in)
{
    const pt_obj_face_group *runs = elements_of(&in->runs);
    for (int i = 0; in->materials.has_read_a_file && i < count_in(&in->runs, sizeof *runs); i++) {
        const pt_token name = runs[i].material_name;
        const bool means_none = name.length == 0 || pt_token_is(name, "(null)") ||
                                pt_token_is(name, "none") || pt_token_is(name, "default");
        if (!means_none && !pt_mtl_find(&in->materials, name)) {
            pt_report(&in->source->options->warnings,
                      "%s: the MTL has no material \"%.*s\", so its faces are grey", in->source->path,
                      PT_TOKEN_QUOTED(name));
            return;
        }
    }
}

static pt_status build(const reader *in, const pt_obj_overrides *extras, pt_model_builder *kit,
                       pt_error *error)
{
    const pt_obj_data obj = {
        .weights = extras->weights,
        .position_count = count_in(&in->positions, sizeof(pt_vec3)),
        .corner_count = count_in(&in->corners, sizeof(pt_obj_corner)),
        .face_count = count_in(&in->faces, sizeof(pt_obj_face)),
        .run_count = count_in(&in->runs, sizeof(pt_obj_face_group)),
        .positions = elements_of(&in->positions),
        .colours = elements_of(&in->colours),
        .uvs = elements_of(&in->uvs),
        .normals = elements_of(&in->normals),
        .corners = elements_of(&in->corners),
        .faces = elements_of(&in->faces),
        .runs = elements_of(&in->runs),
    };
    if (obj.weights && pt_weight_rows_count(obj.weights) != obj.position_count) {
        return pt_fail(error, PT_BAD_INPUT, "there are weights for %d vertices, and the mesh has %d",
                       pt_weight_rows_count(obj.weights), obj.position_count);
    }
    pt_material *plain = pt_two_sided_material();
    if (!plain) {
        return pt_fail_memory(error);
    }
    plain->colour = obj.colours ? (pt_vec3){1, 1, 1} : plain->colour;
    for (pt_obj_face_group *run = obj.runs; run < obj.runs + obj.run_count; run++) {
        const pt_material *named =
            extras->material ? extras->material : pt_mtl_find(&in->materials, run->material_name);
        run->material = named ? named : plain;
        run->name = run->name.length == 0 && extras->name
                        ? (pt_token){extras->name, (int)strlen(extras->name)}
                        : run->name;
    }
    const pt_status status = pt_obj_build(&obj, kit, error);
    pt_block_release(plain);
    return status;
}

bool pt_obj_recognise(const pt_source *source)
{
    pt_error ignored;
    pt_tokenizer tokens = pt_tokenizer_open(source->bytes, source->size, "#", &ignored);
    pt_token keyword;
    return pt_tokenizer_any_word(&tokens, &keyword) && find_statement(keyword) &&
           pt_tokenizer_rest(&tokens).length > 0;
}

static reader open_reader(const pt_source *source, pt_error *error)
{
    return (reader){
        .source = source,
        .tokens = pt_tokenizer_open(source->bytes, source->size, "#", error),
        .smoothing = PT_OBJ_BY_ANGLE,
        .object_name = {"", 0},
        .run = {.name = {"", 0}, .material_name = {"", 0}},
    };
}

static void close_reader(reader *in)
{
    pt_buffer *arrays[] = {&in->positions, &in->colours, &in->uvs, &in->normals,
                           &in->corners,   &in->faces,   &in->runs};
    for (int i = 0; i < PT_COUNT_OF(arrays); i++) {
        pt_buffer_release(arrays[i]);
    }
    pt_mtl_release(&in->materials);
}

pt_status pt_obj_read_into(const pt_source *source, const pt_obj_overrides *extras, pt_model_builder *kit,
                           pt_error *error)
{
    reader in = open_reader(source, error);
    const pt_status status = parse(&in, error) == PT_OK ? build(&in, extras, kit, error) : error->status;
    close_reader(&in);
    return status;
}

/* Its files do not name their mesh, so they may be another's. */
static bool take_rig(const reader *in, pt_model_builder *kit, pt_weight_rows *rows)
{
    const int vertices = count_in(&in->positions, sizeof(pt_vec3));
    pt_error why;
    pt_status status = pt_pinocchio_read(in->source, kit, rows, &why);
    if (status == PT_OK && pt_weight_rows_count(rows) != vertices) {
        status = pt_fail(&why, PT_BAD_INPUT, "attachment.out has %d rows for its %d vertices",
                         pt_weight_rows_count(rows), vertices);
    }
    if (status != PT_OK) {
        pt_report(&in->source->options->warnings, "%s: going on without the rig beside it: %s",
                  in->source->path, why.message);
        pt_model_builder_release(kit);
    }
    return status == PT_OK;
}

pt_status pt_obj_read(const pt_source *source, pt_model *model, pt_error *error)
{
    reader in = open_reader(source, error);
    pt_model_builder kit = {0};
    pt_weight_rows rows = {0};
    pt_status status = parse(&in, error);
    if (status == PT_OK) {
        warn_of_missing_material(&in);
        const bool is_rigged = pt_pinocchio_has_sidecar(source) && take_rig(&in, &kit, &rows);
        status = build(&in, &(pt_obj_overrides){.weights = is_rigged ? &rows : NULL}, &kit, error);
    }
    if (status == PT_OK) {
        status = pt_model_builder_finish(&kit, model, error);
    }
    pt_weight_rows_release(&rows);
    pt_model_builder_release(&kit);
    close_reader(&in);
    return status;
}

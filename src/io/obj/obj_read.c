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
#include "io/obj/polypaint.h"

typedef struct obj_reader {
    const pt_source *source;
    pt_tokenizer tokens;
    pt_buffer positions, colours, uvs, normals, corners, faces, groups; /* arrays, as in pt_obj_data */
    int triangle_count;
    int smoothing;
    pt_token object_name;
    pt_obj_face_group group; /* the group that faces are added to */
    pt_mtl_library materials;
    bool uses_materials;
    bool warned_of_lines, warned_of_statement;
} obj_reader;

static int count_in(const pt_buffer *array, size_t element_size)
{
    return (int)(array->size / element_size);
}

static void *elements_of(const pt_buffer *array)
{
    return array->bytes;
}

static void append(obj_reader *reader, pt_buffer *array, const void *element, size_t size, int limit,
                   const char *plural)
{
    if (array->size >= (size_t)limit * size) {
        pt_tokenizer_fail(&reader->tokens, "the %s are past the limit of %d", plural, limit);
    }
    if (reader->tokens.failed) {
        return;
    }
    pt_buffer_append(array, element, size);
    reader->tokens.failed = pt_buffer_check(array, reader->tokens.error) != PT_OK;
}

/* Vertices that have no colour, among others that do, are white. Until the scale is known, white is stored
 * as -1. */
static void pad_colours(obj_reader *reader)
{
    while (reader->colours.size < reader->positions.size && !reader->tokens.failed) {
        append(reader, &reader->colours, &(pt_vec3){-1, -1, -1}, sizeof(pt_vec3), PT_MAX_VERTICES,
               "vertices");
    }
}

/* After x, y and z may come a weight for curves, or a colour with or without alpha. */
static void read_position(obj_reader *reader)
{
    float v[7] = {0};
    if (pt_tokenizer_floats(&reader->tokens, v, 3, PT_COUNT_OF(v)) >= 6) {
        const pt_vec3 colour = pt_vec3_max((pt_vec3){v[3], v[4], v[5]}, (pt_vec3){0, 0, 0});
        pad_colours(reader);
        append(reader, &reader->colours, &colour, sizeof colour, PT_MAX_VERTICES, "vertices");
    }
    append(reader, &reader->positions, &(pt_vec3){v[0], v[1], v[2]}, sizeof(pt_vec3), PT_MAX_VERTICES,
           "vertices");
}

/* Exporters write a normal or texture coordinate that they could not compute as NaN. */
static bool is_undefined(pt_tokenizer tokens)
{
    pt_token word;
    return pt_tokenizer_word(&tokens, &word) &&
           (pt_token_is(word, "nan") || pt_token_is(word, "-nan") || pt_token_is(word, "-nan(ind)") ||
            memmem(word.text, (size_t)word.length, ".#", 2));
}

static void read_uv(obj_reader *reader)
{
    float v[3] = {0};
    if (!is_undefined(reader->tokens)) {
        pt_tokenizer_floats(&reader->tokens, v, 1, 3);
    }
    append(reader, &reader->uvs, (float[]){v[0], 1 - v[1]}, 2 * sizeof(float), 3 * PT_MAX_TRIANGLES,
           "texture coordinates");
}

static void read_normal(obj_reader *reader)
{
    float v[3] = {0};
    if (!is_undefined(reader->tokens)) {
        pt_tokenizer_floats(&reader->tokens, v, 3, 3);
    }
    const pt_vec3 normal = pt_vec3_normalize((pt_vec3){v[0], v[1], v[2]});
    append(reader, &reader->normals, &normal, sizeof normal, 3 * PT_MAX_TRIANGLES, "normals");
}

/* Takes the next field off a corner such as "4/2/7". A negative index counts back from the last so far. */
static int read_index(obj_reader *reader, pt_token *corner, int count_so_far)
{
    int length = 0;
    while (length < corner->length && corner->text[length] != '/') {
        length++;
    }
    const pt_token field = {corner->text, length};
    const int taken = pt_min(length + 1, corner->length);
    *corner = (pt_token){corner->text + taken, corner->length - taken};
    int index = 0;
    if (length == 0 || pt_tokenizer_int(&reader->tokens, field, &index) != PT_OK) {
        return PT_OBJ_NONE;
    }
    if (index < -count_so_far) {
        pt_tokenizer_fail(&reader->tokens, "index %d reaches back past the %d so far", index, count_so_far);
    }
    return index < 0 ? count_so_far + index : index - 1;
}

static void read_face(obj_reader *reader)
{
    pt_obj_face face = {count_in(&reader->corners, sizeof(pt_obj_corner)), 0, reader->smoothing,
                        reader->tokens.line};
    for (pt_token word; pt_tokenizer_word(&reader->tokens, &word); face.count++) {
        pt_token rest = word;
        pt_obj_corner corner;
        corner.position = read_index(reader, &rest, count_in(&reader->positions, sizeof(pt_vec3)));
        corner.uv = read_index(reader, &rest, count_in(&reader->uvs, 2 * sizeof(float)));
        corner.normal = read_index(reader, &rest, count_in(&reader->normals, sizeof(pt_vec3)));
        if (corner.position == PT_OBJ_NONE || rest.length > 0) {
            pt_tokenizer_fail(&reader->tokens,
                              "\"%.*s\" is not a corner: write v, v/vt, v//vn or v/vt/vn, counting from 1",
                              PT_TOKEN_QUOTED(word));
        }
        append(reader, &reader->corners, &corner, sizeof corner, 3 * PT_MAX_TRIANGLES, "corners");
    }
    if (face.count < 3) {
        pt_tokenizer_fail(&reader->tokens, "a face needs 3 corners, and this has %d", face.count);
    }
    reader->triangle_count += face.count - 2;
    if (reader->triangle_count > PT_MAX_TRIANGLES) {
        pt_tokenizer_fail(&reader->tokens, "the triangles are past the limit of %d", PT_MAX_TRIANGLES);
    }
    append(reader, &reader->faces, &face, sizeof face, PT_MAX_TRIANGLES, "faces");
    reader->group.count++;
}

static void end_group(obj_reader *reader)
{
    if (reader->group.count > 0) {
        append(reader, &reader->groups, &reader->group, sizeof reader->group, PT_MAX_NODES, "groups");
    }
    reader->group.first += reader->group.count;
    reader->group.count = 0;
}

static void read_object(obj_reader *reader)
{
    end_group(reader);
    reader->group.object++;
    reader->group.name = reader->object_name = pt_tokenizer_rest_as_name(&reader->tokens);
}

static void read_group(obj_reader *reader)
{
    end_group(reader);
    const pt_token name = pt_tokenizer_rest_as_name(&reader->tokens);
    const bool unnamed = name.length == 0 || pt_token_is(name, "default") || pt_token_is(name, "(null)");
    reader->group.name = unnamed ? reader->object_name : name;
}

static void read_library(obj_reader *reader)
{
    pt_mtl_read(reader->source, &reader->tokens, &reader->materials);
}

static void read_material(obj_reader *reader)
{
    end_group(reader);
    reader->group.material_name = pt_tokenizer_rest_as_name(&reader->tokens);
    reader->uses_materials = true;
}

static void read_smoothing(obj_reader *reader)
{
    pt_token word;
    if (!pt_tokenizer_word(&reader->tokens, &word) || pt_token_is(word, "off")) {
        reader->smoothing = PT_OBJ_FLAT;
    } else if (pt_token_is(word, "on")) {
        reader->smoothing = 1;
    } else {
        /* Some tools write 32 flags as one number, which may not fit an int. */
        uint32_t group = 0;
        for (int i = 0; i < word.length; i++) {
            group = 10 * group + (uint32_t)(word.text[i] - '0');
        }
        reader->smoothing = group ? 1 + (int)(group % (INT_MAX - 1)) : PT_OBJ_FLAT;
    }
}

static void skip_lines(obj_reader *reader)
{
    if (!reader->warned_of_lines) {
        pt_report(&reader->source->options->warnings, "%s: points, lines and curves are not drawn",
                  reader->source->path);
    }
    reader->warned_of_lines = true;
}

typedef struct obj_statement {
    const char *keyword;
    void (*read)(obj_reader *reader); /* NULL for a statement that is ignored */
} obj_statement;

static const obj_statement *find_statement(pt_token keyword)
{
    static const obj_statement statements[] = {
        {"v", read_position},
        {"f", read_face},
        {"vt", read_uv},
        {"vn", read_normal},
        {"o", read_object},
        {"g", read_group},
        {"s", read_smoothing},
        {"l", skip_lines},
        {"p", skip_lines},
        {"usemtl", read_material},
        {"mtllib", read_library},
        {"usemap", NULL},
        {"maplib", NULL},
        {"vp", NULL},
        {"mg", NULL},
        {"cstype", skip_lines},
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

static void read_statements(obj_reader *reader)
{
    pt_token keyword;
    while (pt_tokenizer_next_line(&reader->tokens) && pt_tokenizer_word(&reader->tokens, &keyword)) {
        const obj_statement *known = find_statement(keyword);
        if (known && known->read) {
            known->read(reader);
        } else if (!known && !reader->warned_of_statement) {
            pt_report(&reader->source->options->warnings,
                      "%s: line %d: \"%.*s\" is not an OBJ statement; such lines are skipped",
                      reader->source->path, reader->tokens.line, PT_TOKEN_QUOTED(keyword));
            reader->warned_of_statement = true;
        }
    }
    end_group(reader);
}

static void check_index(obj_reader *reader, int index, int count, const char *name)
{
    if (index >= count) {
        pt_tokenizer_fail(&reader->tokens, "the face names %s %d of only %d", name, index + 1, count);
    }
}

/* Runs last, since a face may name vertices that follow it. If the file has no UVs or no normals at all,
 * they were stripped from it, and the faces' indices for them are ignored. */
static void check_faces(obj_reader *reader)
{
    const pt_obj_face *faces = elements_of(&reader->faces);
    pt_obj_corner *corners = elements_of(&reader->corners);
    for (int face = 0; face < count_in(&reader->faces, sizeof *faces) && !reader->tokens.failed; face++) {
        reader->tokens.line = faces[face].line;
        for (int i = 0; i < faces[face].count; i++) {
            pt_obj_corner *corner = &corners[faces[face].first + i];
            corner->uv = reader->uvs.size ? corner->uv : PT_OBJ_NONE;
            corner->normal = reader->normals.size ? corner->normal : PT_OBJ_NONE;
            check_index(reader, corner->position, count_in(&reader->positions, sizeof(pt_vec3)), "vertex");
            check_index(reader, corner->uv, count_in(&reader->uvs, 2 * sizeof(float)), "texture coordinate");
            check_index(reader, corner->normal, count_in(&reader->normals, sizeof(pt_vec3)), "normal");
        }
    }
}

/* A file's colours are sRGB, up to 1 or up to 255. */
static void make_colours_linear(obj_reader *reader)
{
    pad_colours(reader);
    float *values = elements_of(&reader->colours);
    const int count = count_in(&reader->colours, sizeof *values);
    float full = 1;
    for (int i = 0; i < count; i++) {
        full = values[i] >= 2 ? 255 : full;
    }
    for (int i = 0; i < count; i++) {
        values[i] = values[i] < 0 ? 1 : pt_srgb_to_linear(pt_minf(values[i] / full, 1));
    }
}

/* ZBrush writes polypaint also beside a texture that was baked from it, and the two must not be multiplied.
 */
static void read_polypaint(obj_reader *reader)
{
    static const char OWN_HEADER[] = "# Written by posetty";
    const pt_source *source = reader->source;
    const bool is_own =
        source->size >= strlen(OWN_HEADER) && memcmp(source->bytes, OWN_HEADER, strlen(OWN_HEADER)) == 0;
    if (reader->colours.size > 0 || (reader->uses_materials && !is_own) || !pt_polypaint_is_present(source)) {
        return;
    }
    pad_colours(reader);
    pt_polypaint_read(source, elements_of(&reader->colours), count_in(&reader->colours, sizeof(pt_vec3)));
}

static pt_status parse(obj_reader *reader, pt_error *error)
{
    read_statements(reader);
    check_faces(reader);
    read_polypaint(reader);
    if (reader->colours.size > 0) {
        make_colours_linear(reader);
    }
    if (reader->tokens.failed) {
        return error->status;
    }
    if (reader->faces.size == 0) {
        return pt_fail(error, PT_BAD_INPUT, "it has no faces (`f` lines), so there is nothing to show");
    }
    return pt_mtl_finish(reader->source, reader->uses_materials, &reader->materials, error);
}

/* Exporters have their own names for no material. A missing MTL has already been warned of. */
static void warn_of_missing_material(const obj_reader *reader)
{
    const pt_obj_face_group *groups = elements_of(&reader->groups);
    for (int i = 0; reader->materials.has_read_a_file && i < count_in(&reader->groups, sizeof *groups); i++) {
        const pt_token name = groups[i].material_name;
        const bool means_none = name.length == 0 || pt_token_is(name, "(null)") ||
                                pt_token_is(name, "none") || pt_token_is(name, "default");
        if (!means_none && !pt_mtl_find(&reader->materials, name)) {
            pt_report(&reader->source->options->warnings,
                      "%s: the MTL has no material \"%.*s\", so its faces are grey", reader->source->path,
                      PT_TOKEN_QUOTED(name));
            return;
        }
    }
}

static pt_status build(const obj_reader *reader, const pt_obj_overrides *overrides,
                       pt_model_builder *model_builder, pt_error *error)
{
    const pt_obj_data obj = {
        .weights = overrides->weights,
        .position_count = count_in(&reader->positions, sizeof(pt_vec3)),
        .corner_count = count_in(&reader->corners, sizeof(pt_obj_corner)),
        .face_count = count_in(&reader->faces, sizeof(pt_obj_face)),
        .group_count = count_in(&reader->groups, sizeof(pt_obj_face_group)),
        .positions = elements_of(&reader->positions),
        .colours = elements_of(&reader->colours),
        .uvs = elements_of(&reader->uvs),
        .normals = elements_of(&reader->normals),
        .corners = elements_of(&reader->corners),
        .faces = elements_of(&reader->faces),
        .groups = elements_of(&reader->groups),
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
    for (pt_obj_face_group *group = obj.groups; group < obj.groups + obj.group_count; group++) {
        const pt_material *named =
            overrides->material ? overrides->material : pt_mtl_find(&reader->materials, group->material_name);
        group->material = named ? named : plain;
        group->name = group->name.length == 0 && overrides->name
                          ? (pt_token){overrides->name, (int)strlen(overrides->name)}
                          : group->name;
    }
    const pt_status status = pt_obj_build(&obj, model_builder, error);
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

static obj_reader open_reader(const pt_source *source, pt_error *error)
{
    return (obj_reader){
        .source = source,
        .tokens = pt_tokenizer_open(source->bytes, source->size, "#", error),
        .smoothing = PT_OBJ_BY_ANGLE,
        .object_name = {"", 0},
        .group = {.name = {"", 0}, .material_name = {"", 0}},
    };
}

static void close_reader(obj_reader *reader)
{
    pt_buffer *arrays[] = {&reader->positions, &reader->colours, &reader->uvs,   &reader->normals,
                           &reader->corners,   &reader->faces,   &reader->groups};
    for (int i = 0; i < PT_COUNT_OF(arrays); i++) {
        pt_buffer_release(arrays[i]);
    }
    pt_mtl_release(&reader->materials);
}

pt_status pt_obj_read_into(const pt_source *source, const pt_obj_overrides *overrides,
                           pt_model_builder *model_builder, pt_error *error)
{
    obj_reader reader = open_reader(source, error);
    const pt_status status =
        parse(&reader, error) == PT_OK ? build(&reader, overrides, model_builder, error) : error->status;
    close_reader(&reader);
    return status;
}

/* Pinocchio's files do not name their mesh, so they may belong to another. Returns whether they fit. */
static bool read_pinocchio_rig(const obj_reader *reader, pt_model_builder *model_builder,
                               pt_weight_rows *rows)
{
    const int vertices = count_in(&reader->positions, sizeof(pt_vec3));
    pt_error why;
    pt_status status = pt_pinocchio_read(reader->source, model_builder, rows, &why);
    if (status == PT_OK && pt_weight_rows_count(rows) != vertices) {
        status = pt_fail(&why, PT_BAD_INPUT, "attachment.out has %d rows for its %d vertices",
                         pt_weight_rows_count(rows), vertices);
    }
    if (status != PT_OK) {
        pt_report(&reader->source->options->warnings, "%s: going on without the rig beside it: %s",
                  reader->source->path, why.message);
        pt_model_builder_release(model_builder);
    }
    return status == PT_OK;
}

pt_status pt_obj_read(const pt_source *source, pt_model *model, pt_error *error)
{
    obj_reader reader = open_reader(source, error);
    pt_model_builder model_builder = {0};
    pt_weight_rows rows = {0};
    pt_status status = parse(&reader, error);
    if (status == PT_OK) {
        warn_of_missing_material(&reader);
        const bool is_rigged =
            pt_pinocchio_has_sidecar(source) && read_pinocchio_rig(&reader, &model_builder, &rows);
        status =
            build(&reader, &(pt_obj_overrides){.weights = is_rigged ? &rows : NULL}, &model_builder, error);
    }
    if (status == PT_OK) {
        status = pt_model_builder_finish(&model_builder, model, error);
    }
    pt_weight_rows_release(&rows);
    pt_model_builder_release(&model_builder);
    close_reader(&reader);
    return status;
}

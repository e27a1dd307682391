#include "io/fbx_extract/fbx_extract.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "base/limits.h"
#include "io/common/classic_material.h"
#include "io/common/image_loader.h"
#include "io/common/sidecar_path.h"
#include "io/fbx_extract/infer_hierarchy.h"
#include "io/obj/obj_read.h"
#include "os/file.h"

#define CLIP_ENDING "_skel.txt"

/* No file gives a rate. This is Mixamo's, where most of them come from. */
enum { FPS = 30 };

enum { MAX_LINES = 256 };

/* The bytes in seven numbers of one digit, with spaces between them. */
enum { MIN_TRANSFORM_SIZE = 13 };

/* A joint farther from its parent than this many times the skeleton's size at rest is an outlier. */
static const float OUTLIER_DISTANCE = 100;

/* A `_skel.txt`. Its first row is the rest pose. */
typedef struct extract_clip {
    const char *file;
    int joints, rows;
    pt_transform *worlds; /* by row and then joint */
} extract_clip;

typedef struct extract_reader {
    const pt_source *source;
    pt_error *error;
    pt_arena arena;
    pt_model_builder builder;
    pt_image_cache images;
    extract_clip clips[MAX_LINES];
    int clip_count;
} extract_reader;

bool pt_fbx_extract_recognise(const pt_source *source)
{
    const pt_token word = pt_tokenizer_first_word(source->bytes, source->size, "#");
    return pt_token_is(word, "texture") || pt_token_is(word, "skeleton") || pt_token_is(word, "mesh") ||
           pt_text_ends_with(source->path, CLIP_ENDING);
}

static pt_status parse_clip(extract_reader *reader, const pt_buffer *text, extract_clip *clip)
{
    pt_tokenizer tokens = pt_tokenizer_open(text->bytes, text->size, "#", reader->error);
    clip->rows = pt_tokenizer_next_int(&tokens, 0, PT_MAX_FRAMES, "the count of frames") + 1;
    clip->joints = pt_tokenizer_next_int(&tokens, 1, PT_MAX_NODES, "the count of bones");
    if ((size_t)clip->rows * (size_t)clip->joints > text->size / MIN_TRANSFORM_SIZE) {
        pt_tokenizer_fail(&tokens, "the file is too short for %d frames of %d bones", clip->rows - 1,
                          clip->joints);
    }
    clip->worlds = tokens.failed
                       ? NULL
                       : pt_arena_allocate(&reader->arena, clip->rows * clip->joints, sizeof(pt_transform));
    for (int i = 0; clip->worlds && i < clip->rows * clip->joints && !tokens.failed; i++) {
        float v[7];
        for (int k = 0; k < PT_COUNT_OF(v); k++) {
            v[k] = pt_tokenizer_next_float(&tokens);
        }
        clip->worlds[i] = (pt_transform){
            {v[4], v[5], v[6]}, pt_quat_normalize((pt_quat){v[0], v[1], v[2], v[3]}), {1, 1, 1}};
    }
    if (tokens.failed) {
        return pt_fail_in(reader->error, clip->file);
    }
    return clip->worlds ? PT_OK : pt_fail_memory(reader->error);
}

static pt_status read_clip(extract_reader *reader, const char *file)
{
    pt_buffer text = {0};
    extract_clip *clip = &reader->clips[reader->clip_count++];
    clip->file = file;
    pt_status status = pt_sidecar_read(reader->source, file, &text, reader->error);
    if (status == PT_OK) {
        status = parse_clip(reader, &text, clip);
    }
    pt_buffer_release(&text);
    return status == PT_OK && clip->joints != reader->clips[0].joints
               ? pt_fail(reader->error, PT_BAD_INPUT, "%s has %d bones, and %s has %d", file, clip->joints,
                         reader->clips[0].file, reader->clips[0].joints)
               : status;
}

static pt_status parse_hierarchy(extract_reader *reader, const char *file, const pt_buffer *text)
{
    const extract_clip *first = &reader->clips[0];
    pt_tokenizer tokens = pt_tokenizer_open(text->bytes, text->size, "#", reader->error);
    pt_tokenizer_next_int(&tokens, first->joints, first->joints, "the count of bones");
    for (int joint = 0; joint < first->joints && !tokens.failed; joint++) {
        pt_token order;
        pt_tokenizer_next_int(&tokens, joint, joint, "the bone's index");
        const int parent = pt_tokenizer_next_int(&tokens, -1, joint - 1, "its parent");
        pt_tokenizer_word(&tokens, &order);
        if (!pt_model_builder_add_joint(&reader->builder, pt_token_name(pt_tokenizer_whole_rest(&tokens)),
                                        parent, first->worlds[joint])) {
            return pt_fail_memory(reader->error);
        }
    }
    return tokens.failed ? pt_fail_in(reader->error, file) : PT_OK;
}

static pt_status infer_joints(extract_reader *reader)
{
    const extract_clip *first = &reader->clips[0];
    int *parents = pt_arena_allocate(&reader->arena, first->joints, sizeof *parents);
    bool good = parents != NULL;
    if (good) {
        pt_fbx_extract_infer_hierarchy(first->worlds, first->joints, first->rows, parents);
    }
    for (int joint = 0; good && joint < first->joints; joint++) {
        good = pt_model_builder_add_joint(&reader->builder, pt_block_from_text(""), parents[joint],
                                          first->worlds[joint]);
    }
    return good ? PT_OK : pt_fail_memory(reader->error);
}

static int stem_length(const char *file)
{
    return (int)(strlen(file) - (pt_text_ends_with(file, CLIP_ENDING) ? strlen(CLIP_ENDING) : 0));
}

/* Takes the joints from the hierarchy file of any clip, or else infers them from the first clip's motion. */
static pt_status add_joints(extract_reader *reader)
{
    for (int i = 0; i < reader->clip_count; i++) {
        char file[PATH_MAX];
        snprintf(file, sizeof file, "%.*s_hierarchy.txt", stem_length(reader->clips[i].file),
                 reader->clips[i].file);
        if (pt_sidecar_exists(reader->source->path, file)) {
            pt_buffer text = {0};
            const pt_status status = pt_sidecar_read(reader->source, file, &text, reader->error) == PT_OK
                                         ? parse_hierarchy(reader, file, &text)
                                         : reader->error->status;
            pt_buffer_release(&text);
            return status;
        }
    }
    return infer_joints(reader);
}

/* `rows` is left empty if no vertex has a weight. */
static pt_status parse_skin(extract_reader *reader, const char *file, const pt_buffer *text,
                            pt_weight_rows *rows)
{
    const int joints = pt_count(reader->builder.worlds);
    pt_tokenizer tokens = pt_tokenizer_open(text->bytes, text->size, "#", reader->error);
    const int vertices = pt_tokenizer_next_int(&tokens, 0, PT_MAX_VERTICES, "the count of vertices");
    pt_tokenizer_next_int(&tokens, 0, PT_MAX_NODES, "the count of bones");
    pt_tokenizer_next_int(&tokens, 0, PT_MAX_NODES, "the most influences");
    bool good = true;
    bool is_skinned = false;
    for (int vertex = 0; good && vertex < vertices && !tokens.failed; vertex++) {
        const int count = pt_tokenizer_next_int(&tokens, 0, PT_MAX_NODES, "the count of influences");
        for (int i = 0; good && i < count && !tokens.failed; i++) {
            const int joint = pt_tokenizer_next_int(&tokens, 0, joints - 1, "a bone");
            good = pt_weight_rows_add(rows, joint, pt_tokenizer_next_float(&tokens));
        }
        good = good && pt_weight_rows_end(rows);
        is_skinned |= count > 0;
    }
    if (!is_skinned) {
        pt_weight_rows_release(rows);
    }
    if (tokens.failed) {
        return pt_fail_in(reader->error, file);
    }
    return good ? PT_OK : pt_fail_memory(reader->error);
}

/* A picture's own alpha is its opacity. The name may be empty. */
static pt_status read_material(extract_reader *reader, const char *picture, const pt_material **material)
{
    pt_classic_material classic = pt_classic_material_default();
    classic.colour_map.image =
        *picture ? pt_image_cache_load(&reader->images, reader->source, picture, PT_TEXTURE_COLOUR) : NULL;
    classic.opacity_map = classic.colour_map;
    classic.opacity_channel = PT_CHANNEL_ALPHA;
    pt_opacity_cache opacities = {0};
    const pt_status status = pt_material_from_classic(&classic, &opacities, material, reader->error);
    pt_opacity_cache_release(&opacities);
    return status;
}

/* `files` names an OBJ, its skin, and a picture or "". */
static pt_status read_mesh(extract_reader *reader, const char *const files[3])
{
    pt_buffer texts[2] = {{0}, {0}};
    pt_weight_rows rows = {0};
    const pt_material *material = NULL;
    pt_status status = PT_OK;
    for (int i = 0; status == PT_OK && i < 2; i++) {
        status = pt_sidecar_read(reader->source, files[i], &texts[i], reader->error);
    }
    if (status == PT_OK) {
        status = parse_skin(reader, files[1], &texts[1], &rows);
    }
    if (status == PT_OK) {
        status = read_material(reader, files[2], &material);
    }
    if (status == PT_OK) {
        const pt_source obj = {reader->source->path, texts[0].bytes, texts[0].size, reader->source->options};
        char *name = pt_source_stem(files[0]);
        const pt_obj_overrides overrides = {name, rows.starts ? &rows : NULL, material};
        status = pt_obj_read_into(&obj, &overrides, &reader->builder, reader->error) == PT_OK
                     ? PT_OK
                     : pt_fail_in(reader->error, files[0]);
        pt_block_release(name);
    }
    pt_block_release(material);
    pt_weight_rows_release(&rows);
    pt_buffer_release(&texts[0]);
    pt_buffer_release(&texts[1]);
    return status;
}

/* Reads a name, which may have spaces, into the arena: up to a word with `ending`, or for NULL the rest of
 * the line. */
static const char *read_name(extract_reader *reader, pt_tokenizer *tokens, const char *ending)
{
    const pt_token name = ending ? pt_tokenizer_up_to(tokens, ending) : pt_tokenizer_rest(tokens);
    char *text = pt_arena_allocate_zeroed(&reader->arena, name.length + 1, 1);
    return text ? memcpy(text, name.text, (size_t)name.length) : "";
}

/* Lines come in any order, so the skeletons are read in one pass and the meshes in another. */
static pt_status read_lines(extract_reader *reader, bool meshes)
{
    pt_tokenizer tokens = pt_tokenizer_open(reader->source->bytes, reader->source->size, "#", reader->error);
    pt_status status = PT_OK;
    pt_token keyword;
    for (int count = 1;
         status == PT_OK && pt_tokenizer_next_line(&tokens) && pt_tokenizer_word(&tokens, &keyword);
         count++) {
        if (count > MAX_LINES) {
            pt_tokenizer_fail(&tokens, "the lines are past the limit of %d", MAX_LINES);
        } else if (pt_token_is(keyword, "skeleton")) {
            status = meshes ? PT_OK : read_clip(reader, read_name(reader, &tokens, NULL));
        } else if (pt_token_is(keyword, "mesh")) {
            const char *files[3] = {read_name(reader, &tokens, ".obj")};
            files[1] = read_name(reader, &tokens, ".txt");
            files[2] = read_name(reader, &tokens, NULL);
            status = meshes ? read_mesh(reader, files) : PT_OK;
        } else if (!pt_token_is(keyword, "texture")) {
            pt_tokenizer_fail(&tokens, "\"%.*s\" is not TEXTURE, SKELETON or MESH", PT_TOKEN_QUOTED(keyword));
        }
    }
    return tokens.failed ? reader->error->status : status;
}

/* fbx-extract sometimes writes arbitrary numbers for a position. Such a bone gets its rest position. */
static void reset_outliers(const extract_reader *reader, const extract_clip *clip, const pt_bone *bones)
{
    float size = 0;
    for (int joint = 1; joint < clip->joints; joint++) {
        size = pt_maxf(size, pt_vec3_distance(clip->worlds[joint].translation, clip->worlds[0].translation));
    }
    int count = 0;
    const char *first = NULL;
    for (int i = clip->joints; size > 0 && i < clip->rows * clip->joints; i++) {
        const pt_bone *bone = &bones[i % clip->joints];
        if (bone->parent != PT_NO_BONE &&
            !(pt_vec3_length(clip->worlds[i].translation) <= OUTLIER_DISTANCE * size)) {
            clip->worlds[i].translation = bone->rest.translation;
            first = count++ == 0 ? bone->name : first;
        }
    }
    if (count > 0) {
        pt_report(&reader->source->options->warnings,
                  "%s: %d of its joints' places, the first of \"%s\", are far from the body and are put back",
                  clip->file, count, first);
    }
}

/* Converts the frames to local transforms in place, from the last joint back so that parents are still in
 * world space. */
static pt_status add_clip(extract_reader *reader, const extract_clip *clip, pt_model *model)
{
    for (int row = 1; row < clip->rows; row++) {
        pt_transform *frame = clip->worlds + row * clip->joints;
        for (int joint = clip->joints - 1; joint >= 0; joint--) {
            const int parent = model->armature->bones[joint].parent;
            frame[joint] =
                parent == PT_NO_BONE ? frame[joint] : pt_transform_relative_to(&frame[parent], &frame[joint]);
        }
    }
    reset_outliers(reader, clip, model->armature->bones);
    const char *name = pt_path_base_name(clip->file);
    return clip->rows == 1 ? PT_OK
                           : pt_model_add_clip(model, pt_text_printable_block(name, stem_length(name)),
                                               clip->worlds + clip->joints, clip->joints, clip->rows - 1, FPS,
                                               reader->error);
}

static pt_status read_set(extract_reader *reader, pt_model *model)
{
    const bool is_clip = pt_text_ends_with(reader->source->path, CLIP_ENDING);
    pt_status status =
        is_clip ? read_clip(reader, pt_path_base_name(reader->source->path)) : read_lines(reader, false);
    if (status == PT_OK) {
        status = reader->clip_count > 0 ? add_joints(reader)
                                        : pt_fail(reader->error, PT_BAD_INPUT, "it has no SKELETON line");
    }
    if (status == PT_OK && !is_clip) {
        status = read_lines(reader, true);
    }
    if (status == PT_OK) {
        status = pt_model_builder_finish(&reader->builder, model, reader->error);
    }
    for (int i = 0; status == PT_OK && i < reader->clip_count; i++) {
        status = add_clip(reader, &reader->clips[i], model);
    }
    return status;
}

pt_status pt_fbx_extract_read(const pt_source *source, pt_model *model, pt_error *error)
{
    extract_reader reader = {.source = source, .error = error};
    const pt_status status = read_set(&reader, model);
    pt_image_cache_release(&reader.images);
    pt_model_builder_release(&reader.builder);
    pt_arena_release(&reader.arena);
    return status;
}

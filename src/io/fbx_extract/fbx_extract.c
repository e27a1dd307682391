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

enum { MOST_LINES = 256 };

/* The bytes in seven numbers of one digit, with spaces between them. */
enum { SHORTEST_PLACE = 13 };

/* Times the skeleton's size at rest. */
static const float WILD_DISTANCE = 100;

/* A `_skel.txt`. Its first row is the rest pose. */
typedef struct clip {
    const char *file;
    int joints, rows;
    pt_transform *worlds; /* by row and then joint */
} clip;

typedef struct reader {
    const pt_source *source;
    pt_error *error;
    pt_arena arena;
    pt_model_builder kit;
    pt_image_cache images;
    clip clips[MOST_LINES];
    int clip_count;
} reader;

bool pt_fbx_extract_recognise(const pt_source *source)
{
    const pt_token word = pt_tokenizer_first_word(source->bytes, source->size, "#");
    return pt_token_is(word, "texture") || pt_token_is(word, "skeleton") || pt_token_is(word, "mesh") ||
           pt_text_ends_with(source->path, CLIP_ENDING);
}

static pt_status parse_clip(reader *in, const pt_buffer *text, clip *made)
{
    pt_tokenizer tokens = pt_tokenizer_open(text->bytes, text->size, "#", in->error);
    made->rows = pt_tokenizer_next_int(&tokens, 0, PT_MAX_FRAMES, "the count of frames") + 1;
    made->joints = pt_tokenizer_next_int(&tokens, 1, PT_MAX_NODES, "the count of bones");
    if ((size_t)made->rows * (size_t)made->joints > text->size / SHORTEST_PLACE) {
        pt_tokenizer_fail(&tokens, "the file is too short for %d frames of %d bones", made->rows - 1,
                          made->joints);
    }
    made->worlds =
        tokens.failed ? NULL : pt_arena_allocate(&in->arena, made->rows * made->joints, sizeof(pt_transform));
    for (int i = 0; made->worlds && i < made->rows * made->joints && !tokens.failed; i++) {
        float v[7];
        for (int k = 0; k < PT_COUNT_OF(v); k++) {
            v[k] = pt_tokenizer_next_float(&tokens);
        }
        made->worlds[i] = (pt_transform){
            {v[4], v[5], v[6]}, pt_quat_normalize((pt_quat){v[0], v[1], v[2], v[3]}), {1, 1, 1}};
    }
    if (tokens.failed) {
        return pt_fail_in(in->error, made->file);
    }
    return made->worlds ? PT_OK : pt_fail_memory(in->error);
}

static pt_status read_clip(reader *in, const char *file)
{
    pt_buffer text = {0};
    clip *made = &in->clips[in->clip_count++];
    made->file = file;
    pt_status status = pt_sidecar_read(in->source, file, &text, in->error);
    if (status == PT_OK) {
        status = parse_clip(in, &text, made);
    }
    pt_buffer_release(&text);
    return status == PT_OK && made->joints != in->clips[0].joints
               ? pt_fail(in->error, PT_BAD_INPUT, "%s has %d bones, and %s has %d", file, made->joints,
                         in->clips[0].file, in->clips[0].joints)
               : status;
}

static pt_status parse_hierarchy(reader *in, const char *file, const pt_buffer *text)
{
    const clip *first = &in->clips[0];
    pt_tokenizer tokens = pt_tokenizer_open(text->bytes, text->size, "#", in->error);
    pt_tokenizer_next_int(&tokens, first->joints, first->joints, "the count of bones");
    for (int joint = 0; joint < first->joints && !tokens.failed; joint++) {
        pt_token order;
        pt_tokenizer_next_int(&tokens, joint, joint, "the bone's index");
        const int parent = pt_tokenizer_next_int(&tokens, -1, joint - 1, "its parent");
        pt_tokenizer_word(&tokens, &order);
        if (!pt_model_builder_add_joint(&in->kit, pt_token_name(pt_tokenizer_whole_rest(&tokens)), parent,
                                        first->worlds[joint])) {
            return pt_fail_memory(in->error);
        }
    }
    return tokens.failed ? pt_fail_in(in->error, file) : PT_OK;
}

static pt_status guess_joints(reader *in)
{
    const clip *first = &in->clips[0];
    int *parents = pt_arena_allocate(&in->arena, first->joints, sizeof *parents);
    bool good = parents != NULL;
    if (good) {
        pt_fbx_extract_infer_hierarchy(first->worlds, first->joints, first->rows, parents);
    }
    for (int joint = 0; good && joint < first->joints; joint++) {
        good = pt_model_builder_add_joint(&in->kit, pt_block_from_text(""), parents[joint],
                                          first->worlds[joint]);
    }
    return good ? PT_OK : pt_fail_memory(in->error);
}

static int stem_length(const char *file)
{
    return (int)(strlen(file) - (pt_text_ends_with(file, CLIP_ENDING) ? strlen(CLIP_ENDING) : 0));
}

/* From the hierarchy that goes with any of the clips, or else from how the first one moves. */
static pt_status add_joints(reader *in)
{
    for (int i = 0; i < in->clip_count; i++) {
        char file[PATH_MAX];
        snprintf(file, sizeof file, "%.*s_hierarchy.txt", stem_length(in->clips[i].file), in->clips[i].file);
        if (pt_sidecar_exists(in->source->path, file)) {
            pt_buffer text = {0};
            const pt_status status = pt_sidecar_read(in->source, file, &text, in->error) == PT_OK
                                         ? parse_hierarchy(in, file, &text)
                                         : in->error->status;
            pt_buffer_release(&text);
            return status;
        }
    }
    return guess_joints(in);
}

/* It is left with no rows if no vertex has a weight. */
static pt_status parse_skin(reader *in, const char *file, const pt_buffer *text, pt_weight_rows *rows)
{
    const int joints = pt_count(in->kit.worlds);
    pt_tokenizer tokens = pt_tokenizer_open(text->bytes, text->size, "#", in->error);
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
        return pt_fail_in(in->error, file);
    }
    return good ? PT_OK : pt_fail_memory(in->error);
}

/* A picture's own alpha is its opacity. The name may be empty. */
static pt_status read_material(reader *in, const char *picture, const pt_material **material)
{
    pt_classic_material classic = pt_classic_material_default();
    classic.colour_map.image =
        *picture ? pt_image_cache_load(&in->images, in->source, picture, PT_TEXTURE_COLOUR) : NULL;
    classic.opacity_map = classic.colour_map;
    classic.opacity_channel = PT_CHANNEL_ALPHA;
    pt_opacity_cache opacities = {0};
    const pt_status status = pt_material_from_classic(&classic, &opacities, material, in->error);
    pt_opacity_cache_release(&opacities);
    return status;
}

/* The names of an OBJ, of its skin, and perhaps of a picture. */
static pt_status read_mesh(reader *in, const char *const files[3])
{
    pt_buffer texts[2] = {{0}, {0}};
    pt_weight_rows rows = {0};
    const pt_material *material = NULL;
    pt_status status = PT_OK;
    for (int i = 0; status == PT_OK && i < 2; i++) {
        status = pt_sidecar_read(in->source, files[i], &texts[i], in->error);
    }
    if (status == PT_OK) {
        status = parse_skin(in, files[1], &texts[1], &rows);
    }
    if (status == PT_OK) {
        status = read_material(in, files[2], &material);
    }
    if (status == PT_OK) {
        const pt_source obj = {in->source->path, texts[0].bytes, texts[0].size, in->source->options};
        char *name = pt_source_stem(files[0]);
        const pt_obj_overrides extras = {name, rows.starts ? &rows : NULL, material};
        status = pt_obj_read_into(&obj, &extras, &in->kit, in->error) == PT_OK
                     ? PT_OK
                     : pt_fail_in(in->error, files[0]);
        pt_block_release(name);
    }
    pt_block_release(material);
    pt_weight_rows_release(&rows);
    pt_buffer_release(&texts[0]);
    pt_buffer_release(&texts[1]);
    return status;
}

/* Up to a word with this ending, so that a name may have spaces; or with NULL, the rest. In the arena. */
static const char *take_name(reader *in, pt_tokenizer *tokens, const char *ending)
{
    const pt_token name = ending ? pt_tokenizer_up_to(tokens, ending) : pt_tokenizer_rest(tokens);
    char *text = pt_arena_allocate_zeroed(&in->arena, name.length + 1, 1);
    return text ? memcpy(text, name.text, (size_t)name.length) : "";
}

/* Lines come in any order, so the skeletons are read in one pass and the meshes in another. */
static pt_status read_lines(reader *in, bool meshes)
{
    pt_tokenizer tokens = pt_tokenizer_open(in->source->bytes, in->source->size, "#", in->error);
    pt_status status = PT_OK;
    pt_token keyword;
    for (int count = 1;
         status == PT_OK && pt_tokenizer_next_line(&tokens) && pt_tokenizer_word(&tokens, &keyword);
         count++) {
        if (count > MOST_LINES) {
            pt_tokenizer_fail(&tokens, "the lines are past the limit of %d", MOST_LINES);
        } else if (pt_token_is(keyword, "skeleton")) {
            status = meshes ? PT_OK : read_clip(in, take_name(in, &tokens, NULL));
        } else if (pt_token_is(keyword, "mesh")) {
            const char *files[3] = {take_name(in, &tokens, ".obj")};
            files[1] = take_name(in, &tokens, ".txt");
            files[2] = take_name(in, &tokens, NULL);
            status = meshes ? read_mesh(in, files) : PT_OK;
        } else if (!pt_token_is(keyword, "texture")) {
            pt_tokenizer_fail(&tokens, "\"%.*s\" is not TEXTURE, SKELETON or MESH", PT_TOKEN_QUOTED(keyword));
        }
    }
    return tokens.failed ? in->error->status : status;
}

/* The tool sometimes writes any numbers at all for a place. Such a bone gets its place at rest. */
static void tame_bones(const reader *in, const clip *own, const pt_bone *bones)
{
    float size = 0;
    for (int joint = 1; joint < own->joints; joint++) {
        size = pt_maxf(size, pt_vec3_distance(own->worlds[joint].translation, own->worlds[0].translation));
    }
    int count = 0;
    const char *first = NULL;
    for (int i = own->joints; size > 0 && i < own->rows * own->joints; i++) {
        const pt_bone *bone = &bones[i % own->joints];
        if (bone->parent != PT_NO_BONE &&
            !(pt_vec3_length(own->worlds[i].translation) <= WILD_DISTANCE * size)) {
            own->worlds[i].translation = bone->rest.translation;
            first = count++ == 0 ? bone->name : first;
        }
    }
    if (count > 0) {
        pt_report(&in->source->options->warnings,
                  "%s: %d of its joints' places, the first of \"%s\", are far from the body and are put back",
                  own->file, count, first);
    }
}

/* Turns the frames into locals where they are, from the last joint back so that parents are still whole. */
static pt_status add_clip(reader *in, const clip *own, pt_model *model)
{
    for (int row = 1; row < own->rows; row++) {
        pt_transform *frame = own->worlds + row * own->joints;
        for (int joint = own->joints - 1; joint >= 0; joint--) {
            const int parent = model->armature->bones[joint].parent;
            frame[joint] =
                parent == PT_NO_BONE ? frame[joint] : pt_transform_relative_to(&frame[parent], &frame[joint]);
        }
    }
    tame_bones(in, own, model->armature->bones);
    const char *name = pt_path_base_name(own->file);
    return own->rows == 1
               ? PT_OK
               : pt_model_add_clip(model, pt_text_printable_block(name, stem_length(name)),
                                   own->worlds + own->joints, own->joints, own->rows - 1, FPS, in->error);
}

static pt_status read_set(reader *in, pt_model *model)
{
    const bool is_clip = pt_text_ends_with(in->source->path, CLIP_ENDING);
    pt_status status = is_clip ? read_clip(in, pt_path_base_name(in->source->path)) : read_lines(in, false);
    if (status == PT_OK) {
        status =
            in->clip_count > 0 ? add_joints(in) : pt_fail(in->error, PT_BAD_INPUT, "it has no SKELETON line");
    }
    if (status == PT_OK && !is_clip) {
        status = read_lines(in, true);
    }
    if (status == PT_OK) {
        status = pt_model_builder_finish(&in->kit, model, in->error);
    }
    for (int i = 0; status == PT_OK && i < in->clip_count; i++) {
        status = add_clip(in, &in->clips[i], model);
    }
    return status;
}

pt_status pt_fbx_extract_read(const pt_source *source, pt_model *model, pt_error *error)
{
    reader in = {.source = source, .error = error};
    const pt_status status = read_set(&in, model);
    pt_image_cache_release(&in.images);
    pt_model_builder_release(&in.kit);
    pt_arena_release(&in.arena);
    return status;
}

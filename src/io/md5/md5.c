/* The header that md5mesh and md5anim files share. */
#include <string.h>

#include "base/limits.h"
#include "io/md5/md5.h"

#include "io/md5/reader.h"

bool pt_md5_recognise(const pt_source *source)
{
    return pt_token_is(pt_tokenizer_first_word(source->bytes, source->size, "//"), "md5version");
}

static pt_status read_model(pt_md5_reader *reader, pt_model *model)
{
    const int joints = pt_md5_count(reader, PT_MAX_NODES, "numJoints");
    pt_md5_expect(reader, "nummeshes");
    const int meshes = pt_md5_count(reader, PT_MAX_NODES, "numMeshes");
    pt_md5_expect(reader, "joints");
    pt_md5_read_joints(reader, joints);
    for (int mesh = 0; mesh < meshes && !reader->tokens.failed; mesh++) {
        pt_md5_expect(reader, "mesh");
        pt_md5_read_mesh(reader);
    }
    if (reader->tokens.failed || pt_image_cache_check(&reader->images, reader->tokens.error) != PT_OK) {
        return reader->tokens.error->status;
    }
    return pt_model_builder_finish(&reader->builder, model, reader->tokens.error);
}

pt_status pt_md5_read(const pt_source *source, pt_model *model, pt_error *error)
{
    pt_md5_reader reader = {.source = source,
                            .tokens = pt_tokenizer_open(source->bytes, source->size, "//", error)};
    reader.tokens.marks = "(){}\"/";
    pt_md5_expect(&reader, "md5version");
    pt_tokenizer_next_int(&reader.tokens, 10, 10, "the version");
    pt_token word = pt_md5_word(&reader);
    if (pt_token_is(word, "commandline")) {
        pt_tokenizer_whole_rest(&reader.tokens);
        word = pt_md5_word(&reader);
    }
    if (!pt_token_is(word, "numjoints") && !pt_token_is(word, "numframes")) {
        pt_tokenizer_fail(&reader.tokens, "numJoints or numFrames should be where \"%.*s\" is",
                          PT_TOKEN_QUOTED(word));
    }
    model->z_up = true;
    const pt_status status =
        pt_token_is(word, "numframes") ? pt_md5_read_animation(&reader, model) : read_model(&reader, model);
    pt_image_cache_release(&reader.images);
    pt_model_builder_release(&reader.builder);
    return status;
}

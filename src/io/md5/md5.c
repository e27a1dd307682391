/* The words of an MD5 file, and what both kinds start with. */
#include <string.h>

#include "base/limits.h"
#include "io/md5/md5.h"

#include "io/md5/reader.h"

bool pt_md5_recognise(const pt_source *source)
{
    return pt_token_is(pt_tokenizer_first_word(source->bytes, source->size, "//"), "md5version");
}

static pt_status read_model(pt_md5_reader *in, pt_model *model)
{
    const int joints = pt_md5_count(in, PT_MAX_NODES, "numJoints");
    pt_md5_expect(in, "nummeshes");
    const int meshes = pt_md5_count(in, PT_MAX_NODES, "numMeshes");
    pt_md5_expect(in, "joints");
    pt_md5_read_joints(in, joints);
    for (int mesh = 0; mesh < meshes && !in->tokens.failed; mesh++) {
        pt_md5_expect(in, "mesh");
        pt_md5_read_mesh(in);
    }
    if (in->tokens.failed || pt_image_cache_check(&in->images, in->tokens.error) != PT_OK) {
        return in->tokens.error->status;
    }
    return pt_model_builder_finish(&in->kit, model, in->tokens.error);
}

pt_status pt_md5_read(const pt_source *source, pt_model *model, pt_error *error)
{
    pt_md5_reader in = {.source = source,
                        .tokens = pt_tokenizer_open(source->bytes, source->size, "//", error)};
    in.tokens.marks = "(){}\"/";
    pt_md5_expect(&in, "md5version");
    pt_tokenizer_next_int(&in.tokens, 10, 10, "the version");
    pt_token word = pt_md5_word(&in);
    if (pt_token_is(word, "commandline")) {
        pt_tokenizer_whole_rest(&in.tokens);
        word = pt_md5_word(&in);
    }
    if (!pt_token_is(word, "numjoints") && !pt_token_is(word, "numframes")) {
        pt_tokenizer_fail(&in.tokens, "numJoints or numFrames should be where \"%.*s\" is",
                          PT_TOKEN_QUOTED(word));
    }
    model->z_up = true;
    const pt_status status =
        pt_token_is(word, "numframes") ? pt_md5_read_animation(&in, model) : read_model(&in, model);
    pt_image_cache_release(&in.images);
    pt_model_builder_release(&in.kit);
    return status;
}

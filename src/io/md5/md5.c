/* The words of an MD5 file, and what both kinds start with. */
#include <string.h>

#include "base/limits.h"
#include "io/md5/reader.h"

static pt_token read_quoted(pt_tokenizer *tokens, const char *start)
{
    const char *end = start;
    while (end < tokens->end && *end != '"' && *end != '\n' && *end != '\r') {
        end++;
    }
    if (end == tokens->end || *end != '"') {
        pt_tokenizer_fail(tokens, "a quote is not closed");
        return (pt_token){"", 0};
    }
    tokens->next = end + 1;
    return (pt_token){start, (int)(end - start)};
}

pt_token pt_md5_word(pt_md5_reader *in)
{
    const pt_token word = pt_tokenizer_required_word(&in->tokens);
    return word.text[0] == '"' ? read_quoted(&in->tokens, word.text + 1) : word;
}

void pt_md5_expect(pt_md5_reader *in, const char *word)
{
    const pt_token found = pt_md5_word(in);
    if (!pt_token_is(found, word)) {
        pt_tokenizer_fail(&in->tokens, "\"%s\" should be where \"%.*s\" is", word, PT_TOKEN_QUOTED(found));
    }
}

int pt_md5_count(pt_md5_reader *in, int most, const char *what)
{
    const int count = pt_tokenizer_next_int(&in->tokens, 0, most, what);
    if (count > (in->tokens.end - in->tokens.next) / 2) {
        pt_tokenizer_fail(&in->tokens, "%s is %d, but the file is too short for that", what, count);
    }
    return in->tokens.failed ? 0 : count;
}

pt_vec3 pt_md5_vec3(pt_md5_reader *in)
{
    pt_vec3 v;
    pt_md5_expect(in, "(");
    v.x = pt_tokenizer_next_float(&in->tokens);
    v.y = pt_tokenizer_next_float(&in->tokens);
    v.z = pt_tokenizer_next_float(&in->tokens);
    pt_md5_expect(in, ")");
    return v;
}

pt_quat pt_md5_quat(pt_vec3 v)
{
    return pt_quat_normalize((pt_quat){v.x, v.y, v.z, -sqrtf(pt_maxf(1 - pt_vec3_dot(v, v), 0))});
}

bool pt_md5_allocated(pt_md5_reader *in, bool succeeded)
{
    if (!succeeded) {
        pt_tokenizer_fail_memory(&in->tokens);
    }
    return succeeded;
}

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

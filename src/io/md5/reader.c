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

pt_token pt_md5_word(pt_md5_reader *reader)
{
    const pt_token word = pt_tokenizer_required_word(&reader->tokens);
    return word.text[0] == '"' ? read_quoted(&reader->tokens, word.text + 1) : word;
}

void pt_md5_expect(pt_md5_reader *reader, const char *word)
{
    const pt_token found = pt_md5_word(reader);
    if (!pt_token_is(found, word)) {
        pt_tokenizer_fail(&reader->tokens, "\"%s\" should be where \"%.*s\" is", word,
                          PT_TOKEN_QUOTED(found));
    }
}

int pt_md5_count(pt_md5_reader *reader, int max, const char *what)
{
    const int count = pt_tokenizer_next_int(&reader->tokens, 0, max, what);
    if (count > (reader->tokens.end - reader->tokens.next) / 2) {
        pt_tokenizer_fail(&reader->tokens, "%s is %d, but the file is too short for that", what, count);
    }
    return reader->tokens.failed ? 0 : count;
}

pt_vec3 pt_md5_vec3(pt_md5_reader *reader)
{
    pt_vec3 v;
    pt_md5_expect(reader, "(");
    v.x = pt_tokenizer_next_float(&reader->tokens);
    v.y = pt_tokenizer_next_float(&reader->tokens);
    v.z = pt_tokenizer_next_float(&reader->tokens);
    pt_md5_expect(reader, ")");
    return v;
}

pt_quat pt_md5_quat(pt_vec3 v)
{
    return pt_quat_normalize((pt_quat){v.x, v.y, v.z, -sqrtf(pt_maxf(1 - pt_vec3_dot(v, v), 0))});
}

void pt_md5_check_memory(pt_md5_reader *reader, bool succeeded)
{
    if (!succeeded) {
        pt_tokenizer_fail_memory(&reader->tokens);
    }
}

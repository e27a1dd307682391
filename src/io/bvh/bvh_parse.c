#include "io/bvh/bvh_parse.h"

#include <stdio.h>
#include <string.h>

#include "base/limits.h"

static const pt_block_type joints_type = {.element_size = sizeof(pt_bvh_joint)};

typedef struct parser {
    pt_tokenizer tokens;
    pt_bvh_file *text;
    int open;      /* the joint whose block this is, or PT_NO_BONE */
    bool in_site;  /* of that joint */
    bool is_named; /* a block has been announced, and its brace is due */
} parser;

void pt_bvh_file_release(pt_bvh_file *text)
{
    pt_block_release(text->joints);
    pt_block_release(text->values);
    *text = (pt_bvh_file){0};
}

static pt_token need_word(pt_tokenizer *tokens, const char *what)
{
    pt_token word = {"", 0};
    if (!pt_tokenizer_any_word(tokens, &word)) {
        pt_tokenizer_fail(tokens, "the file ends where %s should be", what);
    }
    return word;
}

/* A name may have spaces, and the brace may follow on its line. */
static pt_token read_name(pt_tokenizer *tokens)
{
    pt_token name = pt_tokenizer_rest(tokens);
    const char *brace = memchr(name.text, '{', (size_t)name.length);
    if (brace) {
        tokens->next = brace;
        name.length = (int)(brace - name.text);
    }
    while (name.length > 0 && strchr(" \t", name.text[name.length - 1])) {
        name.length--;
    }
    return name;
}

static void open_joint(parser *in)
{
    pt_bvh_file *text = in->text;
    const int index = pt_count(text->joints);
    const pt_token name = read_name(&in->tokens);
    pt_bvh_joint *joints =
        index < PT_MAX_NODES ? pt_block_resize(text->joints, &joints_type, index + 1) : NULL;
    if (!joints) {
        pt_tokenizer_fail(&in->tokens, "there is no room for more joints; the limit is %d", PT_MAX_NODES);
        return;
    }
    text->joints = joints;
    joints[index] = (pt_bvh_joint){.name = name, .parent = in->open};
    in->open = index;
}

static bool number_follows(pt_tokenizer ahead)
{
    pt_token word;
    return pt_tokenizer_word(&ahead, &word) && word.text[0] && strchr("+-.0123456789", word.text[0]);
}

/* Three more numbers on the line are a rotation at rest, which the channels replace. */
static void read_offset(parser *in)
{
    float parts[6] = {0};
    int count = 0;
    while (count < 3 || (count < PT_COUNT_OF(parts) && number_follows(in->tokens))) {
        pt_tokenizer_float(&in->tokens, need_word(&in->tokens, "an offset"), &parts[count++]);
    }
    if (count % 3 != 0) {
        pt_tokenizer_fail(&in->tokens, "an OFFSET has 3 numbers, or 6 with a rotation, and this has %d",
                          count);
    }
    pt_bvh_joint *joint = &in->text->joints[in->open];
    *(in->in_site ? &joint->end : &joint->offset) = (pt_vec3){parts[0], parts[1], parts[2]};
}

static void read_channels(parser *in)
{
    pt_bvh_joint *joint = &in->text->joints[in->open];
    int count = 0;
    pt_tokenizer_int(&in->tokens, need_word(&in->tokens, "a count of channels"), &count);
    if (count < 0 || count > PT_BVH_MAX_CHANNELS || joint->channel_count > 0) {
        pt_tokenizer_fail(&in->tokens, "a joint has one list of up to %d channels", PT_BVH_MAX_CHANNELS);
    }
    joint->first_column = in->text->columns;
    for (int i = 0; i < count && !in->tokens.failed; i++) {
        const pt_token word = need_word(&in->tokens, "a channel");
        pt_choice_name name;
        snprintf(name.text, sizeof name.text, "%.*s", pt_min(word.length, 20), word.text);
        joint->channels[i] = pt_text_choice(name.text, PT_BVH_CHANNEL_NAMES);
        if (joint->channels[i] < 0) {
            pt_tokenizer_fail(&in->tokens, "\"%s\" is no channel; they are like Xposition and Zrotation",
                              name.text);
        }
        joint->channel_count++;
        in->text->columns++;
    }
}

static void read_statement(parser *in, pt_token word)
{
    const bool is_inside = in->open != PT_NO_BONE;
    if (in->is_named) {
        in->is_named = false;
        if (!pt_token_is(word, "{")) {
            pt_tokenizer_fail(&in->tokens, "\"{\" should be where \"%.*s\" is", PT_TOKEN_QUOTED(word));
        }
    } else if (!in->in_site && (pt_token_is(word, "root") || (is_inside && pt_token_is(word, "joint")))) {
        open_joint(in);
        in->is_named = true;
    } else if (is_inside && !in->in_site && pt_token_is(word, "end")) {
        /* Some writers put a name after "Site". */
        read_name(&in->tokens);
        in->in_site = in->is_named = true;
    } else if (is_inside && pt_token_is(word, "offset")) {
        read_offset(in);
    } else if (is_inside && !in->in_site && pt_token_is(word, "channels")) {
        read_channels(in);
    } else if (is_inside && pt_token_is(word, "}")) {
        in->open = in->in_site ? in->open : in->text->joints[in->open].parent;
        in->in_site = false;
    } else {
        pt_tokenizer_fail(&in->tokens, "\"%.*s\" does not belong here in a BVH hierarchy",
                          PT_TOKEN_QUOTED(word));
    }
}

static void read_hierarchy(parser *in)
{
    if (!pt_token_is(need_word(&in->tokens, "HIERARCHY"), "hierarchy")) {
        pt_tokenizer_fail(&in->tokens, "a BVH file starts with HIERARCHY");
    }
    pt_token word;
    while (pt_tokenizer_any_word(&in->tokens, &word) && !pt_token_is(word, "motion")) {
        read_statement(in, word);
    }
    if (in->open != PT_NO_BONE) {
        pt_tokenizer_fail(&in->tokens, "the block of \"%.*s\" is not closed",
                          PT_TOKEN_QUOTED(in->text->joints[in->open].name));
    } else if (pt_count(in->text->joints) == 0) {
        pt_tokenizer_fail(&in->tokens, "it has no ROOT");
    }
}

/* What follows the colon of "Frames: 10" or "Frame Time: 0.04". */
static pt_token read_setting(pt_tokenizer *tokens, const char *what)
{
    pt_token value = pt_tokenizer_next_line(tokens) ? pt_tokenizer_rest(tokens) : (pt_token){"", 0};
    const char *colon = memchr(value.text, ':', (size_t)value.length);
    if (!colon || !pt_token_is((pt_token){value.text, pt_min(value.length, 5)}, "frame")) {
        pt_tokenizer_fail(tokens, "\"%s\" should be here", what);
        return (pt_token){"0", 1};
    }
    tokens->next = colon + 1;
    return pt_tokenizer_rest(tokens);
}

/* Returns how many whole frames there are. A row may be wrapped, but one that ends amid a line is wrong. */
static int read_frames(parser *in, int most)
{
    pt_bvh_file *text = in->text;
    pt_token word;
    for (int frame = 0; frame < most; frame++) {
        float *row = text->values + (size_t)frame * (size_t)text->columns;
        for (int column = 0; column < text->columns; column++) {
            if (!pt_tokenizer_any_word(&in->tokens, &word) ||
                !pt_tokenizer_float(&in->tokens, word, &row[column])) {
                return frame;
            }
        }
        if (pt_tokenizer_word(&in->tokens, &word)) {
            pt_tokenizer_fail(&in->tokens, "frame %d does not have the %d numbers that the channels call for",
                              frame + 1, text->columns);
        }
    }
    return most;
}

/* Room is taken for what the file can hold, whatever it declares. */
static void read_motion(parser *in, const pt_source *source)
{
    pt_bvh_file *text = in->text;
    int declared = 0;
    pt_tokenizer_int(&in->tokens, read_setting(&in->tokens, "Frames:"), &declared);
    pt_tokenizer_float(&in->tokens, read_setting(&in->tokens, "Frame Time:"), &text->frame_time);
    const ptrdiff_t room =
        text->columns == 0 ? 1 : (in->tokens.end - in->tokens.next) / (2 * text->columns) + 1;
    const int most = (int)(declared < room ? declared : room);
    if (declared < 0 || most > PT_MAX_FRAMES) {
        pt_tokenizer_fail(&in->tokens, "a clip has from 0 to %d frames", PT_MAX_FRAMES);
    } else if (most > 1 && !(text->frame_time >= 2 * PT_KEY_TOLERANCE &&
                             text->frame_time * (float)most <= PT_MAX_SECONDS)) {
        pt_tokenizer_fail(&in->tokens, "a frame lasts at least %g s, and a clip at most %d",
                          (double)(2 * PT_KEY_TOLERANCE), PT_MAX_SECONDS);
    }
    text->values = in->tokens.failed ? NULL : pt_block_create(&pt_floats_type, most * text->columns);
    if (!text->values) {
        pt_tokenizer_fail_memory(&in->tokens);
        return;
    }
    text->frames = read_frames(in, most);
    if (!in->tokens.failed && text->frames < declared && text->columns > 0) {
        pt_report(&source->options->warnings, "%s: it has %d of the %d frames that it declares", source->path,
                  text->frames, declared);
    } else if (pt_tokenizer_next_line(&in->tokens)) {
        pt_report(&source->options->warnings, "%s: leaving out what follows the %d frames that it declares",
                  source->path, declared);
    }
}

pt_status pt_bvh_parse(const pt_source *source, pt_bvh_file *text, pt_error *error)
{
    *text = (pt_bvh_file){0};
    parser in = {pt_tokenizer_open(source->bytes, source->size, NULL, error), text, .open = PT_NO_BONE};
    read_hierarchy(&in);
    pt_tokenizer ahead = in.tokens;
    if (pt_tokenizer_next_line(&ahead)) {
        read_motion(&in, source);
    }
    return in.tokens.failed ? error->status : PT_OK;
}

static void set_part(pt_vec3 *v, int axis, float value)
{
    float *const parts[] = {&v->x, &v->y, &v->z};
    *parts[axis] = value;
}

pt_transform pt_bvh_local(const pt_bvh_file *text, int joint, int frame)
{
    const pt_bvh_joint *own = &text->joints[joint];
    const float *values = text->values + (size_t)frame * (size_t)text->columns + own->first_column;
    pt_transform local = PT_TRANSFORM_IDENTITY;
    local.translation = own->offset;
    for (int i = 0; i < own->channel_count; i++) {
        const int axis = own->channels[i] % 3;
        const pt_property property = (pt_property)(own->channels[i] / 3);
        if (property == PT_TRANSLATION && own->adds_offset) {
            local.translation = pt_vec3_mul_add(local.translation, pt_vec3_axis(axis), values[i]);
        } else if (property != PT_ROTATION) {
            set_part(property == PT_TRANSLATION ? &local.translation : &local.scale, axis, values[i]);
        } else if (values[i] != 0) {
            local.rotation = pt_quat_mul(
                local.rotation,
                pt_quat_from_axis_angle(pt_vec3_axis(axis), pt_radians(fmod((double)values[i], 360))));
        }
    }
    return local;
}

int pt_bvh_channels_for(const pt_bvh_joint *joint, pt_property property)
{
    int count = 0;
    for (int i = 0; i < joint->channel_count; i++) {
        count += joint->channels[i] / 3 == (int)property;
    }
    return count;
}

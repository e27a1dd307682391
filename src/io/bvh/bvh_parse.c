#include "io/bvh/bvh_parse.h"

#include <stdio.h>
#include <string.h>

#include "base/limits.h"

static const pt_block_type joints_type = {.element_size = sizeof(pt_bvh_joint)};

typedef struct bvh_parser {
    pt_tokenizer tokens;
    pt_bvh_file *bvh;
    int open;           /* the joint whose block this is, or PT_NO_BONE */
    bool in_site;       /* within that joint's End Site */
    bool expects_brace; /* a joint or an End Site has been named, and its brace comes next */
} bvh_parser;

void pt_bvh_file_release(pt_bvh_file *bvh)
{
    pt_block_release(bvh->joints);
    pt_block_release(bvh->values);
    *bvh = (pt_bvh_file){0};
}

static pt_token required_word(pt_tokenizer *tokens, const char *what)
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

static void open_joint(bvh_parser *parser)
{
    pt_bvh_file *bvh = parser->bvh;
    const int index = pt_count(bvh->joints);
    const pt_token name = read_name(&parser->tokens);
    pt_bvh_joint *joints =
        index < PT_MAX_NODES ? pt_block_resize(bvh->joints, &joints_type, index + 1) : NULL;
    if (!joints) {
        pt_tokenizer_fail(&parser->tokens, "there is no room for more joints; the limit is %d", PT_MAX_NODES);
        return;
    }
    bvh->joints = joints;
    joints[index] = (pt_bvh_joint){.name = name, .parent = parser->open};
    parser->open = index;
}

static bool number_follows(pt_tokenizer ahead)
{
    pt_token word;
    return pt_tokenizer_word(&ahead, &word) && word.text[0] && strchr("+-.0123456789", word.text[0]);
}

/* Three more numbers on the line are a rotation at rest, which the channels replace. */
static void read_offset(bvh_parser *parser)
{
    float parts[6] = {0};
    int count = 0;
    while (count < 3 || (count < PT_COUNT_OF(parts) && number_follows(parser->tokens))) {
        pt_tokenizer_float(&parser->tokens, required_word(&parser->tokens, "an offset"), &parts[count++]);
    }
    if (count % 3 != 0) {
        pt_tokenizer_fail(&parser->tokens, "an OFFSET has 3 numbers, or 6 with a rotation, and this has %d",
                          count);
    }
    pt_bvh_joint *joint = &parser->bvh->joints[parser->open];
    *(parser->in_site ? &joint->end : &joint->offset) = (pt_vec3){parts[0], parts[1], parts[2]};
}

static void read_channels(bvh_parser *parser)
{
    pt_bvh_joint *joint = &parser->bvh->joints[parser->open];
    int count = 0;
    pt_tokenizer_int(&parser->tokens, required_word(&parser->tokens, "a count of channels"), &count);
    if (count < 0 || count > PT_BVH_MAX_CHANNELS || joint->channel_count > 0) {
        pt_tokenizer_fail(&parser->tokens, "a joint has one list of up to %d channels", PT_BVH_MAX_CHANNELS);
    }
    joint->first_column = parser->bvh->columns;
    for (int i = 0; i < count && !parser->tokens.failed; i++) {
        const pt_token word = required_word(&parser->tokens, "a channel");
        pt_choice_name name;
        snprintf(name.text, sizeof name.text, "%.*s", pt_min(word.length, 20), word.text);
        joint->channels[i] = pt_text_choice(name.text, PT_BVH_CHANNEL_NAMES);
        if (joint->channels[i] < 0) {
            pt_tokenizer_fail(&parser->tokens, "\"%s\" is no channel; they are like Xposition and Zrotation",
                              name.text);
        }
        joint->channel_count++;
        parser->bvh->columns++;
    }
}

static void read_statement(bvh_parser *parser, pt_token word)
{
    const bool is_inside = parser->open != PT_NO_BONE;
    if (parser->expects_brace) {
        parser->expects_brace = false;
        if (!pt_token_is(word, "{")) {
            pt_tokenizer_fail(&parser->tokens, "\"{\" should be where \"%.*s\" is", PT_TOKEN_QUOTED(word));
        }
    } else if (!parser->in_site && (pt_token_is(word, "root") || (is_inside && pt_token_is(word, "joint")))) {
        open_joint(parser);
        parser->expects_brace = true;
    } else if (is_inside && !parser->in_site && pt_token_is(word, "end")) {
        /* Some writers put a name after "Site". */
        read_name(&parser->tokens);
        parser->in_site = parser->expects_brace = true;
    } else if (is_inside && pt_token_is(word, "offset")) {
        read_offset(parser);
    } else if (is_inside && !parser->in_site && pt_token_is(word, "channels")) {
        read_channels(parser);
    } else if (is_inside && pt_token_is(word, "}")) {
        parser->open = parser->in_site ? parser->open : parser->bvh->joints[parser->open].parent;
        parser->in_site = false;
    } else {
        pt_tokenizer_fail(&parser->tokens, "\"%.*s\" does not belong here in a BVH hierarchy",
                          PT_TOKEN_QUOTED(word));
    }
}

static void read_hierarchy(bvh_parser *parser)
{
    if (!pt_token_is(required_word(&parser->tokens, "HIERARCHY"), "hierarchy")) {
        pt_tokenizer_fail(&parser->tokens, "a BVH file starts with HIERARCHY");
    }
    pt_token word;
    while (pt_tokenizer_any_word(&parser->tokens, &word) && !pt_token_is(word, "motion")) {
        read_statement(parser, word);
    }
    if (parser->open != PT_NO_BONE) {
        pt_tokenizer_fail(&parser->tokens, "the block of \"%.*s\" is not closed",
                          PT_TOKEN_QUOTED(parser->bvh->joints[parser->open].name));
    } else if (pt_count(parser->bvh->joints) == 0) {
        pt_tokenizer_fail(&parser->tokens, "it has no ROOT");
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
static int read_frames(bvh_parser *parser, int max_frames)
{
    pt_bvh_file *bvh = parser->bvh;
    pt_token word;
    for (int frame = 0; frame < max_frames; frame++) {
        float *row = bvh->values + (size_t)frame * (size_t)bvh->columns;
        for (int column = 0; column < bvh->columns; column++) {
            if (!pt_tokenizer_any_word(&parser->tokens, &word) ||
                pt_tokenizer_float(&parser->tokens, word, &row[column]) != PT_OK) {
                return frame;
            }
        }
        if (pt_tokenizer_word(&parser->tokens, &word)) {
            pt_tokenizer_fail(&parser->tokens,
                              "frame %d does not have the %d numbers that the channels call for", frame + 1,
                              bvh->columns);
        }
    }
    return max_frames;
}

/* Memory is allocated for the frames that the file can hold, whatever it declares. */
static void read_motion(bvh_parser *parser, const pt_source *source)
{
    pt_bvh_file *bvh = parser->bvh;
    int declared = 0;
    pt_tokenizer_int(&parser->tokens, read_setting(&parser->tokens, "Frames:"), &declared);
    pt_tokenizer_float(&parser->tokens, read_setting(&parser->tokens, "Frame Time:"), &bvh->frame_time);
    const ptrdiff_t room =
        bvh->columns == 0 ? 1 : (parser->tokens.end - parser->tokens.next) / (2 * bvh->columns) + 1;
    const int max_frames = (int)(declared < room ? declared : room);
    if (declared < 0 || max_frames > PT_MAX_FRAMES) {
        pt_tokenizer_fail(&parser->tokens, "a clip has from 0 to %d frames", PT_MAX_FRAMES);
    } else if (max_frames > 1 && !(bvh->frame_time >= 2 * PT_KEY_TOLERANCE &&
                                   bvh->frame_time * (float)max_frames <= PT_MAX_SECONDS)) {
        pt_tokenizer_fail(&parser->tokens, "a frame lasts at least %g s, and a clip at most %d",
                          (double)(2 * PT_KEY_TOLERANCE), PT_MAX_SECONDS);
    }
    bvh->values = parser->tokens.failed ? NULL : pt_block_create(&pt_floats_type, max_frames * bvh->columns);
    if (!bvh->values) {
        pt_tokenizer_fail_memory(&parser->tokens);
        return;
    }
    bvh->frames = read_frames(parser, max_frames);
    if (!parser->tokens.failed && bvh->frames < declared && bvh->columns > 0) {
        pt_report(&source->options->warnings, "%s: it has %d of the %d frames that it declares", source->path,
                  bvh->frames, declared);
    } else if (pt_tokenizer_next_line(&parser->tokens)) {
        pt_report(&source->options->warnings, "%s: leaving out what follows the %d frames that it declares",
                  source->path, declared);
    }
}

pt_status pt_bvh_parse(const pt_source *source, pt_bvh_file *bvh, pt_error *error)
{
    *bvh = (pt_bvh_file){0};
    bvh_parser parser = {pt_tokenizer_open(source->bytes, source->size, NULL, error), bvh,
                         .open = PT_NO_BONE};
    read_hierarchy(&parser);
    pt_tokenizer ahead = parser.tokens;
    if (pt_tokenizer_next_line(&ahead)) {
        read_motion(&parser, source);
    }
    return parser.tokens.failed ? error->status : PT_OK;
}

static void set_component(pt_vec3 *v, int axis, float value)
{
    float *const parts[] = {&v->x, &v->y, &v->z};
    *parts[axis] = value;
}

pt_transform pt_bvh_local(const pt_bvh_file *bvh, int joint, int frame)
{
    const pt_bvh_joint *own = &bvh->joints[joint];
    const float *values = bvh->values + (size_t)frame * (size_t)bvh->columns + own->first_column;
    pt_transform local = PT_TRANSFORM_IDENTITY;
    local.translation = own->offset;
    for (int i = 0; i < own->channel_count; i++) {
        const int axis = own->channels[i] % 3;
        const pt_property property = (pt_property)(own->channels[i] / 3);
        if (property == PT_TRANSLATION && own->is_relative_to_offset) {
            local.translation = pt_vec3_mul_add(local.translation, pt_vec3_axis(axis), values[i]);
        } else if (property != PT_ROTATION) {
            set_component(property == PT_TRANSLATION ? &local.translation : &local.scale, axis, values[i]);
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

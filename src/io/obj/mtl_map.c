#include "io/obj/mtl_map.h"

#include <string.h>

#include "io/common/sidecar_path.h"

enum { MAX_ARGUMENTS = 3 };

typedef struct map_option {
    const char *name;
    int max_numbers; /* 0 for an option that takes one word */
} map_option;

static const map_option *find_option(pt_token word)
{
    static const map_option options[] = {
        {"-s", 3},      {"-o", 3},      {"-t", 3},       {"-mm", 2},         {"-bm", 1},
        {"-boost", 1},  {"-texres", 1}, {"-imfchan", 0}, {"-clamp", 0},      {"-blendu", 0},
        {"-blendv", 0}, {"-cc", 0},     {"-type", 0},    {"-colorspace", 0},
    };
    for (int i = 0; i < PT_COUNT_OF(options); i++) {
        if (pt_token_is(word, options[i].name)) {
            return &options[i];
        }
    }
    return NULL;
}

/* Accepts a decimal comma too, so that the later error can name it. */
static bool looks_like_number(pt_token word)
{
    bool has_digit = false;
    for (int i = 0; i < word.length; i++) {
        if (!strchr("+-.,eE0123456789", word.text[i])) {
            return false;
        }
        has_digit |= word.text[i] >= '0' && word.text[i] <= '9';
    }
    return has_digit && word.text[0] != 'e' && word.text[0] != 'E';
}

static bool names_a_file(pt_token word, const char *mtl_path)
{
    char name[1024] = "";
    if (word.length >= (int)sizeof name) {
        return false;
    }
    memcpy(name, word.text, (size_t)word.length);
    return pt_sidecar_exists(mtl_path, name);
}

/* Whether the rest of the line is a name that starts like a number or an option, as "01 skin.png" does. */
static bool rest_names_a_file(pt_tokenizer line, const char *mtl_path)
{
    const pt_token rest = pt_tokenizer_whole_rest(&line);
    for (int i = 0; i < rest.length; i++) {
        if (rest.text[i] == '/' || rest.text[i] == '\\') {
            return false; /* the search would drop the words in question along with the first folder */
        }
    }
    return names_a_file(rest, mtl_path);
}

static pt_pixel_channel channel_named(pt_token word)
{
    static const char *const names[] = {[PT_CHANNEL_RED] = "r",
                                        [PT_CHANNEL_GREEN] = "g",
                                        [PT_CHANNEL_BLUE] = "b",
                                        [PT_CHANNEL_ALPHA] = "m",
                                        [PT_CHANNEL_GREY] = "l"};
    for (int channel = PT_CHANNEL_RED; channel < PT_COUNT_OF(names); channel++) {
        if (pt_token_is(word, names[channel])) {
            return (pt_pixel_channel)channel;
        }
    }
    return pt_token_is(word, "a") ? PT_CHANNEL_ALPHA : PT_CHANNEL_AUTO;
}

static void read_word_argument(pt_tokenizer *line, pt_token name, pt_mtl_map *map)
{
    pt_token word = {"", 0};
    pt_tokenizer_word(line, &word);
    if (pt_token_is(name, "-clamp")) {
        map->placement.wrap_u = map->placement.wrap_v =
            pt_token_is(word, "on") ? PT_WRAP_CLAMP : PT_WRAP_REPEAT;
    } else if (pt_token_is(name, "-imfchan")) {
        map->channel = channel_named(word);
    }
}

static void read_number_arguments(pt_tokenizer *line, pt_token name, int max_count, const char *mtl_path,
                                  pt_mtl_map *map)
{
    float numbers[MAX_ARGUMENTS] = {0};
    int count = 0;
    pt_token word;
    for (pt_tokenizer ahead = *line; count < max_count && pt_tokenizer_word(&ahead, &word); *line = ahead) {
        if (!looks_like_number(word) || (count > 0 && rest_names_a_file(*line, mtl_path))) {
            break;
        }
        pt_tokenizer_float(&ahead, word, &numbers[count++]);
    }
    for (int i = 0; i < pt_min(count, 2); i++) {
        if (pt_token_is(name, "-s")) {
            map->placement.scale[i] = numbers[i];
        } else if (pt_token_is(name, "-o")) {
            map->placement.offset[i] = numbers[i];
        } else if (pt_token_is(name, "-bm")) {
            map->bump_scale = numbers[i];
        }
    }
}

/* An unknown option is taken to have numbers for arguments, unless it ends the line. */
static void read_options(pt_tokenizer *line, const char *mtl_path, pt_mtl_map *map)
{
    pt_token word;
    for (pt_tokenizer ahead = *line; pt_tokenizer_word(&ahead, &word) && word.text[0] == '-'; ahead = *line) {
        const map_option *known = find_option(word);
        pt_tokenizer rest = ahead;
        if (!known && (pt_tokenizer_rest(&rest).length == 0 || rest_names_a_file(*line, mtl_path))) {
            return;
        }
        *line = ahead;
        if (known && known->max_numbers == 0) {
            read_word_argument(line, word, map);
        } else {
            read_number_arguments(line, word, known ? known->max_numbers : MAX_ARGUMENTS, mtl_path, map);
        }
    }
}

static pt_token read_name(pt_tokenizer *line, const char *mtl_path)
{
    pt_token name = {"", 0};
    if (pt_tokenizer_quoted(line, &name)) {
        return name;
    }
    pt_tokenizer ahead = *line;
    const pt_token whole = pt_tokenizer_whole_rest(&ahead);
    if (memchr(whole.text, '#', (size_t)whole.length) && names_a_file(whole, mtl_path)) {
        *line = ahead;
        return whole;
    }
    ahead = *line;
    for (pt_token word; pt_tokenizer_name_word(&ahead, &word) && !find_option(word); *line = ahead) {
        name.text = name.length > 0 ? name.text : word.text;
        name.length = (int)(word.text - name.text) + word.length;
    }
    return name;
}

pt_mtl_map pt_mtl_read_map(pt_tokenizer *line, const char *mtl_path)
{
    pt_mtl_map map = {.placement.scale = {1, 1}, .bump_scale = 1};
    read_options(line, mtl_path, &map);
    map.name = read_name(line, mtl_path);
    read_options(line, mtl_path, &map);
    return map;
}

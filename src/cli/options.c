#include "cli/options.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "base/cpu.h"
#include "base/limits.h"
#include "base/text.h"
#include "formats/export.h"

typedef struct subcommand {
    const char *name;
    const char *usage;
    const char *summary;
} subcommand;

/* In the order of pt_subcommand. */
static const subcommand SUBCOMMANDS[] = {
    {"", "", "Pose and animate in the terminal"},
    {"render", "-o OUT", "Write x.png, x.gif, x.mp4, dir/%04d.png, or - for raw RGBA"},
    {"info", "[--json]", "List meshes, joints and actions"},
    {"export", "-o OUT", "Write x.glb, x.bvh, x.obj or x.posetty"},
    {"run", "", "Run commands with no screen"},
    {"show", "[--play]", "Draw in the terminal, or on a pipe, and exit"},
    {"gif", "-o OUT", "Join frames, which are the FILEs, into x.gif or x.mp4"},
    {"doctor", "", "Tell what the terminal can show, and why"},
};

typedef struct option {
    const char *name;
    const char *short_name;
    const char *syntax; /* of its value; NULL if it takes none */
    const char *summary;
    bool (*read)(pt_options *options, const char *value);
    const char *expected; /* completes "must be ..." where the syntax does not tell enough */
} option;

static bool read_output(pt_options *options, const char *value)
{
    options->output = value;
    return true;
}

static bool read_command(pt_options *options, const char *value)
{
    options->instructions[options->instruction_count++] = (pt_instruction){false, value};
    return true;
}

static bool read_script(pt_options *options, const char *value)
{
    options->instructions[options->instruction_count++] = (pt_instruction){true, value};
    return true;
}

static bool read_action(pt_options *options, const char *value)
{
    options->action = value;
    return true;
}

static bool read_time(pt_options *options, const char *value)
{
    double seconds = 0;
    const bool good = pt_text_to_number(value, &seconds) && seconds >= 0 && seconds <= PT_MAX_SECONDS;
    options->time = good ? (float)seconds : -1;
    return good;
}

static bool read_frames(pt_options *options, const char *value)
{
    pt_error ignored;
    return pt_frame_range_parse(value, &options->render.frames, &ignored) == PT_OK;
}

static bool read_each(pt_options *options, const char *value)
{
    options->each = value;
    return true;
}

static bool read_skip_existing(pt_options *options, const char *value)
{
    (void)value;
    options->render.skips_existing = true;
    return true;
}

static bool read_max_size(pt_options *options, const char *value)
{
    return pt_text_to_bytes(value, &options->render.most_bytes);
}

static bool read_sheet(pt_options *options, const char *value)
{
    int *directions = &options->render.sheet_directions;
    return pt_text_to_int(value, directions) && *directions >= 1 && *directions <= PT_MOST_DIRECTIONS;
}

static bool read_setting(pt_options *options, const pt_setting *setting, const char *value)
{
    pt_settings trial = pt_settings_default();
    options->settings[options->setting_count++] = (pt_given_setting){setting, value};
    return setting->parse(value, &trial);
}

static bool read_turntable(pt_options *options, const char *value)
{
    (void)value;
    return read_setting(options, pt_setting_find("turntable"), "on");
}

static bool read_gfx(pt_options *options, const char *value)
{
    const int choice = pt_text_choice(value, PT_GFX_NAMES);
    options->poser.gfx.gfx = (pt_gfx)pt_max(choice, 0);
    return choice >= 0;
}

static bool read_cell_size(pt_options *options, const char *value)
{
    pt_extent *cell = &options->poser.gfx.cell;
    return pt_text_to_pair(value, "x", &cell->width, &cell->height) && cell->width >= 2 &&
           cell->width <= 128 && cell->height >= 6 && cell->height <= 256;
}

static bool read_play(pt_options *options, const char *value)
{
    (void)value;
    options->play = true;
    return true;
}

static bool read_threads(pt_options *options, const char *value)
{
    return pt_text_to_int(value, &options->threads) && options->threads >= 1 &&
           options->threads <= PT_MAX_THREADS;
}

static bool read_skinning(pt_options *options, const char *value)
{
    options->skinning = pt_text_choice(value, PT_SKINNING_NAMES);
    return options->skinning >= 0;
}

static bool read_up(pt_options *options, const char *value)
{
    const int choice = pt_text_choice(value, "auto|y|z");
    options->load.up = (pt_up_axis)pt_max(choice, 0);
    return choice >= 0;
}

static bool read_outside_buffers(pt_options *options, const char *value)
{
    (void)value;
    options->load.outside_buffers = true;
    return true;
}

static bool read_recover(pt_options *options, const char *value)
{
    (void)value;
    options->recover = true;
    return true;
}

static bool read_json(pt_options *options, const char *value)
{
    (void)value;
    options->json = true;
    return true;
}

static bool read_help(pt_options *options, const char *value)
{
    (void)value;
    options->help = true;
    return true;
}

static bool read_version(pt_options *options, const char *value)
{
    (void)value;
    options->version = true;
    return true;
}

/* The settings of a picture are options too: see pt_setting_table. */
static const option OPTIONS[] = {
    {"output", "-o", "OUT", "The file to write", read_output, NULL},
    {"execute", "-e", "COMMAND", "Run a command; repeats", read_command, NULL},
    {"script", "-s", "SCRIPT", "Run a file of commands, or - for standard input", read_script, NULL},
    {"action", NULL, "NAME|INDEX|all", "The action; an index counts from 0. With all, -o has {name} in it",
     read_action, NULL},
    {"time", NULL, "SECONDS", "The moment to show", read_time, "from 0 to 1000000 seconds"},
    {"frames", NULL, "A:B", "Only these frames, from 0, both included", read_frames,
     "A:B with 0 <= A <= B < 1000000"},
    {"each", NULL, "DIR", "An output for each model or motion there; -o has {name} in it", read_each, NULL},
    {"skip-existing", NULL, NULL, "Leave the outputs and frames that are there", read_skip_existing, NULL},
    {"max-size", NULL, "BYTES", "The best GIF that fits in so much, as in 10M", read_max_size,
     "bytes, as in 500k or 10M"},
    {"sheet", NULL, "DIRECTIONS", "Write a sprite sheet, and its JSON", read_sheet,
     "from 1 to 64 directions"},
    {"turntable", NULL, NULL, "Turn once around in the course of an animation", read_turntable, NULL},
    {"gfx", NULL, PT_GFX_NAMES, "How the terminal shows the picture", read_gfx, NULL},
    {"cell-size", NULL, "WxH", "A character's pixels, if the terminal does not tell", read_cell_size,
     "WxH, from 2x6 to 128x256"},
    {"play", NULL, NULL, "Make show play the action once", read_play, NULL},
    {"skinning", NULL, PT_SKINNING_NAMES, "Linear blending, the default, or dual quaternions", read_skinning,
     NULL},
    {"threads", NULL, "N", "All usable cores by default", read_threads, "from 1 to 256"},
    {"up", NULL, "auto|y|z", "The file's up axis", read_up, NULL},
    {"outside-buffers", NULL, NULL, "Let a model take geometry or motion from outside its folder",
     read_outside_buffers, NULL},
    {"recover", NULL, NULL, "Bring back the unsaved edits of this file", read_recover, NULL},
    {"json", NULL, NULL, "Make info print JSON", read_json, NULL},
    {"help", "-h", NULL, "Print this", read_help, NULL},
    {"version", NULL, NULL, "Print the version", read_version, NULL},
};

/* By "--name" or "-n". */
static const option *find_option(const char *word)
{
    for (int i = 0; i < PT_COUNT_OF(OPTIONS); i++) {
        const char *short_name = OPTIONS[i].short_name;
        if (word[1] == '-' ? strcmp(word + 2, OPTIONS[i].name) == 0
                           : short_name && strcmp(word, short_name) == 0) {
            return &OPTIONS[i];
        }
    }
    return NULL;
}

static pt_status fail_unknown(const char *word, pt_error *error)
{
    pt_suggestion suggestion = {.typed = word + strspn(word, "-")};
    for (int i = 0; i < PT_COUNT_OF(OPTIONS); i++) {
        pt_suggestion_offer(&suggestion, OPTIONS[i].name);
    }
    for (const pt_setting *setting = pt_setting_table; setting->name; setting++) {
        pt_suggestion_offer(&suggestion, setting->name);
    }
    if (suggestion.nearest) {
        return pt_fail(error, PT_BAD_USAGE, "there is no option %s; did you mean --%s?", word,
                       suggestion.nearest);
    }
    return pt_fail(error, PT_BAD_USAGE, "there is no option %s; --help lists them", word);
}

/* Reads "--name", "--name=VALUE" or "--name VALUE" at arguments[*at], and moves *at to the last that it used.
 */
static pt_status read_option(pt_options *options, int count, char *const *arguments, int *at, pt_error *error)
{
    const char *equals = strchr(arguments[*at], '=');
    char word[64];
    snprintf(word, sizeof word, "%.*s", (int)strcspn(arguments[*at], "="), arguments[*at]);
    const option *known = find_option(word);
    const pt_setting *setting = !known && word[1] == '-' ? pt_setting_find(word + 2) : NULL;
    if (!known && !setting) {
        return fail_unknown(word, error);
    }
    const char *syntax = known ? known->syntax : setting->syntax;
    if (!syntax && equals) {
        return pt_fail(error, PT_BAD_USAGE, "%s takes no value", word);
    }
    if (syntax && !equals && ++*at == count) {
        return pt_fail(error, PT_BAD_USAGE, "%s needs a value: %s", word, syntax);
    }
    const char *value = equals ? equals + 1 : arguments[*at];
    options->size_given |= strcasecmp(word, "--size") == 0;
    if (known ? known->read(options, value) : read_setting(options, setting, value)) {
        return PT_OK;
    }
    const char *expected = known ? known->expected : setting->expected;
    return pt_fail(error, PT_BAD_USAGE, "%s must be %s, not \"%s\"", word, expected ? expected : syntax,
                   value);
}

/* The first word that is no option is a subcommand or a file. A bare word that is neither is a typing slip.
 */
static pt_status read_first_word(pt_options *options, const char *word, pt_error *error)
{
    pt_suggestion suggestion = {.typed = word};
    for (int i = 1; i < PT_COUNT_OF(SUBCOMMANDS); i++) {
        if (strcmp(word, SUBCOMMANDS[i].name) == 0) {
            options->subcommand = (pt_subcommand)i;
            return PT_OK;
        }
        pt_suggestion_offer(&suggestion, SUBCOMMANDS[i].name);
    }
    if (!strpbrk(word, "./@") && access(word, F_OK) != 0) {
        return pt_fail(error, PT_BAD_USAGE, "\"%s\" is neither a subcommand nor a file%s", word,
                       pt_suggestion_phrase(&suggestion, "; --help lists the subcommands"));
    }
    options->files[options->file_count++] = word;
    return PT_OK;
}

static pt_status check_output(const pt_options *options, pt_error *error)
{
    const pt_subcommand asked = options->subcommand;
    if (!options->output) {
        return pt_fail(error, PT_BAD_USAGE, "%s needs a file to write, as in -o %s", SUBCOMMANDS[asked].name,
                       asked == PT_SUBCOMMAND_EXPORT ? "out.obj" : "out.gif");
    }
    if (options->each && !strstr(options->output, "{name}")) {
        return pt_fail(error, PT_BAD_USAGE, "--each needs {name} in the output, as in -o 'out/{name}.gif'");
    }
    if (options->each && strstr(options->output, "{action}") && options->all_actions != PT_OUTPUT_AN_ACTION) {
        return pt_fail(error, PT_BAD_USAGE, "{action} in the output goes with --action all");
    }
    if (asked == PT_SUBCOMMAND_EXPORT && options->all_actions != PT_ONE_ACTION &&
        !pt_text_ends_with(options->output, ".bvh") && !pt_text_ends_with(options->output, ".obj")) {
        return pt_fail(error, PT_BAD_USAGE, "%s: one such file holds all the actions; leave out --action all",
                       options->output);
    }
    if (asked == PT_SUBCOMMAND_GIF && options->file_count == 0) {
        return pt_fail(error, PT_BAD_USAGE, "gif needs the frames to join, as in frames/*.png");
    }
    if (asked == PT_SUBCOMMAND_GIF && !pt_text_ends_with(options->output, ".gif") &&
        !pt_text_ends_with(options->output, ".mp4")) {
        return pt_fail(error, PT_BAD_USAGE, "%s: the name must end in .gif or .mp4", options->output);
    }
    pt_render_request request = options->render;
    request.path = options->output;
    return asked == PT_SUBCOMMAND_EXPORT ? pt_export_check_path(options->output, error)
                                         : pt_render_check(&request, error);
}

static bool suits_joining(const pt_options *options)
{
    bool suits = options->instruction_count == 0 && !options->action && options->time < 0;
    for (int i = 0; i < options->setting_count; i++) {
        const pt_setting *setting = options->settings[i].setting;
        suits &= setting && pt_text_choice(setting->name, "fps|size|background") >= 0;
    }
    return suits;
}

/* The first option for writing files that this subcommand does not take, or NULL. */
static const char *find_stray_option(const pt_options *options)
{
    const bool renders = options->subcommand == PT_SUBCOMMAND_RENDER;
    const bool exports = options->subcommand == PT_SUBCOMMAND_EXPORT;
    const bool joins = options->subcommand == PT_SUBCOMMAND_GIF;
    const struct {
        bool is_stray;
        const char *advice;
    } rules[] = {
        {options->output && !renders && !exports && !joins,
         "-o goes with `posetty render` or `posetty export`"},
        {options->render.frames.count && !renders, "--frames goes with `posetty render`"},
        {options->render.sheet_directions && !renders, "--sheet goes with `posetty render`"},
        {options->render.most_bytes && !renders && !joins,
         "--max-size goes with `posetty render` or `posetty gif`"},
        {options->each && !renders && !exports, "--each goes with `posetty render` or `posetty export`"},
        {options->render.skips_existing && !options->output, "--skip-existing goes with -o"},
        {joins && !suits_joining(options),
         "gif joins pictures: of the picture's options it takes --fps, --size and --background"},
    };
    for (int i = 0; i < PT_COUNT_OF(rules); i++) {
        if (rules[i].is_stray) {
            return rules[i].advice;
        }
    }
    return NULL;
}

static pt_status check_together(const pt_options *options, pt_error *error)
{
    const char *advice = find_stray_option(options);
    if (advice) {
        return pt_fail(error, PT_BAD_USAGE, "%s", advice);
    }
    if (options->json && options->subcommand != PT_SUBCOMMAND_INFO) {
        return pt_fail(error, PT_BAD_USAGE, "--json goes with `posetty info`");
    }
    if (options->play && options->subcommand != PT_SUBCOMMAND_SHOW) {
        return pt_fail(error, PT_BAD_USAGE, "--play goes with `posetty show`");
    }
    if (options->file_count > 0 && options->subcommand == PT_SUBCOMMAND_DOCTOR) {
        return pt_fail(error, PT_BAD_USAGE, "doctor takes no file");
    }
    const bool writes = options->subcommand == PT_SUBCOMMAND_RENDER ||
                        options->subcommand == PT_SUBCOMMAND_EXPORT ||
                        options->subcommand == PT_SUBCOMMAND_GIF;
    return writes ? check_output(options, error) : PT_OK;
}

static void understand_all_actions(pt_options *options)
{
    if (!options->action || strcmp(options->action, "all") != 0 || !options->output) {
        return;
    }
    const bool is_sheet = options->render.sheet_directions > 0;
    const bool name_is_free = strstr(options->output, "{name}") && !(is_sheet && options->each);
    options->all_actions = strstr(options->output, "{action}") || name_is_free ? PT_OUTPUT_AN_ACTION
                           : is_sheet                                          ? PT_ALL_IN_ONE_SHEET
                                                                               : PT_ONE_ACTION;
    options->action = options->all_actions == PT_ONE_ACTION ? options->action : NULL;
    options->render.sheet_has_all_actions = options->all_actions == PT_ALL_IN_ONE_SHEET;
}

pt_status pt_options_parse(pt_options *options, int count, char *const *arguments, pt_error *error)
{
    *options = (pt_options){.time = -1, .skinning = -1, .threads = pt_cpu_count()};
    options->files = calloc((size_t)count + 1, sizeof *options->files);
    options->instructions = calloc((size_t)count + 1, sizeof *options->instructions);
    options->settings = calloc((size_t)count + 1, sizeof *options->settings);
    pt_status status =
        options->files && options->instructions && options->settings ? PT_OK : pt_fail_memory(error);
    bool only_files = false;
    for (int at = 0; status == PT_OK && at < count; at++) {
        const char *word = arguments[at];
        if (!only_files && strcmp(word, "--") == 0) {
            only_files = true;
        } else if (!only_files && word[0] == '-' && word[1]) {
            status = read_option(options, count, arguments, &at, error);
        } else if (!only_files && options->subcommand == PT_SUBCOMMAND_POSE && options->file_count == 0) {
            status = read_first_word(options, word, error);
        } else {
            options->files[options->file_count++] = word;
        }
    }
    understand_all_actions(options);
    return status != PT_OK || options->help || options->version ? status : check_together(options, error);
}

void pt_options_release(pt_options *options)
{
    free(options->files);
    free(options->instructions);
    free(options->settings);
    *options = (pt_options){0};
}

static void print_option(FILE *stream, const char *short_name, const char *name, const char *syntax,
                         const char *summary)
{
    enum { COLUMN = 30 };
    const int length = fprintf(stream, "  %s%s--%s %s", short_name ? short_name : "", short_name ? ", " : "",
                               name, syntax ? syntax : "");
    fprintf(stream, "%s%*s%s\n", length < COLUMN ? "" : "\n", length < COLUMN ? COLUMN - length : COLUMN, "",
            summary);
}

void pt_options_print_help(FILE *stream)
{
    fputs("Pose and animate a rigged character in a terminal, and render it with no GPU.\n\n", stream);
    for (int i = 0; i < PT_COUNT_OF(SUBCOMMANDS); i++) {
        const subcommand *entry = &SUBCOMMANDS[i];
        fprintf(stream, "  posetty %-6s %-9s %-8s  %s\n", entry->name,
                i == PT_SUBCOMMAND_DOCTOR ? "" : "[FILE...]", entry->usage, entry->summary);
    }
    fputs("\nFILE is glTF 2.0, VRM, FBX, Collada, BVH, MD5, OBJ, fbx-extract's input.txt, a .posetty\n"
          "document, or @box, @rod or @ball. With none, "
          "@mannequin.\n\nOptions\n",
          stream);
    for (int i = 0; i < PT_COUNT_OF(OPTIONS); i++) {
        print_option(stream, OPTIONS[i].short_name, OPTIONS[i].name, OPTIONS[i].syntax, OPTIONS[i].summary);
    }
    fputs("\nThe picture\n", stream);
    for (const pt_setting *setting = pt_setting_table; setting->name; setting++) {
        char word[64];
        snprintf(word, sizeof word, "--%s", setting->name);
        if (!find_option(word)) {
            print_option(stream, NULL, setting->name, setting->syntax, setting->summary);
        }
    }
    fputs("\n`posetty run -e help` lists the commands. In the poser, ? lists the keys.\n", stream);
}

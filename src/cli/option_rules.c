#include "cli/option_rules.h"

#include <string.h>

#include "base/text.h"
#include "cli/option_table.h"
#include "io/export.h"
#include "io/formats.h"
#include "os/pipe_input.h"
#include "output/render_to_file.h"

static bool holds_all_actions(const char *path)
{
    const pt_format *format = pt_format_to_write(path);
    return format && (format->content == PT_HOLDS_MODEL || format->content == PT_HOLDS_DOCUMENT);
}

static pt_status check_output(const pt_options *options, pt_error *error)
{
    const pt_subcommand asked = options->subcommand;
    if (!options->output) {
        return pt_fail(error, PT_BAD_USAGE, "%s needs a file to write, as in -o %s",
                       pt_subcommand_table[asked].name,
                       asked == PT_SUBCOMMAND_EXPORT ? "out.obj" : "out.gif");
    }
    if (options->each && !strstr(options->output, "{name}")) {
        return pt_fail(error, PT_BAD_USAGE, "--each needs {name} in the output, as in -o 'out/{name}.gif'");
    }
    if (options->each && strstr(options->output, "{action}") &&
        options->all_actions != PT_OUTPUT_PER_ACTION) {
        return pt_fail(error, PT_BAD_USAGE, "{action} in the output goes with --action all");
    }
    if (asked == PT_SUBCOMMAND_EXPORT && options->all_actions != PT_ONE_ACTION &&
        holds_all_actions(options->output)) {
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
    bool suits = options->command_count == 0 && !options->action && options->time < 0 &&
                 options->caption_count == 0 && !options->font;
    for (int i = 0; i < options->setting_count; i++) {
        const pt_setting *setting = options->settings[i].setting;
        suits &= setting && pt_text_choice(setting->name, "fps|size|background") >= 0;
    }
    return suits;
}

/* Advice on the first option that this subcommand does not take, or NULL. */
static const char *find_misplaced_option(const pt_options *options)
{
    const bool renders = options->subcommand == PT_SUBCOMMAND_RENDER;
    const bool exports = options->subcommand == PT_SUBCOMMAND_EXPORT;
    const bool joins = options->subcommand == PT_SUBCOMMAND_GIF;
    const bool writes_raw_frames = renders && options->output && strcmp(options->output, "-") == 0;
    const bool compares = options->grid_given || options->render.figure.overlays;
    const struct {
        bool is_misplaced;
        const char *advice;
    } rules[] = {
        {options->output && !renders && !exports && !joins,
         "-o goes with `posetty render` or `posetty export`"},
        {options->render.frames.count && !renders, "--frames goes with `posetty render`"},
        {options->render.sheet_directions && !renders, "--sheet goes with `posetty render`"},
        {compares && !renders && options->subcommand != PT_SUBCOMMAND_SHOW,
         "--grid, --page and --overlay go with `posetty render` or `posetty show`"},
        {compares && (options->render.sheet_directions || options->recover),
         "--grid, --page and --overlay do not go with --sheet or --recover"},
        {compares && (options->each || options->all_actions == PT_OUTPUT_PER_ACTION),
         "a grid is one output; for a contact sheet, name the folder without --each or {name}"},
        {options->render.figure.colour_count && !options->render.figure.overlays,
         "--colours goes with --overlay"},
        {options->render.max_bytes && !renders && !joins,
         "--max-size goes with `posetty render` or `posetty gif`"},
        {options->each && !renders && !exports, "--each goes with `posetty render` or `posetty export`"},
        {options->render.skips_existing && !options->output, "--skip-existing goes with -o"},
        {joins && !suits_joining(options),
         "gif joins pictures: of the picture's options it takes --fps, --size and --background"},
        {options->load.arrays.layout && options->load.arrays.skeleton,
         "--layout and --skeleton both describe an array's joints; give one of them"},
        {options->json && options->subcommand != PT_SUBCOMMAND_INFO && !writes_raw_frames,
         "--json goes with `posetty info` or `posetty render -o -`"},
        {options->play && options->subcommand != PT_SUBCOMMAND_SHOW, "--play goes with `posetty show`"},
        {options->file_count > 0 && options->subcommand == PT_SUBCOMMAND_DOCTOR, "doctor takes no file"},
    };
    for (int i = 0; i < PT_COUNT_OF(rules); i++) {
        if (rules[i].is_misplaced) {
            return rules[i].advice;
        }
    }
    return NULL;
}

static int count_readers_of_standard_input(const pt_options *options)
{
    int file_count = 0;
    for (int i = 0; i < options->file_count; i++) {
        file_count += pt_path_is_standard_input(options->files[i]);
    }
    bool has_script = false;
    for (int i = 0; i < options->command_count; i++) {
        has_script |= options->commands[i].is_script && pt_path_is_standard_input(options->commands[i].text);
    }
    return file_count + has_script;
}

pt_status pt_options_check(const pt_options *options, pt_error *error)
{
    const char *advice = find_misplaced_option(options);
    if (advice) {
        return pt_fail(error, PT_BAD_USAGE, "%s", advice);
    }
    if (count_readers_of_standard_input(options) > 1) {
        return pt_fail(error, PT_BAD_USAGE,
                       "standard input can hold only one file or script; give the others as <(COMMAND)");
    }
    const bool writes = options->subcommand == PT_SUBCOMMAND_RENDER ||
                        options->subcommand == PT_SUBCOMMAND_EXPORT ||
                        options->subcommand == PT_SUBCOMMAND_GIF;
    return writes ? check_output(options, error) : PT_OK;
}

#include "cli/unused_options.h"

#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "io/formats.h"
#include "output/frame_path.h"

static bool writes(const pt_options *options, const char *ending)
{
    return options->output && pt_text_ends_with(options->output, ending);
}

static bool exports(const pt_options *options, pt_format_content content)
{
    const pt_format *format = options->output ? pt_format_to_write(options->output) : NULL;
    return format && format->content == content;
}

static bool opens_model(const pt_options *options)
{
    return options->subcommand != PT_SUBCOMMAND_GIF && options->subcommand != PT_SUBCOMMAND_DOCTOR;
}

static bool runs_commands(const pt_options *options)
{
    return options->subcommand == PT_SUBCOMMAND_POSE ||
           (opens_model(options) && options->instruction_count > 0);
}

/* A script has not been read yet, so it may hold any command. */
static bool commands_use_picture(const pt_options *options)
{
    static const char USERS[] = "render|compare|print|save|w|w!|wq|export|axes";
    bool uses = options->subcommand == PT_SUBCOMMAND_POSE;
    for (int i = 0; opens_model(options) && i < options->instruction_count; i++) {
        const char *text = options->instructions[i].text;
        text += strspn(text, " \t");
        char first[16];
        snprintf(first, sizeof first, "%.*s", (int)strcspn(text, " \t"), text);
        uses |=
            options->instructions[i].is_script || strpbrk(text, "\r\n") || pt_text_choice(first, USERS) >= 0;
    }
    return uses;
}

static bool animates(const pt_options *options)
{
    if (options->subcommand != PT_SUBCOMMAND_RENDER) {
        return options->play || options->subcommand == PT_SUBCOMMAND_GIF;
    }
    return !writes(options, ".png") || pt_frame_path_placeholder_count(options->output) > 0 ||
           options->render.frames.count > 0 || options->render.sheet_directions > 0;
}

static bool draws(const pt_options *options)
{
    return options->subcommand == PT_SUBCOMMAND_RENDER || options->subcommand == PT_SUBCOMMAND_SHOW ||
           options->subcommand == PT_SUBCOMMAND_GIF || commands_use_picture(options);
}

static bool draws_or_saves(const pt_options *options)
{
    return draws(options) || exports(options, PT_HOLDS_DOCUMENT);
}

static bool takes_moment(const pt_options *options)
{
    return runs_commands(options) ||
           (opens_model(options) && !animates(options) && !exports(options, PT_HOLDS_MOTION) &&
            options->subcommand != PT_SUBCOMMAND_INFO && options->subcommand != PT_SUBCOMMAND_RUN);
}

static bool counts_frames(const pt_options *options)
{
    return runs_commands(options) || animates(options) || exports(options, PT_HOLDS_MOTION) ||
           exports(options, PT_HOLDS_DOCUMENT);
}

static bool can_turn(const pt_options *options)
{
    return commands_use_picture(options) || exports(options, PT_HOLDS_DOCUMENT) ||
           (animates(options) && options->render.sheet_directions == 0);
}

static bool uses_terminal(const pt_options *options)
{
    return options->subcommand == PT_SUBCOMMAND_POSE || options->subcommand == PT_SUBCOMMAND_SHOW ||
           options->subcommand == PT_SUBCOMMAND_DOCTOR;
}

static bool reads_model_files(const pt_options *options)
{
    return runs_commands(options) || (opens_model(options) && (options->file_count > 0 || options->each));
}

static bool skins(const pt_options *options)
{
    return runs_commands(options) || (opens_model(options) && (draws(options) || options->output) &&
                                      !exports(options, PT_HOLDS_MOTION));
}

static bool names_file(const pt_options *options)
{
    return options->output && strcmp(options->output, "-") != 0;
}

typedef struct rule {
    const char *names; /* as choices */
    bool (*has_effect)(const pt_options *options);
    const char *reason; /* for which it has none */
} rule;

/* The first that names an option decides. A setting of the picture that none names follows the last. */
static const rule RULES[] = {
    {"time", takes_moment, "no single moment is shown; --frames chooses part of an animation"},
    {"fps", counts_frames, "nothing here has frames"},
    {"turntable", can_turn, "only an animation turns, and not a sprite sheet"},
    {"gfx|cell-size", uses_terminal, "nothing is drawn in the terminal"},
    {"up|outside-buffers", reads_model_files, "no model file is read"},
    {"action|execute|script|recover", opens_model, "no model is opened"},
    {"skinning", skins, "no mesh is posed"},
    {"skip-existing", names_file, "the output is no file"},
    {"", draws_or_saves, "no picture is drawn"},
};

/* NULL for an option that always has an effect where it is allowed. */
static const rule *find_rule(const char *name)
{
    for (int i = 0; i < PT_COUNT_OF(RULES); i++) {
        if (pt_text_choice(name, RULES[i].names) >= 0) {
            return &RULES[i];
        }
    }
    return pt_setting_find(name) ? &RULES[PT_COUNT_OF(RULES) - 1] : NULL;
}

void pt_options_warn_of_unused(const pt_options *options)
{
    for (int i = 0; i < options->given_count; i++) {
        const rule *found = find_rule(options->given[i]);
        if (found && !found->has_effect(options)) {
            pt_report(&options->load.warnings, "--%s has no effect: %s", options->given[i], found->reason);
        }
    }
}

bool pt_options_output_is_one_pose(const pt_options *options)
{
    return takes_moment(options) && !runs_commands(options);
}

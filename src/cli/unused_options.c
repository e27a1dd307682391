#include "cli/unused_options.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "io/formats.h"
#include "os/folder_walk.h"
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
    return options->subcommand == PT_SUBCOMMAND_POSE || (opens_model(options) && options->command_count > 0);
}

/* A script has not been read yet, so it may hold any command. */
static bool command_uses_picture(const pt_command_argument *command)
{
    static const char USERS[] = "render|compare|save|w|w!|wq|export|axes";
    char words[2][16] = {"", ""};
    (void)sscanf(command->text, "%15s %15s", words[0], words[1]);
    return command->is_script || strpbrk(command->text, "\r\n") || pt_text_choice(words[0], USERS) >= 0 ||
           strcasestr(command->text, "=view") ||
           (strcasecmp(words[0], "print") == 0 && strcasecmp(words[1], "frames") == 0);
}

static bool commands_use_picture(const pt_options *options)
{
    bool uses = options->subcommand == PT_SUBCOMMAND_POSE;
    for (int i = 0; opens_model(options) && i < options->command_count; i++) {
        uses |= command_uses_picture(&options->commands[i]);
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

bool pt_options_use_time(const pt_options *options)
{
    return runs_commands(options) ||
           (opens_model(options) && !animates(options) && !exports(options, PT_HOLDS_MOTION) &&
            !exports(options, PT_HOLDS_MODEL) && options->subcommand != PT_SUBCOMMAND_INFO &&
            options->subcommand != PT_SUBCOMMAND_RUN);
}

static bool is_given(const pt_options *options, const char *name)
{
    bool found = false;
    for (int i = 0; i < options->given_count; i++) {
        found |= strcmp(options->given[i], name) == 0;
    }
    return found;
}

static bool counts_frames(const pt_options *options)
{
    return runs_commands(options) || is_given(options, "counter") || animates(options) ||
           exports(options, PT_HOLDS_MOTION) || exports(options, PT_HOLDS_DOCUMENT);
}

static bool has_moving_camera(const pt_options *options)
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

/* An array can have any name, so only a built-in model or another format's suffix rules one out. */
static bool may_read_array(const pt_options *options)
{
    bool may = runs_commands(options) || options->each;
    for (int i = 0; i < options->file_count; i++) {
        const char *path = options->files[i];
        may |= pt_has_array_extension(path) || pt_path_is_folder(path) ||
               (path[0] != '@' && !pt_has_model_extension(path));
    }
    return may;
}

static bool poses_mesh(const pt_options *options)
{
    return runs_commands(options) || (opens_model(options) && (draws(options) || options->output) &&
                                      !exports(options, PT_HOLDS_MOTION));
}

static bool opens_one_model(const pt_options *options)
{
    return opens_model(options) && (options->file_count > 0 || !options->each);
}

static bool names_file(const pt_options *options)
{
    return options->output && strcmp(options->output, "-") != 0;
}

typedef struct usage_rule {
    const char *names; /* of options, as choices */
    bool (*has_effect)(const pt_options *options);
    const char *reason; /* why the options have no effect */
} usage_rule;

/* A setting of the picture that no rule names has an effect wherever a picture is drawn or saved. */
static const usage_rule USAGE_RULES[] = {
    {"time", pt_options_use_time, "no single moment is shown; --frames chooses part of an animation"},
    {"fps", counts_frames, "nothing here has frames"},
    {"turntable", has_moving_camera, "only an animation turns, and not a sprite sheet"},
    {"follow", has_moving_camera, "the camera follows only in an animation, and always in a sprite sheet"},
    {"gfx|cell-size", uses_terminal, "nothing is drawn in the terminal"},
    {"up|rate|layout|skeleton|outside-buffers", reads_model_files, "no model file is read"},
    {"rate|layout|skeleton", may_read_array, "no motion array is read"},
    {"action|execute|script|recover", opens_model, "no model is opened"},
    {"recover", opens_one_model, "the files of --each are opened as they are"},
    {"caption|font", draws_or_saves, "no picture is drawn"},
    {"skinning", poses_mesh, "no mesh is posed"},
    {"skip-existing", names_file, "the output is no file"},
};

/* NULL if the option may have an effect. */
static const char *find_why_unused(const pt_options *options, const char *name)
{
    bool has_rule = false;
    for (int i = 0; i < PT_COUNT_OF(USAGE_RULES); i++) {
        const usage_rule *rule = &USAGE_RULES[i];
        const bool applies = pt_text_choice(name, rule->names) >= 0;
        if (applies && !rule->has_effect(options)) {
            return rule->reason;
        }
        has_rule |= applies;
    }
    return !has_rule && pt_setting_find(name) && !draws_or_saves(options) ? "no picture is drawn" : NULL;
}

static void warn(const pt_options *options, const char *name, const char *reason)
{
    if (reason) {
        pt_report(&options->load.warnings, "--%s has no effect: %s", name, reason);
    }
}

void pt_options_warn_of_unused(const pt_options *options)
{
    for (int i = 0; i < options->given_count; i++) {
        warn(options, options->given[i], find_why_unused(options, options->given[i]));
    }
}

/* Options that something else has made pointless, if the condition holds. */
typedef struct overruling {
    bool holds;
    const char *names; /* as choices */
    const char *reason;
} overruling;

static const char *find_overruling(const overruling *list, int count, const char *name)
{
    for (int i = 0; i < count; i++) {
        if (list[i].holds && pt_text_choice(name, list[i].names) >= 0) {
            return list[i].reason;
        }
    }
    return NULL;
}

static const char *find_why_overruled_by_output(const pt_options *options, const pt_output_info *info,
                                                const char *name)
{
    const bool shows = options->subcommand == PT_SUBCOMMAND_SHOW;
    const bool lists_no_action = options->json || options->subcommand == PT_SUBCOMMAND_RUN;
    const bool is_simple = !runs_commands(options) && info->object_count == 1;
    const overruling list[] = {
        {is_simple && exports(options, PT_HOLDS_MODEL), "action", "the file gets all the actions"},
        {is_simple && lists_no_action, "action", "nothing here depends on the current action"},
        {shows && info->is_piped, "play", "standard output is no terminal, so it gets a still"},
        {shows && !pt_gfx_is_image(info->gfx), "cell-size", "the picture is made of characters"},
        {info->frames_are_opaque, "background", "the first frame has a background of its own"},
    };
    return find_overruling(list, PT_COUNT_OF(list), name);
}

static const char *find_why_overruled_by_settings(const pt_options *options, const pt_output_info *info,
                                                  const char *name)
{
    const pt_render_settings *settings = &info->settings;
    const pt_drawing_style style = settings->look.style;
    const bool shows = options->subcommand == PT_SUBCOMMAND_SHOW;
    const bool has_caption = settings->labels.shows_caption && info->may_have_caption;
    const bool shows_dots = shows && (info->gfx == PT_GFX_BRAILLE || info->gfx == PT_GFX_ASCII);
    const pt_sequence_settings *sequence = &settings->sequence;
    const overruling list[] = {
        {options->render.sheet_directions > 0, "caption|captions|counter|font|text-size|text-colour",
         "a sprite sheet has no text"},
        {shows && !pt_gfx_is_image(info->gfx), "font|text-size|text-colour", "the terminal draws the text"},
        {!settings->labels.shows_caption, "caption", "captions are off"},
        {!has_caption && settings->labels.counter == PT_COUNTER_OFF, "font|text-size|text-colour",
         "there is no caption or counter"},
        {options->render.sheet_directions > 0, "strobe|path|trails",
         "a sprite sheet has one moment in each cell"},
        {sequence->poses == 0, "strobe-range|strobe-colours|strobe-spread", "there is no --strobe"},
        {sequence->poses > 0, "follow", "the camera of a sequence figure stands still"},
        {sequence->poses > 0, "time", "a sequence figure shows the whole action, or its --strobe-range"},
        {sequence->poses > 0 && !animates(options), "bones", "a sequence figure has no current pose"},
        {sequence->trails[0] == '\0', "trail-length", "there are no --trails"},
        {shows_dots && style != PT_STYLE_SKELETON, "style",
         "braille and ASCII pictures have a look of their own"},
        {shows_dots, "aa|background|ground|look|key-light|fill-light|rim-light|ambient|shadows",
         "braille and ASCII pictures have a look of their own"},
        {shows && settings->background.a == 0, "background",
         "a picture in the terminal cannot be transparent"},
        {settings->orbit.orthographic && settings->orbit.distance == 0, "lens",
         "an orthographic picture is fitted to the scene, unless --distance is given"},
        {settings->orbit.has_aim, "follow", "the camera has a fixed aim"},
        {style == PT_STYLE_TOON, "fill-light|rim-light", "the toon style has only the key light"},
        {style == PT_STYLE_FLAT, "fill-light|rim-light|ambient|shadows", "the flat style is not lit"},
        {style == PT_STYLE_FLAT && !settings->ground, "key-light",
         "the flat style is not lit, and there is no ground"},
    };
    return find_overruling(list, PT_COUNT_OF(list), name);
}

void pt_options_warn_of_overruled(const pt_options *options, const pt_output_info *info)
{
    if (options->caption_count > 1 && !options->render.figure.clips && draws_or_saves(options)) {
        pt_report(&options->load.warnings,
                  "only the first of the %d captions is used; --grid gives each motion a panel",
                  options->caption_count);
    }

    /* A command may have drawn with other settings, and a document keeps them all for later. */
    const bool settings_are_final =
        opens_model(options) && !commands_use_picture(options) && !exports(options, PT_HOLDS_DOCUMENT);
    for (int i = 0; i < options->given_count; i++) {
        const char *name = options->given[i];
        if (find_why_unused(options, name)) {
            continue;
        }
        const char *reason = find_why_overruled_by_output(options, info, name);
        if (!reason && settings_are_final) {
            reason = find_why_overruled_by_settings(options, info, name);
        }
        warn(options, name, reason);
    }
}

bool pt_options_output_is_one_pose(const pt_options *options)
{
    return pt_options_use_time(options) && !runs_commands(options);
}

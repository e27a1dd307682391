#include "cli/option_table.h"

#include <string.h>

#include "base/limits.h"
#include "base/text.h"
#include "io/motion/array_options.h"

const pt_subcommand_entry pt_subcommand_table[PT_SUBCOMMAND_COUNT] = {
    [PT_SUBCOMMAND_POSE] = {"", "[FILE...]", "Open the poser, to pose and animate in the terminal"},
    [PT_SUBCOMMAND_RENDER] = {"render", "[FILE...] -o OUT",
                              "Write x.png, x.gif, x.mp4, dir/%04d.png, or - for raw RGBA"},
    [PT_SUBCOMMAND_INFO] = {"info", "[FILE...] [--json]", "List meshes, joints and actions"},
    [PT_SUBCOMMAND_EXPORT] = {"export", "[FILE...] -o OUT", "Write x.glb, x.vrm, x.bvh, x.obj or x.posetty"},
    [PT_SUBCOMMAND_RUN] = {"run", "[FILE...]", "Run commands without opening the poser"},
    [PT_SUBCOMMAND_SHOW] = {"show", "[FILE...] [--play]", "Draw the model on standard output, and exit"},
    [PT_SUBCOMMAND_GIF] = {"gif", "FRAME... -o OUT", "Join frames into x.gif or x.mp4"},
    [PT_SUBCOMMAND_DOCTOR] = {"doctor", "", "Report which graphics the terminal supports"},
};

static bool read_output(pt_options *options, const char *value)
{
    options->output = value;
    return true;
}

static bool read_command(pt_options *options, const char *value)
{
    options->commands[options->command_count++] = (pt_command_argument){false, value};
    return true;
}

static bool read_script(pt_options *options, const char *value)
{
    options->commands[options->command_count++] = (pt_command_argument){true, value};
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
    return pt_text_to_bytes(value, &options->render.max_bytes);
}

static bool read_sheet(pt_options *options, const char *value)
{
    int *directions = &options->render.sheet_directions;
    return pt_text_to_int(value, directions) && *directions >= 1 && *directions <= PT_MAX_SHEET_DIRECTIONS;
}

static bool read_grid(pt_options *options, const char *value)
{
    options->grid_given = true;
    return pt_grid_shape_parse(value, &options->render.figure.shape);
}

static bool read_page(pt_options *options, const char *value)
{
    int *page = &options->render.figure.page;
    options->grid_given = true;
    return pt_text_to_int(value, page) && *page >= 1 && *page <= PT_MAX_PAGE;
}

static bool read_overlay(pt_options *options, const char *value)
{
    (void)value;
    options->render.figure.overlays = true;
    return true;
}

static bool read_colours(pt_options *options, const char *value)
{
    return pt_figure_parse_colours(value, &options->render.figure);
}

static bool read_setting(pt_options *options, const pt_setting *setting, const char *value)
{
    pt_render_settings trial = pt_render_settings_default();
    options->settings[options->setting_count++] = (pt_setting_argument){setting, value};
    return setting->parse(value, &trial);
}

static bool read_turntable(pt_options *options, const char *value)
{
    (void)value;
    return read_setting(options, pt_setting_find("turntable"), "on");
}

static bool read_caption(pt_options *options, const char *value)
{
    options->captions[options->caption_count++] = value;
    return true;
}

static bool read_font(pt_options *options, const char *value)
{
    options->font = value;
    return true;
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
    const int choice = pt_text_choice(value, PT_UP_AXIS_NAMES);
    options->load.up = (pt_up_axis)pt_max(choice, 0);
    return choice >= 0;
}

static bool read_rate(pt_options *options, const char *value)
{
    return pt_array_options_set(&options->load.arrays, "rate", value);
}

static bool read_layout(pt_options *options, const char *value)
{
    return pt_array_options_set(&options->load.arrays, "layout", value);
}

static bool read_skeleton(pt_options *options, const char *value)
{
    return pt_array_options_set(&options->load.arrays, "skeleton", value);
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

static const pt_option OPTIONS[] = {
    {"output", "-o", "OUT", "The file to write", read_output, NULL},
    {"execute", "-e", "COMMAND", "Run a command; can be given more than once", read_command, NULL},
    {"script", "-s", "SCRIPT", "Run a file of commands; - reads standard input", read_script, NULL},
    {"action", NULL, "NAME|INDEX|all", "Choose the action (indices start at 0); with all, put {name} in -o",
     read_action, NULL},
    {"time", NULL, "SECONDS", "Go to this time in the current action, or else in the first", read_time,
     "from 0 to 1000000 seconds"},
    {"frames", NULL, "A:B", "Render only frames A to B inclusive, counting from 0", read_frames,
     "A:B with 0 <= A <= B < 1000000"},
    {"each", NULL, "DIR", "Make an output for each model or clip in DIR; put {name} in -o", read_each, NULL},
    {"skip-existing", NULL, NULL, "Keep the outputs and frames that already exist", read_skip_existing, NULL},
    {"max-size", NULL, "BYTES", "Reduce a GIF until it fits in this size, such as 10M", read_max_size,
     "bytes, as in 500k or 10M"},
    {"sheet", NULL, "DIRECTIONS", "Write a sprite sheet from this many directions, and its JSON", read_sheet,
     "from 1 to 64 directions"},
    {"grid", NULL, "COLUMNSxROWS|auto", "Show each motion in a panel, all on one clock and at one scale",
     read_grid, PT_GRID_EXPECTED},
    {"page", NULL, "N", "Show this page of motions, if the grid cannot hold them all", read_page,
     "from 1 to 100000"},
    {"overlay", NULL, NULL, "Show the motions in one scene, each in its colour", read_overlay, NULL},
    {"colours", NULL, "COLOUR,...", "The colours of the motions in an overlay", read_colours,
     PT_COLOURS_EXPECTED},
    {"turntable", NULL, NULL, "Orbit the camera once during an animation", read_turntable, NULL},
    {"caption", NULL, "TEXT", "Put this text above the picture; repeat it for a grid's panels", read_caption,
     NULL},
    {"font", NULL, "FILE", "Draw text in this TrueType or OpenType font", read_font, NULL},
    {"gfx", NULL, PT_GFX_NAMES, "Choose how the terminal draws the picture", read_gfx, NULL},
    {"cell-size", NULL, "WxH", "Pixel size of a text cell, if the terminal does not report it",
     read_cell_size, "WxH, from 2x6 to 128x256"},
    {"play", NULL, NULL, "With show, play the action once", read_play, NULL},
    {"skinning", NULL, PT_SKINNING_NAMES, "Use linear (the default) or dual-quaternion skinning",
     read_skinning, NULL},
    {"threads", NULL, "N", "Number of threads; all available cores by default", read_threads,
     "from 1 to 256"},
    {"up", NULL, PT_UP_AXIS_NAMES, "The axis that points up in the file; auto by default", read_up, NULL},
    {"rate", NULL, "FPS", "An array's frames a second; by default the file's or the dataset's", read_rate,
     "from 0.1 to 1000 frames a second"},
    {"layout", NULL, "NAME", "The order of an array's joints, such as h36m or coco", read_layout,
     PT_LAYOUT_NAMES},
    {"skeleton", NULL, "FILE", "Read the names and parents of an array's joints from this file",
     read_skeleton, "a file's path"},
    {"outside-buffers", NULL, NULL, "Let a model read textures and other files outside its folder",
     read_outside_buffers, NULL},
    {"recover", NULL, NULL, "Restore this file's unsaved edits", read_recover, NULL},
    {"json", NULL, NULL, "With info, print JSON; with -o -, the frames' size and number", read_json, NULL},
    {"help", "-h", NULL, "Print this help", read_help, NULL},
    {"version", NULL, NULL, "Print the version, the instruction set and the optional formats", read_version,
     NULL},
};

static bool is_option_proper(const char *name)
{
    for (int i = 0; i < PT_COUNT_OF(OPTIONS); i++) {
        if (strcmp(OPTIONS[i].name, name) == 0) {
            return true;
        }
    }
    return false;
}

pt_option pt_option_at(int index)
{
    if (index < PT_COUNT_OF(OPTIONS)) {
        return OPTIONS[index];
    }
    int next_index = PT_COUNT_OF(OPTIONS);
    for (const pt_setting *own = pt_setting_table; own->name; own++) {
        if (!is_option_proper(own->name) && next_index++ == index) {
            return (pt_option){
                .name = own->name, .syntax = own->syntax, .summary = own->summary, .expected = own->expected};
        }
    }
    return (pt_option){0};
}

bool pt_option_read(const pt_option *option, const char *value, pt_options *options)
{
    options->size_given |= strcmp(option->name, "size") == 0;
    return option->read ? option->read(options, value)
                        : read_setting(options, pt_setting_find(option->name), value);
}

/* What the command line asks for. */
#ifndef PT_CLI_OPTIONS_H
#define PT_CLI_OPTIONS_H

#include "io/import.h"
#include "output/render_request.h"
#include "tui/poser.h"

typedef enum pt_subcommand {
    PT_SUBCOMMAND_POSE,
    PT_SUBCOMMAND_RENDER,
    PT_SUBCOMMAND_INFO,
    PT_SUBCOMMAND_EXPORT,
    PT_SUBCOMMAND_RUN,
    PT_SUBCOMMAND_SHOW,
    PT_SUBCOMMAND_GIF,
    PT_SUBCOMMAND_DOCTOR,
} pt_subcommand;

enum { PT_SUBCOMMAND_COUNT = PT_SUBCOMMAND_DOCTOR + 1 };

typedef struct pt_command_argument {
    bool is_script;
    const char *text; /* a command, or the script's path */
} pt_command_argument;

typedef struct pt_setting_argument {
    const pt_setting *setting;
    const char *text;
} pt_setting_argument;

/* What --action all asks for. Without an output that can take all actions, "all" is an action's name. */
typedef enum pt_all_actions { PT_ONE_ACTION, PT_OUTPUT_PER_ACTION, PT_ALL_IN_ONE_SHEET } pt_all_actions;

/* Texts are borrowed from the arguments, and NULL if not given. */
typedef struct pt_options {
    pt_subcommand subcommand;
    bool help, version, json, recover, play;
    bool size_given, grid_given;
    bool is_repeat; /* a batch has already made an output, and warned of its options */
    int file_count;
    const char **files;
    int command_count;
    pt_command_argument *commands;
    const char *output;
    const char *action; /* NULL where all actions are meant */
    pt_all_actions all_actions;
    float time; /* negative if not given */
    const char *each;
    pt_render_request render;      /* all but its path, settings, time and progress */
    const pt_buffer *piped_script; /* standard input, where it has been read already */
    int setting_count;
    pt_setting_argument *settings; /* these override a document's own settings */
    int caption_count;
    const char **captions; /* in the panels' order */
    const char *font;
    pt_load_options load;
    pt_poser_options poser;
    int skinning; /* a pt_skinning; negative if not given */
    int threads;
    int given_count;
    const char **given;        /* the options' names, without dashes */
    pt_buffer expanded_output; /* holds `output` */
} pt_options;

#endif

/* The poser: an editor with a screen. */
#ifndef PT_TUI_POSER_H
#define PT_TUI_POSER_H

#include "commands/command.h"
#include "term/graphics_mode.h"

/* Zeroed options are the defaults. */
typedef struct pt_poser_options {
    pt_gfx_options gfx;
    bool ignores_config;
} pt_poser_options;

typedef struct pt_poser pt_poser;

/* Fails unless standard input and output are a terminal. */
pt_status pt_poser_check_terminal(pt_error *error);

/* Makes a poser for the editor, with its commands and keys, and leaves the screen alone. The caller destroys
 * *created, also on failure. */
pt_status pt_poser_create(pt_editor *editor, const pt_poser_options *options, pt_poser **created,
                          pt_error *error);
void pt_poser_destroy(pt_poser *poser);

/* The built-in commands, and the poser's own. */
const pt_command_table *pt_poser_command_table(const pt_poser *poser);

/* Runs until the user leaves, and leaves the terminal as it was. It takes over the editor's hooks. */
pt_status pt_poser_run(pt_poser *poser, pt_error *error);

#endif

#include "tui/poser.h"

#include <stdlib.h>
#include <unistd.h>

#include "commands/run.h"
#include "os/file.h"
#include "os/user_folders.h"
#include "term/environment.h"
#include "tui/display.h"
#include "tui/editor_hooks.h"
#include "tui/event_loop.h"
#include "tui/key_help.h"
#include "tui/panels/layout_commands.h"
#include "tui/viewport/commands.h"

/* An error in the config is shown, and does not keep the poser from opening. */
static void read_config(pt_poser *poser)
{
    pt_buffer path = {0};
    pt_buffer script = {0};
    pt_error error;
    pt_config_folder(&path);
    pt_buffer_append_text(&path, "config");
    const char *name = pt_buffer_text(&path);
    if (access(name, F_OK) == 0 &&
        (pt_file_read(name, &script, &error) != PT_OK ||
         pt_command_run_script(&poser->commands, poser->editor, name, (const char *)script.bytes, script.size,
                               &error) != PT_OK)) {
        pt_message_show_error(&poser->message, "%s", error.message);
    }
    pt_buffer_release(&script);
    pt_buffer_release(&path);
}

/* The config's look and picture settings are the user's defaults. They count as no edit, and recovered
 * settings override them. */
static void configure(pt_poser *poser)
{
    pt_editor *editor = poser->editor;
    editor->reads_config = true;
    read_config(poser);
    editor->reads_config = false;
    const pt_document *recovered = pt_editor_sync_open_document(editor)->recovered.document;
    pt_error error;
    if (recovered && pt_editor_apply_saved_settings(editor, recovered, &error) != PT_OK) {
        pt_message_show_error(&poser->message, "%s", error.message);
    }
    pt_editor_mark_settings_saved(editor);
}

/* Points the parts at each other. */
static pt_status connect_parts(pt_poser *poser, const pt_poser_options *options, pt_error *error)
{
    pt_terminal *terminal = &poser->terminal;
    poser->viewport.renderer.pool = poser->editor->pool;
    poser->canvas = (pt_canvas){.tty = &terminal->tty,
                                .screen = &terminal->screen,
                                .viewport = &poser->viewport,
                                .wanted = options->gfx};
    poser->runner = (pt_command_runner){.commands = &poser->commands,
                                        .editor = poser->editor,
                                        .message = &poser->message,
                                        .dirty = &poser->dirty,
                                        .tutorial = &poser->tutorial};
    poser->viewport_mouse = (pt_viewport_mouse){.runner = &poser->runner, .canvas = &poser->canvas};
    poser->dialogs.prompt.commands = &poser->commands;
    poser->playback.speed = 1;
    poser->steering =
        (pt_steering){.runner = &poser->runner, .viewport = &poser->viewport, .playback = &poser->playback};
    const pt_panel_context context = {
        .editor = poser->editor,
        .runner = &poser->runner,
        .prompt = &poser->dialogs.prompt,
        .screen = &terminal->screen,
        .canvas = &poser->canvas,
        .bindings = &poser->bindings,
        .key_repeat = &poser->key_repeat,
        .message = &poser->message,
        .playback = &poser->playback,
        .steering = &poser->steering,
        .tutorial = &poser->tutorial,
        .recovery = &poser->recovery,
    };
    return pt_layout_init(&poser->layout, &context, error);
}

/* In the order of the help page. */
static void register_commands(pt_poser *poser)
{
    pt_command_table *table = &poser->commands;
    *table = pt_builtin_commands;
    pt_command_table_add(table, (pt_command_group){"In the poser", pt_dialog_commands, &poser->dialogs});
    pt_command_table_add(table, (pt_command_group){NULL, pt_binding_commands, (void *)&poser->bindings});
    pt_command_table_add(table, (pt_command_group){NULL, pt_key_repeat_commands, &poser->key_repeat});
    pt_command_table_add(table, (pt_command_group){NULL, pt_tutorial_commands, &poser->tutorial});
    pt_command_table_add(table, (pt_command_group){NULL, pt_key_help_commands, poser});

    pt_command_table_add(table, (pt_command_group){"The poser's view", pt_viewport_commands, &poser->canvas});
    pt_layout_register_commands(&poser->layout, table, PT_PANEL_HELP_VIEW);
    pt_command_table_add(table, (pt_command_group){NULL, pt_display_commands, poser});

    pt_command_table_add(table,
                         (pt_command_group){"Playing, in the poser", pt_playback_commands, &poser->playback});
    pt_layout_register_commands(&poser->layout, table, PT_PANEL_HELP_PLAYBACK);
    pt_command_table_add(table, (pt_command_group){NULL, pt_motion_overlay_commands, &poser->viewport});

    pt_command_table_add(table,
                         (pt_command_group){"Walking, in the poser", pt_steering_commands, &poser->steering});
}

pt_status pt_poser_create(pt_editor *editor, const pt_poser_options *options, pt_poser **created,
                          pt_error *error)
{
    pt_poser *poser = calloc(1, sizeof *poser);
    *created = poser;
    if (!poser) {
        return pt_fail_memory(error);
    }
    poser->editor = editor;
    if (connect_parts(poser, options, error) != PT_OK) {
        return error->status;
    }
    register_commands(poser);
    editor->has_screen = true;
    const pt_status status = pt_command_run_script(&poser->commands, editor, "keys.conf",
                                                   pt_default_keys_bytes, pt_default_keys_size, error);
    if (status == PT_OK && !options->ignores_config) {
        configure(poser);
    }
    /* The command line overrules the config. */
    if (options->gfx.gfx != PT_GFX_AUTO) {
        poser->canvas.wanted.gfx = options->gfx.gfx;
    }
    return status;
}

void pt_poser_destroy(pt_poser *poser)
{
    if (!poser) {
        return;
    }
    pt_block_release(poser->bindings);
    pt_steering_release(&poser->steering);
    pt_viewport_release(&poser->viewport);
    pt_canvas_release(&poser->canvas);
    pt_dialogs_release(&poser->dialogs);
    pt_layout_release(&poser->layout);
    free(poser);
}

const pt_command_table *pt_poser_command_table(const pt_poser *poser)
{
    return &poser->commands;
}

pt_status pt_poser_check_terminal(pt_error *error)
{
    if (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO)) {
        return pt_fail(
            error, PT_IO,
            "the poser needs a terminal (over SSH, use ssh -t); `posetty render -o out.gif` needs none");
    }
    return PT_OK;
}

pt_status pt_poser_run(pt_poser *poser, pt_error *error)
{
    pt_terminal *terminal = &poser->terminal;
    poser->editor->tools.natural |= !poser->editor->tools.chose_natural; /* only now that scripts have run */
    poser->editor->load.reads_pipes = false; /* waiting for a writer would freeze the screen */
    pt_editor_hooks_install(poser);
    pt_recovery_start(&poser->recovery, poser->editor, &poser->message);
    if (pt_tty_open(&terminal->tty, STDIN_FILENO, STDOUT_FILENO, error) != PT_OK) {
        return error->status;
    }
    pt_status status = pt_screen_open(&terminal->screen, pt_environment_allows_colour(), error);
    if (status == PT_OK) {
        pt_tutorial_offer(&poser->tutorial);
        pt_terminal_prepare_for_crash(terminal);
        status = pt_event_loop_run(poser, error);
    }
    pt_screen_close(&terminal->screen);
    pt_tty_leave(&terminal->tty);
    pt_recovery_finish(poser->editor, !terminal->tty.hung_up);
    pt_tty_close(&terminal->tty);
    return status;
}

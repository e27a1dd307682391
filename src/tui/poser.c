/* Making a poser, with its commands, its keys and the user's config. loop.c runs it. */
#include <stdlib.h>
#include <unistd.h>

#include "os/file.h"
#include "os/user_folders.h"
#include "tui/state.h"

/* A fault in it is shown, and does not keep the poser from opening. */
static void read_config(pt_poser *poser)
{
    pt_buffer path = {0};
    pt_buffer script = {0};
    pt_error error;
    pt_config_folder(&path);
    pt_buffer_append_text(&path, "config");
    const char *name = pt_buffer_text(&path);
    if (access(name, F_OK) == 0 && (pt_file_read(name, &script, &error) != PT_OK ||
                                    pt_command_run_script(poser->editor, name, (const char *)script.bytes,
                                                          script.size, &error) != PT_OK)) {
        pt_poser_show_error(poser, "%s", error.message);
    }
    pt_buffer_release(&script);
    pt_buffer_release(&path);
}

/* The config's look and picture settings are the user's defaults. They are no edit, and give way to recovered
 * ones. */
static void configure(pt_poser *poser)
{
    pt_editor *editor = poser->editor;
    editor->reads_config = true;
    read_config(poser);
    editor->reads_config = false;
    const pt_document *recovered = pt_editor_sync_open_document(editor)->found;
    if (recovered) {
        pt_editor_apply_saved_settings(editor, &recovered->view_state);
    }
    pt_editor_mark_settings_saved(editor);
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
    poser->panels.outliner.folded[PT_SECTION_GROUPS] = true;
    poser->panels.outliner.folded[PT_SECTION_ACTIONS] = true;
    poser->playback.speed = 1;
    poser->viewport.renderer.pool = editor->pool;
    poser->canvas = (pt_canvas){
        .tty = &poser->tty, .screen = &poser->screen, .viewport = &poser->viewport, .wanted = options->gfx};
    pt_editor_register(editor, (pt_command_group){"In the poser", pt_poser_commands, poser});
    pt_editor_register(editor, (pt_command_group){"The poser's view", pt_view_commands, poser});
    pt_editor_register(editor, (pt_command_group){"Playing, in the poser", pt_time_commands, poser});
    pt_editor_register(editor, (pt_command_group){"Walking, in the poser", pt_steering_commands, poser});
    editor->has_screen = true;
    const pt_status status =
        pt_command_run_script(editor, "keys.conf", pt_default_keys_bytes, pt_default_keys_size, error);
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
    pt_walk_recorder_release(&poser->steering.walker);
    pt_viewport_release(&poser->viewport);
    pt_prompt_release(&poser->prompt);
    pt_buffer_release(&poser->pager.text);
    pt_canvas_release(&poser->canvas);
    free(poser);
}

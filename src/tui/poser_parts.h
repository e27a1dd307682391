/* The poser is the owner of its parts, and has no other state. Only the files that connect the parts, which
 * lie directly in this folder, include this header. */
#ifndef PT_TUI_POSER_PARTS_H
#define PT_TUI_POSER_PARTS_H

#include "tui/controls/command_runner.h"
#include "tui/controls/key_repeat.h"
#include "tui/controls/recovery.h"
#include "tui/controls/walk_steering.h"
#include "tui/dialogs/dialogs.h"
#include "tui/panels/layout.h"
#include "tui/terminal.h"
#include "tui/viewport/canvas.h"
#include "tui/viewport_mouse.h"

typedef struct pt_poser pt_poser;

struct pt_poser {
    pt_editor *editor; /* borrowed */

    pt_terminal terminal;
    pt_dirty_flags dirty;
    pt_viewport viewport;
    pt_canvas canvas;
    pt_layout layout;
    pt_dialogs dialogs;
    pt_message message;

    pt_command_table commands;
    const pt_key_binding *bindings; /* an owned block */
    pt_key_repeat key_repeat;
    pt_command_runner runner;
    pt_viewport_mouse viewport_mouse;
    pt_playback playback;
    pt_steering steering;
    pt_tutorial tutorial;
    pt_recovery recovery;
};

#endif

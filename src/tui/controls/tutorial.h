/* The tutorial's lessons, and the user's progress through them. Every key keeps its meaning meanwhile. */
#ifndef PT_TUI_CONTROLS_TUTORIAL_H
#define PT_TUI_CONTROLS_TUTORIAL_H

#include "commands/command.h"
#include "tui/controls/key_bindings.h"

/* A zeroed tutorial is off. */
typedef struct pt_tutorial {
    bool is_offered; /* in the key hints */
    bool is_on;
    int lesson;
    unsigned undo_steps_before; /* recorded when the lesson began */
} pt_tutorial;

/* Offers the tutorial if this is the user's first start. */
void pt_tutorial_offer(pt_tutorial *tutorial);

/* Call it with each line that succeeded. Goes to the next lesson if the line completes the current lesson. */
void pt_tutorial_advance(pt_tutorial *tutorial, const pt_command_table *commands, const pt_editor *editor,
                         const char *line);

/* Appends the current lesson's heading and instructions, which name the keys as they are bound now. */
void pt_tutorial_write_lesson(const pt_tutorial *tutorial, const pt_key_binding *bindings, pt_buffer *heading,
                              pt_buffer *instructions);

/* The context is the pt_tutorial. */
extern const pt_command pt_tutorial_commands[];

#endif

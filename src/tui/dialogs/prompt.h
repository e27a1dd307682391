/* The line that is typed after ':', with its history and completion. */
#ifndef PT_TUI_DIALOGS_PROMPT_H
#define PT_TUI_DIALOGS_PROMPT_H

#include "commands/completion.h"
#include "term/input_key.h"
#include "tui/screen/screen.h"

enum { PT_PROMPT_CAPACITY = 2048 };

/* A zeroed prompt is closed. */
typedef struct pt_prompt {
    const pt_command_table *commands; /* borrowed: set it before the first use */
    bool open;
    char line[PT_PROMPT_CAPACITY];
    size_t cursor;              /* in bytes */
    const char *const *history; /* a block of texts, oldest first */
    int recalled;               /* how far back in the history the line is; 0 for a new line */
    char new_line[PT_PROMPT_CAPACITY];
    pt_completions completions; /* for the text before the cursor, or as it was when Tab was first pressed */
    int chosen;                 /* the completion that Tab has chosen; -1 for none */
} pt_prompt;

void pt_prompt_release(pt_prompt *prompt);

void pt_prompt_open(pt_prompt *prompt, const pt_editor *editor, const char *text);

/* Returns true for Enter: the prompt is then closed, and the caller runs the line. */
bool pt_prompt_press(pt_prompt *prompt, const pt_editor *editor, pt_key key);

/* Draws two rows: the completions or the command's usage, then the line. */
void pt_prompt_draw(const pt_prompt *prompt, const pt_screen *screen, pt_area area);

#endif

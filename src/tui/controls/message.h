/* The notice or error that replaces the key hints until the next key or click. */
#ifndef PT_TUI_CONTROLS_MESSAGE_H
#define PT_TUI_CONTROLS_MESSAGE_H

#include <stdbool.h>

#include "base/error.h"

/* A zeroed message is empty. */
typedef struct pt_message {
    char text[512];
    bool is_error;
} pt_message;

void pt_message_show(pt_message *message, const char *format, ...) PT_PRINTF(2, 3);
void pt_message_show_error(pt_message *message, const char *format, ...) PT_PRINTF(2, 3);
void pt_message_clear(pt_message *message);

#endif

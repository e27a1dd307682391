#include "tui/controls/message.h"

#include <stdarg.h>
#include <stdio.h>

void pt_message_show(pt_message *message, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message->text, sizeof message->text, format, arguments);
    va_end(arguments);
    message->is_error = false;
}

void pt_message_show_error(pt_message *message, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message->text, sizeof message->text, format, arguments);
    va_end(arguments);
    message->is_error = true;
}

void pt_message_clear(pt_message *message)
{
    message->text[0] = 0;
    message->is_error = false;
}

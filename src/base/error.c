#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/printable.h"

void pt_error_set(pt_error *error, pt_status status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    pt_text_make_printable(error->message);
    error->status = status;
}

void pt_error_locate(pt_error *error, const char *format, ...)
{
    /* A long location is cut short so that the cause survives. */
    char location[sizeof error->message / 2];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(location, sizeof location, format, arguments);
    va_end(arguments);

    const pt_error cause = *error;
    pt_error_set(error, cause.status, "%s: %s", location, cause.message);
}

void pt_report(const pt_reporter *reporter, const char *format, ...)
{
    if (!reporter->report) {
        return;
    }
    char line[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    pt_text_make_printable(line);
    reporter->report(reporter->context, line);
}

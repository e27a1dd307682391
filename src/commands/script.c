/* Running a text of commands, line by line. */
#include <stdlib.h>
#include <string.h>

#include "editor/editor.h"

/* A line ends with LF, CRLF or a lone CR. Returns its length, and with the ending in *advance. */
static size_t measure_line(const char *text, size_t size, size_t *advance)
{
    size_t length = 0;
    while (length < size && text[length] != '\n' && text[length] != '\r') {
        length++;
    }
    const bool crlf = length + 1 < size && text[length] == '\r' && text[length + 1] == '\n';
    *advance = length + 1 + crlf;
    return length;
}

pt_status pt_command_run_script(pt_editor *editor, const char *name, const char *text, size_t size,
                                pt_error *error)
{
    if (size > 0 && memchr(text, 0, size)) {
        return pt_fail(error, PT_BAD_INPUT, "%s: is UTF-16 or no text at all; save it as UTF-8", name);
    }
    size_t at = size >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    for (int number = 1; at < size && !editor->quitting; number++) {
        size_t advance = 0;
        char *line = strndup(text + at, measure_line(text + at, size - at, &advance));
        const pt_status status = line ? pt_command_run(editor, line, error) : pt_fail_memory(error);
        free(line);
        if (status != PT_OK) {
            pt_error_locate(error, "%s:%d", name, number);
            return status;
        }
        at += advance;
    }
    return PT_OK;
}

#include "output/frame_path.h"

#include <stdlib.h>
#include <string.h>

/* The length of the place that starts the text, or 0. */
static size_t measure_place(const char *text)
{
    if (*text != '%') {
        return 0;
    }
    const size_t digits = strspn(text + 1, "0123456789");
    return digits <= 2 && text[1 + digits] == 'd' ? digits + 2 : 0;
}

int pt_frame_path_places(const char *pattern)
{
    int count = 0;
    for (const char *at = pattern; *at; at++) {
        count += measure_place(at) > 0;
    }
    return count;
}

void pt_frame_path_fill(const char *pattern, int frame, pt_buffer *path)
{
    for (const char *at = pattern; *at;) {
        const size_t length = measure_place(at);
        if (length > 0) {
            pt_buffer_printf(path, "%0*d", (int)strtol(at + 1, NULL, 10), frame);
            at += length;
        } else {
            pt_buffer_append(path, at++, 1);
        }
    }
}

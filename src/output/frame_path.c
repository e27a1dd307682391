#include "output/frame_path.h"

#include <stdlib.h>
#include <string.h>

#include "base/limits.h"
#include "os/file.h"

static const char DIGITS[] = "0123456789";

/* The length of the placeholder that starts the text, or 0. */
static size_t placeholder_length(const char *text)
{
    if (*text != '%') {
        return 0;
    }
    const size_t digits = strspn(text + 1, DIGITS);
    return digits <= 2 && text[1 + digits] == 'd' ? digits + 2 : 0;
}

int pt_frame_path_placeholder_count(const char *pattern)
{
    int count = 0;
    for (const char *at = pattern; *at; at++) {
        count += placeholder_length(at) > 0;
    }
    return count;
}

void pt_frame_path_format(const char *pattern, int frame, pt_buffer *path)
{
    for (const char *at = pattern; *at;) {
        const size_t length = placeholder_length(at);
        if (length > 0) {
            pt_buffer_printf(path, "%0*d", (int)strtol(at + 1, NULL, 10), frame);
            at += length;
        } else {
            pt_buffer_append(path, at++, 1);
        }
    }
}

int pt_frame_path_folder_length(const char *pattern)
{
    int length = 0;
    for (int at = 0; pattern[at] && placeholder_length(pattern + at) == 0; at++) {
        length = pattern[at] == '/' ? at + 1 : length;
    }
    return length;
}

/* Digits may follow the placeholder in the pattern itself, so each length of the number is tried. */
int pt_frame_path_number(const char *pattern, const char *name)
{
    size_t at = 0;
    while (pattern[at] && pattern[at] == name[at] && placeholder_length(pattern + at) == 0) {
        at++;
    }
    pt_buffer filled = {0};
    int found = -1;
    for (int frame = 0; found < 0 && frame < PT_MAX_FRAMES && strspn(name + at, DIGITS) > 0; at++) {
        frame = 10 * frame + (name[at] - '0');
        pt_buffer_clear(&filled);
        pt_frame_path_format(pattern, frame, &filled);
        const char *path = pt_buffer_text(&filled);
        found = strcspn(path, "/") == strlen(name) && strncmp(path, name, strlen(name)) == 0 ? frame : -1;
    }
    pt_buffer_release(&filled);
    return found;
}

const char *pt_frame_path_last_number(const char *path)
{
    const char *last = path + strlen(path);
    for (const char *at = strpbrk(pt_path_base_name(path), DIGITS); at;
         at = strpbrk(at + strspn(at, DIGITS), DIGITS)) {
        last = at;
    }
    return last;
}

bool pt_frame_paths_differ_only_in_number(const char *a, const char *b)
{
    const char *in_a = pt_frame_path_last_number(a);
    const char *in_b = pt_frame_path_last_number(b);
    return in_a - a == in_b - b && strncmp(a, b, (size_t)(in_a - a)) == 0 &&
           strcmp(in_a + strspn(in_a, DIGITS), in_b + strspn(in_b, DIGITS)) == 0;
}

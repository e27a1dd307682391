#include "api/open_options.h"

#include <stdio.h>
#include <string.h>

#include "base/limits.h"
#include "base/text.h"
#include "os/cpu.h"

static bool read_option(const char *name, const char *value, pt_open_options *options)
{
    if (strcmp(name, "threads") == 0) {
        return pt_text_to_int(value, &options->threads) && options->threads >= 1 &&
               options->threads <= PT_MAX_THREADS;
    }
    if (strcmp(name, "up") == 0) {
        const int choice = pt_text_choice(value, PT_UP_AXIS_NAMES);
        options->load.up = (pt_up_axis)pt_max(choice, 0);
        return choice >= 0;
    }
    const int choice = pt_text_choice(value, "off|on");
    options->load.outside_buffers = choice == 1;
    return strcmp(name, "outside-buffers") == 0 && choice >= 0;
}

pt_status pt_open_options_parse(const char *text, pt_open_options *options, pt_error *error)
{
    *options = (pt_open_options){.threads = pt_cpu_count()};
    while (*(text += strspn(text, " "))) {
        const int length = (int)strcspn(text, " ");
        char word[64];
        const bool fits = snprintf(word, sizeof word, "%.*s", length, text) < (int)sizeof word;
        char *value = word;
        const char *name = strsep(&value, "=");
        if (!fits || !value || !read_option(name, value, options)) {
            return pt_fail(
                error, PT_BAD_INPUT,
                "the options are threads=1..%d, up=auto|y|z and outside-buffers=on|off, not \"%.*s\"",
                PT_MAX_THREADS, length, text);
        }
        text += length;
    }
    return PT_OK;
}

#include "api/open_options.h"

#include <stdio.h>
#include <string.h>

#include "base/limits.h"
#include "base/text.h"
#include "io/motion/array_options.h"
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
    pt_array_options arrays = options->load.arrays;
    if (pt_array_options_set(&arrays, name, value)) {
        options->load.arrays.rate = arrays.rate;
        if (arrays.layout || arrays.skeleton) {
            snprintf(arrays.layout ? options->layout : options->skeleton, PT_MAX_OPTION_BYTES, "%s", value);
        }
        return true;
    }
    const int choice = pt_text_choice(value, "off|on");
    options->load.outside_buffers = choice == 1;
    return strcmp(name, "outside-buffers") == 0 && choice >= 0;
}

/* Copies the word at the start of the text, without its quotes, and returns its length in the text. Between
 * double quotes, a backslash escapes the next character. `word` is left empty if it is too long or a quote is
 * open. */
static int read_word(const char *text, char word[PT_MAX_OPTION_BYTES])
{
    bool is_quoted = false;
    int length = 0;
    int copied = 0;
    for (; text[length] && (is_quoted || text[length] != ' ') && copied < PT_MAX_OPTION_BYTES; length++) {
        if (text[length] == '"') {
            is_quoted = !is_quoted;
        } else {
            length += is_quoted && text[length] == '\\' && text[length + 1];
            word[copied++] = text[length];
        }
    }
    word[is_quoted || copied == PT_MAX_OPTION_BYTES ? 0 : copied] = '\0';
    return length;
}

pt_status pt_open_options_parse(const char *text, pt_open_options *options, pt_error *error)
{
    *options = (pt_open_options){.threads = pt_cpu_count()};
    while (*(text += strspn(text, " "))) {
        char word[PT_MAX_OPTION_BYTES];
        const int length = read_word(text, word);
        char *value = word;
        const char *name = strsep(&value, "=");
        if (!value || !read_option(name, value, options)) {
            return pt_fail(error, PT_BAD_INPUT,
                           "the options are threads=1..%d, up=auto|y|z, rate=FPS, layout=" PT_LAYOUT_NAMES
                           ", skeleton=FILE and outside-buffers=on|off, not \"%.*s\"",
                           PT_MAX_THREADS, length, text);
        }
        text += length;
    }
    if (options->layout[0] && options->skeleton[0]) {
        return pt_fail(error, PT_BAD_INPUT,
                       "layout= and skeleton= both describe an array's joints; give one of them");
    }
    return PT_OK;
}

pt_load_options pt_open_options_load(const pt_open_options *options)
{
    pt_load_options load = options->load;
    load.arrays.layout = options->layout[0] ? options->layout : NULL;
    load.arrays.skeleton = options->skeleton[0] ? options->skeleton : NULL;
    return load;
}

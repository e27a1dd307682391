/* One use of a command, and the readers that turn its words into values. A reader fails into call->error. */
#ifndef PT_COMMANDS_CALL_H
#define PT_COMMANDS_CALL_H

#include "commands/words.h"
#include "editor/undo.h"

typedef struct pt_command_table pt_command_table;

/* The parser has already counted the arguments, and checked the options' names. */
typedef struct pt_call {
    const pt_command_table *table;
    pt_editor *editor;
    void *context; /* of the command's group */
    const char *line;
    int count; /* of the arguments */
    const pt_word *arguments;
    int option_count;
    const pt_word *options;
    pt_undo_flags *undo; /* for the command to set */
    pt_error *error;
} pt_call;

/* For `return pt_call_fail(call, FORMAT, ...)` when the user's words are wrong. */
#define pt_call_fail(call, ...) pt_fail((call)->error, PT_BAD_INPUT, __VA_ARGS__)

static inline const char *pt_call_text(const pt_call *call, int argument)
{
    return call->arguments[argument].text;
}

/* The text of an optional argument, or the fallback if the argument was left out. */
static inline const char *pt_call_text_or(const pt_call *call, int argument, const char *fallback)
{
    return argument < call->count ? pt_call_text(call, argument) : fallback;
}

/* The value of an option, or the fallback if the option was not given. */
const char *pt_call_option(const pt_call *call, const char *name, const char *fallback);

pt_status pt_call_number(const pt_call *call, const char *text, double *number);
pt_status pt_call_factor(const pt_call *call, const char *text, float *factor); /* from 0 to 1 */
pt_status pt_call_switch(const pt_call *call, const char *text, bool *on);      /* on|off */

/* A whole number from 1 to `max`. The error calls the number `what`. */
pt_status pt_call_count(const pt_call *call, const char *text, const char *what, int max, int *count);

/* The index of `text` among choices such as "x|y|z". */
pt_status pt_call_choice(const pt_call *call, const char *text, const char *choices, int *choice);

/* pt_call_choice for an argument. If the argument was left out, *choice stays as it is. */
pt_status pt_call_choice_argument(const pt_call *call, int argument, const char *choices, int *choice);

/* Three arguments. */
pt_status pt_call_vec3(const pt_call *call, int first_argument, pt_vec3 *v);

/* An option's "MIN:MAX", or "N" for -N:N, in degrees. */
pt_status pt_call_degree_range(const pt_call *call, const char *option, const char *text, double range[2]);

/* Each of these four leaves the value as it is if the option was not given. */
pt_status pt_call_float_option(const pt_call *call, const char *name, float *number);
pt_status pt_call_factor_option(const pt_call *call, const char *name, float *factor);
pt_status pt_call_choice_option(const pt_call *call, const char *name, const char *choices, int *choice);
pt_status pt_call_switch_option(const pt_call *call, const char *name, bool *on);

#define PT_AXIS_USAGE "[x=N] [y=N] [z=N]"

/* Replaces the components of a vector that the options x, y and z give. */
pt_status pt_call_axis_options(const pt_call *call, pt_vec3 *v);

/* Fails for the path "-" if standard output is not free. */
pt_status pt_call_check_output_path(const pt_call *call, const char *path);

#endif

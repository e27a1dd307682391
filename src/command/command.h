/* Commands: the one way in for keys, the prompt and scripts. One table also yields help and completion. */
#ifndef PT_COMMAND_H
#define PT_COMMAND_H

#include "base/vec3.h"
#include "command/words.h"
#include "rig/pose.h"

typedef struct pt_editor pt_editor;

/* What a command says of itself as it runs, for undo. */
typedef struct pt_traits {
    bool own_undo;   /* it goes through the history itself, or runs another command, so it makes no step */
    bool only_views; /* a change of the current action makes no step */
    bool pushes;     /* it makes a step even if only a target moved, and its repeats may join that step */
} pt_traits;

/* One use of a command, with its arguments counted and its options' names checked. */
typedef struct pt_call {
    pt_editor *editor;
    void *context; /* what the command's group was registered with */
    const char *line;
    int count;
    const pt_word *arguments;
    int option_count;
    const pt_word *options;
    pt_traits *traits;
    pt_error *error;
} pt_call;

typedef struct pt_command {
    const char *name; /* one word or two */

    /* Shown in help, and read by the parser: "[...]" is optional, "name=" is an option, and a final "..."
     * takes the rest of the line, but for any options that it names. JOINT, ACTION, COMMAND and "a|b" guide
     * completion. */
    const char *usage;
    const char *summary;

    /* It changes the document through editor->document. If it fails, all that it changed is put back. */
    pt_status (*run)(const pt_call *call);
} pt_command;

typedef struct pt_command_group {
    const char *title;
    const pt_command *commands; /* ends with a zeroed entry */
    void *context;
} pt_command_group;

/* Runs one line. If it changed the document, that is one undo step. */
pt_status pt_command_run(pt_editor *editor, const char *line, pt_error *error);

/* Runs lines until one fails, whose number the error gives after `name`, or until `quit`. */
pt_status pt_command_run_script(pt_editor *editor, const char *name, const char *text, size_t size,
                                pt_error *error);

/* Appends the usage and summary of every command, or of those whose name starts with the word `topic`. */
pt_status pt_command_help(const pt_editor *editor, const char *topic, pt_buffer *text, pt_error *error);

/* Fails for a word that starts no command, suggesting the nearest that does. */
pt_status pt_command_fail_unknown(const pt_editor *editor, const char *word, pt_error *error);

/* The helpers of commands. Each reports to call->error and says whether it succeeded. */
bool pt_call_number(const pt_call *call, const char *text, double *number);
bool pt_call_share(const pt_call *call, const char *text, float *share); /* from 0 to 1 */
bool pt_call_vec3(const pt_call *call, int first_argument, pt_vec3 *v);
bool pt_call_active_joint(const pt_call *call, int *joint);

#define PT_AXIS_USAGE "[x=N] [y=N] [z=N]"

/* Puts those options in place of parts of a vector. */
bool pt_call_axis_options(const pt_call *call, pt_vec3 *v);

/* An option's "MIN:MAX", or "N" for -N:N, in degrees. */
bool pt_call_degree_range(const pt_call *call, const char *option, const char *text, double range[2]);

/* By name, or "." for the active one. */
bool pt_call_joint(const pt_call *call, const char *text, int *joint);

/* A joint's channel in the active object's pose, made writable; NULL on failure. */
pt_channel *pt_call_edit_channel(const pt_call *call, int joint);

/* The place of `text` among choices such as "x|y|z". */
bool pt_call_choice(const pt_call *call, const char *text, const char *choices, int *choice);

/* The value of an option, or the fallback if it was not given. */
const char *pt_call_option(const pt_call *call, const char *name, const char *fallback);

static inline const char *pt_call_text(const pt_call *call, int argument)
{
    return call->arguments[argument].text;
}

#endif

/* One use of a command, and the readers that turn its words into values. */
#ifndef PT_COMMANDS_CALL_H
#define PT_COMMANDS_CALL_H

#include "base/vec3.h"
#include "commands/words.h"
#include "model/pose.h"

typedef struct pt_editor pt_editor;

/* What a command says of itself as it runs, for undo. */
typedef struct pt_undo_flags {
    bool manages_history; /* it goes through the history itself, or runs another command, so it makes no step
                           */
    bool changes_view_only; /* a change of the current action makes no step */
    bool is_repeatable; /* it makes a step even if only a target moved, and its repeats may join that step */
} pt_undo_flags;

/* Its arguments have been counted, and its options' names checked. */
typedef struct pt_call {
    pt_editor *editor;
    void *context; /* what the command's group was registered with */
    const char *line;
    int count;
    const pt_word *arguments;
    int option_count;
    const pt_word *options;
    pt_undo_flags *undo;
    pt_error *error;
} pt_call;

/* Each reader reports to call->error and says whether it succeeded. It fails by returning this, which is
 * false. */
#define pt_call_fail(call, ...) (pt_error_set((call)->error, PT_BAD_INPUT, __VA_ARGS__), false)

/* A whole number from 1 to `most`. The error calls it `what`. */
bool pt_call_count(const pt_call *call, const char *text, const char *what, int most, int *count);

bool pt_call_number(const pt_call *call, const char *text, double *number);
bool pt_call_factor(const pt_call *call, const char *text, float *share); /* from 0 to 1 */
bool pt_call_vec3(const pt_call *call, int first_argument, pt_vec3 *v);
bool pt_call_check_output_path(const pt_call *call, const char *path); /* which "-" may not be */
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

/* Fails for a joint that is frozen. */
bool pt_call_may_turn(const pt_call *call, int joint);

/* The place of `text` among choices such as "x|y|z". */
bool pt_call_choice(const pt_call *call, const char *text, const char *choices, int *choice);

bool pt_call_switch(const pt_call *call, const char *text, bool *on); /* on|off */

/* The value of an option, or the fallback if it was not given. */
const char *pt_call_option(const pt_call *call, const char *name, const char *fallback);

/* Each leaves the value as it is if the option was not given. */
bool pt_call_float_option(const pt_call *call, const char *name, float *number);
bool pt_call_factor_option(const pt_call *call, const char *name, float *share);
bool pt_call_choice_option(const pt_call *call, const char *name, const char *choices, int *choice);
bool pt_call_switch_option(const pt_call *call, const char *name, bool *on);

static inline const char *pt_call_text(const pt_call *call, int argument)
{
    return call->arguments[argument].text;
}

/* The same for an argument that may be left out. */
static inline const char *pt_call_text_or(const pt_call *call, int argument, const char *fallback)
{
    return argument < call->count ? pt_call_text(call, argument) : fallback;
}

#endif

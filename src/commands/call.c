#include "commands/call.h"

#include <string.h>
#include <strings.h>

#include "base/text.h"

const char *pt_call_option(const pt_call *call, const char *name, const char *fallback)
{
    for (int i = call->option_count - 1; i >= 0; i--) {
        const pt_word *option = &call->options[i];
        if ((size_t)option->name_length == strlen(name) &&
            strncasecmp(option->text, name, strlen(name)) == 0) {
            return option->text + option->name_length + 1;
        }
    }
    return fallback;
}

pt_status pt_call_number(const pt_call *call, const char *text, double *number)
{
    if (!pt_text_to_number(text, number)) {
        return pt_call_fail(call, "\"%s\" is not a finite number%s", text,
                            strchr(text, ',') ? "; decimals take a point, and a space parts numbers" : "");
    }
    return PT_OK;
}

pt_status pt_call_factor(const pt_call *call, const char *text, float *factor)
{
    double number = 0;
    if (pt_call_number(call, text, &number) != PT_OK) {
        return call->error->status;
    }
    if (number < 0 || number > 1) {
        return pt_call_fail(call, "%s is not from 0 to 1", text);
    }
    *factor = (float)number;
    return PT_OK;
}

pt_status pt_call_switch(const pt_call *call, const char *text, bool *on)
{
    int choice = 0;
    if (pt_call_choice(call, text, "on|off", &choice) != PT_OK) {
        return call->error->status;
    }
    *on = choice == 0;
    return PT_OK;
}

pt_status pt_call_count(const pt_call *call, const char *text, const char *what, int max, int *count)
{
    if (!pt_text_to_int(text, count) || *count < 1 || *count > max) {
        return pt_call_fail(call, "%s must be a whole number from 1 to %d, not \"%s\"", what, max, text);
    }
    return PT_OK;
}

pt_status pt_call_choice(const pt_call *call, const char *text, const char *choices, int *choice)
{
    const int found = pt_text_choice(text, choices);
    if (found < 0) {
        return pt_call_fail(call, "\"%s\" is not one of %s", text, choices);
    }
    *choice = found;
    return PT_OK;
}

pt_status pt_call_choice_argument(const pt_call *call, int argument, const char *choices, int *choice)
{
    return argument < call->count ? pt_call_choice(call, pt_call_text(call, argument), choices, choice)
                                  : PT_OK;
}

pt_status pt_call_vec3(const pt_call *call, int first_argument, pt_vec3 *v)
{
    double components[3] = {0};
    for (int i = 0; i < 3; i++) {
        if (pt_call_number(call, pt_call_text(call, first_argument + i), &components[i]) != PT_OK) {
            return call->error->status;
        }
    }
    *v = (pt_vec3){(float)components[0], (float)components[1], (float)components[2]};
    return PT_OK;
}

pt_status pt_call_degree_range(const pt_call *call, const char *option, const char *text, double range[2])
{
    double ends[2] = {0};
    const int count = pt_text_to_numbers(text, ':', ends, 2);
    range[0] = count == 1 ? -ends[0] : ends[0];
    range[1] = count == 1 ? ends[0] : ends[1];
    if (count < 1 || range[0] > range[1] || range[0] < -180 || range[1] > 180) {
        return pt_call_fail(call, "%s must be MIN:MAX within -180:180 degrees, or N for -N:N, not \"%s\"",
                            option, text);
    }
    return PT_OK;
}

pt_status pt_call_float_option(const pt_call *call, const char *name, float *number)
{
    const char *text = pt_call_option(call, name, NULL);
    double read = (double)*number;
    if (text && pt_call_number(call, text, &read) != PT_OK) {
        return call->error->status;
    }
    *number = (float)read;
    return PT_OK;
}

pt_status pt_call_factor_option(const pt_call *call, const char *name, float *factor)
{
    const char *text = pt_call_option(call, name, NULL);
    return text ? pt_call_factor(call, text, factor) : PT_OK;
}

pt_status pt_call_choice_option(const pt_call *call, const char *name, const char *choices, int *choice)
{
    const char *text = pt_call_option(call, name, NULL);
    return text ? pt_call_choice(call, text, choices, choice) : PT_OK;
}

pt_status pt_call_switch_option(const pt_call *call, const char *name, bool *on)
{
    const char *text = pt_call_option(call, name, NULL);
    return text ? pt_call_switch(call, text, on) : PT_OK;
}

pt_status pt_call_axis_options(const pt_call *call, pt_vec3 *v)
{
    if (pt_call_float_option(call, "x", &v->x) != PT_OK || pt_call_float_option(call, "y", &v->y) != PT_OK) {
        return call->error->status;
    }
    return pt_call_float_option(call, "z", &v->z);
}

pt_status pt_call_check_output_path(const pt_call *call, const char *path)
{
    if (strcmp(path, "-") == 0 && !call->editor->owns_stdout) {
        return pt_call_fail(call, "standard output is %s; name a file",
                            call->editor->has_screen ? "the screen" : "taken");
    }
    return PT_OK;
}

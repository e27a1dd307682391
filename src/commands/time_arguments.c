#include "commands/time_arguments.h"

#include <stdio.h>

#include "base/limits.h"
#include "base/text.h"
#include "commands/coordinate_arguments.h"
#include "editor/seeking.h"

/* False unless the text is a number with an "f" after it. */
static bool read_frames(const char *text, double *frames)
{
    char number[64];
    const int length = snprintf(number, sizeof number, "%s", text);
    if (length >= (int)sizeof number || !pt_text_ends_with(number, "f")) {
        return false;
    }
    number[length - 1] = 0;
    return pt_text_to_number(number, frames);
}

/* False unless the text is a frame's number or a number of seconds. */
static bool read_time(const pt_editor *editor, const char *text, double *seconds)
{
    double frame = 0;
    if (!read_frames(text, &frame)) {
        return pt_text_to_number(text, seconds);
    }
    const pt_frame_grid grid = pt_editor_frame_grid(editor);
    *seconds = pt_frame_time(grid, frame);
    if (frame >= 0 && *seconds <= PT_MAX_SECONDS) {
        *seconds = (double)pt_action_frame_time(pt_editor_action(editor), grid, frame);
    }
    return true;
}

static pt_status check_seconds(const pt_call *call, const char *text, double number, float *seconds)
{
    if (number < 0 || number > PT_MAX_SECONDS) {
        return pt_call_fail(call, "%s is not a time from 0 to %d seconds", text, PT_MAX_SECONDS);
    }
    *seconds = (float)number;
    return PT_OK;
}

pt_status pt_call_seconds(const pt_call *call, const char *text, float *seconds)
{
    double number = 0;
    if (!read_time(call->editor, text, &number)) {
        return pt_call_number(call, text, &number); /* for its error */
    }
    return check_seconds(call, text, number, seconds);
}

pt_status pt_call_duration(const pt_call *call, const char *text, float *seconds)
{
    double frames = 0;
    if (read_frames(text, &frames)) {
        return check_seconds(call, text, frames / pt_editor_frame_grid(call->editor).rate, seconds);
    }
    return pt_call_seconds(call, text, seconds);
}

pt_status pt_call_duration_option(const pt_call *call, const char *name, float *seconds)
{
    const char *text = pt_call_option(call, name, NULL);
    return text ? pt_call_duration(call, text, seconds) : PT_OK;
}

pt_status pt_call_time_offset(const pt_call *call, const char *text, float *seconds)
{
    const double rate = pt_editor_frame_grid(call->editor).rate;
    double amount = 0;
    if (read_frames(text, &amount)) {
        amount /= rate;
        call->undo->is_repeatable = true;
    } else if (pt_call_amount(call, text, (float)(1 / rate), &amount) != PT_OK) {
        return call->error->status;
    }
    if (fabs(amount) > PT_MAX_SECONDS) {
        return pt_call_fail(call, "%s is past the limit of %d seconds", text, PT_MAX_SECONDS);
    }
    *seconds = (float)amount;
    return PT_OK;
}

static bool read_range(const pt_editor *editor, const char *text, double ends[2])
{
    char first[64];
    const size_t length = strcspn(text, ":");
    snprintf(first, sizeof first, "%.*s", (int)length, text);
    return length < sizeof first && read_time(editor, first, &ends[0]) &&
           read_time(editor, text[length] ? text + length + 1 : text, &ends[1]);
}

pt_status pt_call_time_range(const pt_call *call, int argument, pt_time_range *range)
{
    double ends[2] = {(double)call->editor->time, (double)call->editor->time};
    if (argument < call->count && (!read_range(call->editor, pt_call_text(call, argument), ends) ||
                                   ends[0] < 0 || ends[1] < ends[0] || ends[1] > PT_MAX_SECONDS)) {
        return pt_call_fail(call, "\"%s\" is neither a time nor FROM:TO, in seconds or in frames such as 12f",
                            pt_call_text(call, argument));
    }
    *range = (pt_time_range){(float)ends[0], (float)ends[1]};
    return PT_OK;
}

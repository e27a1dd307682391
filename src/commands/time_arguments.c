#include "commands/time_arguments.h"

#include "base/limits.h"
#include "base/text.h"
#include "commands/coordinate_arguments.h"

pt_status pt_call_seconds(const pt_call *call, const char *text, float *seconds)
{
    double number = 0;
    if (pt_call_number(call, text, &number) != PT_OK) {
        return call->error->status;
    }
    if (number < 0 || number > PT_MAX_SECONDS) {
        return pt_call_fail(call, "%s is not a time from 0 to %d seconds", text, PT_MAX_SECONDS);
    }
    *seconds = (float)number;
    return PT_OK;
}

pt_status pt_call_time_offset(const pt_call *call, const char *text, float *seconds)
{
    double amount = 0;
    if (pt_call_amount(call, text, (float)(1 / call->editor->document->settings.fps), &amount) != PT_OK) {
        return call->error->status;
    }
    if (fabs(amount) > PT_MAX_SECONDS) {
        return pt_call_fail(call, "%s is past the limit of %d seconds", text, PT_MAX_SECONDS);
    }
    *seconds = (float)amount;
    return PT_OK;
}

pt_status pt_call_time_range(const pt_call *call, int argument, pt_time_range *range)
{
    double ends[2] = {(double)call->editor->time, 0};
    const int count =
        argument < call->count ? pt_text_to_numbers(pt_call_text(call, argument), ':', ends, 2) : 1;
    ends[1] = count == 1 ? ends[0] : ends[1];
    if (count == 0 || ends[0] < 0 || ends[1] < ends[0] || ends[1] > PT_MAX_SECONDS) {
        return pt_call_fail(call, "\"%s\" is neither a time nor FROM:TO, in seconds",
                            pt_call_text(call, argument));
    }
    *range = (pt_time_range){(float)ends[0], (float)ends[1]};
    return PT_OK;
}

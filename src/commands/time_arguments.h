/* Readers of the arguments that say when. */
#ifndef PT_COMMANDS_TIME_ARGUMENTS_H
#define PT_COMMANDS_TIME_ARGUMENTS_H

#include "commands/call.h"

pt_status pt_call_seconds(const pt_call *call, const char *text, float *seconds);

/* Seconds, which may be negative, or "step" or "-step" for one frame. */
pt_status pt_call_time_offset(const pt_call *call, const char *text, float *seconds);

/* An argument's "FROM:TO" or single time; the current time if the argument was left out. */
pt_status pt_call_time_range(const pt_call *call, int argument, pt_time_range *range);

#endif

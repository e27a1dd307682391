/* Readers of the arguments that say when. Each takes seconds, or frames as in "12f". */
#ifndef PT_COMMANDS_TIME_ARGUMENTS_H
#define PT_COMMANDS_TIME_ARGUMENTS_H

#include "commands/call.h"

/* A point in time. */
pt_status pt_call_seconds(const pt_call *call, const char *text, float *seconds);

/* A length of time. */
pt_status pt_call_duration(const pt_call *call, const char *text, float *seconds);

/* pt_call_duration for an option. If the option was not given, *seconds stays as it is. */
pt_status pt_call_duration_option(const pt_call *call, const char *name, float *seconds);

/* A length of time which may be negative, or "step" or "-step" for one frame. */
pt_status pt_call_time_offset(const pt_call *call, const char *text, float *seconds);

/* An argument's "FROM:TO" or single time; the current time if the argument was left out. */
pt_status pt_call_time_range(const pt_call *call, int argument, pt_time_range *range);

#endif

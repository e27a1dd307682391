/* How commands say when. Each reader reports to call->error and says whether it succeeded. */
#ifndef PT_COMMANDS_TIME_ARGUMENTS_H
#define PT_COMMANDS_TIME_ARGUMENTS_H

#include "editor/editor.h"

bool pt_call_seconds(const pt_call *call, const char *text, float *seconds);

/* Seconds, or "step" or "-step" for a frame; it may be negative. */
bool pt_call_time_offset(const pt_call *call, const char *text, float *seconds);

/* "A:B" or one time, in that argument; if there is none, the present time. */
bool pt_call_time_range(const pt_call *call, int argument, pt_time_range *period);

#endif

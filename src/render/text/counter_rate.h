/* The frames that a picture's counter counts. */
#ifndef PT_RENDER_TEXT_COUNTER_RATE_H
#define PT_RENDER_TEXT_COUNTER_RATE_H

#include "model/document.h"

/* Frames a second: an array's own, so that a number indexes the array, or else the output's. */
static inline double pt_counter_rate(const pt_document *document, const pt_render_settings *settings)
{
    const pt_action *action = pt_document_action_of(document, 0);
    return action && action->raw ? (double)action->raw->fps : settings->fps;
}

#endif

/* A curve as JSON, for scripts. */
#ifndef PT_EDITOR_CURVES_CURVE_JSON_H
#define PT_EDITOR_CURVES_CURVE_JSON_H

#include "anim/channels.h"
#include "base/buffer.h"

typedef struct pt_curve_excerpt {
    const char *property_name; /* as users type it */
    pt_time_range range;
    double fps; /* of the samples; 0 for none */
} pt_curve_excerpt;

/* Appends one line. The buffer fails if memory runs out. */
void pt_channels_write_json(const pt_channels *channels, const pt_curve_excerpt *excerpt, pt_buffer *json);

#endif

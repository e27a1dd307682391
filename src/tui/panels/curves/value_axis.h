/* The values that the height of the curve editor spans, and the round numbers among them. */
#ifndef PT_TUI_PANELS_CURVES_VALUE_AXIS_H
#define PT_TUI_PANELS_CURVES_VALUE_AXIS_H

#include "anim/channels.h"

typedef struct pt_value_range {
    float low, high;
} pt_value_range;

/* Some consecutive channels. */
typedef struct pt_channel_run {
    int first, count;
} pt_channel_run;

/* The least and the greatest value of some channels, from the first to the last time of a span. */
pt_value_range pt_channels_extent(const pt_channels *channels, pt_channel_run run, pt_time_range span);

/* A range that shows an extent with a margin, and is no smaller than `least`. It is `shown` if that still
 * does so well, so that the scale does not shift with every edit. */
pt_value_range pt_value_range_fit(pt_value_range shown, pt_value_range extent, float least);

/* The smallest of 1, 2, 5, 10 and so on that divides the range into at most `count` parts. For angles it is a
 * part of a right angle, or a multiple of one. */
double pt_value_range_tick(pt_value_range range, int count, bool is_angle);

/* The decimals that it takes to show a difference of this size. */
int pt_decimals_for(double difference);

#endif

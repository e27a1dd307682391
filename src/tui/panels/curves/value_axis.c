#include "tui/panels/curves/value_axis.h"

#include <stdlib.h>

enum { EXTENT_SAMPLES = 200 };

static void include(pt_value_range *extent, const float *values, pt_channel_run run)
{
    for (int i = run.first; i < run.first + run.count; i++) {
        *extent = (pt_value_range){pt_minf(values[i], extent->low), pt_maxf(values[i], extent->high)};
    }
}

pt_value_range pt_channels_extent(const pt_channels *channels, pt_channel_run run, pt_time_range span)
{
    pt_value_range extent = {INFINITY, -INFINITY};
    const int end = pt_curve_keys_up_to(&channels->curve, span.last);
    for (int key = pt_curve_keys_up_to(&channels->curve, span.first); key < end; key++) {
        include(&extent, pt_channels_key(channels, key), run);
    }
    float *values = calloc((size_t)channels->count, sizeof *values);
    for (int i = 0; values && i <= EXTENT_SAMPLES; i++) {
        pt_channels_sample(channels, span.first + (span.last - span.first) * (float)i / EXTENT_SAMPLES,
                           values);
        include(&extent, values, run);
    }
    free(values);
    return extent.low <= extent.high ? extent : (pt_value_range){0, 0};
}

pt_value_range pt_value_range_fit(pt_value_range shown, pt_value_range extent, float least)
{
    /* Floats cannot tell apart values that are near each other and far from zero. */
    const float resolution = 1e-4F * pt_maxf(fabsf(extent.low), fabsf(extent.high));
    const float size = pt_maxf(extent.high - extent.low, pt_maxf(least, resolution));
    const float shown_size = shown.high - shown.low;
    const float edge = 0.02F * shown_size;
    if (extent.low > shown.low + edge && extent.high < shown.high - edge && size > shown_size / 3) {
        return shown;
    }
    const float middle = extent.low / 2 + extent.high / 2;
    return (pt_value_range){middle - 0.6F * size, middle + 0.6F * size};
}

double pt_value_range_tick(pt_value_range range, int count, bool is_angle)
{
    const double least = ((double)range.high - (double)range.low) / pt_max(count, 1);
    if (is_angle && least > 10) {
        double tick = least <= 30 ? 15 : 45;
        while (tick < least && isfinite(tick)) {
            tick *= 2;
        }
        return tick;
    }
    const double power = pt_pow(10, floor(pt_log2(least) / pt_log2(10)));
    if (2 * power >= least) {
        return power >= least ? power : 2 * power;
    }
    return 5 * power >= least ? 5 * power : 10 * power;
}

int pt_decimals_for(double difference)
{
    int decimals = 0;
    while (decimals < 9 && difference * pt_pow(10, decimals) < 0.999) {
        decimals++;
    }
    return decimals;
}

#include "editor/curves/curve_json.h"

#include <stdlib.h>

#include "base/text.h"
#include "io/common/json_write.h"

static void write_numbers(pt_buffer *json, const char *name, const float *numbers, int count)
{
    pt_buffer_printf(json, ",\"%s\":", name);
    pt_json_write_floats(json, numbers, count);
}

static void open_timed(pt_buffer *json, bool is_first, double time)
{
    pt_buffer_printf(json, "%s{\"time\":", is_first ? "" : ",");
    pt_json_write_number(json, time);
}

/* `numbers` is scratch for one value. */
static void write_keys(const pt_channels *channels, pt_time_range range, float *numbers, pt_buffer *json)
{
    const pt_curve *curve = &channels->curve;
    const int first = pt_curve_keys_up_to(curve, range.first - PT_KEY_TOLERANCE);
    const int end = pt_curve_keys_up_to(curve, range.last + PT_KEY_TOLERANCE);
    pt_buffer_append_text(json, ",\"keys\":[");
    for (int key = first; key < end; key++) {
        const pt_easing in = pt_curve_easing(curve, key, PT_TANGENT_IN);
        const pt_easing out = pt_curve_easing(curve, key, PT_TANGENT_OUT);
        open_timed(json, key == first, (double)curve->times[key]);
        write_numbers(json, "value", pt_channels_key(channels, key), channels->count);
        pt_channels_slopes(channels, key, PT_TANGENT_IN, numbers);
        write_numbers(json, "in", numbers, channels->count);
        pt_channels_slopes(channels, key, PT_TANGENT_OUT, numbers);
        write_numbers(json, "out", numbers, channels->count);
        pt_json_write_text_field(json, "interpolation", pt_interpolation_name(pt_curve_mode(curve, key)));
        pt_json_write_field(json, "ease_in", (double)in.ease);
        pt_json_write_field(json, "ease_out", (double)out.ease);
        pt_json_write_field(json, "overshoot", (double)in.overshoot);
        pt_json_write_field(json, "anticipation", (double)out.overshoot);
        pt_buffer_append_text(json, "}");
    }
    pt_buffer_append_text(json, "]");
}

static void write_samples(const pt_channels *channels, const pt_curve_excerpt *excerpt, float *numbers,
                          pt_buffer *json)
{
    const double first = (double)excerpt->range.first;
    const int count = 1 + (int)(((double)excerpt->range.last - first) * excerpt->fps + 1e-3);
    pt_buffer_append_text(json, ",\"samples\":[");
    for (int i = 0; i < count; i++) {
        const double time = first + i / excerpt->fps;
        open_timed(json, i == 0, time);
        pt_channels_sample(channels, (float)time, numbers);
        write_numbers(json, "value", numbers, channels->count);
        pt_buffer_append_text(json, "}");
    }
    pt_buffer_append_text(json, "]");
}

void pt_channels_write_json(const pt_channels *channels, const pt_curve_excerpt *excerpt, pt_buffer *json)
{
    const pt_property_path path = channels->curve.path;
    float *numbers = calloc((size_t)channels->count, sizeof *numbers);
    if (!numbers) {
        json->failed = true;
        return;
    }
    pt_buffer_append_text(json, "{\"property\":");
    pt_json_write_text(json, excerpt->property_name);
    pt_json_write_text_field(json, "of", path.name ? path.name : path.bone);
    if (pt_property_is_rotation(path.property)) {
        pt_json_write_text_field(json, "order",
                                 pt_text_choice_name(PT_EULER_ORDER_NAMES, (int)channels->frame.order).text);
    }
    write_keys(channels, excerpt->range, numbers, json);
    if (excerpt->fps > 0) {
        write_samples(channels, excerpt, numbers, json);
    }
    pt_buffer_append_text(json, "}\n");
    free(numbers);
}

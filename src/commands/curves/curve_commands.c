/* Editing and printing one property's curve, as the curve editor does. */
#include <stdlib.h>

#include "base/text.h"
#include "commands/groups.h"
#include "commands/property_arguments.h"
#include "commands/time_arguments.h"
#include "editor/curves/curve_json.h"
#include "editor/curves/property_curve.h"

#define TARGET_USAGE "[order=" PT_EULER_ORDER_NAMES "] " PT_PROPERTY_USAGE
#define MODE_NAMES "slerp|nlerp|step|ease|smooth"

enum { MAX_SAMPLES = 1000 * 1000 };

static const double MAX_NUMBER = 1e12;

static pt_status read_target(const pt_call *call, pt_curve_target *target)
{
    int order = PT_EULER_ZYX;
    if (pt_call_property(call, &target->handle) != PT_OK ||
        pt_call_choice_option(call, "order", PT_EULER_ORDER_NAMES, &order) != PT_OK) {
        return call->error->status;
    }
    target->order = (pt_euler_order)order;
    if (pt_call_option(call, "order", NULL) && !pt_property_is_rotation(target->handle.property)) {
        return pt_call_fail(call, "%s is no rotation, and takes no order=", pt_call_text(call, 0));
    }
    return PT_OK;
}

/* An optional argument's time, or the current time. */
static pt_status read_time(const pt_call *call, int argument, float *time)
{
    *time = call->editor->time;
    return argument < call->count ? pt_call_seconds(call, pt_call_text(call, argument), time) : PT_OK;
}

static pt_status read_channel(const pt_call *call, int count, int *channel)
{
    const char *text = pt_call_option(call, "channel", NULL);
    *channel = text ? pt_text_choice(text, "x|y|z") : PT_ALL_CHANNELS;
    double number = 0;
    if (text && *channel < 0 && pt_text_to_number(text, &number) && number == floor(number) && number >= 0 &&
        number < count) {
        *channel = (int)number;
    }
    if (text && (*channel < 0 || *channel >= count)) {
        return pt_call_fail(call,
                            "%s has %d channel%s, named x, y, z or counted from 0; \"%s\" is none of them",
                            pt_call_text(call, 0), count, count == 1 ? "" : "s", text);
    }
    return PT_OK;
}

/* `handle` is as wide as the numbers that are wanted. */
static pt_status read_numbers(const pt_call *call, pt_property_handle handle, pt_key_part part,
                              const char *text, float *numbers)
{
    if (part != PT_KEY_PART_VALUE && pt_properties[handle.property].type == PT_VALUE_SWITCH) {
        return pt_call_fail(call, "%s is on or off, so its keys have no tangents", pt_call_text(call, 0));
    }
    const bool has_range = part == PT_KEY_PART_VALUE && !pt_property_is_rotation(handle.property);
    if ((has_range ? pt_call_property_value : pt_call_property_numbers)(call, handle, text, numbers) !=
        PT_OK) {
        return call->error->status;
    }
    for (int i = 0; i < handle.width; i++) {
        if (fabs((double)numbers[i]) > MAX_NUMBER) {
            return pt_call_fail(call, "%s is beyond %g", text, MAX_NUMBER);
        }
    }
    return PT_OK;
}

/* The value comes first, since it may add the key. */
static pt_status set_parts(const pt_call *call, pt_curve_target target, pt_key_change change, int count,
                           float *numbers)
{
    static const struct {
        const char *option;
        pt_key_part part;
    } PARTS[] = {{"value", PT_KEY_PART_VALUE}, {"in", PT_KEY_PART_IN}, {"out", PT_KEY_PART_OUT}};
    pt_property_handle typed = target.handle;
    typed.width = change.channel == PT_ALL_CHANNELS ? count : 1;
    change.numbers = numbers;
    bool has_part = false;
    for (int i = 0; i < PT_COUNT_OF(PARTS); i++) {
        const char *text = pt_call_option(call, PARTS[i].option, NULL);
        change.part = PARTS[i].part;
        has_part |= text != NULL;
        if (text && (read_numbers(call, typed, change.part, text, numbers) != PT_OK ||
                     pt_editor_change_curve_key(call->editor, target, &change, call->error) != PT_OK)) {
            return call->error->status;
        }
    }
    return has_part ? PT_OK : pt_call_fail(call, "give value=, in= or out=");
}

static pt_status set(const pt_call *call)
{
    pt_curve_target target = {0};
    pt_key_change change = {0};
    if (read_target(call, &target) != PT_OK || read_time(call, 1, &change.time) != PT_OK ||
        pt_call_duration_option(call, "fade", &change.fade) != PT_OK) {
        return call->error->status;
    }
    if (change.fade > 0 && (!pt_call_option(call, "value", NULL) ||
                            pt_properties[target.handle.property].type == PT_VALUE_SWITCH)) {
        return pt_call_fail(call, "fade= spreads the change of a number, so it needs value=");
    }
    const int count = pt_channel_count(target.handle.property, target.handle.width);
    if (read_channel(call, count, &change.channel) != PT_OK) {
        return call->error->status;
    }
    call->undo->is_repeatable = true;
    float *numbers = calloc((size_t)count, sizeof *numbers);
    const pt_status status =
        numbers ? set_parts(call, target, change, count, numbers) : pt_fail_memory(call->error);
    free(numbers);
    return status;
}

static pt_status insert_key(const pt_call *call)
{
    pt_property_handle handle;
    float time = 0;
    if (pt_call_property(call, &handle) != PT_OK || read_time(call, 1, &time) != PT_OK) {
        return call->error->status;
    }
    return pt_editor_insert_curve_key(call->editor, handle, time, call->error);
}

static pt_status move_key(const pt_call *call)
{
    pt_property_handle handle;
    float offset = 0;
    float time = 0;
    if (pt_call_property(call, &handle) != PT_OK ||
        pt_call_time_offset(call, pt_call_text(call, 1), &offset) != PT_OK ||
        read_time(call, 2, &time) != PT_OK) {
        return call->error->status;
    }
    call->undo->is_repeatable = true;
    return pt_editor_move_curve_key(call->editor, handle, time, offset, call->error);
}

static pt_status delete_keys(const pt_call *call)
{
    pt_property_handle handle;
    pt_time_range range;
    if (pt_call_property(call, &handle) != PT_OK || pt_call_time_range(call, 1, &range) != PT_OK) {
        return call->error->status;
    }
    return pt_editor_delete_curve_keys(call->editor, handle, range, call->error);
}

static pt_status interpolate(const pt_call *call)
{
    static const pt_interpolation MODES[] = {PT_LINEAR, PT_NLERP, PT_STEP, PT_EASE, PT_SMOOTH};
    pt_property_handle handle;
    int choice = 0;
    pt_time_range range;
    if (pt_call_property(call, &handle) != PT_OK ||
        pt_call_choice_argument(call, 1, MODE_NAMES, &choice) != PT_OK ||
        pt_call_time_range(call, 2, &range) != PT_OK) {
        return call->error->status;
    }
    return pt_editor_interpolate_curve(call->editor, handle, range, MODES[choice], call->error);
}

static pt_status read_excerpt(const pt_call *call, const pt_curve *curve, pt_curve_excerpt *excerpt)
{
    const char *fps = pt_call_option(call, "fps", NULL);
    excerpt->range = (pt_time_range){pt_minf(curve->times[0], 0), curve->times[pt_count(curve->times) - 1]};
    if ((call->count > 1 && pt_call_time_range(call, 1, &excerpt->range) != PT_OK) ||
        (fps && pt_call_number(call, fps, &excerpt->fps) != PT_OK)) {
        return call->error->status;
    }
    if (fps && !(excerpt->fps > 0 &&
                 excerpt->fps * (double)(excerpt->range.last - excerpt->range.first) <= MAX_SAMPLES)) {
        return pt_call_fail(call, "fps must be above 0 and give %d samples at most, not %s", MAX_SAMPLES,
                            fps);
    }
    return PT_OK;
}

static pt_status print_curve(const pt_call *call)
{
    pt_curve_target target = {0};
    pt_channels channels;
    if (read_target(call, &target) != PT_OK ||
        pt_editor_channels(call->editor, target, &channels, call->error) != PT_OK) {
        return call->error->status;
    }
    const pt_choice_name name = pt_property_typed_name(target.handle.property);
    pt_curve_excerpt excerpt = {.property_name = name.text};
    pt_status status = read_excerpt(call, &channels.curve, &excerpt);
    if (status == PT_OK) {
        pt_buffer json = {0};
        pt_channels_write_json(&channels, &excerpt, &json);
        status = pt_editor_print(call->editor, &json, call->error);
    }
    pt_channels_release(&channels);
    return status;
}

const pt_command pt_curve_commands[] = {
    {"curve set",
     "PROPERTY [SECONDS] [value=VALUE] [in=SLOPES] [out=SLOPES] [channel=x|y|z|INDEX] "
     "[fade=SECONDS] " TARGET_USAGE,
     "Set the value or the slopes of one property's key, in all its channels or in one. A rotation is three "
     "Euler "
     "angles in degrees, which may go past 180. A value adds the key if there is none. With fade=, the keys "
     "within that time of it take part of the change.",
     set},
    {"curve key", "PROPERTY [SECONDS] " PT_PROPERTY_USAGE,
     "Add a key to one property without changing its motion, or key its unkeyed edit.", insert_key},
    {"curve move", "PROPERTY OFFSET [SECONDS] " PT_PROPERTY_USAGE,
     "Move one property's key by this many seconds. `step` is one frame.", move_key},
    {"curve delete", "PROPERTY [FROM:TO] " PT_PROPERTY_USAGE,
     "Delete one property's key at the current time, or its keys in a range.", delete_keys},
    {"curve interpolate", "PROPERTY " MODE_NAMES " [FROM:TO] " PT_PROPERTY_USAGE,
     "Set the interpolation from one property's keys to the following keys.", interpolate},
    {"print curve", "PROPERTY [FROM:TO] [fps=N] " TARGET_USAGE,
     "Print a property's keys with their values, slopes and easing, as JSON. With fps=, also print its value "
     "at "
     "each frame.",
     print_curve},
    {0},
};

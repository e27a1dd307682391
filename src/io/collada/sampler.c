/* Samplers: keys, and the curves between them. */
#include <string.h>

#include "base/bezier.h"
#include "base/limits.h"
#include "io/collada/animation.h"

/* A curved segment gets KEYS_PER_SECOND linear keys, and a linear rotation at most one key in
 * DEGREES_PER_KEY. */
static const float KEYS_PER_SECOND = 30;
static const float DEGREES_PER_KEY = 5;

/* How long before a key a step starts, in seconds. */
static const float STEP_SECONDS = 0.001F;

static float item(const pt_collada_array *array, int index, int component)
{
    return array->values[index * array->stride + component];
}

static bool has_tangents(const pt_collada_sampler *sampler, const pt_collada_array *tangents)
{
    return tangents->count >= sampler->times.count && tangents->stride >= sampler->values.stride;
}

/* A curve without its tangents, and the kinds that no exporter writes, are linear. */
static const uint8_t *read_interpolations(pt_xml *xml, const pt_xml_element *element,
                                          const pt_collada_sampler *sampler)
{
    const pt_xml_element *source =
        pt_xml_resolve(xml, pt_collada_input(element, "INTERPOLATION"), "source", "source");
    int count = 0;
    const char *const *names = pt_collada_read_names(xml, source, &count);
    const bool can_curve =
        has_tangents(sampler, &sampler->in_tangents) && has_tangents(sampler, &sampler->out_tangents);
    uint8_t *modes = pt_xml_allocate(xml, sampler->times.count, sizeof *modes);
    for (int key = 0; modes && count > 0 && key < sampler->times.count; key++) {
        const char *name = names[pt_min(key, count - 1)];
        if (strcmp(name, "STEP") == 0) {
            modes[key] = PT_COLLADA_STEP;
        } else if (can_curve && strcmp(name, "BEZIER") == 0) {
            modes[key] = PT_COLLADA_BEZIER;
        } else if (can_curve && strcmp(name, "HERMITE") == 0) {
            modes[key] = PT_COLLADA_HERMITE;
        }
    }
    return modes;
}

static void check_times(pt_xml *xml, const pt_xml_element *element, const pt_collada_array *times)
{
    for (int key = 0; !xml->failed && key < times->count; key++) {
        if (times->count > PT_MAX_FRAMES || fabsf(item(times, key, 0)) >= PT_MAX_SECONDS) {
            pt_xml_fail(xml, element, "a clip is past the limit of %d keys and %d s", PT_MAX_FRAMES,
                        PT_MAX_SECONDS);
        } else if (key > 0 && item(times, key, 0) < item(times, key - 1, 0) - PT_KEY_TOLERANCE) {
            pt_xml_fail(xml, element, "the sampler's times fall, from %g to %g",
                        (double)item(times, key - 1, 0), (double)item(times, key, 0));
        }
    }
}

static pt_collada_array read_tangents(pt_xml *xml, const pt_xml_element *element, const char *semantic)
{
    return pt_collada_read_array(
        xml, pt_xml_resolve(xml, pt_collada_input(element, semantic), "source", "source"));
}

const pt_collada_sampler *pt_collada_read_sampler(pt_xml *xml, const pt_xml_element *element)
{
    pt_collada_sampler *sampler = pt_xml_allocate(xml, 1, sizeof *sampler);
    if (!sampler) {
        return NULL;
    }
    sampler->times = pt_collada_read_array(xml, pt_collada_source(xml, element, "INPUT"));
    sampler->values = pt_collada_read_array(xml, pt_collada_source(xml, element, "OUTPUT"));
    sampler->in_tangents = read_tangents(xml, element, "IN_TANGENT");
    sampler->out_tangents = read_tangents(xml, element, "OUT_TANGENT");
    if (sampler->values.count != sampler->times.count) {
        pt_xml_fail(xml, element, "the sampler has %d times, but %d values", sampler->times.count,
                    sampler->values.count);
    }
    check_times(xml, element, &sampler->times);
    sampler->interpolations = read_interpolations(xml, element, sampler);
    return xml->failed || sampler->times.count == 0 ? NULL : sampler;
}

/* The Bezier control points from a key to the next. A tangent has a time and a value, or only a value. */
static void control_points(const pt_collada_sampler *sampler, int key, int component, double times[4],
                           double values[4])
{
    const bool is_hermite = sampler->interpolations[key] == PT_COLLADA_HERMITE;
    for (int end = 0; end < 2; end++) {
        times[3 * end] = (double)item(&sampler->times, key + end, 0);
        values[3 * end] = (double)item(&sampler->values, key + end, component);
    }
    for (int end = 0; end < 2; end++) {
        const pt_collada_array *tangents = end ? &sampler->in_tangents : &sampler->out_tangents;
        const bool has_time = tangents->stride >= 2 * sampler->values.stride;
        const double third = (end ? -1.0 : 1.0) / 3;
        const double value = (double)item(tangents, key + end, has_time ? 2 * component + 1 : component);
        double time = times[3 * end] + third * (times[3] - times[0]);
        if (has_time) {
            const double stated = (double)item(tangents, key + end, 2 * component);
            time = is_hermite ? times[3 * end] + third * stated : stated;
        }
        times[1 + end] = fmin(fmax(time, times[0]), times[3]);
        values[1 + end] = is_hermite ? values[3 * end] + third * value : value;
    }
}

static float sample_curve(const pt_collada_sampler *sampler, int key, int component, float time)
{
    double times[4];
    double values[4];
    control_points(sampler, key, component, times, values);
    return (float)pt_bezier(values, pt_bezier_solve(times, (double)time));
}

/* The last key at or before a time, or else the first. */
static int key_at(const pt_collada_sampler *sampler, float time)
{
    int key = 0;
    for (int high = sampler->times.count; key + 1 < high;) {
        const int middle = (key + high) / 2;
        *(item(&sampler->times, middle, 0) <= time ? &key : &high) = middle;
    }
    return key;
}

static bool holds_key(const pt_collada_sampler *sampler, int key, float time)
{
    return time <= item(&sampler->times, key, 0) || key + 1 == sampler->times.count ||
           sampler->interpolations[key] == PT_COLLADA_STEP;
}

pt_time_range pt_collada_blended_keys(const pt_collada_sampler *sampler, float time)
{
    const int key = key_at(sampler, time);
    if (holds_key(sampler, key, time)) {
        return (pt_time_range){time, time};
    }
    return (pt_time_range){item(&sampler->times, key, 0), item(&sampler->times, key + 1, 0)};
}

float pt_collada_sample(const pt_collada_sampler *sampler, int component, float time)
{
    const int key = key_at(sampler, time);
    const float start = item(&sampler->times, key, 0);
    const float value = item(&sampler->values, key, component);
    if (holds_key(sampler, key, time)) {
        return value;
    }
    if (sampler->interpolations[key] != PT_COLLADA_LINEAR) {
        return sample_curve(sampler, key, component, time);
    }
    const float factor = (time - start) / (item(&sampler->times, key + 1, 0) - start);
    return value + factor * (item(&sampler->values, key + 1, component) - value);
}

static bool is_constant(const pt_collada_sampler *sampler, int key)
{
    for (int component = 0; component < sampler->values.stride; component++) {
        double times[4];
        double values[4];
        control_points(sampler, key, component, times, values);
        if (values[1] != values[0] || values[2] != values[0] || values[3] != values[0]) {
            return false;
        }
    }
    return true;
}

/* Keys that are a frame apart already are left to the shortest rotation, since baked angles wrap around. */
static float count_segments(const pt_collada_sampler *sampler, bool is_angle, int key, float seconds)
{
    const float frames = ceilf(seconds * KEYS_PER_SECOND - 0.3F);
    if (sampler->interpolations[key] == PT_COLLADA_LINEAR && is_angle) {
        const int angle = sampler->values.stride - 1;
        const float degrees =
            fabsf(item(&sampler->values, key + 1, angle) - item(&sampler->values, key, angle));
        return pt_minf(frames, ceilf(degrees / DEGREES_PER_KEY));
    }
    return sampler->interpolations[key] >= PT_COLLADA_BEZIER && !is_constant(sampler, key) ? frames : 1;
}

static void add_time(float time, pt_time_range range, pt_buffer *times)
{
    time = pt_clampf(time, range.first, range.last);
    pt_buffer_append(times, &time, sizeof time);
}

void pt_collada_list_times(const pt_collada_sampler *sampler, bool is_angle, pt_time_range range,
                           pt_buffer *times)
{
    const size_t max_size =
        times->size + sizeof(float) * 2 * PT_MAX_FRAMES; /* twice the limit that the caller checks */
    for (int key = key_at(sampler, range.first); key < sampler->times.count && times->size < max_size;
         key++) {
        const float start = item(&sampler->times, key, 0);
        add_time(start, range, times);
        if (key + 1 == sampler->times.count || start >= range.last) {
            break;
        }
        const float seconds = item(&sampler->times, key + 1, 0) - start;
        const int segments = (int)pt_minf(count_segments(sampler, is_angle, key, seconds), 2 * PT_MAX_FRAMES);
        for (int segment = 1; segment < segments; segment++) {
            add_time(start + seconds * (float)segment / (float)segments, range, times);
        }
        if (sampler->interpolations[key] == PT_COLLADA_STEP || seconds <= 0) {
            add_time(start + seconds - STEP_SECONDS, range, times);
        }
    }
}

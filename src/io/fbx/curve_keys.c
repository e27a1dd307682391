/* Reading a curve's keys. Version 7 has parallel arrays; version 6 has one list of numbers and letters. */
#include "base/limits.h"
#include "io/fbx/curve.h"
#include "io/fbx/scene.h"

enum { FIRST_VERSION_WITH_BITS = 7200, WEIGHT_UNIT = 9999, ATTRIBUTE_SIZE = 4 };

static const float DEFAULT_WEIGHT = 1.0F / 3;

static float finite_or_zero(float number)
{
    return isfinite(number) ? number : 0;
}

static pt_status allocate_keys(pt_fbx_file *file, int64_t count, pt_arena *arena, pt_fbx_curve *curve)
{
    if (count > PT_MAX_FRAMES) {
        pt_fbx_fail(file, "a curve is past the limit of %d keys", PT_MAX_FRAMES);
    }
    curve->keys = pt_fbx_charge_budget(file, count) == PT_OK
                      ? pt_fbx_allocate(file, arena, (int)count, sizeof *curve->keys)
                      : NULL;
    return pt_fbx_check_memory(file, curve->keys != NULL);
}

/* Four numbers for each run of keys: two slopes, the two weights as halves of one float's bits, and
 * velocities. From version 7.2, ASCII writes each float's bits as an integer. */
static pt_fbx_floats read_attributes(pt_fbx_file *file, const pt_fbx_record *record, pt_arena *arena)
{
    const pt_fbx_record *data = pt_fbx_child(record, "KeyAttrDataFloat");
    const pt_fbx_values text = pt_fbx_values_of(pt_fbx_child(data, "a"));
    const bool has_points = text.next && memchr(text.next, '.', (size_t)(text.end - text.next));
    if (file->is_binary || has_points || file->version < FIRST_VERSION_WITH_BITS) {
        return pt_fbx_read_floats(file, data, arena);
    }
    const pt_fbx_ints bits = pt_fbx_read_ints(file, data, arena);
    float *values = pt_fbx_allocate(file, arena, bits.count, sizeof *values);
    if (!values || bits.count == 0) {
        return (pt_fbx_floats){0};
    }
    return (pt_fbx_floats){memcpy(values, bits.values, (size_t)bits.count * sizeof *values), bits.count};
}

static float weight_of(float stored)
{
    return pt_clampf(stored, 1e-4F, 1);
}

static void apply_attribute(pt_fbx_key *key, int flags, const float data[ATTRIBUTE_SIZE])
{
    uint32_t weights = 0;
    memcpy(&weights, &data[2], sizeof weights);
    const bool is_tcb = flags & PT_FBX_TCB;
    key->flags = is_tcb ? flags & ~(PT_FBX_WEIGHTED_OUT | PT_FBX_WEIGHTED_IN) : flags;
    key->out_slope = finite_or_zero(data[0]);
    key->in_slope = finite_or_zero(data[1]);
    key->bias = is_tcb ? finite_or_zero(data[2]) : 0;
    if (key->flags & PT_FBX_WEIGHTED_OUT) {
        key->out_weight = weight_of((float)(weights & 0xffff) / WEIGHT_UNIT);
    }
    if (key->flags & PT_FBX_WEIGHTED_IN) {
        key->in_weight = weight_of((float)(weights >> 16) / WEIGHT_UNIT);
    }
}

/* Keys that no run covers stay linear. */
static void apply_attributes(pt_fbx_file *file, const pt_fbx_record *record, pt_arena *arena,
                             pt_fbx_curve *curve)
{
    static const float NO_DATA[ATTRIBUTE_SIZE] = {0};
    const pt_fbx_ints flags = pt_fbx_read_ints(file, pt_fbx_child(record, "KeyAttrFlags"), arena);
    const pt_fbx_ints lengths = pt_fbx_read_ints(file, pt_fbx_child(record, "KeyAttrRefCount"), arena);
    const pt_fbx_floats data = read_attributes(file, record, arena);
    int key = 0;
    for (int run = 0; run < pt_min(flags.count, lengths.count); run++) {
        const float *own = run < data.count / ATTRIBUTE_SIZE ? data.values + ATTRIBUTE_SIZE * run : NO_DATA;
        for (int i = 0; i < lengths.values[run] && key < curve->count; i++) {
            apply_attribute(&curve->keys[key++], flags.values[run], own);
        }
    }
}

static pt_fbx_key linear_key(int64_t ticks, float value)
{
    return (pt_fbx_key){(double)ticks, value, PT_FBX_LINEAR, .out_weight = DEFAULT_WEIGHT,
                        .in_weight = DEFAULT_WEIGHT};
}

static void read_arrays(pt_fbx_file *file, const pt_fbx_record *record, pt_arena *arena, pt_fbx_curve *curve)
{
    const pt_fbx_longs ticks = pt_fbx_read_longs(file, pt_fbx_child(record, "KeyTime"), arena);
    const pt_fbx_floats values = pt_fbx_read_floats(file, pt_fbx_child(record, "KeyValueFloat"), arena);
    if (ticks.count != values.count) {
        pt_fbx_fail(file, "a curve has %d times and %d values, so the file is damaged", ticks.count,
                    values.count);
    }
    if (allocate_keys(file, ticks.count, arena, curve) == PT_OK) {
        for (; curve->count < ticks.count; curve->count++) {
            curve->keys[curve->count] = linear_key(ticks.values[curve->count], values.values[curve->count]);
        }
        apply_attributes(file, record, arena, curve);
    }
}

/* Reads the next value only if it is a letter, and otherwise returns 0. */
static int read_letter(pt_fbx_file *file, pt_fbx_values *values)
{
    pt_fbx_values after = *values;
    const pt_fbx_value value = pt_fbx_next_value(file, &after);
    if (value.kind != PT_FBX_LETTER) {
        return 0;
    }
    *values = after;
    return (int)value.integer;
}

static float read_number(pt_fbx_file *file, pt_fbx_values *values)
{
    return pt_fbx_number_or(pt_fbx_next_value(file, values), 0);
}

/* A tangent is a letter for its kind, that kind's numbers, a letter for its weights, and the weights. */
static void read_listed_tangent(pt_fbx_file *file, pt_fbx_values *values, pt_fbx_key *key)
{
    const int tangent = read_letter(file, values);
    if (tangent != 'a') {
        key->out_slope = read_number(file, values);
        key->in_slope = read_number(file, values);
    }
    if (tangent == 't') {
        key->flags |= PT_FBX_TCB;
        key->bias = read_number(file, values);
    } else if (tangent != 's' && tangent != 'b') {
        key->flags |= PT_FBX_AUTO | PT_FBX_TIME_INDEPENDENT | PT_FBX_CLAMP_PROGRESSIVE;
    }
    const int weights = read_letter(file, values);
    if (weights == 'a' || weights == 'r') {
        key->flags |= PT_FBX_WEIGHTED_OUT;
        key->out_weight = weight_of(read_number(file, values));
    }
    if (weights == 'a' || weights == 'l') {
        key->flags |= PT_FBX_WEIGHTED_IN;
        key->in_weight = weight_of(read_number(file, values));
    }
}

/* A key is its time, its value, and L for linear, C for constant or U for cubic. */
static void read_list(pt_fbx_file *file, const pt_fbx_record *record, pt_arena *arena, pt_fbx_curve *curve)
{
    pt_fbx_values values = pt_fbx_values_of(pt_fbx_child(record, "Key"));
    const int64_t count = pt_fbx_field(file, record, "KeyCount").integer;
    if (count <= 0 || allocate_keys(file, count, arena, curve) != PT_OK) {
        return;
    }
    for (; curve->count < count && !file->failed; curve->count++) {
        pt_fbx_key *key = &curve->keys[curve->count];
        const int64_t ticks = pt_fbx_next_value(file, &values).integer;
        *key = linear_key(ticks, pt_fbx_next_value(file, &values).real);
        const int mode = read_letter(file, &values);
        if (mode == 'U') {
            key->flags = PT_FBX_CUBIC;
            read_listed_tangent(file, &values, key);
        } else if (mode == 'C') {
            key->flags = PT_FBX_CONSTANT | (read_letter(file, &values) == 'n' ? PT_FBX_CONSTANT_NEXT : 0);
        } else if (mode != 'L') {
            pt_fbx_fail(file, "key %d of a curve is of no kind that posetty knows; export it as FBX 7",
                        curve->count + 1);
        }
    }
}

/* Drops keys that have no value or go back in time, and converts ticks to seconds. */
static void normalize_keys(pt_fbx_curve *curve, double ticks_per_second)
{
    int kept = 0;
    for (int i = 0; i < curve->count; i++) {
        pt_fbx_key key = curve->keys[i];
        key.time /= ticks_per_second;
        if (isfinite(key.value) && (kept == 0 || key.time >= curve->keys[kept - 1].time)) {
            curve->keys[kept++] = key;
        }
    }
    curve->count = kept;
}

static pt_fbx_extrapolation read_extrapolation(pt_fbx_file *file, const pt_fbx_record *record)
{
    const int64_t repeats = pt_fbx_field(file, record, "Repetition").integer;
    return (pt_fbx_extrapolation){(char)pt_fbx_field(file, record, "Type").integer,
                                  repeats < 0 ? (double)INFINITY : (double)repeats};
}

pt_fbx_curve pt_fbx_read_curve(pt_fbx_file *file, const pt_fbx_record *record, double ticks_per_second,
                               pt_arena *arena)
{
    pt_fbx_curve curve = {.before = read_extrapolation(file, pt_fbx_child(record, "Pre-Extrapolation")),
                          .after = read_extrapolation(file, pt_fbx_child(record, "Post-Extrapolation"))};
    if (pt_fbx_child(record, "KeyTime")) {
        read_arrays(file, record, arena, &curve);
    } else {
        read_list(file, record, arena, &curve);
    }
    normalize_keys(&curve, ticks_per_second);
    pt_fbx_solve_tangents(&curve);
    return curve;
}

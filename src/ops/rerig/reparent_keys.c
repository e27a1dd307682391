/* Between two keys the bone moves smoothly in its new parent's space, but not in a straight line. A cubic
 * through four samples follows that path, so keys are seldom added. */
#include "ops/rerig/reparent_keys.h"

#include <string.h>

#include "anim/curve_edit.h"
#include "anim/sample.h"
#include "base/arena.h"
#include "base/buffer.h"

/* Fractions of the skeleton's size: the largest error of the new curves, and the motion that counts as
 * none. */
static const float TOLERANCE = 1e-4F;
static const float STILL = 1e-5F;

/* An interval is not divided below this many seconds, or below this fraction of its end time. */
static const float SHORTEST_INTERVAL = 2e-3F;
static const float TIME_PRECISION = 1e-4F;

enum { SAMPLE_WIDTH = sizeof(pt_reparented_locals) / sizeof(float), MAX_PIECES = 32 };

typedef union locals_sample {
    pt_reparented_locals locals;
    float numbers[SAMPLE_WIDTH];
} locals_sample;

typedef struct cubic_key {
    float time;
    locals_sample in_slope, value, out_slope;
} cubic_key;

/* A curve that affects the bone's position. */
typedef struct input {
    const pt_curve *curve;
    int bone;
} input;

typedef struct curve_fit {
    const pt_reparented_bone *moved;
    float parent_size; /* the skeleton's size in the new parent's space */
    input *inputs;
    int input_count;
    pt_transform *locals; /* of the old armature */
    cubic_key last;       /* appended to `keys` once its out slope is known */
    pt_buffer keys;
} curve_fit;

static bool find_inputs(curve_fit *job, const pt_curve *curves, pt_arena *scratch)
{
    const pt_parent_change *change = &job->moved->change;
    const pt_bone *bones = change->armature->bones;
    bool *matters = pt_arena_allocate_zeroed(scratch, pt_count(bones), sizeof *matters);
    job->locals = pt_arena_allocate(scratch, pt_count(bones), sizeof *job->locals);
    job->inputs = pt_arena_allocate(scratch, pt_count(curves), sizeof *job->inputs);
    if (!matters || !job->locals || !job->inputs) {
        return false;
    }
    for (int bone = 0; bone < pt_count(bones); bone++) {
        job->locals[bone] = bones[bone].rest;
    }
    matters[change->bone] = true;
    pt_parent_change_mark_inputs(change, matters);
    for (int i = 0; i < pt_count(curves); i++) {
        const int bone = pt_armature_find(change->armature, curves[i].path.bone);
        if (bone != PT_NO_BONE && matters[bone] && pt_property_is_transform(curves[i].path.property)) {
            job->inputs[job->input_count++] = (input){&curves[i], bone};
        }
    }
    return true;
}

static locals_sample sample_at(const curve_fit *job, float time, locals_sample nearby)
{
    for (int i = 0; i < job->input_count; i++) {
        pt_curve_apply(job->inputs[i].curve, time, &job->locals[job->inputs[i].bone]);
    }
    pt_parent_change_apply(&job->moved->change, job->locals, &nearby.locals);
    return nearby;
}

/* The next key, or the end of the next step of a turn or an overshoot. INFINITY after the last key. */
static float next_time_to_sample(const pt_curve *curve, float time)
{
    const int next = pt_curve_keys_up_to(curve, time);
    if (next == pt_count(curve->times)) {
        return INFINITY;
    }
    const int steps = next > 0 ? pt_segment_steps(curve, next - 1) : 1;
    for (int step = 1; step < steps; step++) {
        const float start = curve->times[next - 1];
        const float end = start + (curve->times[next] - start) * (float)step / (float)steps;
        if (end > time + SHORTEST_INTERVAL && end < curve->times[next] - SHORTEST_INTERVAL) {
            return end;
        }
    }
    return curve->times[next];
}

/* INFINITY if no input has a later key. */
static float next_key_time(const curve_fit *job, float time)
{
    float next = INFINITY;
    for (int i = 0; i < job->input_count; i++) {
        next = pt_minf(next, next_time_to_sample(job->inputs[i].curve, time));
    }
    return next;
}

/* Whether an input jumps, by a stepped key or by two keys at one time. */
static bool jumps_at(const curve_fit *job, float time)
{
    for (int i = 0; i < job->input_count; i++) {
        const pt_curve *curve = job->inputs[i].curve;
        const int key = pt_curve_keys_up_to(curve, time) - 1;
        if (key > 0 && curve->times[key] == time &&
            (pt_curve_mode(curve, key - 1) == PT_STEP || curve->times[key - 1] == time) &&
            memcmp(pt_curve_value(curve, key - 1), pt_curve_value(curve, key),
                   (size_t)curve->width * sizeof(float)) != 0) {
            return true;
        }
    }
    return false;
}

static float axis_error(pt_vec3 got, pt_vec3 wanted)
{
    return pt_vec3_distance(got, wanted) / pt_maxf(pt_vec3_length(wanted), 1);
}

/* The error in skeleton sizes, for a vertex half a skeleton size away from the bone. */
static float error_between(const curve_fit *job, pt_reparented_locals got, const pt_reparented_locals *wanted)
{
    got.stretch.scaling.rotation = pt_quat_normalize(got.stretch.scaling.rotation);
    got.stretch.inverse_axes.rotation = pt_quat_normalize(got.stretch.inverse_axes.rotation);
    got.bone.rotation = pt_quat_normalize(got.bone.rotation);
    const pt_affine a = pt_reparented_locals_matrix(&got);
    const pt_affine b = pt_reparented_locals_matrix(wanted);
    const float axis_distance =
        pt_maxf(axis_error(a.x, b.x), pt_maxf(axis_error(a.y, b.y), axis_error(a.z, b.z)));
    return pt_vec3_distance(a.origin, b.origin) / job->parent_size + axis_distance / 2;
}

/* Sets the slopes of the cubic from the last key to `next`, whose time is set. Returns the error at the
 * midpoint. */
static float fit_interval(curve_fit *job, cubic_key *next)
{
    const float start = job->last.time;
    const float length = next->time - start;
    const locals_sample first_third = sample_at(job, start + length / 3, job->last.value);
    const locals_sample middle = sample_at(job, start + length / 2, first_third);
    const locals_sample last_third = sample_at(job, next->time - length / 3, middle);
    next->value = sample_at(job, next->time, last_third);
    locals_sample fitted;
    for (int i = 0; i < SAMPLE_WIDTH; i++) {
        const float a = first_third.numbers[i] - job->last.value.numbers[i];
        const float b = last_third.numbers[i] - first_third.numbers[i];
        const float c = next->value.numbers[i] - last_third.numbers[i];
        job->last.out_slope.numbers[i] = (11 * a - 7 * b + 2 * c) / (2 * length);
        next->in_slope.numbers[i] = (11 * c - 7 * b + 2 * a) / (2 * length);
        fitted.numbers[i] = first_third.numbers[i] + (a + 8 * b - c) / 16;
    }
    return error_between(job, fitted.locals, &middle.locals);
}

static void add_key(curve_fit *job, const cubic_key *next)
{
    pt_buffer_append(&job->keys, &job->last, sizeof job->last);
    job->last = *next;
}

static void fit_up_to(curve_fit *job, float end)
{
    const float shortest =
        pt_maxf(pt_maxf(SHORTEST_INTERVAL, TIME_PRECISION * fabsf(end)), (end - job->last.time) / MAX_PIECES);
    while (job->last.time < end) {
        cubic_key next = {.time = end};
        while (fit_interval(job, &next) > TOLERANCE && next.time - job->last.time > shortest) {
            next.time = (job->last.time + next.time) / 2;
        }
        add_key(job, &next);
    }
}

/* A jump lies between two neighbouring floats, so that no frame falls inside the jump. */
static void fit_keys(curve_fit *job, locals_sample rest)
{
    job->last = (cubic_key){.time = next_key_time(job, -INFINITY)};
    job->last.value = sample_at(job, job->last.time, rest);
    float end = next_key_time(job, job->last.time);
    while (end < INFINITY) {
        if (jumps_at(job, end)) {
            fit_up_to(job, nextafterf(end, -INFINITY));
            add_key(job, &(cubic_key){.time = end, .value = sample_at(job, end, job->last.value)});
        } else {
            fit_up_to(job, end);
        }
        end = next_key_time(job, end);
    }
    pt_buffer_append(&job->keys, &job->last, sizeof job->last);
}

/* The keys of one property of one of the three transforms. */
typedef struct fitted_track {
    const cubic_key *keys;
    int key_count;
    int offset; /* among a sample's numbers */
    int width;
    float tolerance; /* the change that counts as none */
} fitted_track;

static bool stays_at(const fitted_track *own, const locals_sample *value)
{
    for (int key = 0; key < own->key_count; key++) {
        const float length = key > 0 ? own->keys[key].time - own->keys[key - 1].time : 0;
        for (int i = own->offset; i < own->offset + own->width; i++) {
            const float bulge = fabsf(own->keys[key].in_slope.numbers[i]) * length / 8;
            if (fabsf(own->keys[key].value.numbers[i] - value->numbers[i]) + bulge > own->tolerance) {
                return false;
            }
        }
    }
    return true;
}

static bool fill_cubic(const fitted_track *own, pt_curve *curve)
{
    const size_t size = (size_t)own->width * sizeof(float);
    float *times = pt_block_create(&pt_floats_type, own->key_count);
    float *values = pt_block_create(&pt_floats_type, 3 * own->width * own->key_count);
    pt_block_release(curve->times);
    pt_block_release(curve->values);
    curve->interpolation = PT_CUBIC;
    curve->times = times;
    curve->values = values;
    for (int key = 0; times && values && key < own->key_count; key++) {
        float *next = values + 3 * own->width * key;
        times[key] = own->keys[key].time;
        memcpy(next, own->keys[key].in_slope.numbers + own->offset, size);
        memcpy(next + own->width, own->keys[key].value.numbers + own->offset, size);
        memcpy(next + 2 * own->width, own->keys[key].out_slope.numbers + own->offset, size);
    }
    return times && values && pt_curve_split_spline(curve);
}

/* A property that stays at rest gets a curve only if it had one. Any other constant property gets a key at
 * each end. */
static bool store_track(const fitted_track *own, const locals_sample *rest, pt_property_path path,
                        const pt_curve **curves)
{
    if (!pt_curves_find(*curves, path) && stays_at(own, rest)) {
        return true;
    }
    pt_curve *curve = pt_curves_remove(curves, path) ? pt_curves_find_or_add(curves, path, own->width) : NULL;
    if (!curve || !stays_at(own, &own->keys[0].value)) {
        return curve && fill_cubic(own, curve);
    }
    const float *value = own->keys[0].value.numbers + own->offset;
    return pt_curve_set_key(curve, own->keys[0].time, value) &&
           pt_curve_set_key(curve, own->keys[own->key_count - 1].time, value);
}

/* `offset` is where the bone's transform starts among a sample's numbers. */
static bool store_bone(const curve_fit *job, const locals_sample *rest, int bone, size_t offset,
                       const pt_curve **curves)
{
    fitted_track own = {.keys = (const void *)job->keys.bytes,
                        .key_count = (int)(job->keys.size / sizeof(cubic_key)),
                        .offset = (int)(offset / sizeof(float))};
    bool good = true;
    for (pt_property property = PT_TRANSLATION; good && property <= PT_SCALE; property++) {
        const pt_property_path path = pt_bone_path(job->moved->after->bones[bone].name, property);
        own.width = pt_property_width(property);
        own.tolerance = property == PT_TRANSLATION ? STILL * job->parent_size : STILL;
        good = store_track(&own, rest, path, curves);
        own.offset += own.width;
    }
    return good;
}

static bool rekey(curve_fit *job, const pt_curve **curves)
{
    const pt_bone *bones = job->moved->after->bones;
    const int bone = job->moved->bone;
    const bool has_stretch = job->moved->change.has_stretch;
    const int inverse_axes = has_stretch ? bones[bone].parent : PT_NO_BONE;
    const int scaling = has_stretch ? bones[inverse_axes].parent : PT_NO_BONE;
    locals_sample rest = {.locals = {{PT_TRANSFORM_IDENTITY, PT_TRANSFORM_IDENTITY}, bones[bone].rest}};
    if (has_stretch) {
        rest.locals.stretch = (pt_stretch){bones[scaling].rest, bones[inverse_axes].rest};
    }
    fit_keys(job, rest);
    if (job->keys.failed || !job->keys.bytes ||
        !store_bone(job, &rest, bone, offsetof(pt_reparented_locals, bone), curves)) {
        return false;
    }
    return !has_stretch ||
           (store_bone(job, &rest, scaling, offsetof(pt_reparented_locals, stretch.scaling), curves) &&
            store_bone(job, &rest, inverse_axes, offsetof(pt_reparented_locals, stretch.inverse_axes),
                       curves));
}

bool pt_reparented_bone_rekey(const pt_reparented_bone *moved, const pt_curve *old, const pt_curve **curves)
{
    const pt_affine parent = pt_armature_rest_of(moved->change.armature, moved->change.new_parent);
    curve_fit job = {.moved = moved, .parent_size = moved->size / pt_vec3_length(parent.y)};
    pt_arena scratch = {0};
    const bool good = find_inputs(&job, old, &scratch) && (job.input_count == 0 || rekey(&job, curves));
    pt_buffer_release(&job.keys);
    pt_arena_release(&scratch);
    return good;
}

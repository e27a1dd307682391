#include "scene/bake.h"

#include <string.h>

#include "base/buffer.h"
#include "scene/evaluate.h"

/* Fast enough that slerp between the samples is not told from the curves. */
static const double EXPORT_FPS = 60;
enum { MOST_NUMBERS = 200 * 1000 * 1000 };

typedef struct baker {
    const pt_document *document;
    int object;
    const float *times; /* a block */
    float offset;       /* from a key's time to the time that it shows */
    pt_curve *curves;   /* every property of every bone, then the morph weights of each binding */
    pt_evaluation posed;
} baker;

static bool start_curve(baker *job, int index, const char *target, pt_property property, int width)
{
    const float *values = pt_block_create(&pt_floats_type, pt_count(job->times) * width);
    job->curves[index] = (pt_curve){pt_block_share(target),     property, PT_LINEAR, width,
                                    pt_block_share(job->times), values,   NULL,      NULL};
    return values != NULL;
}

static pt_status start_curves(baker *job, pt_error *error)
{
    const pt_object *object = &job->document->objects[job->object];
    const int bones = pt_count(object->armature->bones);
    int64_t width = 10 * (int64_t)bones;
    for (int i = 0; i < pt_count(object->bindings); i++) {
        width += pt_count(object->bindings[i].morph_weights);
    }
    if (width * pt_count(job->times) > MOST_NUMBERS) {
        return pt_fail(error, PT_BAD_INPUT, "the action is too long to bake: %d frames of %d bones",
                       pt_count(job->times), bones);
    }
    job->curves = pt_block_create(&pt_curves_type, 3 * bones + pt_count(object->bindings));
    bool good = job->curves != NULL;
    for (int i = 0; good && i < 3 * bones; i++) {
        good = start_curve(job, i, object->armature->bones[i / 3].name, (pt_property)(i % 3),
                           i % 3 == PT_ROTATION ? 4 : 3);
    }
    for (int i = 0; good && i < pt_count(object->bindings); i++) {
        good = start_curve(job, 3 * bones + i, object->bindings[i].node, PT_MORPH_WEIGHTS,
                           pt_count(object->bindings[i].morph_weights));
    }
    return good ? PT_OK : pt_fail_memory(error);
}

/* The curve is the only owner of its values, so this copies nothing. */
static void store(pt_curve *curve, int key, const float *value)
{
    float *values = pt_block_edit(curve->values);
    float *own = memcpy(values + key * curve->width, value, (size_t)curve->width * sizeof *value);
    const bool flips = curve->property == PT_ROTATION && key > 0 &&
                       own[0] * own[-4] + own[1] * own[-3] + own[2] * own[-2] + own[3] * own[-1] < 0;
    for (int i = 0; flips && i < 4; i++) {
        own[i] = -own[i];
    }
}

static pt_status sample(baker *job, int key, pt_error *error)
{
    const pt_object *object = &job->document->objects[job->object];
    const int bones = pt_count(object->armature->bones);
    const float time = job->times[key] + job->offset;
    if (pt_evaluate_bones(&job->posed, job->document, time, error) != PT_OK) {
        return error->status;
    }
    for (int i = 0; i < 3 * bones; i++) {
        float value[4];
        pt_property_read(&job->posed.skeletons[job->object].locals[i / 3], job->curves[i].property, value);
        store(&job->curves[i], key, value);
    }
    for (int i = 0; i < pt_count(object->bindings); i++) {
        const float *weights = pt_evaluate_morph_weights(job->document, job->object, &object->bindings[i],
                                                         time, &job->posed.arena);
        if (!weights) {
            return pt_fail_memory(error);
        }
        store(&job->curves[3 * bones + i], key, weights);
    }
    return PT_OK;
}

static bool stays_at_rest(const baker *job, int index)
{
    const pt_object *object = &job->document->objects[job->object];
    const pt_curve *curve = &job->curves[index];
    const int bones = pt_count(object->armature->bones);
    float rest[4];
    if (index < 3 * bones) {
        pt_property_read(&object->armature->bones[index / 3].rest, curve->property, rest);
    }
    const float *wanted = index < 3 * bones ? rest : object->bindings[index - 3 * bones].morph_weights;
    for (int i = 0; i < pt_count(curve->values); i++) {
        if (curve->values[i] != wanted[i % curve->width]) {
            return false;
        }
    }
    return true;
}

/* What stays at rest needs no curve, but one is kept so that the action has its length. */
static const pt_curve *drop_idle_curves(const baker *job)
{
    int kept = 0;
    for (int i = 0; i < pt_count(job->curves); i++) {
        if (!stays_at_rest(job, i)) {
            const pt_curve moving = job->curves[i];
            job->curves[i] = job->curves[kept];
            job->curves[kept++] = moving;
        }
    }
    return pt_block_resize(job->curves, &pt_curves_type, pt_max(kept, pt_min(pt_count(job->curves), 1)));
}

/* Takes over the baker's times. */
static pt_status run(baker job, const pt_curve **curves, pt_error *error)
{
    pt_status status = job.times ? start_curves(&job, error) : pt_fail_memory(error);
    for (int key = 0; status == PT_OK && key < pt_count(job.times); key++) {
        status = sample(&job, key, error);
    }
    if (status == PT_OK) {
        *curves = drop_idle_curves(&job);
    } else {
        pt_block_release(job.curves);
    }
    pt_block_release(job.times);
    pt_evaluation_release(&job.posed);
    return status;
}

static bool steps_into(const pt_action *action, float time)
{
    for (int i = 0; i < pt_count(action->curves); i++) {
        const int before = pt_curve_keys_up_to(&action->curves[i], time - PT_KEY_TOLERANCE);
        if (before > 0 && before < pt_count(action->curves[i].times) &&
            pt_curve_mode(&action->curves[i], before - 1) == PT_STEP) {
            return true;
        }
    }
    return false;
}

static void add_time(pt_buffer *times, float time, float end)
{
    if (time >= 0 && time <= end) {
        pt_buffer_append(times, &time, sizeof time);
    }
}

/* Where the pose may jump: at a key that is stepped to, and at a strip's ends. Each gets a moment on its
 * other side. */
static void add_keys_and_jumps(const pt_action *action, pt_buffer *times)
{
    const float end = pt_action_end(action);
    const float moment = 3 * PT_KEY_TOLERANCE;
    pt_arena scratch = {0};
    int count = 0;
    const float *keys = pt_action_key_times(action, &scratch, &count);
    times->failed |= !keys;
    for (int key = 0; keys && key < count; key++) {
        add_time(times, keys[key], end);
        add_time(times, steps_into(action, keys[key]) ? keys[key] - moment : -1, end);
    }
    pt_arena_release(&scratch);
    for (int i = 0; i < pt_count(action->strips); i++) {
        const pt_strip *strip = &action->strips[i];
        add_time(times, strip->start, end);
        add_time(times, strip->blend_in > 0 ? -1 : strip->start - moment, end);
        add_time(times, pt_strip_end(strip), end);
        add_time(times, strip->blend_out > 0 || strip->holds ? -1 : pt_strip_end(strip) + moment, end);
    }
}

/* A new block: the frames, the end, the keys and the jumps. */
static const float *choose_times(const pt_action *action, double fps)
{
    const float end = pt_action_end(action);
    pt_buffer times = {0};
    add_time(&times, end, end);
    for (int frame = 0; frame / fps < (double)end && frame < MOST_NUMBERS / 10; frame++) {
        add_time(&times, (float)(frame / fps), end);
    }
    add_keys_and_jumps(action, &times);
    float *block = times.failed || !times.bytes
                       ? NULL
                       : pt_block_create(&pt_floats_type, (int)(times.size / sizeof(float)));
    if (block) {
        memcpy(block, times.bytes, times.size);
        block = pt_block_resize(block, &pt_floats_type, pt_times_sort(block, pt_count(block)));
    }
    pt_buffer_release(&times);
    return block;
}

static pt_status bake_at(const pt_document *document, int object, int action, const float *times,
                         const pt_curve **curves, pt_error *error)
{
    const pt_document *playing = pt_document_unedited(document, object);
    pt_status status =
        playing ? pt_document_set_action(&playing, object, action, error) : pt_fail_memory(error);
    if (status == PT_OK) {
        status = run((baker){.document = playing, .object = object, .times = times}, curves, error);
    } else {
        pt_block_release(times);
    }
    pt_block_release(playing);
    return status;
}

pt_status pt_bake(const pt_document *document, int object, int action, double fps, const pt_curve **curves,
                  pt_error *error)
{
    return bake_at(document, object, action, choose_times(&document->actions[action], fps), curves, error);
}

static bool is_plain(const pt_object *object, const pt_action *action)
{
    bool plain = pt_count(action->strips) == 0;
    for (int i = 0; i < pt_count(action->curves); i++) {
        plain &= !action->curves[i].modes;
    }
    for (int bone = 0; bone < pt_count(object->pose); bone++) {
        plain &= !object->pose[bone].frozen && !object->pose[bone].pin.has_position;
    }
    return plain;
}

pt_status pt_bake_for_export(const pt_document *document, int object, int action, const pt_curve **curves,
                             pt_error *error)
{
    const pt_action *source = &document->actions[action];
    const pt_object *owner = &document->objects[object];
    if (is_plain(owner, source) || pt_action_bound_curves(source, owner->armature) == 0) {
        *curves = pt_action_bound_curves(source, owner->armature) > 0 ? pt_block_share(source->curves) : NULL;
        return PT_OK;
    }
    return bake_at(document, object, action, choose_times(source, EXPORT_FPS), curves, error);
}

pt_status pt_bake_pose(const pt_document *document, int object, float time, const pt_curve **curves,
                       pt_error *error)
{
    return run((baker){.document = document,
                       .object = object,
                       .times = pt_block_create(&pt_floats_type, 1),
                       .offset = time},
               curves, error);
}

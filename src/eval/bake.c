#include "eval/bake.h"

#include <string.h>

#include "anim/curve_edit.h"
#include "eval/action_scope.h"
#include "eval/assign_actions.h"
#include "eval/bake_times.h"
#include "eval/evaluate.h"
#include "rig/bendy.h"

enum { MOST_NUMBERS = 200 * 1000 * 1000 };

static const pt_block_type baked_type =
    PT_BLOCK_TYPE(pt_baked, offsetof(pt_baked, curves), offsetof(pt_baked, segment_curves));

/* What is sampled of one object. The curves are blocks, and NULL if they are not wanted. */
typedef struct track {
    bool wants_bones, wants_segments;
    pt_curve *curves; /* every property of every bone, then the morph weights of each binding */
    pt_curve *segment_curves;
} track;

/* All objects are sampled in one pass, since each evaluation poses them all. */
typedef struct baker {
    const pt_document *document;
    const float *times; /* a block */
    float offset;       /* from a key's time to the time that it shows */
    track *tracks;      /* one an object */
    const pt_progress *progress;
    pt_arena arena;
    pt_evaluation posed;
} baker;

/* Takes over the times, which may be NULL for want of memory. False if memory runs out. */
static bool open_baker(baker *job, const pt_document *document, const float *times, float offset,
                       const pt_progress *progress)
{
    *job = (baker){.document = document, .times = times, .offset = offset, .progress = progress};
    job->tracks = pt_arena_allocate_zeroed(&job->arena, pt_count(document->objects), sizeof *job->tracks);
    return job->tracks && times;
}

static void close_baker(baker *job)
{
    for (int object = 0; job->tracks && object < pt_count(job->document->objects); object++) {
        pt_block_release(job->tracks[object].curves);
        pt_block_release(job->tracks[object].segment_curves);
    }
    pt_block_release(job->times);
    pt_arena_release(&job->arena);
    pt_evaluation_release(&job->posed);
}

static bool start_curve(const baker *job, pt_curve *curve, const char *target, pt_property property,
                        int width)
{
    *curve = (pt_curve){.target = pt_block_retain(target),
                        .property = property,
                        .width = width,
                        .times = pt_block_retain(job->times),
                        .values = pt_block_create(&pt_floats_type, pt_count(job->times) * width)};
    return curve->values != NULL;
}

static bool start_bone_curves(const baker *job, const pt_object *object, track *own)
{
    const int bones = pt_count(object->armature->bones);
    own->curves = pt_block_create(&pt_curves_type, 3 * bones + pt_count(object->bindings));
    bool good = own->curves != NULL;
    for (int i = 0; good && i < 3 * bones; i++) {
        good = start_curve(job, &own->curves[i], object->armature->bones[i / 3].name, (pt_property)(i % 3),
                           pt_property_width((pt_property)(i % 3)));
    }
    for (int i = 0; good && i < pt_count(object->bindings); i++) {
        good = start_curve(job, &own->curves[3 * bones + i], object->bindings[i].node, PT_MORPH_WEIGHTS,
                           pt_count(object->bindings[i].morph_weights));
    }
    return good;
}

static bool start_segment_curves(const baker *job, const pt_armature *armature, track *own)
{
    own->segment_curves = pt_block_create(&pt_curves_type, 2 * pt_bendy_joint_total(armature));
    pt_curve *next = own->segment_curves;
    bool good = next != NULL;
    for (int bone = 0; bone < pt_count(armature->bones); bone++) {
        for (int i = 0; good && i < pt_bendy_joint_count(&armature->bones[bone]); i++, next += 2) {
            good = start_curve(job, &next[0], armature->bones[bone].name, PT_TRANSLATION, 3) &&
                   start_curve(job, &next[1], armature->bones[bone].name, PT_ROTATION, 4);
        }
    }
    return good;
}

static int64_t numbers_a_frame(const baker *job)
{
    int64_t numbers = 0;
    for (int object = 0; object < pt_count(job->document->objects); object++) {
        const pt_object *own = &job->document->objects[object];
        const track *wanted = &job->tracks[object];
        numbers += wanted->wants_bones ? 10 * (int64_t)pt_count(own->armature->bones) : 0;
        numbers += wanted->wants_segments ? 7 * (int64_t)pt_bendy_joint_total(own->armature) : 0;
        for (int i = 0; wanted->wants_bones && i < pt_count(own->bindings); i++) {
            numbers += pt_count(own->bindings[i].morph_weights);
        }
    }
    return numbers;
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

static void store_property(pt_curve *curve, int key, const pt_transform *transform)
{
    float value[4];
    pt_property_read(transform, curve->property, value);
    store(curve, key, value);
}

static bool sample_bones(baker *job, int object, int key)
{
    const pt_object *own = &job->document->objects[object];
    pt_curve *curves = job->tracks[object].curves;
    const int bones = pt_count(own->armature->bones);
    for (int i = 0; i < 3 * bones; i++) {
        store_property(&curves[i], key, &job->posed.skeletons[object].locals[i / 3]);
    }
    for (int i = 0; i < pt_count(own->bindings); i++) {
        const float *weights = pt_evaluate_morph_weights(job->document, object, &own->bindings[i],
                                                         job->times[key] + job->offset, &job->posed.arena);
        if (!weights) {
            return false;
        }
        store(&curves[3 * bones + i], key, weights);
    }
    return true;
}

static void sample_segments(const pt_skeleton *skeleton, pt_curve *next, int key)
{
    for (int bone = 0; bone < pt_count(skeleton->armature->bones); bone++) {
        pt_transform joints[PT_MAX_SEGMENT_JOINTS];
        const int count = pt_bendy_joints(skeleton->armature, skeleton->locals, bone, joints);
        for (int i = 0; i < 2 * count; i++) {
            store_property(next++, key, &joints[i / 2]);
        }
    }
}

static pt_status sample(baker *job, int key, pt_error *error)
{
    if (pt_evaluate_bones(&job->posed, job->document, job->times[key] + job->offset, error) != PT_OK) {
        return error->status;
    }
    for (int object = 0; object < pt_count(job->document->objects); object++) {
        const track *own = &job->tracks[object];
        if (own->curves && !sample_bones(job, object, key)) {
            return pt_fail_memory(error);
        }
        if (own->segment_curves) {
            sample_segments(&job->posed.skeletons[object], own->segment_curves, key);
        }
    }
    return PT_OK;
}

/* Fills the tracks with what they want. */
static pt_status run(baker *job, pt_error *error)
{
    const int64_t numbers = numbers_a_frame(job);
    if (numbers * pt_count(job->times) > MOST_NUMBERS) {
        return pt_fail(error, PT_BAD_INPUT, "the action is too long to bake: %d frames of %lld numbers",
                       pt_count(job->times), (long long)numbers);
    }
    for (int object = 0; object < pt_count(job->document->objects); object++) {
        const pt_object *source = &job->document->objects[object];
        track *own = &job->tracks[object];
        if ((own->wants_bones && !start_bone_curves(job, source, own)) ||
            (own->wants_segments && !start_segment_curves(job, source->armature, own))) {
            return pt_fail_memory(error);
        }
    }
    pt_status status = PT_OK;
    for (int key = 0; status == PT_OK && numbers > 0 && key < pt_count(job->times); key++) {
        status = pt_progress_step(job->progress, key, pt_count(job->times), error);
        status = status == PT_OK ? sample(job, key, error) : status;
    }
    return status;
}

static bool stays_at(const pt_curve *curve, const float *value)
{
    for (int i = 0; i < pt_count(curve->values); i++) {
        if (curve->values[i] != value[i % curve->width]) {
            return false;
        }
    }
    return true;
}

static bool stays_as(const pt_curve *curve, const pt_transform *transform)
{
    float value[4];
    pt_property_read(transform, curve->property, value);
    return stays_at(curve, value);
}

/* What stays at rest needs no curve. An object with an action keeps one, so that the action has its length.
 */
static void drop_idle_curves(const pt_object *object, track *own, bool keeps_one)
{
    const int transforms = 3 * pt_count(object->armature->bones);
    int kept = 0;
    for (int i = 0; i < pt_count(own->curves); i++) {
        const pt_curve curve = own->curves[i];
        const bool idle = i < transforms ? stays_as(&curve, &object->armature->bones[i / 3].rest)
                                         : stays_at(&curve, object->bindings[i - transforms].morph_weights);
        if (!idle) {
            own->curves[i] = own->curves[kept];
            own->curves[kept++] = curve;
        }
    }
    if (kept == 0 && keeps_one && pt_count(own->curves) > 0) {
        kept = 1;
    }
    own->curves = pt_block_resize(own->curves, &pt_curves_type, kept);
}

static void empty_idle_segments(const pt_armature *armature, pt_curve *next)
{
    for (int bone = 0; bone < pt_count(armature->bones); bone++) {
        pt_transform rest[PT_MAX_SEGMENT_JOINTS];
        const int count = pt_bendy_joints(armature, NULL, bone, rest);
        for (int i = 0; i < 2 * count; i++, next++) {
            if (stays_as(next, &rest[i / 2])) {
                pt_curve_release(next);
                *next = (pt_curve){0};
            }
        }
    }
}

/* The constraints of the rig. The others do not act in a new action. */
static bool silence_constraints(const pt_object *object, track *own)
{
    for (int bone = 0; bone < pt_count(object->pose); bone++) {
        const pt_constraint *constraints = object->pose[bone].constraints;
        for (int i = 0; i < pt_count(constraints); i++) {
            if (pt_count(constraints[i].actions) > 0) {
                continue;
            }
            const int index = pt_count(own->curves);
            pt_curve *curves = pt_block_resize(own->curves, &pt_curves_type, index + 1);
            if (!curves) {
                return false;
            }
            own->curves = curves;
            const pt_curve like = pt_influence_curve(object->armature->bones[bone].name, constraints[i].name);
            curves[index] = pt_curve_start_like(&like);
            if (!pt_curve_set_key(&curves[index], 0, (const float[]){0})) {
                return false;
            }
        }
    }
    return true;
}

static pt_status bake_object(baker *job, int object, const pt_curve **curves, pt_error *error)
{
    track *own = &job->tracks[object];
    own->wants_bones = true;
    if (run(job, error) != PT_OK) {
        return error->status;
    }
    drop_idle_curves(&job->document->objects[object], own, true);
    if (!silence_constraints(&job->document->objects[object], own)) {
        return pt_fail_memory(error);
    }
    *curves = pt_block_retain(own->curves);
    return PT_OK;
}

pt_status pt_bake(const pt_document *document, int object, double fps, const pt_progress *progress,
                  const pt_curve **curves, pt_error *error)
{
    const pt_document *unedited = pt_document_without_edits(document, object);
    const pt_document *cast = unedited ? pt_assign_dependency_actions(unedited, object) : NULL;
    pt_block_release(unedited);
    if (!cast) {
        return pt_fail_memory(error);
    }
    baker job = {0};
    pt_status status = pt_any_object_has_action(cast)
                           ? PT_OK
                           : pt_fail(error, PT_BAD_INPUT, "no action is current; `action` chooses one");
    if (status == PT_OK) {
        status = open_baker(&job, cast, pt_bake_times(cast, fps), 0, progress)
                     ? bake_object(&job, object, curves, error)
                     : pt_fail_memory(error);
    }
    close_baker(&job);
    pt_block_release(cast);
    return status;
}

/* Whether its action's own curves, or none, are all that moves its bones, and glTF can hold them. */
static bool is_plain(const pt_document *document, int index)
{
    const pt_object *object = &document->objects[index];
    const pt_action *action = pt_document_action_of(document, index);
    bool plain = !pt_pose_has_edits(object->pose) && (!action || pt_count(action->strips) == 0);
    for (int i = 0; action && i < pt_count(action->curves); i++) {
        plain &= !action->curves[i].modes;
    }
    for (int bone = 0; bone < pt_count(object->pose); bone++) {
        plain &= !object->pose[bone].frozen && !object->pose[bone].pin.has_position &&
                 pt_active_constraint_count(document, (pt_bone_handle){index, bone}) == 0;
    }
    return plain;
}

/* A curve that never changes needs one key. `last` is a block of the last time alone. */
static void thin_out(pt_curve *curves, const float *last)
{
    for (int i = 0; i < pt_count(curves); i++) {
        pt_curve *curve = &curves[i];
        if (curve->values && stays_at(curve, curve->values)) {
            curve->values = pt_block_resize(curve->values, &pt_floats_type, curve->width);
            pt_block_release(curve->times);
            curve->times = pt_block_retain(last);
        }
    }
}

static pt_baked finish_track(const baker *job, int object, const float *last)
{
    const pt_object *source = &job->document->objects[object];
    const pt_action *action = pt_document_action_of(job->document, object);
    track *own = &job->tracks[object];
    if (own->curves) {
        drop_idle_curves(source, own, action != NULL);
        thin_out(own->curves, last);
    }
    if (own->segment_curves) {
        empty_idle_segments(source->armature, own->segment_curves);
        thin_out(own->segment_curves, last);
    }
    const pt_curve *curves = own->curves || !action ? own->curves : action->curves;
    return (pt_baked){pt_block_retain(curves), pt_block_retain(own->segment_curves)};
}

static pt_status bake_all(baker *job, bool keeps_plain_curves, const pt_baked **baked, pt_error *error)
{
    const pt_object *objects = job->document->objects;
    for (int object = 0; object < pt_count(objects); object++) {
        const pt_action *action = pt_document_action_of(job->document, object);
        track *own = &job->tracks[object];
        own->wants_bones = !is_plain(job->document, object) || (action && !keeps_plain_curves);
        own->wants_segments =
            (own->wants_bones || action) && pt_bendy_joint_total(objects[object].armature) > 0;
    }
    if (run(job, error) != PT_OK) {
        return error->status;
    }
    float *last = pt_block_create(&pt_floats_type, 1);
    pt_baked *made = last ? pt_block_create(&baked_type, pt_count(objects)) : NULL;
    if (made) {
        *last = job->times[pt_count(job->times) - 1];
        for (int object = 0; object < pt_count(objects); object++) {
            made[object] = finish_track(job, object, last);
        }
        *baked = made;
    }
    pt_block_release(last);
    return made ? PT_OK : pt_fail_memory(error);
}

/* A scene that needs no sampling may be of any length, so it gets no frames. */
static const float *export_times(const pt_document *document)
{
    bool sampled = false;
    for (int object = 0; object < pt_count(document->objects); object++) {
        const pt_object *own = &document->objects[object];
        sampled |= !is_plain(document, object) || pt_bendy_joint_total(own->armature) > 0;
    }
    return sampled ? pt_bake_times(document, PT_EXPORT_FPS) : pt_block_create(&pt_floats_type, 1);
}

pt_status pt_bake_scene(const pt_document *document, const pt_progress *progress, const pt_baked **baked,
                        pt_error *error)
{
    baker job;
    const pt_status status = open_baker(&job, document, export_times(document), 0, progress)
                                 ? bake_all(&job, true, baked, error)
                                 : pt_fail_memory(error);
    close_baker(&job);
    return status;
}

pt_status pt_bake_pose(const pt_document *document, float time, const pt_baked **baked, pt_error *error)
{
    baker job;
    const pt_status status = open_baker(&job, document, pt_block_create(&pt_floats_type, 1), time, NULL)
                                 ? bake_all(&job, false, baked, error)
                                 : pt_fail_memory(error);
    close_baker(&job);
    return status;
}

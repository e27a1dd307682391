#include "eval/bake.h"

#include "anim/curve_edit.h"
#include "anim/pose.h"
#include "eval/action_scope.h"
#include "eval/assign_actions.h"
#include "eval/bake_face.h"
#include "eval/bake_times.h"
#include "eval/contacts/active.h"
#include "eval/contacts/bake_density.h"
#include "eval/evaluate.h"
#include "eval/springs/apply.h"
#include "eval/thinned_curves.h"
#include "model/shot_parts.h"
#include "rig/bbone.h"

enum { MAX_BAKED_FLOATS = 200 * 1000 * 1000 };

static const pt_block_type baked_type =
    PT_BLOCK_TYPE(pt_baked, offsetof(pt_baked, curves), offsetof(pt_baked, segment_curves));

/* What is sampled of one object. The curves are blocks, and NULL if they are not wanted. */
typedef struct baked_track {
    bool wants_properties, wants_segments;
    pt_curve *curves;
    pt_property_handle *handles; /* of the curves */
    pt_curve *segment_curves;
} baked_track;

/* All objects are sampled in one pass, since each evaluation poses them all. */
typedef struct baker {
    const pt_document *document;
    const float *times;  /* a block */
    float offset;        /* from a key's time to the time that it shows */
    baked_track *tracks; /* one per object */
    pt_baked_springs springs;
    const pt_progress *progress;
    pt_arena arena;
    pt_evaluation posed;
} baker;

/* Takes over the times, which may be NULL if memory ran out. False if memory runs out. */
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

static bool start_curve(const baker *job, pt_curve *curve, pt_property_path path, int width)
{
    *curve = pt_curve_create(path, width);
    curve->times = pt_block_retain(job->times);
    curve->values = pt_block_create(&pt_floats_type, pt_count(job->times) * width);
    return curve->values != NULL;
}

/* Whether the object's action or edits may move properties of this owner. Constraints are what gets baked. */
static bool is_baked(const pt_document *document, int object, pt_owner owner)
{
    const pt_action *action = pt_document_action_of(document, object);
    const pt_action edits = {.curves = document->objects[object].edits};
    return owner != PT_OWNER_CONSTRAINT && owner != PT_OWNER_FACE &&
           ((action && pt_action_animates(document->actions, action, owner)) ||
            pt_action_animates(NULL, &edits, owner));
}

/* Lists every bone's transform, and then the other properties that may move. Returns the count. */
static int list_properties(const pt_document *document, int index, pt_property_handle *handles)
{
    const pt_object *object = &document->objects[index];
    int count = 0;
    for (int bone = 0; bone < pt_count(object->armature->bones); bone++) {
        for (pt_property property = PT_TRANSLATION; property <= PT_SCALE; property++) {
            handles[count++] =
                (pt_property_handle){property, index, bone, .width = pt_property_width(property)};
        }
    }
    for (pt_property property = PT_SCALE + 1; property < PT_PROPERTY_COUNT; property++) {
        if (is_baked(document, index, pt_properties[property].owner)) {
            count += pt_property_list(document, index, property, handles + count);
        }
    }
    return count;
}

static bool choose_properties(baker *job, int index)
{
    const pt_object *object = &job->document->objects[index];
    baked_track *own = &job->tracks[index];
    const int max_owners = pt_count(object->armature->bones) + pt_count(object->bindings) + 1;
    own->handles = pt_arena_allocate(&job->arena, max_owners, PT_PROPERTY_COUNT * sizeof *own->handles);
    own->curves = own->handles
                      ? pt_block_create(&pt_curves_type, list_properties(job->document, index, own->handles))
                      : NULL;
    return own->curves != NULL;
}

static bool start_property_curves(const baker *job, baked_track *own)
{
    bool good = true;
    for (int i = 0; good && i < pt_count(own->curves); i++) {
        good = start_curve(job, &own->curves[i], pt_property_path_of(job->document, own->handles[i]),
                           own->handles[i].width);
    }
    return good;
}

static bool start_segment_curves(const baker *job, const pt_armature *armature, baked_track *own)
{
    own->segment_curves =
        pt_block_create(&pt_curves_type, PT_TRANSFORM_PROPERTIES * pt_bbone_joint_total(armature));
    pt_curve *next = own->segment_curves;
    bool good = next != NULL;
    for (int bone = 0; bone < pt_count(armature->bones); bone++) {
        const int count = PT_TRANSFORM_PROPERTIES * pt_bbone_joint_count(&armature->bones[bone]);
        for (int i = 0; good && i < count; i++, next++) {
            const pt_property property = (pt_property)(i % PT_TRANSFORM_PROPERTIES);
            good = start_curve(job, next, pt_bone_path(armature->bones[bone].name, property),
                               pt_property_width(property));
        }
    }
    return good;
}

static int64_t floats_per_frame(const baker *job)
{
    int64_t numbers = 0;
    for (int object = 0; object < pt_count(job->document->objects); object++) {
        const pt_object *own = &job->document->objects[object];
        const baked_track *wanted = &job->tracks[object];
        numbers += wanted->wants_segments ? 10 * (int64_t)pt_bbone_joint_total(own->armature) : 0;
        for (int i = 0; i < pt_count(wanted->curves); i++) {
            numbers += wanted->handles[i].width;
        }
    }
    return numbers;
}

/* The curve is the only owner of its values, so this copies nothing. */
static float *key_of(pt_curve *curve, int key)
{
    return (float *)pt_block_edit(curve->values) + key * curve->width;
}

/* Keeps a rotation in the previous key's hemisphere. */
static void align_key(pt_curve *curve, int key)
{
    float *value = key_of(curve, key);
    const bool flips =
        pt_property_is_rotation(curve->path.property) && key > 0 && pt_rotation_sign(value, value - 4) < 0;
    for (int i = 0; flips && i < 4; i++) {
        value[i] = -value[i];
    }
}

static void sample_properties(baker *job, int object, int key)
{
    const baked_track *own = &job->tracks[object];
    const pt_pose pose = {&job->posed.skeletons[object], job->document, &job->posed.document, object};
    for (int i = 0; i < pt_count(own->curves); i++) {
        pt_pose_get(&pose, own->handles[i], key_of(&own->curves[i], key));
        align_key(&own->curves[i], key);
    }
}

static void sample_segments(const pt_skeleton *skeleton, pt_curve *next, int key)
{
    for (int bone = 0; bone < pt_count(skeleton->armature->bones); bone++) {
        pt_transform joints[PT_MAX_SEGMENT_JOINTS];
        const int count = pt_bbone_joints(skeleton, bone, joints);
        for (int i = 0; i < PT_TRANSFORM_PROPERTIES * count; i++, next++) {
            pt_property_read(&joints[i / PT_TRANSFORM_PROPERTIES], next->path.property, key_of(next, key));
            align_key(next, key);
        }
    }
}

static pt_status sample(baker *job, int key, pt_error *error)
{
    const float time = job->times[key] + job->offset;
    const pt_status status =
        job->springs == PT_BAKE_SPRINGS
            ? pt_evaluate_with_springs(&job->posed, job->document, time, PT_SPRINGS_EXACT, error)
            : pt_evaluate_bones(&job->posed, job->document, time, error);
    if (status != PT_OK) {
        return status;
    }
    for (int object = 0; object < pt_count(job->document->objects); object++) {
        const baked_track *own = &job->tracks[object];
        sample_properties(job, object, key);
        if (own->segment_curves) {
            sample_segments(&job->posed.skeletons[object], own->segment_curves, key);
        }
    }
    return PT_OK;
}

/* Samples the wanted curves of every track at all the times. */
static pt_status sample_all(baker *job, pt_error *error)
{
    for (int object = 0; object < pt_count(job->document->objects); object++) {
        if (job->tracks[object].wants_properties && !choose_properties(job, object)) {
            return pt_fail_memory(error);
        }
    }
    const int64_t numbers = floats_per_frame(job);
    if (numbers * pt_count(job->times) > MAX_BAKED_FLOATS) {
        return pt_fail(error, PT_BAD_INPUT, "the action is too long to bake: %d frames of %lld numbers",
                       pt_count(job->times), (long long)numbers);
    }
    for (int object = 0; object < pt_count(job->document->objects); object++) {
        const pt_object *source = &job->document->objects[object];
        baked_track *own = &job->tracks[object];
        if (!start_property_curves(job, own) ||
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

static bool is_constant_at(const pt_curve *curve, const float *value)
{
    for (int i = 0; i < pt_count(curve->values); i++) {
        if (curve->values[i] != value[i % curve->width]) {
            return false;
        }
    }
    return true;
}

static bool is_constant_at_transform(const pt_curve *curve, const pt_transform *transform)
{
    float value[4];
    pt_property_read(transform, curve->path.property, value);
    return is_constant_at(curve, value);
}

static bool is_constant_at_rest(const pt_document *document, const pt_curve *curve, pt_property_handle handle)
{
    return is_constant_at(curve, curve->values) && pt_property_has_value(document, handle, curve->values);
}

/* A property that stays at rest needs no curve. An object with an action keeps one, so that the action has
 * its length. */
static void drop_rest_curves(const pt_document *document, baked_track *own, bool keeps_one)
{
    int kept = 0;
    for (int i = 0; i < pt_count(own->curves); i++) {
        const pt_curve curve = own->curves[i];
        if (!is_constant_at_rest(document, &curve, own->handles[i])) {
            own->curves[i] = own->curves[kept];
            own->curves[kept++] = curve;
        }
    }
    if (kept == 0 && keeps_one && pt_count(own->curves) > 0) {
        kept = 1;
    }
    own->curves = pt_block_resize(own->curves, &pt_curves_type, kept);
}

static void empty_rest_segments(const pt_armature *armature, pt_curve *next)
{
    for (int bone = 0; bone < pt_count(armature->bones); bone++) {
        pt_transform rest[PT_MAX_SEGMENT_JOINTS];
        const int count = pt_bbone_rest_joints(armature, bone, rest);
        for (int i = 0; i < PT_TRANSFORM_PROPERTIES * count; i++, next++) {
            if (is_constant_at_transform(next, &rest[i / PT_TRANSFORM_PROPERTIES])) {
                pt_curve_release(next);
                *next = (pt_curve){0};
            }
        }
    }
}

/* Keys the rig's constraints at zero influence. Constraints that were made for other actions do not act in a
 * new action. */
static bool mute_constraints(const pt_object *object, baked_track *own)
{
    for (int bone = 0; bone < pt_count(object->joints); bone++) {
        const pt_constraint *constraints = object->joints[bone].constraints;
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
            const pt_property_path path =
                pt_influence_path(object->armature->bones[bone].name, constraints[i].name);
            curves[index] = pt_curve_create(path, 1);
            if (!pt_curve_set_key(&curves[index], 0, (const float[]){0})) {
                return false;
            }
        }
    }
    return true;
}

/* Keys the first bone of each chain of springs at zero influence. */
static bool mute_springs(const pt_object *object, const pt_curve **curves)
{
    bool good = true;
    for (int bone = 0; good && bone < pt_count(object->joints); bone++) {
        const pt_bone *own = &object->armature->bones[bone];
        if (object->joints[bone].spring && !pt_object_bone_swings(object, own->parent)) {
            const pt_property_path path = pt_bone_path(own->name, PT_SPRING_INFLUENCE);
            pt_curve *curve = pt_curves_remove(curves, path) ? pt_curves_find_or_add(curves, path, 1) : NULL;
            good = curve && pt_curve_set_key(curve, 0, (const float[]){0});
        }
    }
    return good;
}

static pt_status bake_object(baker *job, int object, const pt_curve **curves, pt_error *error)
{
    baked_track *own = &job->tracks[object];
    own->wants_properties = true;
    if (sample_all(job, error) != PT_OK) {
        return error->status;
    }
    drop_rest_curves(job->document, own, true);
    if (!mute_constraints(&job->document->objects[object], own)) {
        return pt_fail_memory(error);
    }
    const pt_curve *baked = pt_block_retain(own->curves);
    if (!pt_bake_face_curves(job->document, object, job->times, &baked) ||
        (job->springs == PT_BAKE_SPRINGS && !mute_springs(&job->document->objects[object], &baked))) {
        pt_block_release(baked);
        return pt_fail_memory(error);
    }
    *curves = baked;
    return PT_OK;
}

pt_status pt_bake(const pt_document *document, int object, double fps, pt_baked_springs springs,
                  const pt_progress *progress, const pt_curve **curves, pt_error *error)
{
    const pt_document *unedited = pt_document_without_edits(document, object);
    const pt_document *assigned = unedited ? pt_assign_dependency_actions(unedited, object) : NULL;
    pt_block_release(unedited);
    if (!assigned || !pt_document_mute_gaze(&assigned, object)) {
        pt_block_release(assigned);
        return pt_fail_memory(error);
    }
    baker job = {0};
    pt_status status = pt_any_object_has_action(assigned)
                           ? PT_OK
                           : pt_fail(error, PT_BAD_INPUT, "no action is current; `action` chooses one");
    if (status == PT_OK) {
        const bool is_open = open_baker(
            &job, assigned, pt_add_times_for_contacts(assigned, pt_bake_times(assigned, fps)), 0, progress);
        job.springs = springs;
        status = is_open ? bake_object(&job, object, curves, error) : pt_fail_memory(error);
    }
    close_baker(&job);
    pt_block_release(assigned);
    return status;
}

/* Blender blends a rotation's keys component by component. Across a wide angle that strays from slerp: a
 * keyed object would rotate unevenly, and a hand would leave its prop. */
static bool rotates_too_far_between_keys(const pt_curve *curve)
{
    static const float MAX_ANGLE = 0.5F; /* radians, where the two differ by 0.03 degrees */
    bool is_far = false;
    for (int key = 1; pt_property_is_rotation(curve->path.property) && key < pt_count(curve->times); key++) {
        is_far |= pt_curve_mode(curve, key - 1) == PT_LINEAR &&
                  curve->times[key] - curve->times[key - 1] > 2.0F / PT_EXPORT_FPS &&
                  pt_quat_angle_between(pt_quat_from_floats(pt_curve_value(curve, key - 1)),
                                        pt_quat_from_floats(pt_curve_value(curve, key))) > MAX_ANGLE;
    }
    return is_far;
}

static bool needs_more_keys(const pt_document *document, int index)
{
    const pt_action *action = pt_document_action_of(document, index);
    const bool has_parts =
        pt_shot_has_parts(document, pt_shot_lead(document, document->objects[index].action));
    bool needs = false;
    for (int i = 0; action && !needs && i < pt_count(action->curves); i++) {
        needs = (has_parts || action->curves[i].path.property == PT_OBJECT_ROTATION) &&
                rotates_too_far_between_keys(&action->curves[i]);
    }
    return needs;
}

/* Whether nothing but its action's own curves moves the object's bones, and glTF can hold them. */
static bool is_plain(const pt_document *document, int index)
{
    const pt_object *object = &document->objects[index];
    const pt_action *action = pt_document_action_of(document, index);
    bool plain = !pt_object_has_edits(object) && (!action || pt_count(action->strips) == 0) &&
                 !pt_gaze_turns_bones(document, index) && !pt_object_has_contacts(document, index) &&
                 !pt_object_springs_act(document, index) && !needs_more_keys(document, index);
    for (int i = 0; action && i < pt_count(action->curves); i++) {
        plain &=
            pt_curve_is_plain(&action->curves[i]) || pt_property_is_face(action->curves[i].path.property);
    }
    for (int bone = 0; bone < pt_count(object->joints); bone++) {
        const pt_joint_target *target = pt_object_target(object, bone);
        plain &= !target->frozen && !target->pin.has_position &&
                 pt_active_constraint_count(document, (pt_bone_handle){index, bone}) == 0;
    }
    return plain;
}

/* A curve that never changes needs one key. `last` is a block of the last time alone. */
static void reduce_constant_curves(pt_curve *curves, const float *last)
{
    for (int i = 0; i < pt_count(curves); i++) {
        pt_curve *curve = &curves[i];
        if (curve->values && is_constant_at(curve, curve->values)) {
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
    baked_track *own = &job->tracks[object];
    if (own->curves) {
        drop_rest_curves(job->document, own, action != NULL);
        reduce_constant_curves(own->curves, last);
        pt_baked_curves_keep_thinned(own->curves, action);
    }
    if (own->segment_curves) {
        empty_rest_segments(source->armature, own->segment_curves);
        reduce_constant_curves(own->segment_curves, last);
    }
    const pt_curve *curves = own->curves || !action ? own->curves : action->curves;
    return (pt_baked){pt_block_retain(curves), pt_block_retain(own->segment_curves)};
}

static pt_status bake_all(baker *job, bool keeps_plain_curves, const pt_baked **baked, pt_error *error)
{
    const pt_object *objects = job->document->objects;
    for (int object = 0; object < pt_count(objects); object++) {
        const pt_action *action = pt_document_action_of(job->document, object);
        baked_track *own = &job->tracks[object];
        own->wants_properties = !is_plain(job->document, object) || (action && !keeps_plain_curves);
        own->wants_segments =
            (own->wants_properties || action) && pt_bbone_joint_total(objects[object].armature) > 0;
    }
    if (sample_all(job, error) != PT_OK) {
        return error->status;
    }
    float *last = pt_block_create(&pt_floats_type, 1);
    pt_baked *made = last ? pt_block_create(&baked_type, pt_count(objects)) : NULL;
    bool good = made != NULL;
    for (int object = 0; good && object < pt_count(objects); object++) {
        *last = job->times[pt_count(job->times) - 1];
        made[object] = finish_track(job, object, last);
        good = pt_bake_morph_weights(job->document, object, keeps_plain_curves ? NULL : &job->offset,
                                     &made[object].curves);
    }
    pt_block_release(last);
    if (!good) {
        pt_block_release(made);
        return pt_fail_memory(error);
    }
    *baked = made;
    return PT_OK;
}

/* A scene that needs no sampling may be of any length, so it gets no frames. */
static const float *export_times(const pt_document *document)
{
    bool sampled = false;
    for (int object = 0; object < pt_count(document->objects); object++) {
        const pt_object *own = &document->objects[object];
        sampled |= !is_plain(document, object) || pt_bbone_joint_total(own->armature) > 0;
    }
    return sampled ? pt_add_times_for_contacts(document, pt_bake_times(document, PT_EXPORT_FPS))
                   : pt_block_create(&pt_floats_type, 1);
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

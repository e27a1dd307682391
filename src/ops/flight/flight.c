/* The translation is corrected by what the centre of mass misses the parabola by, and measured again. One
 * round is exact unless a fading contact or a constraint bends the body as it moves. */
#include "ops/flight/flight.h"

#include "anim/curve_edit.h"
#include "anim/sample.h"
#include "eval/assign_actions.h"
#include "eval/evaluate.h"
#include "model/shot_parts.h"
#include "ops/flight/flight_times.h"
#include "ops/shape/object_shape.h"

enum { MAX_ROUNDS = 12 };

/* The part of the tolerance that the fit may use. The rest is for the rounds to converge in. */
static const float FIT_SHARE = 0.8F;

/* Of a coordinate's size: a few roundings of a float. */
static const float ROUNDING = 1e-6F;

typedef struct flight_job {
    const pt_flight_request *request;
    pt_property_path path;
    pt_fit_sample *samples;
    int sample_count;
    pt_body_shape shape;
    pt_vec3 start, end; /* of the centre of mass */
    pt_evaluation posed;
} flight_job;

/* The joint that carries both the skin and the body, or PT_NO_BONE. A skin may cover only a part of a body.
 */
static int top_joint(const pt_armature *armature)
{
    const int body = pt_armature_body(armature);
    int top = armature->root;
    while (top != PT_NO_BONE && !pt_armature_is_above(armature, top, body)) {
        top = armature->bones[top].parent_joint;
    }
    return top;
}

static bool has_loose_control(const pt_document *document, int object)
{
    const pt_object *own = &document->objects[object];
    bool found = false;
    for (int bone = 0; bone < pt_count(own->joints); bone++) {
        const pt_constraint *constraints = own->joints[bone].constraints;
        for (int i = 0; i < pt_count(constraints); i++) {
            pt_bone_handle target;
            found |= pt_constraint_applies_to(&constraints[i], own->action) && constraints[i].target.bone &&
                     pt_document_resolve(document, object, &constraints[i].target, &target) &&
                     target.object == object &&
                     !pt_armature_is_above(own->armature, top_joint(own->armature), target.bone);
        }
    }
    return found;
}

pt_property_path pt_flight_path(const pt_document *document, int object)
{
    const pt_property_path placement = {.property = PT_OBJECT_TRANSLATION};
    const pt_armature *armature = document->objects[object].armature;
    const bool moves_object = pt_object_is_prop(&document->objects[object]) ||
                              top_joint(armature) == PT_NO_BONE ||
                              pt_curves_find(pt_document_action_of(document, object)->curves, placement) ||
                              has_loose_control(document, object);
    return moves_object ? placement : pt_bone_path(armature->bones[top_joint(armature)].name, PT_TRANSLATION);
}

static pt_vec3 point_on_parabola(const flight_job *job, float time)
{
    const pt_time_range range = job->request->range;
    pt_vec3 point = pt_vec3_lerp(job->start, job->end, (time - range.first) / (range.last - range.first));
    point.y += job->request->gravity * (time - range.first) * (range.last - time) / 2;
    return point;
}

/* From the space that the translation is given in to the world, in the last evaluation. */
static pt_affine translation_space(const flight_job *job)
{
    const int object = job->request->object;
    const pt_skeleton *skeleton = &job->posed.skeletons[object];
    if (job->path.bone) {
        return *pt_skeleton_parent_space(skeleton, top_joint(skeleton->armature));
    }
    pt_bone_handle parent;
    return pt_document_parent_of(job->posed.document, object, &parent)
               ? *pt_skeleton_space(&job->posed.skeletons[parent.object], parent.bone)
               : PT_AFFINE_IDENTITY;
}

static pt_status find_centre(flight_job *job, const pt_document *playing, float time, pt_vec3 *centre,
                             pt_error *error)
{
    if (pt_evaluate_bones(&job->posed, playing, time, error) != PT_OK) {
        return error->status;
    }
    *centre = pt_body_shape_centre_of_mass(&job->shape, &job->posed.skeletons[job->request->object]);
    return PT_OK;
}

/* Gives a sample the translation that puts the centre of mass on the parabola, and raises *miss to what the
 * curve misses by there, beyond rounding. */
static pt_status correct_sample(flight_job *job, const pt_document *playing, const pt_curve *curve,
                                pt_fit_sample *sample, float *miss, pt_error *error)
{
    pt_vec3 centre = {0, 0, 0};
    if (find_centre(job, playing, sample->time, &centre, error) != PT_OK) {
        return error->status;
    }
    const pt_affine space = translation_space(job);
    pt_affine into_space;
    if (!pt_affine_invert(&space, &into_space)) {
        return pt_fail(error, PT_BAD_INPUT, "\"%s\" is scaled flat at %.2f s, so no key can move it",
                       playing->objects[job->request->object].name, (double)sample->time);
    }
    const pt_vec3 shift = pt_vec3_sub(point_on_parabola(job, sample->time), centre);
    const float rounding = ROUNDING * pt_vec3_length(centre);
    const float scale =
        pt_maxf(pt_vec3_length(space.x), pt_maxf(pt_vec3_length(space.y), pt_vec3_length(space.z)));
    float value[3];
    pt_curve_sample(curve, sample->time, value);
    sample->value =
        pt_vec3_add((pt_vec3){value[0], value[1], value[2]}, pt_affine_direction(&into_space, shift));
    sample->tolerance = (FIT_SHARE * job->request->tolerance + rounding) / scale;
    *miss = pt_maxf(*miss, pt_vec3_length(shift) - rounding);
    return PT_OK;
}

static pt_status correct_samples(flight_job *job, const pt_document *document, float *miss, pt_error *error)
{
    const pt_document *playing = pt_assign_current_actions(document);
    if (!playing) {
        return pt_fail_memory(error);
    }
    const pt_time_range range = job->request->range;
    const pt_curve *curve =
        pt_curves_find(pt_document_action_of(document, job->request->object)->curves, job->path);
    bool good = find_centre(job, playing, range.first, &job->start, error) == PT_OK &&
                find_centre(job, playing, range.last, &job->end, error) == PT_OK;
    *miss = 0;
    for (int i = 1; good && i < job->sample_count - 1; i++) {
        good = correct_sample(job, playing, curve, &job->samples[i], miss, error) == PT_OK;
    }
    pt_block_release(playing);
    return good ? PT_OK : error->status;
}

/* The flight's curve, writable. A new one gets a key with the value at rest. NULL if memory runs out. */
static pt_curve *edit_curve(const flight_job *job, const pt_document **document)
{
    const pt_object *object = &(*document)->objects[job->request->object];
    const pt_armature *armature = object->armature;
    const pt_vec3 rest = job->path.bone ? armature->bones[top_joint(armature)].rest.translation
                                        : object->placement.translation;
    pt_action *action = pt_document_edit_action(document, object->action);
    pt_curve *curve = action ? pt_curves_find_or_add(&action->curves, job->path, 3) : NULL;
    const bool good =
        curve && (pt_count(curve->times) > 0 || pt_curve_set_key(curve, job->request->range.first,
                                                                 (const float[]){rest.x, rest.y, rest.z}));
    return good ? curve : NULL;
}

static pt_status converge(flight_job *job, const pt_document **document, float *miss, pt_error *error)
{
    if (!edit_curve(job, document)) {
        return pt_fail_memory(error);
    }
    for (int round = 0;; round++) {
        const float previous_miss = *miss;
        if (correct_samples(job, *document, miss, error) != PT_OK) {
            return error->status;
        }
        const bool has_stalled = round > 1 && *miss >= previous_miss;
        if (round == MAX_ROUNDS || has_stalled || (round > 0 && *miss <= job->request->tolerance)) {
            return PT_OK;
        }
        pt_curve *curve = edit_curve(job, document);
        if (!curve || !pt_curve_fit_samples(curve, job->samples, job->sample_count)) {
            return pt_fail_memory(error);
        }
    }
}

static void describe(const flight_job *job, pt_flight_result *result)
{
    const float gravity = job->request->gravity;
    const float seconds = job->request->range.last - job->request->range.first;
    result->velocity = pt_vec3_scale(pt_vec3_sub(job->end, job->start), 1 / seconds);
    result->velocity.y += gravity * seconds / 2;
    const float climb = pt_clampf(gravity > 0 ? result->velocity.y / gravity : 0, 0, seconds);
    result->rise = pt_maxf((result->velocity.y - gravity * climb / 2) * climb, job->end.y - job->start.y);
}

pt_status pt_flight_key(const pt_document **document, const pt_flight_request *request,
                        pt_flight_result *result, pt_error *error)
{
    pt_arena arena = {0};
    flight_job job = {.request = request, .path = pt_flight_path(*document, request->object)};
    *result = (pt_flight_result){0};
    job.samples = pt_flight_sample_times(*document, request->object, job.path, request->range, &arena,
                                         &job.sample_count);
    pt_status status = job.samples ? pt_object_shape(*document, request->object, &job.shape, &arena, error)
                                   : pt_fail_memory(error);
    if (status == PT_OK) {
        status = converge(&job, document, &result->miss, error);
    }
    if (status == PT_OK) {
        describe(&job, result);
    }
    pt_evaluation_release(&job.posed);
    pt_arena_release(&arena);
    return status;
}

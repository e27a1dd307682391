#include "eval/cycle.h"

#include "base/text.h"
#include "model/property_access.h"

static const float LONGEST_LEAD_IN = 0.126F; /* seconds */

/* As a fraction of the character's size: how far apart two poses may be and count as one. */
static const float SAME_POSE = 1e-3F;

/* How much larger than the steps beside it the step from a cycle's last frame to its first may be. */
static const float SEAM_STEP = 1.5F;

static bool keeps_first_value(const pt_curve *curve, int key)
{
    const float *first = pt_curve_value(curve, 0);
    const float *value = pt_curve_value(curve, key);
    bool same = pt_curve_mode(curve, key - 1) != PT_CUBIC && !pt_curve_turns_into(curve, key);
    for (int i = 0; same && i < curve->width; i++) {
        same = fabsf(value[i] - first[i]) <= 1e-6F * (1 + fabsf(first[i]));
    }
    return same;
}

/* The time of the last key before the curve changes, or infinity. Baking and retargeting key the lead-in
 * too. */
static float start_of_motion(const pt_curve *curve)
{
    for (int key = 1; key < pt_count(curve->times); key++) {
        if (!keeps_first_value(curve, key)) {
            return curve->times[key - 1];
        }
    }
    return INFINITY;
}

float pt_document_lead_in(const pt_document *document)
{
    float start = INFINITY;
    for (int object = 0; object < pt_count(document->objects); object++) {
        const pt_action *action = pt_document_action_of(document, object);
        if (action && action->strips) {
            return 0;
        }
        for (int i = 0; action && start > 0 && i < pt_count(action->curves); i++) {
            start = pt_minf(start, start_of_motion(&action->curves[i]));
        }
    }
    return start > 0 && start <= LONGEST_LEAD_IN && 2 * start <= pt_document_end(document) ? start : 0;
}

typedef struct pose_comparison {
    const pt_document *document;
    pt_thread_pool *pool;
    pt_evaluation poses[2];
    pt_status status;
    pt_error *error;
} pose_comparison;

/* The largest difference in the camera or the lights: for an angle about an axis a fraction of a revolution,
 * and otherwise a fraction of the value. */
static float settings_distance(const pt_document *a, const pt_document *b)
{
    float largest = 0;
    for (pt_property property = 0; property < PT_PROPERTY_COUNT; property++) {
        if (pt_properties[property].owner != PT_OWNER_SCENE) {
            continue;
        }
        const pt_property_handle handle = {property, .bone = PT_NO_BONE,
                                           .width = pt_property_width(property)};
        const bool wraps =
            property == PT_CAMERA_ROLL || pt_text_ends_with(pt_properties[property].name, "azimuth");
        float first[PT_MAX_FIELD_FLOATS];
        float second[PT_MAX_FIELD_FLOATS];
        pt_property_get(a, handle, first);
        pt_property_get(b, handle, second);
        for (int i = 0; i < handle.width; i++) {
            const float change = second[i] - first[i];
            const float size = pt_maxf(pt_maxf(fabsf(first[i]), fabsf(second[i])), 1);
            largest = pt_maxf(fabsf(wraps ? change / 360 - roundf(change / 360) : change / size), largest);
        }
    }
    return largest;
}

/* The distance between what is shown at two times, less the following camera's travel. Springs do not count,
 * since they follow the loop. */
static float distance_between(pose_comparison *job, pt_time_range times, pt_vec3 travel)
{
    for (int i = 0; i < 2 && job->status == PT_OK; i++) {
        job->status =
            pt_evaluate_bones(&job->poses[i], job->document, i == 0 ? times.first : times.last, job->error);
        if (job->status == PT_OK) {
            job->status =
                pt_evaluate_surfaces(&job->poses[i], job->document, job->pool, pt_isa_best(), job->error);
        }
    }
    if (job->status != PT_OK) {
        return 0;
    }
    return pt_maxf(pt_evaluations_distance(&job->poses[0], &job->poses[1], travel),
                   settings_distance(job->poses[0].document, job->poses[1].document));
}

/* The larger of the distances moved in the first frame and in the last. */
static float step_at_ends(pose_comparison *job, pt_time_range keyed, pt_vec3 travel)
{
    const float frame = keyed.first;
    const pt_vec3 stride = pt_vec3_scale(travel, frame / (keyed.last - keyed.first));
    const float first = distance_between(job, (pt_time_range){keyed.first, keyed.first + frame}, stride);
    return pt_maxf(first, distance_between(job, (pt_time_range){keyed.last - frame, keyed.last}, stride));
}

pt_status pt_cycle_find(const pt_document *document, pt_vec3 travel, pt_thread_pool *pool, pt_cycle *cycle,
                        pt_error *error)
{
    pose_comparison job = {.document = document, .pool = pool, .status = PT_OK, .error = error};
    const pt_time_range keyed = {pt_document_lead_in(document), pt_document_end(document)};
    const float seam = keyed.last > 0 ? distance_between(&job, keyed, travel) : 0;
    if (seam <= SAME_POSE) {
        /* Keyed from frame 1 to 25, where 25 repeats 1. */
        *cycle = (pt_cycle){true, keyed.last - keyed.first, keyed.first - PT_KEY_TOLERANCE};
    } else if (keyed.first > 0 && seam <= SEAM_STEP * step_at_ends(&job, keyed, travel)) {
        /* Keyed from frame 1 to 24, where 24 leads into 1. */
        *cycle = (pt_cycle){true, keyed.last, keyed.first / 2};
    } else {
        *cycle = (pt_cycle){false, keyed.last, 0};
    }
    pt_evaluation_release(&job.poses[0]);
    pt_evaluation_release(&job.poses[1]);
    return job.status;
}

#include "eval/contacts/bake_density.h"

#include "base/buffer.h"
#include "eval/contacts/active.h"
#include "eval/evaluate.h"

/* An interval is halved at most this many times. */
enum { MAX_DEPTH = 5 };

/* In limb lengths. */
static const float TOLERANCE = 8e-4F;
static const float EVEN_FRAMES_TOLERANCE = 2.5e-3F;

/* Seconds. The frames of a fast capture are close enough already. */
static const float SHORT_INTERVAL = 0.009F;

typedef struct posed_moment {
    float time;
    int depth; /* of the interval that ends here */
    pt_evaluation posed;
} posed_moment;

/* The moments that lie ahead are a stack, with the nearest on top. */
typedef struct refiner {
    const pt_document *document;
    posed_moment passed;
    posed_moment ahead[MAX_DEPTH + 2];
    pt_buffer times;
} refiner;

/* Where a joint would be halfway between two samples, as a player interpolates them. */
static pt_vec3 interpolate_joint(const pt_evaluation *before, const pt_evaluation *after,
                                 pt_bone_handle joint)
{
    pt_vec3 point = {0, 0, 0};
    for (bool has_parent = true; has_parent;
         has_parent = pt_document_parent_of(before->document, joint.object, &joint)) {
        const pt_skeleton *first = &before->skeletons[joint.object];
        const pt_skeleton *second = &after->skeletons[joint.object];
        for (int bone = joint.bone; bone != PT_NO_BONE; bone = first->armature->bones[bone].parent) {
            const pt_transform local = pt_transform_blend(&first->locals[bone], &second->locals[bone], 0.5F);
            const pt_affine matrix = pt_affine_from_transform(&local);
            point = pt_affine_point(&matrix, point);
        }
        const pt_transform placement =
            pt_transform_blend(&before->document->objects[joint.object].placement,
                               &after->document->objects[joint.object].placement, 0.5F);
        const pt_affine matrix = pt_affine_from_transform(&placement);
        point = pt_affine_point(&matrix, point);
    }
    return point;
}

static bool strays(const pt_evaluation *before, const pt_evaluation *middle, const pt_evaluation *after,
                   float tolerance)
{
    const pt_evaluation *const all[] = {before, middle, after};
    for (int moment = 0; moment < PT_COUNT_OF(all); moment++) {
        for (int i = 0; i < all[moment]->planted_count; i++) {
            const pt_planted_joint *planted = &all[moment]->planted[i];
            const pt_vec3 exact = middle->skeletons[planted->joint.object].world[planted->joint.bone].origin;
            if (pt_vec3_distance(interpolate_joint(before, after, planted->joint), exact) >
                tolerance * planted->limb_length) {
                return true;
            }
        }
    }
    return false;
}

static bool evaluate_moment(const refiner *job, posed_moment *moment, float time, int depth)
{
    pt_error error;
    moment->time = time;
    moment->depth = depth;
    return pt_evaluate_bones(&moment->posed, job->document, time, &error) == PT_OK;
}

/* Appends the times after `first` up to `last`. False if memory runs out. */
static bool refine_interval(refiner *job, float first, float last)
{
    bool good = (job->passed.time == first || evaluate_moment(job, &job->passed, first, 0)) &&
                evaluate_moment(job, &job->ahead[0], last, 0);
    for (int top = 0; good && top >= 0;) {
        posed_moment *next = &job->ahead[top];
        const float length = next->time - job->passed.time;
        const bool may_split =
            next->depth < MAX_DEPTH && length > 4 * PT_KEY_TOLERANCE * pt_maxf(1, last / 200);
        good = !may_split || evaluate_moment(job, next + 1, next->time - length / 2, next->depth + 1);
        if (good && may_split && strays(&job->passed.posed, &next[1].posed, &next->posed, TOLERANCE)) {
            next->depth++;
            top++;
        } else {
            const posed_moment spare = job->passed;
            job->passed = *next;
            *next = spare;
            pt_buffer_append(&job->times, &job->passed.time, sizeof(float));
            top--;
        }
    }
    return good;
}

static void release_refiner(refiner *job)
{
    pt_evaluation_release(&job->passed.posed);
    for (int i = 0; i < PT_COUNT_OF(job->ahead); i++) {
        pt_evaluation_release(&job->ahead[i].posed);
    }
    pt_buffer_release(&job->times);
}

const float *pt_add_times_for_contacts(const pt_document *document, const float *times)
{
    if (pt_count(times) < 2 || !pt_document_has_contacts(document)) {
        return times;
    }
    refiner job = {.document = document, .passed.time = -1};
    pt_buffer_append(&job.times, times, sizeof *times);
    bool good = true;
    for (int i = 1; good && i < pt_count(times); i++) {
        if (times[i] - times[i - 1] < SHORT_INTERVAL) {
            pt_buffer_append(&job.times, &times[i], sizeof *times);
        } else {
            good = refine_interval(&job, times[i - 1], times[i]);
        }
    }
    float *refined = good && !job.times.failed
                         ? pt_block_create(&pt_floats_type, (int)(job.times.size / sizeof(float)))
                         : NULL;
    if (refined) {
        memcpy(refined, job.times.bytes, job.times.size);
    }
    release_refiner(&job);
    pt_block_release(times);
    return refined;
}

/* A failure shows when the frames themselves are evaluated. */
static bool strays_at_rate(refiner *job, double fps)
{
    const double end = (double)pt_document_end(job->document);
    for (int frame = 0; frame / fps < end && frame < PT_MAX_FRAMES; frame++) {
        if (!evaluate_moment(job, &job->ahead[0], (float)(frame / fps), 0) ||
            !evaluate_moment(job, &job->ahead[1], (float)((frame + 0.5) / fps), 0) ||
            !evaluate_moment(job, &job->ahead[2], (float)((frame + 1) / fps), 0)) {
            return false;
        }
        if (strays(&job->ahead[0].posed, &job->ahead[1].posed, &job->ahead[2].posed, EVEN_FRAMES_TOLERANCE)) {
            return true;
        }
    }
    return false;
}

double pt_frame_rate_for_contacts(const pt_document *document, double fps)
{
    refiner job = {.document = document};
    while (pt_document_has_contacts(document) && 1 / fps > 1.25 * (double)SHORT_INTERVAL &&
           strays_at_rate(&job, fps)) {
        fps *= 2;
    }
    release_refiner(&job);
    return fps;
}

#include "render/sequence/trails.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "eval/springs/apply.h"
#include "render/stick_figure.h"

enum { MAX_TRAILS = 256, MAX_SAMPLES = 16384 };

static const float SAMPLE_RATE = 60;

#define GROUP_NAMES "hands|feet|head"

/* In the order of GROUP_NAMES. A humanoid's joints are found by role, and a creature's by limb part. */
static const struct {
    pt_role role;
    pt_limb_part part;
} GROUPS[] = {{PT_ROLE_HAND, PT_LIMB_HAND}, {PT_ROLE_FOOT, PT_LIMB_FOOT}, {PT_ROLE_HEAD, PT_LIMB_HEAD}};

typedef struct sampler {
    const pt_document *document;
    bool prefers_raw;
    pt_evaluation posed;
    pt_trails *trails;
} sampler;

static pt_status add_trail(pt_trails *trails, pt_trail trail, pt_error *error)
{
    if (trails->count == MAX_TRAILS) {
        return pt_fail(error, PT_BAD_INPUT, "a picture can have at most %d trails", MAX_TRAILS);
    }
    trails->list[trails->count++] = trail;
    return PT_OK;
}

static bool is_in_group(const pt_shown_joints *joints, int joint, int group)
{
    if (joints->raw || pt_shown_joint_with_role(joints, GROUPS[group].role) != PT_NO_BONE) {
        return pt_role_on(pt_shown_joint_role(joints, joint), PT_LEFT) == GROUPS[group].role;
    }
    return joints->skeleton->armature->bones[joint].limb_part == GROUPS[group].part;
}

static int find_raw_joint(const pt_raw_motion *raw, const char *name)
{
    for (int joint = 0; raw && joint < pt_count(raw->joints); joint++) {
        if (strcmp(raw->joints[joint].name, name) == 0) {
            return joint;
        }
    }
    return PT_NO_BONE;
}

/* The array's names and the character's both work, whichever of the two is shown: their roles connect them.
 */
static int find_joint(const pt_shown_joints *joints, const pt_action *action, const char *name)
{
    const pt_raw_motion *raw = action ? action->raw : NULL;
    const pt_armature *armature = joints->skeleton->armature;
    const int raw_joint = find_raw_joint(raw, name);
    int bone = PT_NO_BONE;
    pt_error unknown;
    const bool has_bone = pt_armature_find_joint(armature, name, &bone, &unknown) == PT_OK;
    if (joints->raw ? raw_joint != PT_NO_BONE : has_bone) {
        return joints->raw ? raw_joint : bone;
    }
    pt_role role = has_bone ? armature->bones[bone].role : PT_ROLE_NONE;
    if (raw && raw_joint != PT_NO_BONE) {
        role = raw->joints[raw_joint].role;
    }
    return role == PT_ROLE_NONE ? PT_NO_BONE : pt_shown_joint_with_role(joints, role);
}

static pt_status explain_missing(const sampler *job, const char *name, pt_error *error)
{
    int bone = PT_NO_BONE;
    if (pt_armature_find_joint(job->document->objects[0].armature, name, &bone, error) != PT_OK) {
        return pt_fail_in(error, "trails");
    }
    return pt_fail(error, PT_BAD_INPUT, "trails: the array has no joint that matches \"%s\"", name);
}

static pt_status add_named(sampler *job, const char *name, pt_error *error)
{
    const int group = pt_text_choice(name, GROUP_NAMES);
    const int before = job->trails->count;
    for (int object = 0; object < pt_count(job->document->objects); object++) {
        const pt_shown_joints joints = pt_shown_joints_of(&job->posed, object, 0, job->prefers_raw);
        const int named = find_joint(&joints, pt_document_action_of(job->document, object), name);
        for (int joint = 0; joint < pt_shown_joint_count(&joints); joint++) {
            const bool is_chosen = joint == named || (group >= 0 && is_in_group(&joints, joint, group));
            if (is_chosen &&
                add_trail(job->trails, (pt_trail){object, joint, pt_shown_joint_side(&joints, joint)},
                          error) != PT_OK) {
                return error->status;
            }
        }
    }
    const bool is_missing = job->trails->count == before;
    job->trails->lacks_group |= is_missing;
    return is_missing && group < 0 ? explain_missing(job, name, error) : PT_OK;
}

/* The first object has a path, and so has every other character. */
static pt_status choose_trails(sampler *job, const char *names, bool has_paths, pt_error *error)
{
    pt_status status = pt_evaluate_bones(&job->posed, job->document, 0, error);
    for (int object = 0; status == PT_OK && has_paths && object < pt_count(job->document->objects);
         object++) {
        if (object == 0 || pt_is_stick_figure(job->document->objects[object].armature)) {
            status = add_trail(job->trails, (pt_trail){object, PT_NO_BONE, PT_SIDES}, error);
        }
    }
    while (status == PT_OK && *names) {
        char name[PT_TRAIL_LIST_SIZE];
        const int length = (int)strcspn(names, ",");
        snprintf(name, sizeof name, "%.*s", length, names);
        status = add_named(job, name, error);
        names += length + (names[length] == ',');
    }
    return status;
}

/* Raw positions are sampled on their own frames, so that no jitter is smoothed away. */
static void choose_times(const sampler *job, pt_trails *trails)
{
    const pt_raw_motion *raw = job->prefers_raw ? pt_object_raw_motion(job->document, 0) : NULL;
    trails->seconds = pt_document_end(job->document);
    trails->rate = pt_minf(raw ? raw->fps : SAMPLE_RATE, (MAX_SAMPLES - 1) / trails->seconds);
    trails->sample_count = pt_max((int)ceilf(trails->seconds * trails->rate - 0.01F), 1) + 1;
}

static pt_status sample_points(sampler *job, pt_error *error)
{
    pt_trails *trails = job->trails;
    choose_times(job, trails);
    trails->points = calloc((size_t)trails->count * (size_t)trails->sample_count, sizeof *trails->points);
    if (!trails->points) {
        return pt_fail_memory(error);
    }
    for (int sample = 0; sample < trails->sample_count; sample++) {
        const float time = pt_trails_time(trails, sample);
        if (pt_evaluate_with_springs(&job->posed, job->document, time, PT_SPRINGS_EXACT, error) != PT_OK) {
            return error->status;
        }
        for (int i = 0; i < trails->count; i++) {
            const pt_trail *trail = &trails->list[i];
            const pt_shown_joints joints =
                pt_shown_joints_of(&job->posed, trail->object, time, job->prefers_raw);
            trails->points[i * trails->sample_count + sample] =
                trail->joint == PT_NO_BONE ? pt_shown_joints_root(&joints)
                                           : pt_shown_joint_position(&joints, trail->joint);
        }
    }
    return PT_OK;
}

pt_status pt_trails_sample(pt_trails *trails, const pt_document *document, const char *names, bool has_paths,
                           bool prefers_raw, pt_error *error)
{
    *trails = (pt_trails){0};
    if (!*names && !has_paths) {
        return PT_OK;
    }
    trails->list = calloc(MAX_TRAILS, sizeof *trails->list);
    sampler job = {.document = document, .prefers_raw = prefers_raw, .trails = trails};
    pt_status status = trails->list ? choose_trails(&job, names, has_paths, error) : pt_fail_memory(error);
    if (status == PT_OK && trails->count > 0) {
        status = sample_points(&job, error);
    }
    pt_evaluation_release(&job.posed);
    return status;
}

void pt_trails_release(pt_trails *trails)
{
    free(trails->list);
    free(trails->points);
    *trails = (pt_trails){0};
}

int pt_trails_sample_before(const pt_trails *trails, float time)
{
    return pt_min((int)(pt_clampf(time, 0, trails->seconds) * trails->rate), trails->sample_count - 2);
}

pt_vec3 pt_trails_position(const pt_trails *trails, int trail, float time)
{
    const int before = pt_trails_sample_before(trails, time);
    const float start = pt_trails_time(trails, before);
    const float factor = pt_clampf((time - start) / (pt_trails_time(trails, before + 1) - start), 0, 1);
    const pt_vec3 *points = trails->points + trail * trails->sample_count + before;
    return pt_vec3_lerp(points[0], points[1], factor);
}

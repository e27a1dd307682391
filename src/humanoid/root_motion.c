#include "humanoid/root_motion.h"

#include "anim/blend.h"
#include "anim/curve_edit.h"
#include "anim/sample.h"
#include "rig/skeleton.h"

/* Seconds. A clip up to MAX_CYCLE_SECONDS long is taken for a cycle, which moves at constant speed. A longer
 * clip's path is smoothed over about a stride. */
static const float MAX_CYCLE_SECONDS = 3;
static const float STRIDE = 1.2F;

static const float MAX_START_OFFSET =
    0.25F; /* skeleton sizes: a cycle that starts further off is moved to the rest position */

enum { SMOOTHING_SAMPLES = 24 };

typedef struct extraction {
    const pt_action *action; /* before the change */
    int body, root;
    float end;
    pt_skeleton skeleton;  /* in model space */
    pt_vec3 rest_position; /* of the body joint */
    float size;
} extraction;

int pt_root_motion_joint(const pt_armature *armature)
{
    const int body = pt_armature_body(armature);
    const int root = pt_armature_find_role(armature, PT_ROLE_ROOT);
    if (root != PT_NO_BONE && pt_armature_is_above(armature, root, body)) {
        return root;
    }
    return body == PT_NO_BONE ? PT_NO_BONE : armature->bones[body].parent_joint;
}

static void pose_at(extraction *job, float time)
{
    pt_skeleton_apply_curves(&job->skeleton, job->action->curves, time);
    pt_skeleton_update(&job->skeleton);
}

/* The body's horizontal offset from its rest position. */
static pt_vec3 ground_position_at(extraction *job, float time)
{
    pose_at(job, time);
    return pt_vec3_reject(pt_vec3_sub(job->skeleton.world[job->body].origin, job->rest_position),
                          pt_vec3_axis(1));
}

/* Extends the path past its ends by reflecting it through them. */
static pt_vec3 extended_position_at(extraction *job, float time)
{
    const float edge = pt_clampf(time, 0, job->end);
    return edge == time
               ? ground_position_at(job, time)
               : pt_vec3_lerp(ground_position_at(job, 2 * edge - time), ground_position_at(job, edge), 2);
}

static pt_vec3 root_offset_at(extraction *job, float time)
{
    if (job->end <= MAX_CYCLE_SECONDS) {
        const pt_vec3 start = ground_position_at(job, 0);
        const pt_vec3 along =
            pt_vec3_lerp(start, ground_position_at(job, job->end), job->end > 0 ? time / job->end : 0);
        return pt_vec3_length(start) > MAX_START_OFFSET * job->size ? along : pt_vec3_sub(along, start);
    }
    pt_vec3 sum = {0, 0, 0};
    for (int i = 0; i < SMOOTHING_SAMPLES; i++) {
        sum = pt_vec3_add(
            sum, extended_position_at(job, time + STRIDE * (((float)i + 0.5F) / SMOOTHING_SAMPLES - 0.5F)));
    }
    return pt_vec3_scale(sum, 1.0F / SMOOTHING_SAMPLES);
}

/* Poses the skeleton at a time, with the root motion on the bone that `mode` chooses. */
static void move_root_motion(extraction *job, float time, pt_root_motion mode)
{
    pt_skeleton *skeleton = &job->skeleton;
    const pt_vec3 offset = mode == PT_ROOT_MOTION_HIPS ? (pt_vec3){0, 0, 0} : root_offset_at(job, time);
    pose_at(job, time);
    const pt_transform body = pt_affine_decompose(&skeleton->world[job->body]);
    if (job->root != PT_NO_BONE) {
        const pt_transform *rest = &skeleton->armature->bones[job->root].rest;
        skeleton->locals[job->root].translation = rest->translation;
        skeleton->locals[job->root].rotation = rest->rotation;
        pt_skeleton_update(skeleton);
    }
    if (mode == PT_ROOT_MOTION_ROOT) {
        pt_skeleton_move(skeleton, job->root, pt_vec3_add(skeleton->world[job->root].origin, offset));
        pt_skeleton_update(skeleton);
    }
    pt_skeleton_move(skeleton, job->body,
                     mode == PT_ROOT_MOTION_NONE ? pt_vec3_sub(body.translation, offset) : body.translation);
    pt_skeleton_orient(skeleton, job->body, body.rotation);
}

static bool key_joint(const extraction *job, pt_action *action, int joint, pt_property property, float time)
{
    return pt_curves_set_key(&action->curves, job->skeleton.armature->bones[joint].name, property, time,
                             &job->skeleton.locals[joint]);
}

/* The body's rotation is rewritten only if the root had a rotation curve. */
static bool rewrite(extraction *job, pt_action *action, const float *times, pt_root_motion mode)
{
    const pt_bone *bones = job->skeleton.armature->bones;
    const char *root = job->root == PT_NO_BONE ? "" : bones[job->root].name;
    const bool root_rotates = pt_curves_find(action->curves, pt_bone_path(root, PT_ROTATION)) != NULL;
    bool good = pt_curves_remove(&action->curves, pt_bone_path(root, PT_TRANSLATION)) &&
                pt_curves_remove(&action->curves, pt_bone_path(root, PT_ROTATION)) &&
                pt_curves_remove(&action->curves, pt_bone_path(bones[job->body].name, PT_TRANSLATION)) &&
                (!root_rotates ||
                 pt_curves_remove(&action->curves, pt_bone_path(bones[job->body].name, PT_ROTATION)));
    for (int key = 0; good && key < pt_count(times); key++) {
        pt_skeleton_reset_locals(&job->skeleton);
        move_root_motion(job, times[key], mode);
        good = key_joint(job, action, job->body, PT_TRANSLATION, times[key]) &&
               (!root_rotates || key_joint(job, action, job->body, PT_ROTATION, times[key])) &&
               (mode != PT_ROOT_MOTION_ROOT || key_joint(job, action, job->root, PT_TRANSLATION, times[key]));
    }
    return good;
}

bool pt_action_set_root_motion(pt_action *action, const pt_armature *armature, const float *times,
                               pt_root_motion mode)
{
    const pt_action old = {.curves = pt_block_retain(action->curves)};
    const pt_transform upright = pt_armature_upright(armature);
    extraction job = {&old, pt_armature_body(armature), pt_root_motion_joint(armature),
                      .end = pt_curves_end(action->curves)};
    pt_arena scratch = {0};
    bool good = pt_skeleton_init(&job.skeleton, armature, &upright, &scratch);
    if (good) {
        pt_skeleton_update(&job.skeleton);
        job.rest_position = job.skeleton.world[job.body].origin;
        job.size = pt_skeleton_size(&job.skeleton);
        good = rewrite(&job, action, times, mode);
    }
    pt_arena_release(&scratch);
    pt_block_release(old.curves);
    return good;
}

static pt_vec3 translation_at(const pt_curve *curve, float time)
{
    float value[3];
    pt_curve_sample(curve, time, value);
    return (pt_vec3){value[0], value[1], value[2]};
}

bool pt_curves_continue_root_motion(const pt_curve **pasted, const pt_curve *curves, float time,
                                    const pt_armature *armature)
{
    const int body = pt_armature_body(armature);
    pt_curve *own = pt_curves_edit(pasted);
    bool good = own != NULL;
    for (int i = 0; good && body != PT_NO_BONE && i < pt_count(own); i++) {
        const int bone = pt_armature_find(armature, own[i].path.bone);
        const pt_curve *before = pt_curves_find(curves, own[i].path);
        if (own[i].path.property == PT_TRANSLATION && before && bone != PT_NO_BONE &&
            pt_armature_is_above(armature, bone, body)) {
            const pt_vec3 forward =
                pt_vec3_normalize(pt_armature_forward_in(armature, armature->bones[bone].parent));
            const pt_vec3 gap = pt_vec3_sub(translation_at(before, time), translation_at(&own[i], 0));
            const pt_rest_conversion shift = {.to.translation =
                                                  pt_vec3_scale(forward, pt_vec3_dot(gap, forward)),
                                              .to_new_parent = PT_AFFINE_IDENTITY};
            good = pt_curve_convert(&own[i], &shift);
        }
    }
    return good;
}

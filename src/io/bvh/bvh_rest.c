#include "io/bvh/bvh_rest.h"

#include "anim/curve_edit.h"
#include "humanoid/neutral_pose.h"
#include "model/imported_model.h"
#include "ops/retarget/rest_estimation.h"

static const float SHARP_ANGLE = 1; /* radians */

/* Whether the zero pose is folded: either the offsets are missing, or they run along one axis and the motion
 * holds some joints at a sharp angle. */
static bool is_folded(const pt_skeleton *mean)
{
    const pt_bone *bones = mean->armature->bones;
    pt_vec3 along = {0, 0, 0};
    float stated = 0;
    float moving = 0;
    int sharp_angles = 0;
    for (int bone = 0; bone < pt_count(bones); bone++) {
        const int parent = bones[bone].parent;
        if (parent == PT_NO_BONE || bones[parent].parent == PT_NO_BONE) {
            continue;
        }
        const pt_vec3 offset = bones[bone].rest.translation;
        along = pt_vec3_add(along, (pt_vec3){fabsf(offset.x), fabsf(offset.y), fabsf(offset.z)});
        stated += pt_vec3_length(offset);
        moving += pt_vec3_length(mean->locals[bone].translation);
        sharp_angles += pt_quat_angle_between(mean->locals[parent].rotation, PT_QUAT_IDENTITY) > SHARP_ANGLE;
    }
    const float longest = pt_maxf(along.x, pt_maxf(along.y, along.z));
    return stated < 0.5F * moving || (longest > 0.75F * stated && sharp_angles >= 2);
}

/* Keys each property that has no channels, so that it keeps its value under the new rest. */
static bool key_old_rest(const pt_curve **curves, const pt_bone *bone, const bool is_keyed[PT_SCALE + 1],
                         const pt_transform *rest)
{
    const bool moves = pt_vec3_distance(bone->rest.translation, rest->translation) >
                       1e-5F * pt_vec3_length(rest->translation);
    const bool rotates = pt_quat_angle_between(bone->rest.rotation, rest->rotation) > 1e-5F;
    return (!moves || is_keyed[PT_TRANSLATION] ||
            pt_curves_set_key(curves, bone->name, PT_TRANSLATION, 0, &bone->rest)) &&
           (!rotates || is_keyed[PT_ROTATION] ||
            pt_curves_set_key(curves, bone->name, PT_ROTATION, 0, &bone->rest));
}

static bool set_rest(pt_model *model, const pt_transform *locals, pt_arena *scratch)
{
    pt_bone *bones = pt_armature_edit_bones(model->armature);
    pt_action *action = bones ? pt_block_edit(model->actions) : NULL;
    bool(*is_keyed)[PT_SCALE + 1] = pt_arena_allocate_zeroed(scratch, pt_count(bones), sizeof *is_keyed);
    model->actions = action ? action : model->actions;
    bool good = action && is_keyed;
    for (int i = 0; good && i < pt_count(action->curves); i++) {
        is_keyed[pt_armature_find(model->armature, action->curves[i].path.bone)]
                [action->curves[i].path.property] = true;
    }
    for (int bone = 0; good && bone < pt_count(bones); bone++) {
        good = key_old_rest(&action->curves, &bones[bone], is_keyed[bone], &locals[bone]);
        bones[bone].rest = locals[bone];
    }
    return good;
}

/* `zero` is the model's armature with its humanoid map. */
static bool replace_rest(pt_model *model, const pt_armature *zero, pt_skeleton *mean, pt_arena *scratch)
{
    const pt_armature *standing = NULL;
    if (!pt_skeleton_pose_at_mean(mean, model->actions, scratch)) {
        return false;
    }
    const bool folded = is_folded(mean);
    if ((folded || pt_armature_is_humanoid(zero)) && !pt_find_tpose_rest(zero, model->actions, &standing)) {
        return false;
    }
    for (int bone = 0; standing && bone < pt_count(standing->bones); bone++) {
        mean->locals[bone] = standing->bones[bone].rest;
    }
    const bool good = !(folded || standing) || set_rest(model, mean->locals, scratch);
    pt_block_release(standing);
    return good;
}

static pt_vec3 trunk_direction(const pt_skeleton *skeleton)
{
    const pt_vec3 hips = skeleton->world[pt_armature_find_role(skeleton->armature, PT_ROLE_HIPS)].origin;
    const pt_vec3 head = skeleton->world[pt_armature_find_role(skeleton->armature, PT_ROLE_HEAD)].origin;
    return pt_vec3_normalize(pt_vec3_sub(head, hips));
}

/* Tests the direction of the trunk, since the bounding box of a body that is squat, flies or has controls
 * around it does not show the up axis. False if memory runs out. */
static bool find_z_up(const pt_armature *zero, pt_model *model, pt_arena *scratch)
{
    pt_skeleton skeleton;
    if (!pt_skeleton_init(&skeleton, zero, &PT_TRANSFORM_IDENTITY, scratch)) {
        return false;
    }
    pt_skeleton_update(&skeleton);
    if (!(trunk_direction(&skeleton).z > 0.8F)) {
        return true;
    }
    const bool good = pt_skeleton_pose_at_mean(&skeleton, model->actions, scratch);
    model->z_up = good && trunk_direction(&skeleton).y < 0.5F;
    return good;
}

bool pt_bvh_find_rest(pt_model *model, bool may_choose_up)
{
    pt_arena scratch = {0};
    pt_skeleton skeleton;
    model->armature->z_up = model->z_up;
    const pt_armature *zero = pt_skeleton_init(&skeleton, model->armature, &PT_TRANSFORM_IDENTITY, &scratch)
                                  ? pt_armature_with_rest(model->armature, skeleton.locals, false)
                                  : NULL;
    bool good = zero != NULL;
    if (good && pt_armature_is_humanoid(zero) && pt_armature_stance(zero) != PT_STANCE_POSED) {
        good = !may_choose_up || model->z_up || find_z_up(zero, model, &scratch);
    } else if (good) {
        good = replace_rest(model, zero, &skeleton, &scratch);
    }
    pt_block_release(zero);
    pt_arena_release(&scratch);
    return good;
}

#include "ops/retarget/retargeter.h"

#include "anim/curve_edit.h"
#include "eval/bake.h"
#include "eval/bake_face.h"
#include "eval/bake_times.h"
#include "eval/evaluate.h"
#include "humanoid/pose_curves.h"
#include "humanoid/retarget.h"
#include "ops/retarget/face_match.h"
#include "ops/retarget/morph_match.h"
#include "ops/retarget/pins_and_constraints.h"

enum { SAMPLED_FPS = 30 };

/* Degrees by which the hips may yaw from the direction of travel: in a stride, and in a stance or on a
 * curve. */
static const double STRIDE_YAW = 25;
static const float STANCE_YAW = 65;

static pt_status read_clip(pt_retargeter *job, const pt_document *playing, const pt_humanoid_clip *clip,
                           pt_error *error)
{
    pt_evaluation posed = {0};
    pt_status status = PT_OK;
    for (int frame = 0; status == PT_OK && frame < pt_count(clip->times); frame++) {
        status = pt_evaluate_bones(&posed, playing, clip->times[frame], error);
        if (status == PT_OK) {
            clip->poses[frame] =
                pt_humanoid_read_aimed_pose(&job->from, posed.skeletons[job->source.object].locals);
        }
    }
    pt_evaluation_release(&posed);
    return status;
}

/* The front of a source whose rest is a frame, in degrees from +Z. A source with a mesh keeps its facing.
 * Clips with no mesh are mostly made for +Z, and keep +Z unless both the rest and the first frame point
 * elsewhere. */
static float front_of(const pt_object *source, const pt_humanoid_pose *start)
{
    const pt_armature *armature = source->armature;
    if (!pt_armature_is_humanoid(armature)) {
        return 0;
    }
    if (pt_count(source->bindings) > 0) {
        return armature->facing;
    }
    const pt_vec3 rest_left = pt_quat_rotate(pt_armature_facing(armature), pt_vec3_axis(0));
    const pt_vec3 start_left = pt_quat_rotate(start->rotations[PT_ROLE_HIPS], pt_vec3_axis(0));
    const bool points_elsewhere =
        fabsf(armature->facing) > STANCE_YAW && pt_vec3_dot(start_left, rest_left) > start_left.x;
    return points_elsewhere ? pt_facing_from_left(rest_left, STRIDE_YAW) : 0;
}

/* An estimated T-pose faces +Z on the origin, so the clip is rotated from the source's own front to +Z. */
static void rotate_to_front(const pt_humanoid_clip *clip, const pt_object *source)
{
    const float front = front_of(source, &clip->poses[0]);
    const pt_quat rotation = pt_quat_from_axis_angle(pt_vec3_axis(1), pt_radians((double)-front));
    for (int frame = 0; front != 0 && frame < pt_count(clip->times); frame++) {
        pt_humanoid_pose *pose = &clip->poses[frame];
        pose->hips = pt_quat_rotate(rotation, pose->hips);
        for (pt_role role = PT_ROLE_HIPS; role < PT_ROLE_COUNT; role++) {
            pose->rotations[role] = pt_quat_mul(rotation, pose->rotations[role]);
        }
    }
}

/* A motion array's floor is known, so a body that floats above it is a fault that must stay visible. `drop`
 * is how far the source was lowered to find its contacts, in leg lengths. */
static void restore_height(const pt_humanoid_clip *clip, const pt_action *source, float drop)
{
    const float clearly_floating = 0.1F;
    if (!source || !source->raw || drop < clearly_floating) {
        return;
    }
    for (int frame = 0; frame < pt_count(clip->times); frame++) {
        clip->poses[frame].hips.y += drop * clip->humanoid->leg_length;
    }
}

static pt_status convert_roles(pt_retargeter *job, const pt_document *playing, const float *times,
                               bool locks_feet, const pt_curve **curves, pt_error *error)
{
    pt_arena scratch = {0};
    const pt_humanoid_clip theirs = {&job->from, times,
                                     pt_arena_allocate(&scratch, pt_count(times), sizeof(pt_humanoid_pose))};
    const pt_humanoid_clip ours = {&job->to, times,
                                   pt_arena_allocate(&scratch, pt_count(times), sizeof(pt_humanoid_pose))};
    pt_status status =
        theirs.poses && ours.poses ? read_clip(job, playing, &theirs, error) : pt_fail_memory(error);
    const pt_object *source = &playing->objects[job->source.object];
    if (status == PT_OK && job->source_tpose) {
        rotate_to_front(&theirs, source);
    }
    const float first_height = status == PT_OK ? theirs.poses[0].hips.y : 0;
    const bool has_no_mesh = job->source_tpose || pt_count(source->bindings) == 0;
    if (status == PT_OK && !pt_humanoid_clip_align_to_floor(&theirs, has_no_mesh, &scratch)) {
        status = pt_fail_memory(error);
    }
    if (status == PT_OK) {
        const float drop = (first_height - theirs.poses[0].hips.y) / job->from.leg_length;
        pt_humanoid_clip_correct_lean(&theirs, &job->to);
        pt_humanoid_clip_retarget(&ours, &theirs);
        const bool good = !locks_feet || pt_humanoid_clip_lock_feet(&ours, &theirs, &scratch);
        restore_height(&ours, pt_document_action_of(playing, job->source.object), drop);
        *curves = good ? pt_humanoid_poses_to_curves(&job->to, ours.poses, times) : NULL;
        status = *curves ? PT_OK : pt_fail_memory(error);
    }
    pt_arena_release(&scratch);
    return status;
}

/* Flags the joints below the body that have no role at or below them, such as a tail, hair or a weapon's
 * bone. NULL if memory runs out. */
static bool *find_extras(const pt_armature *armature, pt_arena *scratch)
{
    const pt_bone *bones = armature->bones;
    bool *holds_role = pt_arena_allocate_zeroed(scratch, pt_count(bones), sizeof *holds_role);
    bool *is_extra = holds_role ? pt_arena_allocate_zeroed(scratch, pt_count(bones), sizeof *is_extra) : NULL;
    for (int bone = pt_count(bones) - 1; is_extra && bone >= 0; bone--) {
        holds_role[bone] |= bones[bone].role != PT_ROLE_NONE;
        if (bones[bone].parent != PT_NO_BONE) {
            holds_role[bones[bone].parent] |= holds_role[bone];
        }
    }
    for (int bone = 0; is_extra && bone < pt_count(bones); bone++) {
        const int parent = bones[bone].parent_joint;
        is_extra[bone] = bones[bone].is_joint && !holds_role[bone] && parent != PT_NO_BONE &&
                         (is_extra[parent] || bones[parent].role >= PT_ROLE_HIPS);
    }
    return is_extra;
}

/* Adds the extra joints' rotations and the morph weights from `named` to the curves of the roles. */
static bool add_extras(const pt_armature *armature, const pt_curve *named, const pt_curve **curves)
{
    pt_arena scratch = {0};
    const bool *is_extra = find_extras(armature, &scratch);
    const pt_curve *roles = pt_block_retain(*curves);
    int count = pt_count(roles);
    pt_curve *all = is_extra ? pt_block_resize(*curves, &pt_curves_type, count + pt_count(named)) : NULL;
    for (int i = 0; all && i < pt_count(named); i++) {
        const int bone = pt_armature_find(armature, named[i].path.bone);
        const bool is_wanted = named[i].path.property == PT_ROTATION
                                   ? bone != PT_NO_BONE && is_extra[bone]
                                   : pt_properties[named[i].path.property].owner == PT_OWNER_MESH;
        if (is_wanted && !pt_curves_find(roles, named[i].path)) {
            all[count++] = pt_curve_retain(&named[i]);
        }
    }
    *curves = all ? pt_block_resize(all, &pt_curves_type, count) : *curves;
    pt_block_release(roles);
    pt_arena_release(&scratch);
    return all != NULL;
}

static pt_status convert_by_name(const pt_retargeter *job, const pt_document *playing, const float *times,
                                 const pt_curve **curves, pt_error *error)
{
    const pt_object *source = &playing->objects[job->source.object];
    const bool bakes =
        !job->skips_baking && pt_action_has_pins_or_constraints(playing, job->source.object, source->action);
    pt_action baked = {0};
    if (bakes && pt_bake_pins_and_constraints(playing, job->source.object, &baked.curves, error) != PT_OK) {
        return error->status;
    }
    const pt_curve *converted = pt_key_conversion_apply(
        &job->conversion, playing->actions, bakes ? &baked : &playing->actions[source->action], times);
    pt_block_release(baked.curves);
    if (!converted || !pt_match_morphs(&converted, &job->rigs.match, job->bindings, source->bindings)) {
        pt_block_release(converted);
        return pt_fail_memory(error);
    }
    *curves = converted;
    return PT_OK;
}

static pt_status convert(pt_retargeter *job, const pt_document *playing, const float *times, bool locks_feet,
                         const pt_curve **curves, pt_error *error)
{
    const pt_curve *named = NULL;
    if (job->by_name && convert_by_name(job, playing, times, &named, error) != PT_OK) {
        return error->status;
    }
    if (!job->by_role) {
        *curves = named;
        return PT_OK;
    }
    pt_status status = convert_roles(job, playing, times, locks_feet, curves, error);
    if (status == PT_OK && named && !add_extras(job->armature, named, curves)) {
        status = pt_fail_memory(error);
    }
    pt_block_release(named);
    return status;
}

/* Adds the keys that do not depend on the rig: the placement, the camera, the lights, and which of the
 * character's meshes are hidden. False if memory runs out. */
static bool add_rigless_curves(const pt_retargeter *job, const pt_curve *source, const pt_curve **curves)
{
    for (int i = 0; i < pt_count(source); i++) {
        const pt_property_path path = source[i].path;
        const bool hides_a_mesh =
            path.property == PT_HIDDEN && pt_armature_find(job->armature, path.bone) != PT_NO_BONE;
        if ((pt_property_is_on_bone(path.property) && !hides_a_mesh) || pt_property_is_face(path.property) ||
            pt_curves_find(*curves, path)) {
            continue;
        }
        if (!pt_curves_append_copy(curves, &source[i])) {
            return false;
        }
    }
    return pt_curves_change_placement(curves, &job->placement);
}

/* Adds the keys of joints' settings, such as a contact's influence, that conversion by name has not. False if
 * memory runs out. */
static bool add_joint_setting_curves(const pt_retargeter *job, const pt_curve *source,
                                     const pt_curve **curves)
{
    const pt_bone_match *match = &job->rigs.match;
    bool good = true;
    for (int i = 0; good && job->by_role && i < pt_count(source); i++) {
        pt_curve renamed = source[i];
        const int ours =
            pt_properties[renamed.path.property].owner == PT_OWNER_JOINT
                ? pt_bone_match_counterpart(match, pt_armature_find(match->theirs, renamed.path.bone))
                : PT_NO_BONE;
        renamed.path.bone = ours == PT_NO_BONE ? NULL : match->ours->bones[ours].name;
        good = !renamed.path.bone || pt_curves_find(*curves, renamed.path) ||
               pt_curves_append_copy(curves, &renamed);
    }
    return good;
}

/* A mix has no curves of its own, so it is baked if its strips have such keys. */
static pt_status carry_rigless_curves(const pt_retargeter *job, const pt_document *playing,
                                      const pt_curve **curves, pt_error *error)
{
    const pt_action *action = pt_document_action_of(playing, job->source.object);
    const bool bakes = action->strips && (pt_action_needs_no_bones(playing->actions, action) ||
                                          pt_action_animates(playing->actions, action, PT_OWNER_MESH));
    const pt_curve *baked = NULL;
    if (bakes && pt_bake(playing, job->source.object, SAMPLED_FPS, PT_BAKE_WITHOUT_SPRINGS, NULL, &baked,
                         error) != PT_OK) {
        return error->status;
    }
    const pt_curve *source = bakes ? baked : action->curves;
    const pt_object character = {.armature = job->armature, .bindings = job->bindings, .face = job->face};
    const bool good =
        add_rigless_curves(job, source, curves) && add_joint_setting_curves(job, source, curves) &&
        pt_carry_face_curves(source, playing->objects[job->source.object].bindings, &character, curves);
    pt_block_release(baked);
    return good ? PT_OK : pt_fail_memory(error);
}

static bool is_finite(const pt_curve *curves)
{
    bool finite = true;
    for (int i = 0; i < pt_count(curves); i++) {
        for (int k = 0; k < pt_count(curves[i].values); k++) {
            finite &= isfinite(curves[i].values[k]) != 0;
        }
        for (int k = 0; k < pt_count(curves[i].tangents); k++) {
            finite &= isfinite(curves[i].tangents[k]) != 0;
        }
    }
    return finite;
}

pt_status pt_retargeter_run(pt_retargeter *job, int action, bool locks_feet, const pt_curve **curves,
                            pt_error *error)
{
    const pt_document *playing = pt_document_without_edits(job->source.document, job->source.object);
    const float *times = playing && pt_document_mute_gaze(&playing, job->source.object) &&
                                 pt_document_set_action(&playing, job->source.object, action, error) == PT_OK
                             ? pt_sample_times(playing, SAMPLED_FPS)
                             : NULL;
    const pt_curve *result = NULL;
    pt_status status =
        times ? convert(job, playing, times, locks_feet, &result, error) : pt_fail_memory(error);
    if (status == PT_OK) {
        status = carry_rigless_curves(job, playing, &result, error);
    }
    if (status == PT_OK && !is_finite(result)) {
        status = pt_fail(error, PT_BAD_INPUT, "\"%s\" goes beyond what numbers can hold",
                         job->source.document->actions[action].name);
    }
    *curves = status == PT_OK ? pt_block_retain(result) : NULL;
    pt_block_release(result);
    pt_block_release(times);
    pt_block_release(playing);
    return status;
}

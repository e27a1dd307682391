#include "io/motion/smpl/smpl_read.h"

#include "io/motion/motion_clip.h"
#include "io/motion/position_model.h"
#include "io/motion/smpl/parameter_clips.h"
#include "io/motion/smpl/translation_unit.h"
#include "io/motion/smpl/upright.h"
#include "io/motion/smpl/world_rotations.h"

/* Radians, as the mean over a body's joints. Real motion has about 0.3, and a deep crouch 0.7. */
static const double LARGEST_USUAL_ANGLE = 0.9;
static const double LARGEST_POSSIBLE_ANGLE = PT_PI;

static pt_status set_skeleton(pt_model *model, const pt_rotation_clips *clips, pt_error *error)
{
    pt_motion_joint joints[PT_MAX_ROTATION_JOINTS];
    for (int i = 0; i < clips->layout->count; i++) {
        const pt_layout_joint *joint = &clips->layout->joints[i];
        const pt_role role = joint->landmark < PT_ROLE_COUNT ? (pt_role)joint->landmark : PT_ROLE_NONE;
        joints[i] = (pt_motion_joint){joint->name, joint->parent, role, clips->heads[i]};
    }
    return pt_motion_set_skeleton(model, joints, clips->layout->count, error);
}

/* An axis-angle that passes half a turn changes its quaternion's sign, which other programs would play as a
 * spin. */
static void make_signs_continuous(const pt_rotation_clips *clips, const pt_rotation_clip *clip)
{
    for (int frame = 1; frame < clip->frames; frame++) {
        const pt_quat *before = pt_rotation_clip_frame(clips, clip, frame - 1);
        pt_quat *rotations = pt_rotation_clip_frame(clips, clip, frame);
        for (int joint = 0; joint < clips->layout->count; joint++) {
            if (pt_quat_dot(before[joint], rotations[joint]) < 0) {
                rotations[joint] = pt_quat_negate(rotations[joint]);
            }
        }
    }
}

/* NULL if memory runs out. */
static const pt_raw_motion *create_raw_motion(const pt_rotation_clips *clips, const pt_rotation_clip *clip,
                                              double fps)
{
    pt_joint_layout layout = *clips->layout;
    layout.name = clips->layout_name;
    pt_arena scratch = {0};
    pt_vec3 *positions = pt_arena_allocate(&scratch, clip->frames, (size_t)layout.count * sizeof *positions);
    const pt_position_clip posed = {.track = pt_body_track_of(&layout, positions, clip->frames),
                                    .gaps = clip->gaps,
                                    .gap_count = clip->gap_count,
                                    .unit = 1};
    for (int frame = 0; positions && frame < clip->frames; frame++) {
        pt_rotation_clip_pose(clips, clip, frame, pt_body_track_frame(&posed.track, frame));
    }
    const pt_raw_motion *raw = positions ? pt_position_clip_create_raw(&posed, fps, 0) : NULL;
    pt_arena_release(&scratch);
    return raw;
}

static pt_status add_action(pt_model *model, const pt_rotation_clips *clips, const pt_rotation_clip *clip,
                            const pt_source *source, pt_error *error)
{
    const double fps = pt_motion_rate(source, clip->fps);
    if (pt_motion_check_rate(fps, error) != PT_OK) {
        return error->status;
    }
    make_signs_continuous(clips, clip);
    const bool has_others = clips->count + clips->lost.count > 1;
    const pt_motion_clip motion = {
        has_others ? clip->name : NULL,     clip->caption, clip->frames, fps, clip->root, clip->rotations,
        create_raw_motion(clips, clip, fps)};
    const pt_status status =
        motion.raw ? pt_motion_add_clip(model, source, &motion, error) : pt_fail_memory(error);
    pt_block_release(motion.raw);
    return status;
}

static pt_status build_model(pt_model *model, pt_rotation_clips *clips, const pt_source *source,
                             pt_error *error)
{
    if (pt_rotation_clips_bridge_gaps(clips, source, error) != PT_OK) {
        return error->status;
    }
    pt_rotation_clips_scale_to_metres(clips, source);
    pt_rotation_clips_stand_upright(clips, source->options->up);
    pt_status status = set_skeleton(model, clips, error);
    for (int i = 0; status == PT_OK && i < clips->count; i++) {
        status = add_action(model, clips, &clips->items[i], source, error);
    }
    return status == PT_OK ? pt_lost_clips_insert_stand_ins(&clips->lost, model, source, error) : status;
}

/* Judges a file by its first set. Sets *are_rotations, or fails if the set must be rotations and cannot be.
 */
static pt_status check_angles(const pt_smpl_parameters *set, pt_smpl_evidence evidence, bool *are_rotations,
                              pt_error *error)
{
    double angle = 0;
    if (pt_smpl_parameters_mean_angle(set, &angle, error) != PT_OK) {
        return error->status;
    }
    if (evidence == PT_SMPL_BY_VALUES) {
        /* 22 joints are far more often a generator's positions that have gone wrong. */
        const pt_pose_array *pose = &set->parts[0].pose;
        *are_rotations =
            angle < LARGEST_USUAL_ANGLE && (pose->joints != PT_SMPL_BODY_JOINTS || pose->form == PT_MATRIX);
        return PT_OK;
    }
    *are_rotations = true;
    if (angle > LARGEST_POSSIBLE_ANGLE) {
        return pt_fail(
            error, PT_BAD_INPUT,
            "%s: the mean angle is %.3g, but SMPL's axis-angles are in radians; for joint positions, "
            "add --layout",
            set->parts[0].pose.key, angle);
    }
    return PT_OK;
}

static void warn_of_unread_keys(const pt_smpl_parameters *sets, const pt_source *source)
{
    const char *fingers = NULL;
    const char *translation = NULL;
    for (const pt_smpl_parameters *set = sets; set; set = set->next) {
        fingers = fingers ? fingers : set->skipped_key;
        translation = translation ? translation : set->unread_key;
    }
    if (fingers) {
        pt_report(
            &source->options->warnings,
            "%s: leaving out the fingers: \"%s\" holds PCA coefficients, which only the body model decodes; "
            "save the 45 angles of each hand",
            source->path, fingers);
    }
    if (translation) {
        pt_report(
            &source->options->warnings,
            "%s: the rotations have no translation, so the body stays in place; if \"%s\" is one, save it as "
            "\"trans\", or \"trans_world\" beside \"pose_world\"",
            source->path, translation);
    }
}

static pt_status find_clips(pt_rotation_clips *clips, const pt_data *root, const pt_source *source,
                            const char *stem, pt_smpl_evidence evidence, pt_error *error)
{
    if (evidence != PT_SMPL_BY_VALUES && pt_world_rotations_decode(clips, root, stem, error) != PT_OK) {
        return error->status;
    }
    const pt_smpl_parameters *sets = NULL;
    bool are_rotations = false;
    if (clips->count == 0 &&
        (pt_smpl_parameters_find(root, evidence != PT_SMPL_BY_KEYS, &clips->arena, &sets, error) != PT_OK ||
         (sets && check_angles(sets, evidence, &are_rotations, error) != PT_OK))) {
        return error->status;
    }
    if (!are_rotations) {
        return PT_OK;
    }
    warn_of_unread_keys(sets, source);
    return pt_smpl_parameters_decode(clips, sets, stem, error);
}

pt_status pt_smpl_read(const pt_data *root, const pt_source *source, const char *stem,
                       pt_smpl_evidence evidence, pt_model *model, pt_error *error)
{
    pt_rotation_clips clips = {0};
    pt_status status = find_clips(&clips, root, source, stem, evidence, error);
    if (status == PT_OK && clips.count > 0) {
        status = build_model(model, &clips, source, error);
    }
    pt_arena_release(&clips.arena);
    return status;
}

#include "editor/walk_recorder.h"

#include <stdlib.h>
#include <string.h>

#include "anim/unkeyed_edits.h"
#include "editor/actions.h"
#include "editor/files.h"
#include "eval/rest_pose.h"
#include "humanoid/pose_curves.h"
#include "ops/rest_measurements.h"

pt_status pt_walk_recorder_init(pt_walk_recorder *recorder, pt_editor *editor, pt_error *error)
{
    *recorder = (pt_walk_recorder){.document = pt_document_at_rest(editor->document),
                                   .object = editor->selection.object};
    if (!recorder->document) {
        return pt_fail_memory(error);
    }
    if (pt_editor_evaluate(editor, error) != PT_OK) {
        return error->status;
    }
    const pt_skeleton *skeleton = pt_editor_skeleton(editor);
    pt_humanoid *humanoid = &recorder->humanoid;
    if (pt_object_humanoid(recorder->document, recorder->object, humanoid, &recorder->arena, error) !=
        PT_OK) {
        return error->status;
    }
    const pt_humanoid_pose body_pose = pt_humanoid_read_pose(humanoid, skeleton->locals);
    const pt_affine to_body = pt_affine_from_transform(
        &(pt_transform){{0, humanoid->floor, 0},
                        PT_QUAT_IDENTITY,
                        {humanoid->leg_length, humanoid->leg_length, humanoid->leg_length}});
    pt_affine out_of_body = PT_AFFINE_IDENTITY;
    pt_affine_invert(&humanoid->skeleton.placement, &out_of_body);
    recorder->to_world = pt_affine_mul(&out_of_body, &to_body);
    recorder->to_world = pt_affine_mul(&skeleton->placement, &recorder->to_world);
    recorder->gait = pt_walk_start(humanoid, &body_pose);
    return PT_OK;
}

void pt_walk_recorder_release(pt_walk_recorder *recorder)
{
    pt_block_release(recorder->document);
    pt_arena_release(&recorder->arena);
    pt_buffer_release(&recorder->recorded);
    *recorder = (pt_walk_recorder){0};
}

bool pt_walk_recorder_add_frame(pt_walk_recorder *recorder)
{
    const bool has_room = pt_walk_recorder_frame_count(recorder) <= PT_MAX_WALK_SECONDS * PT_WALK_FPS;
    if (has_room) {
        pt_buffer_append(&recorder->recorded, &recorder->gait, sizeof recorder->gait);
    }
    return has_room && !recorder->recorded.failed;
}

pt_status pt_walk_recorder_follow(pt_walk_recorder *recorder, const pt_vec3 *points, int count, float speed,
                                  pt_error *error)
{
    pt_vec3 *path = pt_arena_allocate(&recorder->arena, count, sizeof *path);
    if (!path) {
        return pt_fail_memory(error);
    }
    pt_affine from_world;
    if (!pt_affine_invert(&recorder->to_world, &from_world)) {
        return pt_fail(error, PT_BAD_INPUT, "the object is scaled flat");
    }
    for (int i = 0; i < count; i++) {
        path[i] =
            pt_affine_point(&from_world, (pt_vec3){points[i].x, recorder->to_world.origin.y, points[i].z});
        path[i].y = 0;
    }
    recorder->gait.path.points = path;
    recorder->gait.path.points_left = count;
    recorder->gait.path.wanted_speed = speed * PT_WALK_SPEED;
    while (pt_walk_recorder_add_frame(recorder)) {
        if (pt_gait_is_still(&recorder->gait)) {
            return PT_OK;
        }
        pt_gait_advance(&recorder->gait);
    }
    return pt_fail(error, PT_BAD_INPUT, "that would take more than %d s: a leg is %.3g long in these units",
                   PT_MAX_WALK_SECONDS, (double)pt_vec3_length(recorder->to_world.y));
}

static const pt_curve *make_curves(pt_walk_recorder *recorder)
{
    const int frames = pt_walk_recorder_frame_count(recorder);
    float *times = pt_block_create(&pt_floats_type, frames);
    pt_humanoid_pose *poses = calloc((size_t)frames + 1, sizeof *poses);
    for (int frame = 0; times && poses && frame < frames; frame++) {
        pt_gait gait;
        memcpy(&gait, recorder->recorded.bytes + (size_t)frame * sizeof gait, sizeof gait);
        poses[frame] = pt_walk_pose(&recorder->humanoid, &gait);
        times[frame] = (float)((double)frame / PT_WALK_FPS);
    }
    const pt_curve *curves =
        times && poses ? pt_humanoid_poses_to_curves(&recorder->humanoid, poses, times) : NULL;
    free(poses);
    pt_block_release(times);
    return curves;
}

pt_status pt_walk_recorder_make_action(pt_walk_recorder *recorder, pt_editor *editor, const char *name,
                                       pt_error *error)
{
    const pt_curve *curves = make_curves(recorder);
    if (!curves) {
        return pt_fail_memory(error);
    }
    pt_buffer_clear(&recorder->recorded);
    pt_warn_of_unbound_meshes(pt_editor_object(editor), &editor->load.warnings);
    return pt_editor_add_action_from_curves(editor, name, curves, error);
}

const pt_document *pt_walk_recorder_preview(pt_walk_recorder *recorder)
{
    const pt_document *shown = pt_block_retain(recorder->document);
    pt_object *object = pt_document_edit_object(&shown, recorder->object);
    const pt_armature *armature = recorder->humanoid.skeleton.armature;
    pt_arena scratch = {0};
    pt_transform_flags *flags = pt_arena_allocate_zeroed(&scratch, pt_count(armature->bones), sizeof *flags);
    pt_skeleton skeleton;
    bool good = object && flags && pt_skeleton_init(&skeleton, armature, &PT_TRANSFORM_IDENTITY, &scratch);
    if (good) {
        const pt_humanoid_pose body_pose = pt_walk_pose(&recorder->humanoid, &recorder->gait);
        pt_humanoid_write_pose(&recorder->humanoid, &body_pose, skeleton.locals);
        for (int bone = 0; bone < pt_count(armature->bones); bone++) {
            flags[bone][PT_TRANSLATION] = true;
            flags[bone][PT_ROTATION] = true;
        }
        good = pt_object_set_bone_edits(object, skeleton.locals, flags);
    }
    pt_block_release(good ? NULL : shown);
    pt_arena_release(&scratch);
    return good ? shown : NULL;
}

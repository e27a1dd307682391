#include "editor/walk_recorder.h"

#include <stdlib.h>
#include <string.h>

#include "editor/files.h"
#include "editor/keying.h"
#include "eval/rest_pose.h"
#include "humanoid/pose_curves.h"
#include "ops/rest_measurements.h"

pt_status pt_walk_recorder_init(pt_walk_recorder *walker, pt_editor *editor, pt_error *error)
{
    *walker = (pt_walk_recorder){.document = pt_document_at_rest(editor->document), .object = editor->object};
    const pt_skeleton *skeleton = walker->document ? pt_editor_skeleton(editor, error) : NULL;
    if (!skeleton) {
        return pt_fail_memory(error);
    }
    pt_humanoid *figure = &walker->figure;
    if (pt_object_humanoid(walker->document, walker->object, figure, &walker->arena, error) != PT_OK) {
        return error->status;
    }
    const pt_humanoid_pose posture = pt_humanoid_read_pose(figure, skeleton->locals);
    const pt_affine to_body = pt_affine_from_transform(
        &(pt_transform){{0, figure->floor, 0},
                        PT_QUAT_IDENTITY,
                        {figure->leg_length, figure->leg_length, figure->leg_length}});
    pt_affine out_of_body = PT_AFFINE_IDENTITY;
    pt_affine_invert(&figure->skeleton.placement, &out_of_body);
    walker->to_world = pt_affine_mul(&out_of_body, &to_body);
    walker->to_world = pt_affine_mul(&skeleton->placement, &walker->to_world);
    walker->gait = pt_walk_start(figure, &posture);
    return PT_OK;
}

void pt_walk_recorder_release(pt_walk_recorder *walker)
{
    pt_block_release(walker->document);
    pt_arena_release(&walker->arena);
    pt_buffer_release(&walker->recorded);
    *walker = (pt_walk_recorder){0};
}

bool pt_walk_recorder_add_frame(pt_walk_recorder *walker)
{
    const bool has_room = pt_walk_recorder_frame_count(walker) <= PT_MAX_WALK_SECONDS * PT_WALK_FPS;
    if (has_room) {
        pt_buffer_append(&walker->recorded, &walker->gait, sizeof walker->gait);
    }
    return has_room && !walker->recorded.failed;
}

static const pt_curve *make_curves(pt_walk_recorder *walker)
{
    const int frames = pt_walk_recorder_frame_count(walker);
    float *times = pt_block_create(&pt_floats_type, frames);
    pt_humanoid_pose *postures = calloc((size_t)frames + 1, sizeof *postures);
    for (int frame = 0; times && postures && frame < frames; frame++) {
        pt_gait gait;
        memcpy(&gait, walker->recorded.bytes + (size_t)frame * sizeof gait, sizeof gait);
        postures[frame] = pt_walk_pose(&walker->figure, &gait);
        times[frame] = (float)((double)frame / PT_WALK_FPS);
    }
    const pt_curve *curves =
        times && postures ? pt_humanoid_poses_to_curves(&walker->figure, postures, times) : NULL;
    free(postures);
    pt_block_release(times);
    return curves;
}

pt_status pt_walk_recorder_make_action(pt_walk_recorder *walker, pt_editor *editor, const char *name,
                                       pt_error *error)
{
    const pt_curve *curves = make_curves(walker);
    if (!curves) {
        return pt_fail_memory(error);
    }
    pt_buffer_clear(&walker->recorded);
    pt_warn_of_unbound_meshes(pt_editor_object(editor), &editor->load.warnings);
    return pt_editor_add_action_from_curves(editor, name, curves, error);
}

const pt_document *pt_walk_recorder_preview(pt_walk_recorder *walker)
{
    const pt_document *shown = pt_block_retain(walker->document);
    pt_channel *pose = pt_document_edit_pose(&shown, walker->object);
    pt_arena scratch = {0};
    pt_skeleton skeleton;
    const bool good = pose && pt_skeleton_init(&skeleton, walker->figure.skeleton.armature,
                                               &PT_TRANSFORM_IDENTITY, &scratch);
    if (good) {
        const pt_humanoid_pose posture = pt_walk_pose(&walker->figure, &walker->gait);
        pt_humanoid_write_pose(&walker->figure, &posture, skeleton.locals);
        for (int bone = 0; bone < pt_count(pose); bone++) {
            pt_pose_take(pose, &skeleton, bone, PT_TRANSLATION);
            pt_pose_take(pose, &skeleton, bone, PT_ROTATION);
        }
    } else {
        pt_block_release(shown);
    }
    pt_arena_release(&scratch);
    return good ? shown : NULL;
}

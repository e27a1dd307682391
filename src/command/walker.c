#include "command/walker.h"

#include <stdlib.h>
#include <string.h>

#include "command/keying.h"
#include "command/loading.h"
#include "humanoid/recording.h"
#include "scene/measure.h"
#include "scene/rest.h"

pt_status pt_walker_open(pt_walker *walker, pt_editor *editor, pt_error *error)
{
    *walker = (pt_walker){.document = pt_document_at_rest(editor->document), .object = editor->object};
    const pt_skeleton *skeleton = walker->document ? pt_editor_skeleton(editor, error) : NULL;
    if (!skeleton) {
        return pt_fail_memory(error);
    }
    pt_figure *figure = &walker->figure;
    if (pt_object_figure(walker->document, walker->object, figure, &walker->arena, error) != PT_OK) {
        return error->status;
    }
    const pt_posture posture = pt_figure_read(figure, skeleton->locals);
    const pt_affine to_body = pt_affine_from_transform(
        &(pt_transform){{0, figure->floor, 0}, PT_QUAT_IDENTITY, {figure->leg, figure->leg, figure->leg}});
    pt_affine out_of_body = PT_AFFINE_IDENTITY;
    pt_affine_invert(&figure->scratch.placement, &out_of_body);
    walker->to_world = pt_affine_mul(&out_of_body, &to_body);
    walker->to_world = pt_affine_mul(&skeleton->placement, &walker->to_world);
    walker->gait = pt_walk_start(figure, &posture);
    return PT_OK;
}

void pt_walker_release(pt_walker *walker)
{
    pt_block_release(walker->document);
    pt_arena_release(&walker->arena);
    pt_buffer_release(&walker->recorded);
    *walker = (pt_walker){0};
}

bool pt_walker_record(pt_walker *walker)
{
    const bool has_room = pt_walker_frames(walker) <= PT_LONGEST_WALK * PT_WALK_FPS;
    if (has_room) {
        pt_buffer_append(&walker->recorded, &walker->gait, sizeof walker->gait);
    }
    return has_room && !walker->recorded.failed;
}

static const pt_curve *make_curves(pt_walker *walker)
{
    const int frames = pt_walker_frames(walker);
    float *times = pt_block_create(&pt_floats_type, frames);
    pt_posture *postures = calloc((size_t)frames + 1, sizeof *postures);
    for (int frame = 0; times && postures && frame < frames; frame++) {
        pt_gait gait;
        memcpy(&gait, walker->recorded.bytes + (size_t)frame * sizeof gait, sizeof gait);
        postures[frame] = pt_walk_posture(&walker->figure, &gait);
        times[frame] = (float)((double)frame / PT_WALK_FPS);
    }
    const pt_curve *curves = times && postures ? pt_postures_record(&walker->figure, postures, times) : NULL;
    free(postures);
    pt_block_release(times);
    return curves;
}

pt_status pt_walker_keep(pt_walker *walker, pt_editor *editor, const char *name, pt_error *error)
{
    const pt_curve *curves = make_curves(walker);
    if (!curves) {
        return pt_fail_memory(error);
    }
    pt_buffer_clear(&walker->recorded);
    pt_warn_of_unbound_meshes(pt_editor_object(editor), &editor->load.warnings);
    return pt_editor_take_motion(editor, name, curves, error);
}

const pt_document *pt_walker_show(pt_walker *walker)
{
    const pt_document *shown = pt_block_share(walker->document);
    pt_channel *pose = pt_document_edit_pose(&shown, walker->object);
    pt_arena scratch = {0};
    pt_skeleton skeleton;
    const bool good = pose && pt_skeleton_init(&skeleton, walker->figure.scratch.armature,
                                               &PT_TRANSFORM_IDENTITY, &scratch);
    if (good) {
        const pt_posture posture = pt_walk_posture(&walker->figure, &walker->gait);
        pt_figure_write(&walker->figure, &posture, skeleton.locals);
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

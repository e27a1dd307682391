#include "io/motion/smpl/world_rotations.h"

#include <stdio.h>

#include "base/limits.h"
#include "io/motion/smpl/pose_array.h"

enum { KIMODO_FPS = 30, NAME_BYTES = 216 };

static const float TOLERANCE = 0.001F;   /* metres */
static const float LEAST_UPRIGHT = 0.9F; /* the cosine of a rest pose's lean */

typedef struct world_pose {
    pt_pose_values rotations, positions;
} world_pose;

static const pt_joint_layout *recognise(world_pose *pose, const pt_data *root)
{
    const pt_data *matrices = pt_data_find(root, "global_rot_mats");
    if (!matrices || matrices->kind != PT_DATA_ARRAY || matrices->array.rank < 4) {
        return NULL;
    }
    const pt_joint_layout *layout = pt_rotation_layout(matrices->array.shape[matrices->array.rank - 3]);
    pt_frame_axes *axes = &pose->rotations.axes;
    const bool fits =
        layout && pt_pose_array_recognise(&pose->rotations.pose, axes, matrices, layout->count) &&
        pt_pose_array_match(&pose->positions.pose, axes, pt_data_find(root, "posed_joints"), layout->count) &&
        pose->positions.pose.form == PT_AXIS_ANGLE && axes->samples <= PT_MAX_POSITION_CLIPS &&
        axes->frames <= PT_MAX_FRAMES;
    pose->positions.axes = *axes;
    return fits ? layout : NULL;
}

static pt_status read_values(pt_pose_values *values, pt_arena *arena, pt_error *error)
{
    float *numbers = pt_arena_allocate(arena, values->pose.array->count, sizeof *numbers);
    values->values = numbers;
    return numbers ? pt_array_read_floats(values->pose.array, numbers, error) : pt_fail_memory(error);
}

/* Undoes the first frame's rotations, and stands the result on the floor. False unless it is an upright
 * person in metres. */
static bool find_rest_pose(const pt_rotation_clips *clips, const world_pose *pose)
{
    pt_vec3 *heads = clips->heads;
    float lowest = 0;
    heads[0] = (pt_vec3){0, 0, 0};
    for (int joint = 1; joint < clips->layout->count; joint++) {
        const int parent = clips->layout->joints[joint].parent;
        pt_quat rotation;
        if (!pt_pose_values_rotation(&pose->rotations, 0, 0, parent, &rotation)) {
            return false;
        }
        const pt_vec3 bone = pt_vec3_sub(pt_pose_values_vector(&pose->positions, 0, 0, joint),
                                         pt_pose_values_vector(&pose->positions, 0, 0, parent));
        heads[joint] = pt_vec3_add(heads[parent], pt_quat_rotate(pt_quat_inverse(rotation), bone));
        lowest = pt_minf(lowest, heads[joint].y);
    }
    for (int joint = 0; joint < clips->layout->count; joint++) {
        heads[joint].y += PT_TOE_HEIGHT - lowest;
    }
    const pt_vec3 body = pt_vec3_sub(heads[pt_joint_layout_find(clips->layout, PT_ROLE_HEAD)],
                                     heads[pt_joint_layout_find(clips->layout, PT_ROLE_FOOT)]);
    return body.y > LEAST_UPRIGHT * pt_vec3_length(body) && body.y > 0.5F && body.y < 3;
}

/* False unless the frame's rotations give its positions. */
static bool decode_frame(const pt_rotation_clips *clips, const world_pose *pose, int sample, int frame)
{
    const pt_rotation_clip *clip = &clips->items[sample];
    pt_quat *locals = pt_rotation_clip_frame(clips, clip, frame);
    pt_quat world[PT_MAX_ROTATION_JOINTS];
    for (int joint = 0; joint < clips->layout->count; joint++) {
        const int parent = clips->layout->joints[joint].parent;
        if (!pt_pose_values_rotation(&pose->rotations, sample, frame, joint, &world[joint])) {
            return false;
        }
        locals[joint] = joint == 0 ? world[0] : pt_quat_mul(pt_quat_inverse(world[parent]), world[joint]);
    }
    clip->root[frame] = pt_pose_values_vector(&pose->positions, sample, frame, 0);
    pt_vec3 positions[PT_MAX_ROTATION_JOINTS];
    pt_rotation_clip_pose(clips, clip, frame, positions);
    bool agrees = true;
    for (int joint = 0; joint < clips->layout->count; joint++) {
        const pt_vec3 stored = pt_pose_values_vector(&pose->positions, sample, frame, joint);
        agrees &= pt_vec3_distance(positions[joint], stored) < TOLERANCE;
    }
    return agrees;
}

static pt_status decode(pt_rotation_clips *clips, const world_pose *pose, const pt_rotation_clip *model,
                        pt_error *error)
{
    const int samples = pose->rotations.axes.samples;
    clips->heads = pt_arena_allocate(&clips->arena, clips->layout->count, sizeof *clips->heads);
    clips->items = pt_arena_allocate(&clips->arena, samples, sizeof *clips->items);
    if (!clips->heads || !clips->items) {
        return pt_fail_memory(error);
    }
    bool agrees = find_rest_pose(clips, pose);
    for (int sample = 0; agrees && sample < samples; sample++) {
        pt_rotation_clip *clip = &clips->items[sample];
        char *name = pt_arena_allocate(&clips->arena, NAME_BYTES, 1);
        *clip = *model;
        if (!name || !pt_rotation_clip_allocate(clip, clips)) {
            return pt_fail_memory(error);
        }
        snprintf(name, NAME_BYTES, "%.200s_%d", model->name, sample);
        clip->name = name;
        for (int frame = 0; agrees && frame < clip->frames; frame++) {
            agrees = decode_frame(clips, pose, sample, frame);
        }
    }
    clips->count = agrees ? samples : 0;
    return PT_OK;
}

pt_status pt_world_rotations_decode(pt_rotation_clips *clips, const pt_data *root, const char *stem,
                                    pt_error *error)
{
    world_pose pose = {0};
    clips->layout = recognise(&pose, root);
    if (!clips->layout) {
        return PT_OK;
    }
    clips->layout_name = clips->layout->name;
    const pt_data *text = pt_data_find(root, "text");
    pt_rotation_clip model = {stem, text && text->kind == PT_DATA_TEXT ? text->text : NULL,
                              pose.rotations.axes.frames, KIMODO_FPS, .world = PT_WORLD_ON_FLOOR};
    (void)pt_data_to_number(pt_data_find(root, "fps"), &model.fps);
    pt_arena scratch = {0};
    const bool good = read_values(&pose.rotations, &scratch, error) == PT_OK &&
                      read_values(&pose.positions, &scratch, error) == PT_OK &&
                      decode(clips, &pose, &model, error) == PT_OK;
    pt_arena_release(&scratch);
    return good ? PT_OK : error->status;
}

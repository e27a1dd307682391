#include "io/motion/smpl/parameter_clips.h"

#include <stdio.h>

#include "base/limits.h"
#include "io/motion/smpl/rest_skeleton.h"

enum { MAX_FILE_FRAMES = 2 * 1000 * 1000, NAME_BYTES = 216 };

static pt_status read_values(pt_pose_values *values, const pt_pose_array *pose, const pt_frame_axes *axes,
                             pt_arena *arena, pt_error *error)
{
    float *numbers = pt_arena_allocate(arena, pose->array->count, sizeof *numbers);
    *values = (pt_pose_values){*pose, *axes, numbers};
    return numbers ? pt_array_read_floats(pose->array, numbers, error) : pt_fail_memory(error);
}

static double mean_angle(const pt_pose_values *values, int first)
{
    double sum = 0;
    double count = 0;
    for (int row = 0; row < values->axes.samples * values->axes.frames; row++) {
        for (int joint = 1; joint < PT_SMPL_BODY_JOINTS; joint++) {
            const float angle = pt_vec3_length(pt_pose_values_vector(
                values, row / values->axes.frames, row % values->axes.frames, joint - first));
            sum += isfinite(angle) ? (double)angle : 0;
            count += isfinite(angle) ? 1 : 0;
        }
    }
    return count > 0 ? sum / count : 0;
}

pt_status pt_smpl_parameters_mean_angle(const pt_smpl_parameters *set, double *angle, pt_error *error)
{
    const pt_smpl_part *body = &set->parts[0];
    *angle = 0;
    if (body->pose.form == PT_MATRIX) {
        return PT_OK;
    }
    pt_arena scratch = {0};
    pt_pose_values values;
    const pt_status status = read_values(&values, &body->pose, &set->axes, &scratch, error);
    if (status == PT_OK) {
        *angle = mean_angle(&values, body->first);
    }
    pt_arena_release(&scratch);
    return status;
}

/* The smallest skeleton that has every joint that the sets move. */
static int count_joints(const pt_smpl_parameters *sets)
{
    int joints = PT_SMPL_BODY_JOINTS;
    for (const pt_smpl_parameters *set = sets; set; set = set->next) {
        for (int i = 0; i < set->part_count; i++) {
            const pt_smpl_part *part = &set->parts[i];
            for (int joint = part->first; joint < part->first + part->pose.joints; joint++) {
                const int landmark = part->layout->joints[joint].landmark;
                if (landmark < PT_ROLE_COUNT && joint >= PT_SMPL_BODY_JOINTS) {
                    joints = pt_max(joints,
                                    pt_role_is_finger((pt_role)landmark) ? PT_SMPLH_JOINTS : PT_SMPLX_JOINTS);
                }
            }
        }
    }
    return joints;
}

static pt_status prepare(pt_rotation_clips *clips, const pt_smpl_parameters *sets, pt_error *error)
{
    int64_t samples = 0;
    int64_t frames = 0;
    for (const pt_smpl_parameters *set = sets; set; set = set->next) {
        samples += set->axes.samples;
        frames += (int64_t)set->axes.samples * set->axes.frames;
        if (samples > PT_MAX_POSITION_CLIPS || frames > MAX_FILE_FRAMES || set->axes.frames > PT_MAX_FRAMES) {
            return pt_fail(
                error, PT_BAD_INPUT,
                "a file has at most %d motions of %d frames, and %d frames in all; save a part of it",
                PT_MAX_POSITION_CLIPS, PT_MAX_FRAMES, MAX_FILE_FRAMES);
        }
    }
    const int joints = count_joints(sets);
    clips->layout = pt_rotation_layout(joints);
    clips->layout_name = PT_LAYOUT_SMPL_POSE;
    clips->items = pt_arena_allocate_zeroed(&clips->arena, (int)samples, sizeof *clips->items);
    clips->heads = pt_arena_allocate(&clips->arena, joints, sizeof *clips->heads);
    if (!clips->items || !clips->heads) {
        return pt_fail_memory(error);
    }
    for (int joint = 0; joint < joints; joint++) {
        clips->heads[joint] = pt_smpl_rest_head((pt_role)clips->layout->joints[joint].landmark);
    }
    return PT_OK;
}

static const char *caption_of(const pt_smpl_parameters *set, int sample)
{
    const pt_data *text = pt_data_find(set->dictionary, "text");
    text = text ? text : pt_data_find(set->dictionary, "caption");
    if (text && text->kind == PT_DATA_LIST) {
        text = sample < text->count ? pt_data_item(text, sample) : NULL;
    }
    return text && text->kind == PT_DATA_TEXT && *text->text ? text->text : NULL;
}

/* A batch is padded to its longest sample. */
static pt_status read_lengths(pt_rotation_clip *items, const pt_smpl_parameters *set, pt_error *error)
{
    const pt_data *data = pt_data_find(set->dictionary, "lengths");
    if (!data || data->kind != PT_DATA_ARRAY || data->array.count != set->axes.samples) {
        return PT_OK;
    }
    double lengths[PT_MAX_POSITION_CLIPS];
    if (pt_array_read_doubles(&data->array, lengths, error) != PT_OK) {
        return error->status;
    }
    for (int sample = 0; sample < set->axes.samples; sample++) {
        if (!(lengths[sample] >= 1)) {
            return pt_fail(error, PT_BAD_INPUT, "sample %d has a length of %g frames", sample,
                           lengths[sample]);
        }
        items[sample].frames = (int)fmin(lengths[sample], set->axes.frames);
    }
    return PT_OK;
}

/* Appends a clip in the rest pose for each sample. */
static pt_status add_clips(pt_rotation_clips *clips, const pt_smpl_parameters *set, const char *stem,
                           pt_error *error)
{
    pt_rotation_clip *items = clips->items + clips->count;
    clips->count += set->axes.samples;
    for (int sample = 0; sample < set->axes.samples; sample++) {
        items[sample] = (pt_rotation_clip){
            set->name,           caption_of(set, sample),
            set->axes.frames,    set->fps,
            .world = set->world, .has_known_unit = pt_data_find(set->dictionary, "smpl_scaling") != NULL};
    }
    if (read_lengths(items, set, error) != PT_OK) {
        return error->status;
    }
    for (int sample = 0; sample < set->axes.samples; sample++) {
        char *name = pt_arena_allocate(&clips->arena, NAME_BYTES, 1);
        if (!name || !pt_rotation_clip_allocate(&items[sample], clips)) {
            return pt_fail_memory(error);
        }
        snprintf(name, NAME_BYTES, "%.200s_%d", set->name ? set->name : stem, sample);
        items[sample].name = set->axes.samples > 1 ? name : set->name;
    }
    return PT_OK;
}

static pt_status decode_part(const pt_rotation_clips *clips, const pt_rotation_clip *clip, int sample,
                             const pt_smpl_part *part, const pt_pose_values *values, pt_error *error)
{
    for (int i = 0; i < part->pose.joints; i++) {
        const pt_layout_joint *stored = &part->layout->joints[part->first + i];
        const int joint = pt_joint_layout_find(clips->layout, stored->landmark);
        for (int frame = 0; joint != PT_NO_BONE && frame < clip->frames; frame++) {
            if (!pt_pose_values_rotation(values, sample, frame, i,
                                         &pt_rotation_clip_frame(clips, clip, frame)[joint])) {
                return pt_fail(error, PT_BAD_INPUT, "%s: the matrix of %s in frame %d is not a rotation",
                               part->pose.key, stored->name, frame);
            }
        }
    }
    return PT_OK;
}

/* `items` are the set's clips. */
static pt_status decode_set(const pt_rotation_clips *clips, const pt_rotation_clip *items,
                            const pt_smpl_parameters *set, pt_arena *scratch, pt_error *error)
{
    pt_pose_values values;
    pt_status status = PT_OK;
    for (int i = 0; status == PT_OK && i < set->part_count; i++) {
        status = read_values(&values, &set->parts[i].pose, &set->axes, scratch, error);
        for (int sample = 0; status == PT_OK && sample < set->axes.samples; sample++) {
            status = decode_part(clips, &items[sample], sample, &set->parts[i], &values, error);
        }
    }
    if (status != PT_OK || !set->translation.array) {
        return status;
    }
    status = read_values(&values, &set->translation, &set->axes, scratch, error);
    for (int sample = 0; status == PT_OK && sample < set->axes.samples; sample++) {
        for (int frame = 0; frame < items[sample].frames; frame++) {
            items[sample].root[frame] = pt_vec3_scale(pt_pose_values_vector(&values, sample, frame, 0),
                                                      (float)(1 / set->units_per_metre));
        }
    }
    return status;
}

pt_status pt_smpl_parameters_decode(pt_rotation_clips *clips, const pt_smpl_parameters *sets,
                                    const char *stem, pt_error *error)
{
    pt_arena scratch = {0};
    pt_status status = prepare(clips, sets, error);
    for (const pt_smpl_parameters *set = sets; status == PT_OK && set; set = set->next) {
        const pt_rotation_clip *items = clips->items + clips->count;
        pt_arena_reset(&scratch);
        status = add_clips(clips, set, stem, error) == PT_OK ? decode_set(clips, items, set, &scratch, error)
                                                             : error->status;
    }
    pt_arena_release(&scratch);
    return status;
}

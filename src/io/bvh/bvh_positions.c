#include "io/bvh/bvh_positions.h"

#include <string.h>

#include "ops/retarget/joint_aim.h"

/* Places among PT_BVH_CHANNEL_NAMES: the positions, and the rotations in pt_quat_to_euler's order. */
static const int CHANNELS[] = {0, 1, 2, 5, 4, 3};

enum { WIDTH = PT_COUNT_OF(CHANNELS) };

/* Each array has an entry for each joint, and positions are in the world. */
typedef struct derivation {
    const pt_bvh_file *text;
    bool is_in_world;
    int *parents;       /* for pt_aim_joints */
    pt_vec3 *reference; /* the pose in which no joint is turned */
    pt_vec3 *heads;
    pt_quat *turns;
} derivation;

static bool column_leaves(const pt_bvh_file *text, int column, float value)
{
    for (int frame = 0; frame < text->frames; frame++) {
        if (fabsf(text->values[(size_t)frame * (size_t)text->columns + (size_t)column] - value) > 1e-4F) {
            return true;
        }
    }
    return false;
}

bool pt_bvh_has_only_positions(const pt_bvh_file *text)
{
    int positioned = 0;
    int moving = 0;
    for (int joint = 0; joint < pt_count(text->joints); joint++) {
        const pt_bvh_joint *own = &text->joints[joint];
        bool moves = false;
        for (int i = 0; own->parent != PT_NO_BONE && i < own->channel_count; i++) {
            const int column = own->first_column + i;
            if (own->channels[i] / 3 == PT_ROTATION && column_leaves(text, column, 0)) {
                return false;
            }
            moves |=
                own->channels[i] / 3 == PT_TRANSLATION && column_leaves(text, column, text->values[column]);
        }
        positioned += pt_bvh_channels_for(own, PT_TRANSLATION) == 3;
        moving += moves && text->joints[own->parent].parent != PT_NO_BONE;
    }
    return 2 * positioned > pt_count(text->joints) && moving >= 2;
}

static void read_heads(const derivation *job, int frame, pt_vec3 *heads)
{
    for (int joint = 0; joint < pt_count(job->text->joints); joint++) {
        const pt_bvh_joint *own = &job->text->joints[joint];
        const pt_transform local = pt_bvh_local(job->text, joint, frame);
        const bool is_absolute = job->is_in_world && pt_bvh_channels_for(own, PT_TRANSLATION) == 3;
        heads[joint] = local.translation;
        job->turns[joint] = own->parent == PT_NO_BONE ? local.rotation : job->turns[own->parent];
        if (own->parent != PT_NO_BONE && !is_absolute) {
            heads[joint] =
                pt_vec3_add(heads[own->parent], pt_quat_rotate(job->turns[joint], local.translation));
        }
    }
}

/* The offsets, if they point to both sides of the first joint as a body's do. Otherwise the first frame. */
static void choose_reference(const derivation *job)
{
    pt_vec3 sum = {0, 0, 0};
    float length = 0;
    for (int joint = 0; joint < pt_count(job->text->joints); joint++) {
        const pt_bvh_joint *own = &job->text->joints[joint];
        job->reference[joint] =
            own->parent == PT_NO_BONE ? own->offset : pt_vec3_add(job->reference[own->parent], own->offset);
        if (job->parents[joint] != PT_NO_BONE) {
            sum = pt_vec3_add(sum, own->offset);
            length += pt_vec3_length(own->offset);
        }
    }
    if (!(pt_vec3_length(sum) < 0.7F * length)) {
        read_heads(job, 0, job->reference);
    }
}

/* Positions follow from the rotations as they will be read back, so rounding moves no joint. */
static void write_row(const derivation *job, const pt_quat *aimed, float *row)
{
    for (int joint = 0; joint < pt_count(job->text->joints); joint++) {
        const int parent = job->text->joints[joint].parent;
        const pt_quat above = parent == PT_NO_BONE ? PT_QUAT_IDENTITY : job->turns[parent];
        const pt_vec3 span =
            parent == PT_NO_BONE ? job->heads[joint] : pt_vec3_sub(job->heads[joint], job->heads[parent]);
        const pt_vec3 position = pt_quat_rotate(pt_quat_inverse(above), span);
        const pt_vec3 angles = pt_quat_to_euler(pt_quat_mul(pt_quat_inverse(above), aimed[joint]));
        const pt_vec3 degrees = pt_vec3_scale(angles, (float)pt_degrees(1));
        const float values[WIDTH] = {position.x, position.y, position.z, degrees.z, degrees.y, degrees.x};
        memcpy(row + WIDTH * joint, values, sizeof values);
        job->turns[joint] = pt_quat_normalize(pt_quat_mul(above, pt_quat_from_euler(angles)));
    }
}

static bool write_frames(const derivation *job, float *values)
{
    const int count = pt_count(job->text->joints);
    const pt_two_poses poses = {count, job->parents, job->reference, job->heads};
    pt_arena scratch = {0};
    bool good = true;
    for (int frame = 0; good && frame < job->text->frames; frame++) {
        read_heads(job, frame, job->heads);
        pt_arena_reset(&scratch);
        const pt_quat *aimed = pt_aim_joints(&poses, &scratch);
        good = aimed != NULL;
        if (good) {
            write_row(job, aimed, values + (size_t)frame * WIDTH * (size_t)count);
        }
    }
    pt_arena_release(&scratch);
    return good;
}

/* Takes over the values. */
static void replace_channels(pt_bvh_file *text, const pt_vec3 *reference, float *values)
{
    for (int joint = 0; joint < pt_count(text->joints); joint++) {
        pt_bvh_joint *own = &text->joints[joint];
        own->offset = own->parent == PT_NO_BONE ? reference[joint]
                                                : pt_vec3_sub(reference[joint], reference[own->parent]);
        own->first_column = WIDTH * joint;
        own->channel_count = WIDTH;
        own->adds_offset = false;
        memcpy(own->channels, CHANNELS, sizeof CHANNELS);
    }
    pt_block_release(text->values);
    text->values = values;
    text->columns = WIDTH * pt_count(text->joints);
}

bool pt_bvh_derive_rotations(pt_bvh_file *text, bool is_in_world, int hips)
{
    const int count = pt_count(text->joints);
    const int64_t size = (int64_t)text->frames * WIDTH * count;
    pt_arena scratch = {0};
    const derivation job = {text,
                            is_in_world,
                            pt_arena_allocate(&scratch, count, sizeof(int)),
                            pt_arena_allocate(&scratch, count, sizeof(pt_vec3)),
                            pt_arena_allocate(&scratch, count, sizeof(pt_vec3)),
                            pt_arena_allocate(&scratch, count, sizeof(pt_quat))};
    float *values = size <= INT32_MAX ? pt_block_create(&pt_floats_type, (int)size) : NULL;
    bool good = job.parents && job.reference && job.heads && job.turns && values;
    if (good) {
        for (int joint = 0; joint < count; joint++) {
            job.parents[joint] = joint <= hips ? PT_NO_BONE : text->joints[joint].parent;
        }
        choose_reference(&job);
        good = write_frames(&job, values);
    }
    if (good) {
        replace_channels(text, job.reference, values);
    } else {
        pt_block_release(values);
    }
    pt_arena_release(&scratch);
    return good;
}

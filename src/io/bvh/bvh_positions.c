#include "io/bvh/bvh_positions.h"

#include <string.h>

#include "ops/retarget/joint_aim.h"

/* Indices into PT_BVH_CHANNEL_NAMES: the positions, and the rotations in pt_quat_to_euler's order. */
static const int CHANNELS[] = {0, 1, 2, 5, 4, 3};

enum { WIDTH = PT_COUNT_OF(CHANNELS) };

/* Each array has an entry for each joint, and positions are in the world. */
typedef struct rotation_solver {
    const pt_bvh_file *bvh;
    bool is_in_world;
    int *parents;       /* for pt_aim_joints */
    pt_vec3 *reference; /* the pose in which no joint is rotated */
    pt_vec3 *heads;
    pt_quat *rotations;
} rotation_solver;

static bool column_differs_from(const pt_bvh_file *bvh, int column, float value)
{
    for (int frame = 0; frame < bvh->frames; frame++) {
        if (fabsf(bvh->values[(size_t)frame * (size_t)bvh->columns + (size_t)column] - value) > 1e-4F) {
            return true;
        }
    }
    return false;
}

bool pt_bvh_has_only_positions(const pt_bvh_file *bvh)
{
    int positioned = 0;
    int moving = 0;
    for (int joint = 0; joint < pt_count(bvh->joints); joint++) {
        const pt_bvh_joint *own = &bvh->joints[joint];
        bool moves = false;
        for (int i = 0; own->parent != PT_NO_BONE && i < own->channel_count; i++) {
            const int column = own->first_column + i;
            if (own->channels[i] / 3 == PT_ROTATION && column_differs_from(bvh, column, 0)) {
                return false;
            }
            moves |= own->channels[i] / 3 == PT_TRANSLATION &&
                     column_differs_from(bvh, column, bvh->values[column]);
        }
        positioned += pt_bvh_channels_for(own, PT_TRANSLATION) == 3;
        moving += moves && bvh->joints[own->parent].parent != PT_NO_BONE;
    }
    return 2 * positioned > pt_count(bvh->joints) && moving >= 2;
}

static void read_heads(const rotation_solver *solver, int frame, pt_vec3 *heads)
{
    for (int joint = 0; joint < pt_count(solver->bvh->joints); joint++) {
        const pt_bvh_joint *own = &solver->bvh->joints[joint];
        const pt_transform local = pt_bvh_local(solver->bvh, joint, frame);
        const bool is_absolute = solver->is_in_world && pt_bvh_channels_for(own, PT_TRANSLATION) == 3;
        heads[joint] = local.translation;
        solver->rotations[joint] =
            own->parent == PT_NO_BONE ? local.rotation : solver->rotations[own->parent];
        if (own->parent != PT_NO_BONE && !is_absolute) {
            heads[joint] =
                pt_vec3_add(heads[own->parent], pt_quat_rotate(solver->rotations[joint], local.translation));
        }
    }
}

/* The reference pose is that of the offsets, if they point to both sides of the first joint as a body's do.
 * Otherwise it is the first frame. */
static void choose_reference(const rotation_solver *solver)
{
    pt_vec3 sum = {0, 0, 0};
    float length = 0;
    for (int joint = 0; joint < pt_count(solver->bvh->joints); joint++) {
        const pt_bvh_joint *own = &solver->bvh->joints[joint];
        solver->reference[joint] = own->parent == PT_NO_BONE
                                       ? own->offset
                                       : pt_vec3_add(solver->reference[own->parent], own->offset);
        if (solver->parents[joint] != PT_NO_BONE) {
            sum = pt_vec3_add(sum, own->offset);
            length += pt_vec3_length(own->offset);
        }
    }
    if (!(pt_vec3_length(sum) < 0.7F * length)) {
        read_heads(solver, 0, solver->reference);
    }
}

/* Positions follow from the rotations as they will be read back, so rounding moves no joint. */
static void write_row(const rotation_solver *solver, const pt_quat *aimed, float *row)
{
    for (int joint = 0; joint < pt_count(solver->bvh->joints); joint++) {
        const int parent = solver->bvh->joints[joint].parent;
        const pt_quat above = parent == PT_NO_BONE ? PT_QUAT_IDENTITY : solver->rotations[parent];
        const pt_vec3 span = parent == PT_NO_BONE ? solver->heads[joint]
                                                  : pt_vec3_sub(solver->heads[joint], solver->heads[parent]);
        const pt_vec3 position = pt_quat_rotate(pt_quat_inverse(above), span);
        const pt_vec3 angles = pt_quat_to_euler(pt_quat_mul(pt_quat_inverse(above), aimed[joint]));
        const pt_vec3 degrees = pt_vec3_scale(angles, (float)pt_degrees(1));
        const float values[WIDTH] = {position.x, position.y, position.z, degrees.z, degrees.y, degrees.x};
        memcpy(row + WIDTH * joint, values, sizeof values);
        solver->rotations[joint] = pt_quat_normalize(pt_quat_mul(above, pt_quat_from_euler(angles)));
    }
}

static bool write_frames(const rotation_solver *solver, float *values)
{
    const int count = pt_count(solver->bvh->joints);
    const pt_two_poses poses = {count, solver->parents, solver->reference, solver->heads};
    pt_arena scratch = {0};
    bool good = true;
    for (int frame = 0; good && frame < solver->bvh->frames; frame++) {
        read_heads(solver, frame, solver->heads);
        pt_arena_reset(&scratch);
        const pt_quat *aimed = pt_aim_joints(&poses, &scratch);
        good = aimed != NULL;
        if (good) {
            write_row(solver, aimed, values + (size_t)frame * WIDTH * (size_t)count);
        }
    }
    pt_arena_release(&scratch);
    return good;
}

/* Takes over the values. */
static void replace_channels(pt_bvh_file *bvh, const pt_vec3 *reference, float *values)
{
    for (int joint = 0; joint < pt_count(bvh->joints); joint++) {
        pt_bvh_joint *own = &bvh->joints[joint];
        own->offset = own->parent == PT_NO_BONE ? reference[joint]
                                                : pt_vec3_sub(reference[joint], reference[own->parent]);
        own->first_column = WIDTH * joint;
        own->channel_count = WIDTH;
        own->is_relative_to_offset = false;
        memcpy(own->channels, CHANNELS, sizeof CHANNELS);
    }
    pt_block_release(bvh->values);
    bvh->values = values;
    bvh->columns = WIDTH * pt_count(bvh->joints);
}

bool pt_bvh_derive_rotations(pt_bvh_file *bvh, bool is_in_world, int hips)
{
    const int count = pt_count(bvh->joints);
    const int64_t size = (int64_t)bvh->frames * WIDTH * count;
    pt_arena scratch = {0};
    const rotation_solver solver = {bvh,
                                    is_in_world,
                                    pt_arena_allocate(&scratch, count, sizeof(int)),
                                    pt_arena_allocate(&scratch, count, sizeof(pt_vec3)),
                                    pt_arena_allocate(&scratch, count, sizeof(pt_vec3)),
                                    pt_arena_allocate(&scratch, count, sizeof(pt_quat))};
    float *values = size <= INT32_MAX ? pt_block_create(&pt_floats_type, (int)size) : NULL;
    bool good = solver.parents && solver.reference && solver.heads && solver.rotations && values;
    if (good) {
        for (int joint = 0; joint < count; joint++) {
            solver.parents[joint] = joint <= hips ? PT_NO_BONE : bvh->joints[joint].parent;
        }
        choose_reference(&solver);
        good = write_frames(&solver, values);
    }
    if (good) {
        replace_channels(bvh, solver.reference, values);
    } else {
        pt_block_release(values);
    }
    pt_arena_release(&scratch);
    return good;
}

#include "io/motion/smpl/upright.h"

#include "base/sort.h"

#define HALF_ROOT_2 0.70710678F

static const float GROUND_PERCENTILE = 0.1F;
static const float MAX_FLOOR_FAULT = 0.3F; /* metres; beyond it, a file's own floor is not believed */

/* An axis scores by how upright the pelvis is along it, plus `prior`, plus `floor_weight` times the part of
 * the clip whose lowest joint is from `low` to `high` metres up. So a person who lies on the floor is not
 * stood up. SMPL's origin is in the chest, which lifts a Y-up body above its floor here. */
typedef struct world_axis {
    pt_vec3 up;
    pt_quat to_y_up;
    float prior, floor_weight, low, high;
} world_axis;

enum { Y_UP, Z_UP };

static const world_axis UP_AXES[] = {
    {{0, 1, 0}, {0, 0, 0, 1}, 0.15F, 0.7F, -0.1F, 0.45F},
    {{0, 0, 1}, {-HALF_ROOT_2, 0, 0, HALF_ROOT_2}, 0, 0.6F, -0.15F, 0.12F},
    {{0, -1, 0}, {1, 0, 0, 0}, -0.1F, 0, 0, 0}, /* a camera's frame */
    {{0, 0, -1}, {HALF_ROOT_2, 0, 0, HALF_ROOT_2}, -0.3F, 0, 0, 0},
};

static const float AMASS_FLOOR_WEIGHT = 1.3F;

static float lowest_joint(const pt_rotation_clips *clips, const pt_rotation_clip *clip, int frame, pt_vec3 up)
{
    pt_vec3 positions[PT_MAX_ROTATION_JOINTS];
    pt_rotation_clip_pose(clips, clip, frame, positions);
    float lowest = INFINITY;
    for (int joint = 0; joint < clips->layout->count; joint++) {
        lowest = pt_minf(lowest, pt_vec3_dot(positions[joint], up));
    }
    return lowest;
}

static bool root_moves(const pt_rotation_clip *clip)
{
    bool moves = false;
    for (int frame = 1; frame < clip->frames; frame++) {
        moves |= !pt_vec3_equal(clip->root[frame], clip->root[0]);
    }
    return moves;
}

static int count_samples(const pt_rotation_clip *clip)
{
    return pt_min(clip->frames, PT_TRACK_SAMPLES);
}

static int sample_frame(const pt_rotation_clip *clip, int sample)
{
    return (int)((int64_t)clip->frames * sample / count_samples(clip));
}

static float score_up_axis(const pt_rotation_clips *clips, const pt_rotation_clip *clip, int index)
{
    if (clip->world == PT_WORLD_Y_UP || clip->world == PT_WORLD_ON_FLOOR) {
        return index == Y_UP ? 1 : 0;
    }
    const world_axis *axis = &UP_AXES[index];
    const bool is_amass_floor = index == Z_UP && clip->world == PT_WORLD_LIKE_AMASS;
    const float floor_weight = is_amass_floor ? AMASS_FLOOR_WEIGHT : axis->floor_weight;
    float sum = 0;
    for (int i = 0; i < count_samples(clip); i++) {
        const int frame = sample_frame(clip, i);
        const pt_vec3 spine = pt_quat_rotate(pt_rotation_clip_frame(clips, clip, frame)[0], pt_vec3_axis(1));
        const float lowest = lowest_joint(clips, clip, frame, axis->up);
        const bool is_above_floor = pt_vec3_dot(clip->root[frame], axis->up) > 0;
        sum += pt_maxf(pt_vec3_dot(spine, axis->up), 0);
        sum += is_above_floor && lowest > axis->low && lowest < axis->high ? floor_weight : 0;
    }
    return axis->prior + sum / (float)count_samples(clip);
}

static int find_up_axis(const pt_rotation_clips *clips)
{
    int best = Y_UP;
    float best_score = -INFINITY;
    for (int axis = 0; axis < PT_COUNT_OF(UP_AXES); axis++) {
        float score = 0;
        for (int i = 0; i < clips->count; i++) {
            score += score_up_axis(clips, &clips->items[i], axis);
        }
        if (score > best_score) {
            best = axis;
            best_score = score;
        }
    }
    return best;
}

static float ground_at(const pt_rotation_clips *clips, const pt_rotation_clip *clip, int frame)
{
    return lowest_joint(clips, clip, frame, pt_vec3_axis(1)) - PT_TOE_HEIGHT;
}

static void move_to_ground(const pt_rotation_clips *clips, const pt_rotation_clip *clip)
{
    float heights[PT_TRACK_SAMPLES];
    const int count = count_samples(clip);
    for (int i = 0; i < count; i++) {
        heights[i] = ground_at(clips, clip, sample_frame(clip, i));
    }
    pt_sort_floats(heights, (size_t)count);
    const float ground = heights[(int)(GROUND_PERCENTILE * (float)count)];
    if (clip->world == PT_WORLD_ON_FLOOR && fabsf(ground) < MAX_FLOOR_FAULT) {
        return;
    }
    const bool by_frame = !root_moves(clip);
    for (int frame = 0; frame < clip->frames; frame++) {
        clip->root[frame].y -= by_frame ? ground_at(clips, clip, frame) : ground;
    }
}

void pt_rotation_clips_stand_upright(const pt_rotation_clips *clips, pt_up_axis given)
{
    const int given_axis = given == PT_UP_Z ? Z_UP : Y_UP;
    const pt_quat to_y_up = UP_AXES[given == PT_UP_AUTO ? find_up_axis(clips) : given_axis].to_y_up;
    for (int i = 0; i < clips->count; i++) {
        const pt_rotation_clip *clip = &clips->items[i];
        for (int frame = 0; frame < clip->frames; frame++) {
            pt_quat *pelvis = pt_rotation_clip_frame(clips, clip, frame);
            *pelvis = pt_quat_mul(to_y_up, *pelvis);
            clip->root[frame] = pt_quat_rotate(to_y_up, clip->root[frame]);
        }
        move_to_ground(clips, clip);
    }
}

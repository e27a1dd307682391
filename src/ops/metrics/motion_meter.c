#include "ops/metrics/motion_meter.h"

#include "base/scalar.h"

/* Metres. A joint no deeper than this rests on the floor, and a bone no longer than this has no length. */
static const double FLOOR_TOLERANCE = 0.005;
static const double SHORTEST_BONE = 0.001;

static void add_value(pt_statistic *statistic, double value, int frame, int joint)
{
    if (statistic->count == 0 || value > statistic->max) {
        statistic->max = value;
        statistic->max_frame = frame;
        statistic->max_joint = joint;
    }
    statistic->count++;
    statistic->sum += value;
}

double pt_statistic_mean(const pt_statistic *statistic)
{
    return statistic->count > 0 ? statistic->sum / statistic->count : (double)NAN;
}

bool pt_motion_meter_init(pt_motion_meter *meter, int joint_count, pt_arena *arena)
{
    *meter = (pt_motion_meter){.joints = pt_arena_allocate_zeroed(arena, joint_count, sizeof *meter->joints),
                               .joint_count = joint_count};
    bool good = meter->joints != NULL;
    for (int i = 0; good && i < PT_METER_HISTORY; i++) {
        meter->history[i] = pt_arena_allocate(arena, joint_count, sizeof(pt_vec3));
        good = meter->history[i] != NULL;
    }
    return good;
}

/* From the frame before `age` to that frame. */
static pt_vec3 step_of(const pt_motion_meter *meter, int joint, int age)
{
    return pt_vec3_sub(meter->history[age][joint], meter->history[age + 1][joint]);
}

static double height_of(const pt_motion_meter *meter, int joint, int age)
{
    return (double)meter->history[age][joint].y - meter->settings.floor;
}

static void measure_feet(pt_motion_meter *meter)
{
    bool has_feet = false;
    bool touches = false;
    bool skates = false;
    for (int joint = 0; joint < meter->joint_count; joint++) {
        const double limit = meter->settings.contact_height + meter->joints[joint].foot_height;
        has_feet |= meter->joints[joint].is_foot;
        if (meter->joints[joint].is_foot && height_of(meter, joint, 0) < limit &&
            height_of(meter, joint, 1) < limit) {
            const pt_vec3 step = step_of(meter, joint, 0);
            const double speed = (double)pt_vec3_length((pt_vec3){step.x, 0, step.z}) * meter->fps;
            add_value(&meter->slide, speed, meter->frames, joint);
            touches = true;
            skates |= speed > meter->settings.skating_speed;
        }
    }
    if (has_feet) {
        add_value(&meter->touching, touches, meter->frames, PT_NO_BONE);
        add_value(&meter->skating, skates, meter->frames, PT_NO_BONE);
    }
}

static void measure_floor(pt_motion_meter *meter)
{
    int lowest = PT_NO_BONE;
    for (int joint = 0; joint < meter->joint_count; joint++) {
        if (meter->joints[joint].is_measured &&
            (lowest == PT_NO_BONE || height_of(meter, joint, 0) < height_of(meter, lowest, 0))) {
            lowest = joint;
        }
    }
    if (lowest != PT_NO_BONE) {
        const double height = height_of(meter, lowest, 0);
        add_value(&meter->depth, height < 0 ? -height : 0, meter->frames, lowest);
        add_value(&meter->hover, height > 0 ? height : 0, meter->frames, lowest);
        add_value(&meter->penetrating, height < -FLOOR_TOLERANCE, meter->frames, lowest);
    }
}

static void measure_jitter(pt_motion_meter *meter, int joint)
{
    const double fps = meter->fps;
    const pt_vec3 second = pt_vec3_sub(step_of(meter, joint, 0), step_of(meter, joint, 1));
    add_value(&meter->acceleration, (double)pt_vec3_length(second) * fps * fps, meter->frames - 1, joint);
    if (meter->run > 3) {
        const pt_vec3 before = pt_vec3_sub(step_of(meter, joint, 1), step_of(meter, joint, 2));
        add_value(&meter->jerk, (double)pt_vec3_distance(second, before) * fps * fps * fps, meter->frames - 1,
                  joint);
    }
}

static void measure_bone(const pt_motion_meter *meter, int index)
{
    pt_meter_joint *joint = &meter->joints[index];
    const int count = meter->frames - meter->skipped_frames + 1;
    const double length =
        (double)pt_vec3_distance(meter->history[0][index], meter->history[0][joint->bone_start]);
    const double deviation = length - joint->mean_length;
    joint->mean_length += deviation / count;
    joint->squared_deviations += deviation * (length - joint->mean_length);
    joint->shortest = count == 1 ? length : fmin(joint->shortest, length);
    joint->longest = fmax(joint->longest, length);
}

void pt_motion_meter_add_frame(pt_motion_meter *meter)
{
    pt_vec3 *latest = pt_motion_meter_next(meter);
    for (int age = PT_METER_HISTORY - 1; age > 0; age--) {
        meter->history[age] = meter->history[age - 1];
    }
    meter->history[0] = latest;
    meter->run++;
    measure_floor(meter);
    if (meter->run > 1) {
        measure_feet(meter);
    }
    for (int joint = 0; joint < meter->joint_count; joint++) {
        if (meter->joints[joint].is_measured && meter->run > 2) {
            measure_jitter(meter, joint);
        }
        if (meter->joints[joint].bone_start != PT_NO_BONE) {
            measure_bone(meter, joint);
        }
    }
    meter->frames++;
}

void pt_motion_meter_skip_frame(pt_motion_meter *meter)
{
    meter->run = 0;
    meter->frames++;
    meter->skipped_frames++;
}

pt_bone_drift pt_motion_meter_drift(const pt_motion_meter *meter)
{
    pt_bone_drift drift = {0};
    for (int i = 0; i < meter->joint_count; i++) {
        const pt_meter_joint *joint = &meter->joints[i];
        if (joint->mean_length > SHORTEST_BONE) {
            const double deviation =
                sqrt(joint->squared_deviations / (meter->frames - meter->skipped_frames));
            add_value(&drift.variation, deviation / joint->mean_length, 0, i);
            add_value(&drift.range, joint->longest - joint->shortest, 0, i);
        }
    }
    return drift;
}

#include "model/arrays/raw_motion.h"

#include <assert.h>

#define JOINT_FIELDS(ROW, T)                               \
    ROW(T, TEXT, name, "name", .required = true)           \
    ROW(T, INT, parent, "parent", .initial = {PT_NO_BONE}) \
    ROW(T, CHOICE, role, "role", .choices = PT_ROLE_NAMES)

PT_DEFINE_SCHEMA(pt_raw_joints_type, pt_raw_joints_schema, pt_raw_joint, JOINT_FIELDS, PT_OWNER_NONE);

#define MOTION_FIELDS(ROW, T)                                                           \
    ROW(T, TEXT, layout, "layout", .required = true)                                    \
    ROW(T, LINK, joints, "joints", .linked = &pt_raw_joints_schema, .required = true)   \
    ROW(T, LINK, positions, "positions", .linked = &pt_floats_schema, .required = true) \
    ROW(T, LINK, gaps, "gaps", .linked = &pt_ints_schema)                               \
    ROW(T, FLOATS, fps, "fps")                                                          \
    ROW(T, FLOATS, floor, "floor")                                                      \
    ROW(T, FLOATS, unit, "unit", .initial = {1})                                        \
    ROW(T, FLAG, unit_is_guessed, "unit_is_guessed")

PT_DEFINE_SCHEMA(pt_raw_motion_type, pt_raw_motion_schema, pt_raw_motion, MOTION_FIELDS, PT_OWNER_NONE);

bool pt_raw_motion_is_valid(const pt_raw_motion *raw)
{
    const int joints = pt_count(raw->joints);
    if (joints == 0 || joints > pt_count(raw->positions) / 3 ||
        pt_count(raw->positions) % (3 * joints) != 0) {
        return false;
    }
    bool good = raw->fps > 0 && raw->unit > 0;
    for (int joint = 0; joint < joints; joint++) {
        good &= raw->joints[joint].parent >= PT_NO_BONE && raw->joints[joint].parent < joints;
    }
    for (int i = 0; i < pt_count(raw->gaps); i++) {
        good &= raw->gaps[i] > (i > 0 ? raw->gaps[i - 1] : -1) && raw->gaps[i] < pt_raw_motion_frames(raw);
    }
    return good;
}

pt_vec3 pt_raw_motion_sample(const pt_raw_motion *raw, float time, int joint)
{
    assert(pt_count(raw->joints) > 0);
    const int last = pt_raw_motion_frames(raw) - 1;
    const float position = pt_clampf(time * raw->fps, 0, (float)last);
    const int frame = (int)position;
    return pt_vec3_lerp(pt_raw_motion_position(raw, frame, joint),
                        pt_raw_motion_position(raw, pt_min(frame + 1, last), joint), position - (float)frame);
}

int pt_raw_motion_find_role(const pt_raw_motion *raw, pt_role role)
{
    for (int joint = 0; joint < pt_count(raw->joints); joint++) {
        if (raw->joints[joint].role == role) {
            return joint;
        }
    }
    return PT_NO_BONE;
}

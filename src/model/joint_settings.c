#include "model/joint_settings.h"

#define JOINT_FIELDS(ROW, T)                                                      \
    ROW(T, FLAG, limits.limited, "limited")                                       \
    ROW(T, FLOATS, limits.axes, "limit_axes")                                     \
    ROW(T, FLOATS, limits.low, "limit_low", PT_RANGE(-1, 1))                      \
    ROW(T, FLOATS, limits.high, "limit_high", PT_RANGE(-1, 1))                    \
    ROW(T, FLOATS, limits.centre, "limit_centre")                                 \
    ROW(T, FLAG, limits.is_human, "limit_is_human")                               \
    ROW(T, FLOATS, stiffness, "stiffness", PT_RANGE(0, 1))                        \
    ROW(T, INT, chain, "chain", PT_AT_LEAST(0))                                   \
    ROW(T, LINK, constraints, "constraints", .linked = &pt_constraints_schema)    \
    ROW(T, LINK, spring, "spring", .linked = &pt_spring_schema, .by_value = true) \
    ROW(T, LINK, colliders, "colliders", .linked = &pt_colliders_schema, .by_value = true)

PT_DEFINE_SCHEMA(pt_joint_settings_type, pt_joint_settings_schema, pt_joint_settings, JOINT_FIELDS,
                 PT_OWNER_JOINT);

pt_joint_settings *pt_joint_settings_create(int count)
{
    pt_joint_settings *joints = pt_block_create(&pt_joint_settings_type, count);
    for (int bone = 0; bone < pt_count(joints); bone++) {
        joints[bone].contact_influence = 1;
        joints[bone].spring_influence = 1;
    }
    return joints;
}

int pt_joints_constraint_count(const pt_joint_settings *joints)
{
    int count = 0;
    for (int bone = 0; bone < pt_count(joints); bone++) {
        count += pt_count(joints[bone].constraints);
    }
    return count;
}

bool pt_joints_have_human_limits(const pt_joint_settings *joints)
{
    for (int bone = 0; bone < pt_count(joints); bone++) {
        if (joints[bone].limits.is_human) {
            return true;
        }
    }
    return false;
}

bool pt_joints_have_springs(const pt_joint_settings *joints)
{
    for (int bone = 0; bone < pt_count(joints); bone++) {
        if (joints[bone].spring) {
            return true;
        }
    }
    return false;
}

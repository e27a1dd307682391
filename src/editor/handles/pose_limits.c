#include "editor/handles/pose_limits.h"

#include "humanoid/human_limits.h"

/* The T-pose of a rig with no humanoid map is unknown, so such a rig has no human limits. */
static bool add_human_limits(const pt_object *object, pt_joint_limits *limits, pt_arena *arena)
{
    if (!pt_armature_is_humanoid(object->armature)) {
        return true;
    }
    pt_humanoid humanoid;
    pt_error error;
    if (pt_humanoid_create(&humanoid, object->armature, pt_count(object->bindings) > 0, arena, &error) !=
        PT_OK) {
        return false;
    }
    const pt_joint_limits *human = pt_human_limits(&humanoid, arena);
    for (int bone = 0; human && bone < pt_count(object->joints); bone++) {
        if (!limits[bone].limited) {
            limits[bone] = human[bone];
        }
    }
    return human != NULL;
}

const pt_joint_limits *pt_editor_pose_limits(pt_editor *editor)
{
    const pt_object *object = pt_editor_object(editor);
    pt_arena_reset(&editor->scratch);
    pt_joint_limits *limits = pt_arena_allocate(&editor->scratch, pt_count(object->joints), sizeof *limits);
    if (!limits) {
        return NULL;
    }
    for (int bone = 0; bone < pt_count(object->joints); bone++) {
        limits[bone] = object->joints[bone].limits;
    }
    return !editor->tools.natural || add_human_limits(object, limits, &editor->scratch) ? limits : NULL;
}

pt_quat pt_limits_clamp_change(const pt_joint_limits *limits, pt_quat rest, pt_quat from, pt_quat to)
{
    if (!limits->limited) {
        return to;
    }
    const pt_quat excess = pt_quat_mul(pt_quat_inverse(pt_limits_clamp_rotation(limits, rest, from)), from);
    const pt_quat inside = pt_limits_clamp_rotation(limits, rest, pt_quat_mul(to, pt_quat_inverse(excess)));
    return pt_quat_normalize(pt_quat_mul(inside, excess));
}

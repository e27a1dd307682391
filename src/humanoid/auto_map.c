#include "humanoid/auto_map.h"

#include "humanoid/auto_map_steps.h"

/* An incomplete map is kept only if the joints' names support it. */
static bool is_plausible(const pt_bone_mapper *mapper)
{
    pt_error ignored;
    return pt_bone_map_is_humanoid(mapper->map, mapper->armature) ||
           (pt_bone_mapper_part(mapper, mapper->map->joints[PT_ROLE_LOWER_LEG]) != PT_BODY_NONE &&
            pt_bone_map_check_order(mapper->map, mapper->armature, &ignored) == PT_OK);
}

bool pt_bone_map_find(pt_bone_map *map, const pt_armature *armature, pt_arena *scratch)
{
    pt_bone_mapper mapper;
    *map = pt_bone_map_empty();
    if (!pt_bone_mapper_init(&mapper, armature, scratch)) {
        return false;
    }
    mapper.map = map;
    const int arm_fork = pt_auto_map_body(&mapper);
    if (arm_fork != PT_NO_BONE) {
        pt_auto_map_trunk(&mapper, arm_fork);
        pt_auto_map_fingers(&mapper, PT_LEFT);
        pt_auto_map_fingers(&mapper, PT_RIGHT);
    }
    if (arm_fork == PT_NO_BONE || !is_plausible(&mapper)) {
        *map = pt_bone_map_empty();
    }
    return true;
}

#include "humanoid/bone_map.h"

#include "base/buffer.h"

/* Degrees from an axis within which a rig's facing snaps to that axis. */
static const double SQUARE_FACING = 3;

pt_bone_map pt_bone_map_empty(void)
{
    pt_bone_map map;
    for (pt_role role = PT_ROLE_NONE; role < PT_ROLE_COUNT; role++) {
        map.joints[role] = PT_NO_BONE;
    }
    return map;
}

pt_bone_map pt_bone_map_of(const pt_armature *armature)
{
    pt_bone_map map = pt_bone_map_empty();
    for (int bone = 0; bone < pt_count(armature->bones); bone++) {
        if (armature->bones[bone].role != PT_ROLE_NONE) {
            map.joints[armature->bones[bone].role] = bone;
        }
    }
    return map;
}

float pt_facing_from_left(pt_vec3 left, double snap)
{
    if (fabsf(left.x) + fabsf(left.z) <= fabsf(left.y)) {
        return 0;
    }
    const double degrees = pt_degrees(pt_atan2((double)-left.z, (double)left.x));
    const double square = 90 * floor(degrees / 90 + 0.5);
    if (fabs(degrees - square) > snap) {
        return (float)degrees;
    }
    /* Avoids -180. Adding 0 changes -0 to 0. */
    return fabs(square) == 180 ? 180 : (float)(square + 0.0);
}

/* From a role's right joint to its left joint, in model space; zero unless the map has both. */
static pt_vec3 right_to_left(const pt_bone_map *map, const pt_armature *armature, pt_role role)
{
    const int left = map->joints[role];
    const int right = map->joints[pt_role_mirrored(role)];
    if (left == PT_NO_BONE || right == PT_NO_BONE) {
        return (pt_vec3){0, 0, 0};
    }
    const pt_vec3 span =
        pt_vec3_sub(pt_armature_bind_head(armature, left), pt_armature_bind_head(armature, right));
    return pt_quat_rotate(pt_armature_upright(armature).rotation, span);
}

/* A rig with no pair of limbs in its map keeps its facing. */
static float find_facing(const pt_bone_map *map, const pt_armature *armature)
{
    const pt_vec3 left = pt_vec3_mul_add(right_to_left(map, armature, PT_ROLE_UPPER_LEG),
                                         right_to_left(map, armature, PT_ROLE_UPPER_ARM), 0.1F);
    return pt_vec3_length(left) > 0 ? pt_facing_from_left(left, SQUARE_FACING) : armature->facing;
}

bool pt_bone_map_store(const pt_bone_map *map, pt_armature *armature)
{
    pt_bone *bones = pt_armature_edit_bones(armature);
    if (!bones) {
        return false;
    }
    for (int bone = 0; bone < pt_count(bones); bone++) {
        bones[bone].role = PT_ROLE_NONE;
    }
    for (pt_role role = PT_ROLE_ROOT; role < PT_ROLE_COUNT; role++) {
        if (map->joints[role] != PT_NO_BONE) {
            bones[map->joints[role]].role = role;
        }
    }
    armature->facing = find_facing(map, armature);
    return true;
}

/* The role's nearest ancestor in the profile that the map has. An arm may start anywhere on the spine. */
static pt_role required_ancestor(const pt_bone_map *map, pt_role role)
{
    pt_role above = pt_role_parent(role);
    while (above != PT_ROLE_NONE &&
           (map->joints[above] == PT_NO_BONE ||
            (pt_role_has_side(role) && (above == PT_ROLE_UPPER_CHEST || above == PT_ROLE_CHEST)))) {
        above = pt_role_parent(above);
    }
    return above;
}

pt_status pt_bone_map_check_order(const pt_bone_map *map, const pt_armature *armature, pt_error *error)
{
    for (pt_role role = PT_ROLE_ROOT; role < PT_ROLE_COUNT; role++) {
        const int joint = map->joints[role];
        if (joint == PT_NO_BONE) {
            continue;
        }
        const char *name = armature->bones[joint].name;
        for (pt_role other = PT_ROLE_ROOT; other < role; other++) {
            if (map->joints[other] == joint) {
                return pt_fail(error, PT_BAD_INPUT, "\"%s\" cannot be both %s and %s", name,
                               pt_role_name(other).text, pt_role_name(role).text);
            }
        }
        const pt_role above = required_ancestor(map, role);
        if (above != PT_ROLE_NONE && !pt_armature_is_above(armature, map->joints[above], joint)) {
            const char *ancestor_name = armature->bones[map->joints[above]].name;
            return pt_fail(error, PT_BAD_INPUT,
                           "%s must hang from %s, and \"%s\" does not hang from \"%s\"; `bone parent offset "
                           "\"%s\" \"%s\" actions=keep` would make it, or `humanoid clear %s` frees the role",
                           pt_role_name(role).text, pt_role_name(above).text, name, ancestor_name, name,
                           ancestor_name, pt_role_name(role).text);
        }
    }
    return PT_OK;
}

static bool lacks(const pt_bone_map *map, pt_role role)
{
    return map->joints[role] == PT_NO_BONE && pt_role_is_required(role);
}

bool pt_bone_map_is_humanoid(const pt_bone_map *map, const pt_armature *armature)
{
    for (pt_role role = PT_ROLE_ROOT; role < PT_ROLE_COUNT; role++) {
        if (lacks(map, role)) {
            return false;
        }
    }
    pt_error ignored;
    return pt_bone_map_check_order(map, armature, &ignored) == PT_OK;
}

bool pt_armature_is_humanoid(const pt_armature *armature)
{
    const pt_bone_map map = pt_bone_map_of(armature);
    return pt_bone_map_is_humanoid(&map, armature);
}

pt_status pt_bone_map_check(const pt_bone_map *map, const pt_armature *armature, pt_error *error)
{
    pt_buffer missing = {0};
    for (pt_role role = PT_ROLE_ROOT; role < PT_ROLE_COUNT; role++) {
        if (lacks(map, role)) {
            pt_buffer_printf(&missing, "%s%s", missing.size ? ", " : "", pt_role_name(role).text);
        }
    }
    const pt_status status =
        missing.size == 0
            ? pt_bone_map_check_order(map, armature, error)
            : pt_fail(error, PT_BAD_INPUT,
                      "not a humanoid: it lacks %s; `humanoid set ROLE JOINT` assigns each, and "
                      "`bone parent offset JOINT PARENT actions=keep` brings one that hangs elsewhere",
                      pt_buffer_text(&missing));
    pt_buffer_release(&missing);
    return status;
}

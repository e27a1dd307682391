#include "humanoid/detect.h"

#include "humanoid/auto_map.h"
#include "humanoid/humanoid.h"
#include "rig/anatomy/anatomy.h"
#include "rig/armature_analysis.h"

/* How far from a limb bone's line a twist bone may lie, as a fraction of the bone's length. */
static const float STRAIGHT = 0.06F;

static void set_profile_axes(const pt_humanoid *humanoid, pt_bone *bones)
{
    for (pt_role role = PT_ROLE_ROOT; role < PT_ROLE_COUNT; role++) {
        const pt_humanoid_bone *own = &humanoid->bones[role];
        pt_affine inverse;
        if (own->joint != PT_NO_BONE && pt_affine_invert(&humanoid->skeleton.world[own->joint], &inverse)) {
            const pt_vec3 y =
                pt_vec3_normalize(pt_affine_direction(&inverse, pt_quat_rotate(own->axes, pt_vec3_axis(1))));
            const pt_vec3 inward = pt_affine_direction(&inverse, pt_quat_rotate(own->axes, pt_vec3_axis(2)));
            const pt_vec3 z = pt_vec3_normalize(pt_vec3_reject(inward, y));
            bones[own->joint].axes = pt_quat_from_axes(pt_vec3_cross(y, z), y, z);
        }
    }
}

static bool lies_between(const pt_skeleton *rest, int joint, int upper, int lower)
{
    const pt_vec3 line = pt_vec3_sub(rest->world[lower].origin, rest->world[upper].origin);
    const pt_vec3 offset = pt_vec3_sub(rest->world[joint].origin, rest->world[upper].origin);
    return pt_vec3_length(pt_vec3_reject(offset, pt_vec3_normalize(line))) <= STRAIGHT * pt_vec3_length(line);
}

/* The search by shape mistakes twist bones for elbows, and a low hand for a foot. An extra joint that is
 * clearly out of line, such as a hock, bends like the knee. */
static void mark_limb(const pt_humanoid *humanoid, pt_role top, pt_bone *bones)
{
    const bool is_leg = pt_role_on(top, PT_LEFT) == PT_ROLE_UPPER_LEG;
    const pt_limb_part middle = is_leg ? PT_LIMB_KNEE : PT_LIMB_ELBOW;
    for (pt_role role = top; role < top + 2; role++) {
        const int upper = humanoid->bones[role].joint;
        const int lower = humanoid->bones[role + 1].joint;
        for (int joint = bones[lower].parent_joint; joint != upper; joint = bones[joint].parent_joint) {
            bones[joint].limb_part =
                lies_between(&humanoid->skeleton, joint, upper, lower) ? PT_LIMB_SEGMENT : middle;
        }
    }
    bones[humanoid->bones[top].joint].limb_part = PT_LIMB_TOP;
    bones[humanoid->bones[top + 1].joint].limb_part = middle;
    bones[humanoid->bones[top + 2].joint].limb_part = is_leg ? PT_LIMB_FOOT : PT_LIMB_HAND;
}

static void clear_limb_part(pt_bone *bone)
{
    bone->limb_part = bone->limb_part == PT_LIMB_FLOATING ? PT_LIMB_FLOATING : PT_LIMB_NONE;
}

/* Clears what the search by shape marked above and below a hand or a foot. `is_below` is scratch, with a flag
 * for each bone. */
static void clear_limb(pt_bone *bones, int end, bool *is_below)
{
    for (int bone = end; bone != PT_NO_BONE; bone = bones[bone].parent) {
        clear_limb_part(&bones[bone]);
    }
    is_below[end] = true;
    for (int bone = end + 1; bone < pt_count(bones); bone++) {
        is_below[bone] = bones[bone].parent >= end && is_below[bones[bone].parent];
        if (is_below[bone]) {
            clear_limb_part(&bones[bone]);
        }
    }
}

static void mark_limbs(const pt_humanoid *humanoid, pt_bone *bones, bool *scratch)
{
    static const pt_role TOPS[] = {PT_ROLE_UPPER_ARM, PT_ROLE_UPPER_LEG};
    for (int i = 0; i < PT_SIDES * PT_COUNT_OF(TOPS); i++) {
        const pt_role top = pt_role_on(TOPS[i / PT_SIDES], (pt_side)(i % PT_SIDES));
        clear_limb(bones, humanoid->bones[top + 2].joint, scratch);
        mark_limb(humanoid, top, bones);
    }
}

static pt_status apply_profile(pt_armature *armature, const bool *moves_vertices, pt_arena *scratch,
                               pt_error *error)
{
    pt_bone *bones = pt_armature_edit_bones(armature);
    bool *flags = pt_arena_allocate(scratch, pt_count(bones), sizeof *flags);
    if (!bones || !flags) {
        return pt_fail_memory(error);
    }
    bool has_mesh = false;
    for (int bone = 0; bone < pt_count(bones); bone++) {
        has_mesh |= moves_vertices[bone];
    }
    pt_humanoid humanoid;
    const pt_status status = pt_humanoid_create(&humanoid, armature, has_mesh, scratch, error);
    if (status == PT_OK) {
        set_profile_axes(&humanoid, bones);
        mark_limbs(&humanoid, bones, flags);
    }
    return status == PT_BAD_INPUT ? PT_OK : status;
}

static pt_status update_bone_map(pt_armature *armature, const bool *moves_vertices, pt_arena *scratch,
                                 pt_error *error)
{
    const float facing = armature->facing;
    pt_bone_map map = pt_bone_map_of(armature);
    const bool keeps_map = armature->map_is_given || pt_bone_map_is_humanoid(&map, armature);
    if ((!keeps_map && !pt_bone_map_find(&map, armature, scratch)) || !pt_bone_map_store(&map, armature)) {
        return pt_fail_memory(error);
    }
    if (armature->facing != facing &&
        pt_armature_infer_shape(armature, moves_vertices, NULL, error) != PT_OK) {
        return error->status;
    }
    return pt_bone_map_is_humanoid(&map, armature) ? apply_profile(armature, moves_vertices, scratch, error)
                                                   : PT_OK;
}

pt_status pt_armature_detect_humanoid(pt_armature *armature, const bool *moves_vertices,
                                      const pt_known_shape *known, pt_error *error)
{
    pt_arena scratch = {0};
    pt_status status = pt_armature_infer_shape(armature, moves_vertices, known, error);
    if (status == PT_OK) {
        status = update_bone_map(armature, moves_vertices, &scratch, error);
    }
    pt_arena_release(&scratch);
    return status == PT_OK ? pt_armature_detect_anatomy(armature, error) : status;
}

pt_status pt_armature_detect_anatomy(pt_armature *armature, pt_error *error)
{
    const pt_bone_map map = pt_bone_map_of(armature);
    return pt_anatomy_mark(armature, pt_bone_map_is_humanoid(&map, armature)) ? PT_OK : pt_fail_memory(error);
}

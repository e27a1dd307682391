#include "humanoid/recognise.h"

#include "humanoid/figure.h"

static void take_axes(const pt_figure *figure, pt_bone *bones)
{
    for (pt_role role = PT_ROLE_ROOT; role < PT_ROLE_COUNT; role++) {
        const pt_figure_bone *own = &figure->bones[role];
        pt_affine inverse;
        if (own->joint != PT_NO_BONE && pt_affine_invert(&figure->scratch.world[own->joint], &inverse)) {
            const pt_vec3 y =
                pt_vec3_normalize(pt_affine_direction(&inverse, pt_quat_rotate(own->axes, pt_vec3_axis(1))));
            const pt_vec3 inward = pt_affine_direction(&inverse, pt_quat_rotate(own->axes, pt_vec3_axis(2)));
            const pt_vec3 z = pt_vec3_normalize(pt_vec3_reject(inward, y));
            bones[own->joint].axes = pt_quat_from_axes(pt_vec3_cross(y, z), y, z);
        }
    }
}

static pt_status give_axes(pt_armature *armature, const bool *moves_vertices, pt_arena *scratch,
                           pt_error *error)
{
    pt_bone *bones = pt_armature_edit_bones(armature);
    if (!bones) {
        return pt_fail_memory(error);
    }
    bool has_mesh = false;
    for (int bone = 0; bone < pt_count(bones); bone++) {
        has_mesh |= moves_vertices[bone];
    }
    pt_figure figure;
    const pt_status status = pt_figure_create(&figure, armature, has_mesh, scratch, error);
    if (status == PT_OK) {
        take_axes(&figure, bones);
    }
    return status == PT_BAD_INPUT ? PT_OK : status;
}

static pt_status recognise(pt_armature *armature, const bool *moves_vertices, pt_arena *scratch,
                           pt_error *error)
{
    const float facing = armature->facing;
    pt_map map = pt_map_of(armature);
    const bool is_settled = armature->map_is_given || pt_map_is_humanoid(&map, armature);
    if ((!is_settled && !pt_map_find(&map, armature, scratch)) || !pt_map_store(&map, armature)) {
        return pt_fail_memory(error);
    }
    if (armature->facing != facing && pt_armature_infer_shape(armature, moves_vertices, error) != PT_OK) {
        return error->status;
    }
    return pt_map_is_humanoid(&map, armature) ? give_axes(armature, moves_vertices, scratch, error) : PT_OK;
}

pt_status pt_armature_recognise(pt_armature *armature, const bool *moves_vertices, pt_error *error)
{
    pt_arena scratch = {0};
    pt_status status = pt_armature_infer_shape(armature, moves_vertices, error);
    if (status == PT_OK) {
        status = recognise(armature, moves_vertices, &scratch, error);
    }
    pt_arena_release(&scratch);
    return status;
}

#include "io/gltf/winding.h"

#include "skin/packed_surface.h"

bool pt_gltf_winding_init(pt_gltf_winding *winding, const pt_armature *armature, pt_arena *arena)
{
    const pt_bone *bones = armature->bones;
    bool *mirrored = pt_arena_allocate(arena, pt_count(bones) + 1, sizeof *mirrored);
    for (int bone = 0; mirrored && bone < pt_count(bones); bone++) {
        const pt_vec3 scale = bones[bone].rest.scale;
        const bool inherited = bones[bone].parent != PT_NO_BONE && mirrored[bones[bone].parent];
        mirrored[bone] = ((scale.x < 0) + (scale.y < 0) + (scale.z < 0) + inherited) % 2 == 1;
    }
    *winding = (pt_gltf_winding){armature, mirrored};
    return mirrored != NULL;
}

bool pt_gltf_winding_differs(const pt_gltf_winding *winding, const pt_binding *binding,
                             const pt_surface *surface)
{
    const int entry = surface->packed->main_entry;
    if (entry == 0 || entry > pt_count(binding->groups)) {
        return false;
    }
    const pt_vertex_group *group = &binding->groups[entry - 1];
    const bool by_joint = winding->mirrored[pt_armature_find(winding->armature, group->bone)] !=
                          pt_affine_is_mirrored(&group->inverse_bind);
    return by_joint != winding->mirrored[pt_armature_find(winding->armature, binding->node)];
}

const int *pt_gltf_reversed_triangles(const int *indices)
{
    int *reversed = pt_block_create(&pt_ints_type, pt_count(indices));
    for (int i = 0; i < pt_count(reversed); i += 3) {
        reversed[i] = indices[i];
        reversed[i + 1] = indices[i + 2];
        reversed[i + 2] = indices[i + 1];
    }
    return reversed;
}

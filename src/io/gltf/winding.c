#include "io/gltf/winding.h"

#include "eval/surface_cache.h"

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

/* Whether the rules differ for a surface that mostly follows this palette entry. */
static bool entry_differs(const pt_gltf_winding *winding, const pt_binding *binding, int entry)
{
    if (entry == 0 || entry > pt_count(binding->groups)) {
        return false;
    }
    const pt_vertex_group *group = &binding->groups[entry - 1];
    const bool by_joint = winding->mirrored[pt_armature_find(winding->armature, group->bone)] !=
                          pt_affine_is_mirrored(&group->inverse_bind);
    return by_joint != winding->mirrored[pt_armature_find(winding->armature, binding->node)];
}

const bool *pt_gltf_winding_differences(const pt_gltf_winding *winding, const pt_binding *binding,
                                        pt_arena *arena)
{
    const pt_surface *surfaces = binding->mesh->surfaces;
    int differing_groups = 0;
    for (int group = 0; group < pt_count(binding->groups); group++) {
        differing_groups += entry_differs(winding, binding, 1 + group);
    }

    /* Only if the groups disagree does it matter which one the skinning takes for a surface's main entry. */
    const bool groups_disagree = differing_groups > 0 && differing_groups < pt_count(binding->groups);
    const pt_packed_surface *const *packed = groups_disagree ? pt_mesh_packed_surfaces(binding->mesh) : NULL;
    if (groups_disagree && !packed) {
        return NULL;
    }
    bool *differs = pt_arena_allocate(arena, pt_count(surfaces) + 1, sizeof *differs);
    for (int i = 0; differs && i < pt_count(surfaces); i++) {
        const bool is_skinned = surfaces[i].influences && pt_surface_triangle_count(&surfaces[i]) > 0;
        differs[i] = packed ? entry_differs(winding, binding, packed[i]->main_entry)
                            : is_skinned && differing_groups > 0;
    }
    return differs;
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

#include "ops/rest_triangles.h"

#include <limits.h>
#include <string.h>

/* The triangles are visited twice: to count each bone's, and then to store them. */
typedef struct triangle_sorter {
    int *next;        /* by bone: the count so far, or the next free place */
    pt_vec3 *corners; /* NULL while counting */
} triangle_sorter;

/* The heaviest influence of the triangle's corners; -1 on a rigid surface. */
static int main_group(const pt_surface *surface, const int indices[3])
{
    pt_influence heaviest = {.group = -1, .weight = 0};
    for (int corner = 0; corner < 3; corner++) {
        int count = 0;
        const pt_influence *influences = pt_surface_influences(surface, indices[corner], &count);
        for (int i = 0; i < count; i++) {
            heaviest = influences[i].weight > heaviest.weight ? influences[i] : heaviest;
        }
    }
    return heaviest.group;
}

/* `bone_of` has the binding's node, and then the bone of each vertex group. */
static void visit_surface(const triangle_sorter *sorter, const pt_surface *surface,
                          const pt_skinned_surface *skinned, const int *bone_of, bool has_groups)
{
    for (int triangle = 0; triangle < pt_surface_triangle_count(surface); triangle++) {
        const int *indices = surface->indices + 3 * (size_t)triangle;
        pt_vec3 corners[3];
        bool is_finite = true;
        for (int i = 0; i < 3; i++) {
            corners[i] = pt_skinned_position(skinned, skinned->packed->slots[indices[i]]);
            is_finite &= pt_vec3_is_finite(corners[i]);
        }
        int *next = &sorter->next[bone_of[has_groups ? main_group(surface, indices) + 1 : 0]];
        if (is_finite && sorter->corners) {
            memcpy(sorter->corners + 3 * (size_t)*next, corners, sizeof corners);
        }
        *next += is_finite;
    }
}

static bool visit_object(const triangle_sorter *sorter, const pt_evaluation *posed, pt_arena *arena)
{
    const pt_object *object = &posed->document->objects[0];
    const pt_skinned_surface *skinned = posed->surfaces;
    for (int index = 0; index < pt_count(object->bindings); index++) {
        const pt_binding *binding = &object->bindings[index];
        int *bone_of = pt_arena_allocate(arena, pt_count(binding->groups) + 1, sizeof *bone_of);
        if (!bone_of) {
            return false;
        }
        for (int i = 0; i <= pt_count(binding->groups); i++) {
            bone_of[i] =
                pt_armature_find(object->armature, i == 0 ? binding->node : binding->groups[i - 1].bone);
        }
        for (int i = 0; i < pt_count(binding->mesh->surfaces); i++, skinned++) {
            if (pt_skinned_is_subject(skinned)) {
                visit_surface(sorter, &binding->mesh->surfaces[i], skinned, bone_of, binding->groups != NULL);
            }
        }
    }
    return true;
}

bool pt_gather_rest_skin(const pt_evaluation *posed, pt_rest_skin *skin, pt_arena *arena)
{
    const int bone_count = pt_count(posed->document->objects[0].armature->bones);
    int *starts = pt_arena_allocate_zeroed(arena, bone_count + 1, sizeof *starts);
    triangle_sorter sorter = {pt_arena_allocate_zeroed(arena, bone_count, sizeof *sorter.next), NULL};
    if (!starts || !sorter.next || !visit_object(&sorter, posed, arena)) {
        return false;
    }
    for (int bone = 0; bone < bone_count; bone++) {
        if (sorter.next[bone] > INT_MAX / 3 - 1 - starts[bone]) {
            return false;
        }
        starts[bone + 1] = starts[bone] + sorter.next[bone];
        sorter.next[bone] = starts[bone];
    }
    sorter.corners = pt_arena_allocate(arena, 3 * starts[bone_count] + 1, sizeof *sorter.corners);
    *skin = (pt_rest_skin){bone_count, starts, sorter.corners};
    return sorter.corners && visit_object(&sorter, posed, arena);
}

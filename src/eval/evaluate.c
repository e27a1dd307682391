#include "eval/evaluate.h"

#include <float.h>

#include "anim/face/expressions.h"
#include "base/box.h"
#include "eval/bbone_bindings.h"
#include "eval/contacts/solve.h"
#include "eval/springs/apply.h"
#include "eval/surface_cache.h"
#include "rig/bbone.h"

void pt_evaluation_release(pt_evaluation *evaluation)
{
    pt_arena_release(&evaluation->arena);
    pt_block_release(evaluation->animated);
    pt_block_release(evaluation->solved);
    pt_block_release(evaluation->skinned_bindings);
    *evaluation = (pt_evaluation){0};
}

pt_status pt_evaluate_bones(pt_evaluation *evaluation, const pt_document *document, float time,
                            pt_error *error)
{
    const pt_status status = pt_evaluate_before_contacts(evaluation, document, time, error);
    return status == PT_OK ? pt_contacts_solve(evaluation, document, time, error) : status;
}

/* Files hide a mesh by scaling its node to nothing, and that holds for a skinned mesh too. */
static bool is_collapsed(const pt_affine *node)
{
    const pt_vec3 zero = {0, 0, 0};
    return pt_vec3_equal(node->x, zero) && pt_vec3_equal(node->y, zero) && pt_vec3_equal(node->z, zero);
}

static const pt_affine *make_palette(const pt_binding *binding, const pt_packed_surface *const *packed,
                                     const pt_skeleton *skeleton, pt_arena *arena)
{
    int size = 0;
    for (int i = 0; i < pt_count(binding->mesh->surfaces); i++) {
        size = pt_max(size, packed[i]->palette_size);
    }
    pt_affine *palette = pt_arena_allocate(arena, size, sizeof *palette);
    const pt_affine *node = &skeleton->world[pt_armature_find(skeleton->armature, binding->node)];
    const bool follows_joints = binding->groups && !is_collapsed(node);
    pt_transform joints[PT_MAX_SEGMENT_JOINTS]; /* of one B-Bone, whose groups follow one another */
    for (int entry = 0; palette && entry < size; entry++) {
        if (entry > 0 && follows_joints) {
            const pt_vertex_group *group = &binding->groups[entry - 1];
            const int bone = pt_armature_find(skeleton->armature, group->bone);
            pt_affine to_bone = group->inverse_bind;
            if (group->segment == 1) {
                pt_bbone_joints(skeleton, bone, joints);
            }
            if (group->segment > 0) {
                const pt_affine joint = pt_affine_from_transform(&joints[group->segment - 1]);
                to_bone = pt_affine_mul(&joint, &to_bone);
            }
            palette[entry] = pt_affine_mul(&skeleton->world[bone], &to_bone);
        } else {
            palette[entry] = *node;
        }
    }
    return palette;
}

/* `binding` is what is skinned for the object's binding of that index. */
static bool prepare_binding(pt_evaluation *evaluation, int object, int index, const pt_binding *binding)
{
    pt_arena *arena = &evaluation->arena;
    const pt_document *document = evaluation->document;
    const pt_binding *animated = &document->objects[object].bindings[index];
    const pt_packed_surface *const *packed = pt_mesh_packed_surfaces(binding->mesh);
    const pt_affine *palette =
        packed ? make_palette(binding, packed, &evaluation->skeletons[object], arena) : NULL;
    pt_expression_mix mix;
    float *weights = pt_arena_allocate(arena, pt_count(animated->morph_weights) + 1, sizeof *weights);
    bool good = palette && weights && pt_expression_mix_create(&mix, &document->objects[object], arena);
    if (good) {
        pt_expression_mix_morphs(&mix, index, weights);
    }
    for (int i = 0; good && i < pt_count(binding->mesh->surfaces); i++) {
        pt_skinned_surface *skinned = &evaluation->surfaces[evaluation->surface_count++];
        const pt_surface *surface =
            pt_expression_mix_surface(&mix, index, i, &binding->mesh->surfaces[i], arena);
        good = surface && pt_skinned_surface_init(skinned, surface, packed[i], palette, weights, arena) &&
               (document->skinning == PT_SKINNING_LBS || pt_skinned_surface_use_dqs(skinned, arena));
        skinned->backdrop = binding->backdrop;
        skinned->hidden = animated->hidden;
    }
    return good;
}

int pt_first_surface_of(const pt_document *document, int object)
{
    int count = 0;
    for (int earlier = 0; earlier < object; earlier++) {
        const pt_binding *bindings = document->objects[earlier].bindings;
        for (int i = 0; i < pt_count(bindings); i++) {
            count += pt_count(bindings[i].mesh->surfaces);
        }
    }
    return count;
}

pt_status pt_evaluate_surfaces(pt_evaluation *evaluation, const pt_document *document, pt_thread_pool *pool,
                               pt_isa isa, pt_error *error)
{
    const int surface_count = pt_first_surface_of(document, pt_count(document->objects));
    evaluation->surfaces = pt_arena_allocate(&evaluation->arena, surface_count, sizeof(pt_skinned_surface));
    evaluation->meshless = pt_arena_allocate(&evaluation->arena, pt_count(document->objects), sizeof(int));
    evaluation->skinned_bindings = pt_document_skinned_bindings(document);
    bool good = evaluation->surfaces && evaluation->meshless && evaluation->skinned_bindings;
    for (int object = 0; good && object < pt_count(document->objects); object++) {
        const pt_binding *bindings = evaluation->skinned_bindings[object];
        if (pt_count(bindings) == 0) {
            evaluation->meshless[evaluation->meshless_count++] = object;
        }
        for (int i = 0; good && i < pt_count(bindings); i++) {
            good = prepare_binding(evaluation, object, i, &bindings[i]);
        }
    }
    if (!good) {
        evaluation->surface_count = 0;
        return pt_fail_memory(error);
    }
    pt_skin(evaluation->surfaces, evaluation->surface_count, pool, isa);
    return PT_OK;
}

pt_status pt_evaluate(pt_evaluation *evaluation, const pt_document *document, float time,
                      pt_thread_pool *pool, pt_isa isa, pt_error *error)
{
    const pt_status status = pt_evaluate_with_springs(evaluation, document, time, PT_SPRINGS_EXACT, error);
    return status == PT_OK ? pt_evaluate_surfaces(evaluation, document, pool, isa, error) : status;
}

float pt_evaluations_distance(const pt_evaluation *a, const pt_evaluation *b, pt_vec3 offset)
{
    pt_box bounds = PT_BOX_EMPTY;
    float farthest = 0;
    for (int i = 0; i < a->surface_count; i++) {
        if (a->surfaces[i].hidden != b->surfaces[i].hidden) {
            return 1;
        }
        for (int slot = 0;
             pt_skinned_is_subject(&a->surfaces[i]) && slot < a->surfaces[i].packed->vertex_count; slot++) {
            const pt_vec3 position = pt_vec3_add(pt_skinned_position(&a->surfaces[i], slot), offset);
            pt_box_include(&bounds, position);
            farthest =
                pt_maxf(farthest, pt_vec3_distance(position, pt_skinned_position(&b->surfaces[i], slot)));
        }
    }
    for (int i = 0; i < a->meshless_count; i++) {
        const pt_skeleton *own = &a->skeletons[a->meshless[i]];
        for (int bone = 0; bone < pt_count(own->armature->bones); bone++) {
            const pt_vec3 tail = pt_vec3_add(pt_skeleton_tail(own, bone), offset);
            pt_box_include(&bounds, own->world[bone].origin);
            farthest = pt_maxf(farthest,
                               pt_vec3_distance(tail, pt_skeleton_tail(&b->skeletons[a->meshless[i]], bone)));
        }
    }
    return farthest > 0 ? farthest / pt_maxf(pt_box_longest_side(&bounds), FLT_MIN) : 0;
}

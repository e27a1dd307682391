#include "scene/weights_bake.h"

/* From packed order to a block with x, y, z a vertex, less `base` if that is given. Vertices that no triangle
 * uses get zeros. */
static float *unpack(const int *slots, float *const *axes, const float *base)
{
    float *values = pt_block_create(&pt_floats_type, 3 * pt_count(slots));
    for (int i = 0; i < pt_count(values); i++) {
        if (slots[i / 3] >= 0) {
            values[i] = axes[i % 3][slots[i / 3]] - (base ? base[i] : 0);
        }
    }
    return values;
}

/* A target is what it adds to the baked shape. `weights` are the skinned surface's, all 0. */
static bool bake_morphs(const pt_skinned_surface *skinned, float *weights, pt_surface *baked)
{
    const pt_surface *surface = skinned->surface;
    pt_morph *morphs = pt_block_create(&pt_morphs_type, pt_count(surface->morphs));
    baked->morphs = morphs;
    bool good = morphs != NULL;
    for (int i = 0; good && i < pt_count(morphs); i++) {
        weights[i] = 1;
        pt_skin(skinned, 1, NULL, pt_isa_best());
        weights[i] = 0;
        if (surface->morphs[i].positions) {
            morphs[i].positions = unpack(surface->packed->slots, skinned->positions, baked->positions);
            good = morphs[i].positions != NULL;
        }
        if (good && surface->morphs[i].normals && baked->normals) {
            morphs[i].normals = unpack(surface->packed->slots, skinned->normals, baked->normals);
            good = morphs[i].normals != NULL;
        }
    }
    return good;
}

static bool turn_over(pt_surface *surface)
{
    int *indices = pt_block_edit(surface->indices);
    if (!indices) {
        return false;
    }
    for (int i = 0; i < pt_count(indices); i += 3) {
        const int second = indices[i + 1];
        indices[i + 1] = indices[i + 2];
        indices[i + 2] = second;
    }
    surface->indices = indices;
    return true;
}

static void swap_shapes(pt_surface *a, pt_surface *b)
{
    const pt_surface old = *a;
    a->positions = b->positions;
    a->normals = b->normals;
    a->morphs = b->morphs;
    b->positions = old.positions;
    b->normals = old.normals;
    b->morphs = old.morphs;
}

bool pt_surface_bake(pt_surface *surface, const pt_affine *palette, pt_skinning skinning, pt_arena *arena)
{
    if (surface->packed->vertex_count == 0) {
        return true;
    }
    float *weights = pt_arena_zeroed(arena, pt_count(surface->morphs), sizeof *weights);
    pt_skinned_surface skinned;
    if (!weights || !pt_skinned_surface_init(&skinned, surface, palette, weights, arena) ||
        (skinning == PT_SKINNING_DQS && !pt_skinned_surface_use_dqs(&skinned, arena))) {
        return false;
    }
    pt_skin(&skinned, 1, NULL, pt_isa_best());
    pt_surface baked = {
        .positions = unpack(surface->packed->slots, skinned.positions, NULL),
        .normals = surface->normals ? unpack(surface->packed->slots, skinned.normals, NULL) : NULL,
    };
    const bool good = baked.positions && (baked.normals || !surface->normals) &&
                      (!surface->morphs || bake_morphs(&skinned, weights, &baked)) &&
                      (!skinned.mirrored || turn_over(surface));
    if (good) {
        swap_shapes(surface, &baked);
    }
    pt_block_release(baked.positions);
    pt_block_release(baked.normals);
    pt_block_release(baked.morphs);
    return good;
}

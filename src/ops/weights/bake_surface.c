#include "ops/weights/bake_surface.h"

#include <string.h>

/* Converts from packed order to a new block with x, y, z for each vertex, minus `base` if given. Vertices
 * that no triangle uses get zeros. `vertices` lists the wanted vertices, or is NULL for all. */
static float *unpack(const int *slots, const int *vertices, float *const *axes, const float *base)
{
    float *values = pt_block_create(&pt_floats_type, 3 * pt_count(vertices ? vertices : slots));
    for (int i = 0; i < pt_count(values); i++) {
        const int vertex = vertices ? vertices[i / 3] : i / 3;
        if (slots[vertex] >= 0) {
            values[i] = axes[i % 3][slots[vertex]] - (base ? base[3 * vertex + i % 3] : 0);
        }
    }
    return values;
}

/* A new block of directions, `width` numbers each, rotated by the bones. `vertices` lists their vertices, or
 * is NULL for all. */
static float *rotate_directions(const pt_skinned_surface *skinned, const float *directions,
                                const int *vertices, int width)
{
    float *rotated = pt_block_create(&pt_floats_type, pt_count(directions));
    for (int i = 0; i < pt_count(rotated) / width; i++) {
        const int vertex = vertices ? vertices[i] : i;
        const pt_vec3 direction = {directions[width * i], directions[width * i + 1],
                                   directions[width * i + 2]};
        int count = 0;
        const pt_influence *influences = pt_surface_influences(skinned->surface, vertex, &count);
        pt_vec3 sum = skinned->packed->slots[vertex] < 0 ? direction : (pt_vec3){0, 0, 0};
        for (int k = 0; skinned->packed->slots[vertex] >= 0 && k < count; k++) {
            const pt_affine *matrix = &skinned->palette[influences[k].group + 1];
            const float size = pt_vec3_length(matrix->y);
            sum = pt_vec3_mul_add(sum, pt_affine_direction(matrix, direction),
                                  size > 0 ? influences[k].weight / size : 0);
        }
        memcpy(rotated + width * i, &sum, sizeof sum);
    }
    return rotated;
}

/* The tangents are not normalised here, because exports normalise them. */
static bool bake_tangents(const pt_skinned_surface *skinned, pt_surface *baked)
{
    const pt_surface *surface = skinned->surface;
    float *tangents = rotate_directions(skinned, surface->tangents, NULL, 4);
    for (int i = 3; i < pt_count(tangents); i += 4) {
        tangents[i] = skinned->mirrored ? -surface->tangents[i] : surface->tangents[i];
    }
    baked->tangents = tangents;
    return tangents != NULL;
}

/* A baked morph target is its offset from the baked shape. `weights` are the skinned surface's morph weights,
 * all 0. */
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
        const int *vertices = pt_block_retain(surface->morphs[i].vertices);
        morphs[i].vertices = vertices;
        if (surface->morphs[i].positions) {
            morphs[i].positions =
                unpack(skinned->packed->slots, vertices, skinned->positions, baked->positions);
            good = morphs[i].positions != NULL;
        }
        if (good && surface->morphs[i].normals && baked->normals) {
            morphs[i].normals = unpack(skinned->packed->slots, vertices, skinned->normals, baked->normals);
            good = morphs[i].normals != NULL;
        }
        if (good && surface->morphs[i].tangents) {
            morphs[i].tangents = rotate_directions(skinned, surface->morphs[i].tangents, vertices, 3);
            good = morphs[i].tangents != NULL;
        }
    }
    return good;
}

static bool flip_winding(pt_surface *surface)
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
    a->tangents = b->tangents;
    a->morphs = b->morphs;
    b->positions = old.positions;
    b->normals = old.normals;
    b->tangents = old.tangents;
    b->morphs = old.morphs;
}

bool pt_surface_bake(pt_surface *surface, const pt_packed_surface *packed, const pt_affine *palette,
                     pt_skinning skinning, pt_arena *arena)
{
    if (packed->vertex_count == 0) {
        return true;
    }
    float *weights = pt_arena_allocate_zeroed(arena, pt_count(surface->morphs), sizeof *weights);
    pt_skinned_surface skinned;
    if (!weights || !pt_skinned_surface_init(&skinned, surface, packed, palette, weights, arena) ||
        (skinning == PT_SKINNING_DQS && !pt_skinned_surface_use_dqs(&skinned, arena))) {
        return false;
    }
    pt_skin(&skinned, 1, NULL, pt_isa_best());
    pt_surface baked = {
        .positions = unpack(packed->slots, NULL, skinned.positions, NULL),
        .normals = surface->normals ? unpack(packed->slots, NULL, skinned.normals, NULL) : NULL,
    };
    const bool good = baked.positions && (baked.normals || !surface->normals) &&
                      (!surface->tangents || bake_tangents(&skinned, &baked)) &&
                      (!surface->morphs || bake_morphs(&skinned, weights, &baked)) &&
                      (!skinned.mirrored || flip_winding(surface));
    if (good) {
        swap_shapes(surface, &baked);
    }
    pt_block_release(baked.positions);
    pt_block_release(baked.normals);
    pt_block_release(baked.tangents);
    pt_block_release(baked.morphs);
    return good;
}

/* Skins PT_LANES vertices at once, a vertex a lane. */
#include <float.h>

#include "base/lanes.h"
#include "skin/skinning.h"

typedef struct vectors {
    pt_floats x, y, z;
} vectors;

typedef struct matrices {
    vectors x, y, z, origin;
} matrices;

PT_INLINE vectors load_rows(const float *rows)
{
    return (vectors){pt_floats_load(rows), pt_floats_load(rows + PT_BATCH),
                     pt_floats_load(rows + 2 * PT_BATCH)};
}

PT_INLINE void store_vectors(float *const arrays[3], int slot, vectors v)
{
    pt_floats_store(arrays[0] + slot, v.x);
    pt_floats_store(arrays[1] + slot, v.y);
    pt_floats_store(arrays[2] + slot, v.z);
}

PT_INLINE vectors add(vectors a, vectors b)
{
    return (vectors){a.x + b.x, a.y + b.y, a.z + b.z};
}

PT_INLINE vectors scale(vectors v, pt_floats factors)
{
    return (vectors){v.x * factors, v.y * factors, v.z * factors};
}

PT_INLINE vectors weigh(const pt_vec3 *v, pt_floats weights)
{
    return (vectors){v->x * weights, v->y * weights, v->z * weights};
}

PT_INLINE vectors cross(vectors a, vectors b)
{
    return (vectors){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* Three rows of the batch, from `offset` floats in, with the morph targets added. */
PT_INLINE vectors morph(const pt_skinned_surface *skinned, int batch, int offset)
{
    const pt_packed_surface *packed = skinned->surface->packed;
    vectors v = load_rows(packed->rest + batch * PT_BATCH_FLOATS + offset);
    for (int term = packed->morphs.starts[batch]; term < packed->morphs.starts[batch + 1]; term++) {
        const float weight = skinned->morph_weights[packed->morphs.ids[term]];
        if (weight != 0) {
            const vectors offsets = load_rows(packed->morphs.values + term * PT_BATCH_FLOATS + offset);
            v = add(v, scale(offsets, pt_floats_all(weight)));
        }
    }
    return v;
}

PT_INLINE matrices weighted_bone(const pt_skinned_surface *skinned, int term, int lane)
{
    const pt_terms *bones = &skinned->surface->packed->bones;
    const pt_affine *m = &skinned->palette[bones->ids[term]];
    const pt_floats weights = pt_floats_load(bones->values + term * PT_BATCH + lane);
    return (matrices){weigh(&m->x, weights), weigh(&m->y, weights), weigh(&m->z, weights),
                      weigh(&m->origin, weights)};
}

PT_INLINE matrices blend_bones(const pt_skinned_surface *skinned, int batch, int lane)
{
    const int *starts = skinned->surface->packed->bones.starts;
    matrices sum = weighted_bone(skinned, starts[batch], lane);
    for (int term = starts[batch] + 1; term < starts[batch + 1]; term++) {
        const matrices m = weighted_bone(skinned, term, lane);
        sum = (matrices){add(sum.x, m.x), add(sum.y, m.y), add(sum.z, m.z), add(sum.origin, m.origin)};
    }
    return sum;
}

/* By the cofactor matrix, which is the inverse transpose times the determinant: right under uneven scale, and
 * with no division. `sign` undoes a negative determinant. */
PT_INLINE vectors transform_normals(const matrices *m, vectors n, float sign)
{
    const vectors z_minus_x = add(scale(m->z, n.x), scale(m->x, -n.z));
    const vectors v = add(cross(m->y, z_minus_x), scale(cross(m->z, m->x), n.y));
    const pt_floats squared = v.x * v.x + v.y * v.y + v.z * v.z;
    const vectors unit = scale(v, sign / pt_floats_sqrt(squared));

    /* One that vanished or overflowed becomes zero, never NaN. */
    const pt_floats zero = {0};
    const pt_ints usable = (squared > 0) & (squared <= FLT_MAX);
    return (vectors){pt_floats_select(usable, unit.x, zero), pt_floats_select(usable, unit.y, zero),
                     pt_floats_select(usable, unit.z, zero)};
}

static void skin_batches(const pt_skinned_surface *skinned, int first, int end)
{
    const float sign = skinned->mirrored ? -1.0F : 1.0F;
    for (int batch = first; batch < end; batch++) {
        for (int lane = 0; lane < PT_BATCH; lane += PT_LANES) {
            const int slot = batch * PT_BATCH + lane;
            const matrices m = blend_bones(skinned, batch, lane);
            const vectors p = morph(skinned, batch, lane);
            const vectors turned = add(add(scale(m.x, p.x), scale(m.y, p.y)), scale(m.z, p.z));
            store_vectors(skinned->positions, slot, add(turned, m.origin));
            if (skinned->normals[0]) {
                const vectors n = morph(skinned, batch, 3 * PT_BATCH + lane);
                store_vectors(skinned->normals, slot, transform_normals(&m, n, sign));
            }
        }
    }
}

const pt_skin_kernel PT_KERNEL(pt_skin_kernel) = {skin_batches};

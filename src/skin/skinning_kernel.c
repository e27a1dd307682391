/* Skins PT_LANES vertices at once, a vertex a lane. */
#include <float.h>

#include "base/simd.h"
#include "skin/skinning.h"

typedef struct vectors {
    pt_floats x, y, z;
} vectors;

typedef struct matrices {
    vectors x, y, z, origin;
} matrices;

typedef struct quaternions {
    vectors v;
    pt_floats w;
} quaternions;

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

PT_INLINE vectors subtract(vectors a, vectors b)
{
    return (vectors){a.x - b.x, a.y - b.y, a.z - b.z};
}

PT_INLINE pt_floats dot(vectors a, vectors b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

PT_INLINE vectors select_vectors(pt_ints mask, vectors if_set, vectors otherwise)
{
    return (vectors){pt_floats_select(mask, if_set.x, otherwise.x),
                     pt_floats_select(mask, if_set.y, otherwise.y),
                     pt_floats_select(mask, if_set.z, otherwise.z)};
}

PT_INLINE vectors broadcast(const pt_vec3 *v)
{
    return (vectors){pt_floats_splat(v->x), pt_floats_splat(v->y), pt_floats_splat(v->z)};
}

PT_INLINE vectors scale(vectors v, pt_floats factors)
{
    return (vectors){v.x * factors, v.y * factors, v.z * factors};
}

PT_INLINE vectors weighted(const pt_vec3 *v, pt_floats weights)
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
    const pt_packed_surface *packed = skinned->packed;
    vectors v = load_rows(packed->rest + batch * PT_BATCH_FLOATS + offset);
    for (int term = packed->morphs->starts[batch]; term < packed->morphs->starts[batch + 1]; term++) {
        const float weight = skinned->morph_weights[packed->morphs->ids[term]];
        if (weight != 0) {
            const vectors offsets = load_rows(packed->morphs->values + term * PT_BATCH_FLOATS + offset);
            v = add(v, scale(offsets, pt_floats_splat(weight)));
        }
    }
    return v;
}

PT_INLINE matrices weighted_bone(const pt_skinned_surface *skinned, int term, int lane)
{
    const pt_batch_terms *bones = &skinned->packed->bones;
    const pt_affine *m = &skinned->palette[bones->ids[term]];
    const pt_floats weights = pt_floats_load(bones->values + term * PT_BATCH + lane);
    return (matrices){weighted(&m->x, weights), weighted(&m->y, weights), weighted(&m->z, weights),
                      weighted(&m->origin, weights)};
}

PT_INLINE matrices blend_bones(const pt_skinned_surface *skinned, int batch, int lane)
{
    const int *starts = skinned->packed->bones.starts;
    matrices sum = weighted_bone(skinned, starts[batch], lane);
    for (int term = starts[batch] + 1; term < starts[batch + 1]; term++) {
        const matrices m = weighted_bone(skinned, term, lane);
        sum = (matrices){add(sum.x, m.x), add(sum.y, m.y), add(sum.z, m.z), add(sum.origin, m.origin)};
    }
    return sum;
}

PT_INLINE vectors transform_points(const matrices *m, vectors p)
{
    return add(add(add(scale(m->x, p.x), scale(m->y, p.y)), scale(m->z, p.z)), m->origin);
}

/* Transforms by the cofactor matrix, which is the inverse transpose times the determinant: right under
 * non-uniform scale, and with no division. `sign` undoes a negative determinant. */
PT_INLINE vectors transform_normals(const matrices *m, vectors n, float sign)
{
    const vectors z_minus_x = add(scale(m->z, n.x), scale(m->x, -n.z));
    const vectors v = add(cross(m->y, z_minus_x), scale(cross(m->z, m->x), n.y));
    const pt_floats squared = dot(v, v);
    const vectors unit = scale(v, sign / pt_floats_sqrt(squared));

    /* A normal that vanished or overflowed becomes zero, never NaN. */
    const vectors zero = {0};
    const pt_ints usable = (squared > 0) & (squared <= FLT_MAX);
    return select_vectors(usable, unit, zero);
}

PT_INLINE void skin_linearly(const pt_skinned_surface *skinned, int batch, int lane, float sign)
{
    const int slot = batch * PT_BATCH + lane;
    const matrices m = blend_bones(skinned, batch, lane);
    store_vectors(skinned->positions, slot, transform_points(&m, morph(skinned, batch, lane)));
    if (skinned->normals[0]) {
        const vectors n = morph(skinned, batch, 3 * PT_BATCH + lane);
        store_vectors(skinned->normals, slot, transform_normals(&m, n, sign));
    }
}

/* Dual quaternions follow Kavan et al., "Geometric skinning with approximate dual quaternion blending", 2008.
 * Each joint's stretch is taken about the vertex itself, so it moves nothing and matters only to the normal,
 * and the rigid part carries the vertex to where the joint's whole matrix puts it. The result thus does not
 * depend on where the mesh has its origin. */
typedef struct dual_blend {
    vectors anchor; /* where the vertex's first joint puts it; small offsets from here keep their precision */
    quaternions real; /* not normalised */
    quaternions dual; /* doubled */
    vectors stretch, shear;
    pt_ints plain,
        mirrored; /* whether the vertex has a joint of that kind; a flattened joint counts as both */
} dual_blend;

PT_INLINE void add_joint(dual_blend *sum, const pt_affine *m, const pt_polar_decomposition *polar,
                         pt_floats weights, vectors p)
{
    const matrices whole = {broadcast(&m->x), broadcast(&m->y), broadcast(&m->z), broadcast(&m->origin)};
    const vectors moved = transform_points(&whole, p);
    sum->anchor = select_vectors(sum->plain | sum->mirrored, sum->anchor, moved);
    const vectors offset = subtract(moved, sum->anchor);

    /* Of q and -q, each vertex takes the quaternion on the side of its sum so far, so the sum never shrinks.
     */
    const pt_quat *rotation = &polar->rotation;
    const vectors axis = broadcast(&(pt_vec3){rotation->x, rotation->y, rotation->z});
    const pt_floats side = dot(sum->real.v, axis) + sum->real.w * rotation->w;
    const pt_floats signed_weights = pt_floats_select(side < 0, -weights, weights);
    const quaternions q = {scale(axis, signed_weights), rotation->w * signed_weights};
    sum->real = (quaternions){add(sum->real.v, q.v), sum->real.w + q.w};
    sum->dual.v = add(sum->dual.v, add(scale(offset, q.w), cross(offset, q.v)));
    sum->dual.w -= dot(offset, q.v);

    sum->stretch = add(sum->stretch, weighted(&polar->stretch, weights));
    sum->shear = add(sum->shear, weighted(&polar->shear, weights));
    const pt_ints moves = weights > 0;
    sum->plain |= moves & pt_ints_splat(polar->handedness >= 0 ? -1 : 0);
    sum->mirrored |= moves & pt_ints_splat(polar->handedness <= 0 ? -1 : 0);
}

/* `inverse` is one over the real part's squared length, here and below. */
PT_INLINE vectors dual_positions(const dual_blend *sum, pt_floats inverse)
{
    const vectors along = subtract(scale(sum->dual.v, sum->real.w), scale(sum->real.v, sum->dual.w));
    return add(sum->anchor, scale(add(along, cross(sum->real.v, sum->dual.v)), inverse));
}

PT_INLINE vectors dual_normals(const dual_blend *sum, pt_floats inverse, vectors rest, float sign)
{
    const matrices stretch = {
        .x = {sum->stretch.x, sum->shear.z, sum->shear.y},
        .y = {sum->shear.z, sum->stretch.y, sum->shear.x},
        .z = {sum->shear.y, sum->shear.x, sum->stretch.z},
    };
    const vectors n = transform_normals(&stretch, rest, sign);
    const vectors across = scale(cross(sum->real.v, n), inverse + inverse);
    return add(add(n, scale(across, sum->real.w)), cross(sum->real.v, across));
}

/* Stores the lanes that `kept` does not mark. */
PT_INLINE void store_unless(float *const arrays[3], int slot, pt_ints kept, vectors v)
{
    if (pt_mask_bits(kept)) {
        const vectors old = {pt_floats_load(arrays[0] + slot), pt_floats_load(arrays[1] + slot),
                             pt_floats_load(arrays[2] + slot)};
        v = select_vectors(kept, old, v);
    }
    store_vectors(arrays, slot, v);
}

PT_INLINE void skin_by_dual_quaternions(const pt_skinned_surface *skinned, int batch, int lane, float sign)
{
    const pt_packed_surface *packed = skinned->packed;
    const pt_batch_terms *bones = &packed->bones;
    const vectors p = morph(skinned, batch, lane);
    dual_blend sum = {0};
    for (int term = bones->starts[batch]; term < bones->starts[batch + 1]; term++) {
        add_joint(&sum, &skinned->palette[bones->ids[term]],
                  &skinned->decompositions[packed->term_used_indices[term]],
                  pt_floats_load(bones->values + term * PT_BATCH + lane), p);
    }
    const pt_ints linear = sum.plain & sum.mirrored;
    if (pt_mask_bits(linear)) {
        skin_linearly(skinned, batch, lane, sign);
    }
    const int slot = batch * PT_BATCH + lane;
    const pt_floats inverse = 1 / (dot(sum.real.v, sum.real.v) + sum.real.w * sum.real.w);
    store_unless(skinned->positions, slot, linear, dual_positions(&sum, inverse));
    if (skinned->normals[0]) {
        const vectors n = morph(skinned, batch, 3 * PT_BATCH + lane);
        store_unless(skinned->normals, slot, linear, dual_normals(&sum, inverse, n, sign));
    }
}

static void skin_linear_batches(const pt_skinned_surface *original, int first, int end)
{
    /* Stores could alias the originals, whose pointers would then be read again and again. */
    const pt_packed_surface packed = *original->packed;
    pt_skinned_surface copy = *original;
    copy.packed = &packed;
    const pt_skinned_surface *skinned = &copy;
    const float sign = skinned->mirrored ? -1.0F : 1.0F;
    for (int batch = first; batch < end; batch++) {
        for (int lane = 0; lane < PT_BATCH; lane += PT_LANES) {
            skin_linearly(skinned, batch, lane, sign);
        }
    }
}

static void skin_dual_batches(const pt_skinned_surface *skinned, int first, int end)
{
    const float sign = skinned->mirrored ? -1.0F : 1.0F;
    const int *starts = skinned->packed->bones.starts;
    for (int batch = first; batch < end; batch++) {
        const bool one_joint = starts[batch + 1] - starts[batch] == 1;
        for (int lane = 0; lane < PT_BATCH; lane += PT_LANES) {
            if (one_joint) {
                skin_linearly(skinned, batch, lane, sign);
            } else {
                skin_by_dual_quaternions(skinned, batch, lane, sign);
            }
        }
    }
}

const pt_skin_kernel PT_KERNEL(pt_skin_kernel) = {skin_linear_batches, skin_dual_batches};

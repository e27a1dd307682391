#include "ops/rerig/parent_change.h"

pt_parent_change pt_parent_change_to(const pt_armature *armature, int bone, int new_parent)
{
    int a = armature->bones[bone].parent;
    int b = new_parent;
    while (a != b) {
        if (a > b) {
            a = armature->bones[a].parent;
        } else {
            b = armature->bones[b].parent;
        }
    }
    return (pt_parent_change){.armature = armature, .bone = bone, .new_parent = new_parent, .ancestor = a};
}

void pt_parent_change_mark_inputs(const pt_parent_change *transfer, bool *flags)
{
    const pt_bone *bones = transfer->armature->bones;
    for (int bone = bones[transfer->bone].parent; bone != transfer->ancestor; bone = bones[bone].parent) {
        flags[bone] = true;
    }
    for (int bone = transfer->new_parent; bone != transfer->ancestor; bone = bones[bone].parent) {
        flags[bone] = true;
    }
}

/* Replaces a matrix by the inverse of another times it. False if there is no inverse. */
static bool divide(pt_affine *matrix, const pt_affine *divisor)
{
    pt_affine inverse;
    if (!pt_affine_invert(divisor, &inverse)) {
        return false;
    }
    *matrix = pt_affine_mul(&inverse, matrix);
    return true;
}

void pt_parent_change_apply(const pt_parent_change *transfer, const pt_transform *locals,
                            pt_reparented_locals *result)
{
    const pt_armature *armature = transfer->armature;
    const pt_bone *bone = &armature->bones[transfer->bone];
    const pt_affine parent = pt_armature_between(armature, locals, transfer->new_parent, transfer->ancestor);
    pt_affine carry = pt_armature_between(armature, locals, bone->parent, transfer->ancestor);
    if (!divide(&carry, &parent)) {
        return;
    }
    pt_reparented_locals next = {.stretch = {PT_TRANSFORM_IDENTITY, PT_TRANSFORM_IDENTITY}};
    if (transfer->has_stretch) {
        const pt_stretch stretch = pt_stretch_of(&carry, result->stretch.scaling.rotation);
        const pt_affine stretching = pt_stretch_matrix(&stretch);
        next.stretch = divide(&carry, &stretching) ? stretch : result->stretch;
    }

    /* The bone's own scale is kept out of the decomposition, since it may be zero. */
    const pt_transform *local = locals ? &locals[transfer->bone] : &bone->rest;
    const pt_affine unscaled =
        pt_affine_from_transform(&(pt_transform){local->translation, local->rotation, {1, 1, 1}});
    const pt_affine carried = pt_affine_mul(&carry, &unscaled);
    next.bone = pt_affine_decompose(&carried);
    next.bone.scale = pt_vec3_mul(next.bone.scale, local->scale);
    if (pt_quat_dot(next.bone.rotation, result->bone.rotation) < 0) {
        next.bone.rotation = pt_quat_negate(next.bone.rotation);
    }
    if (pt_transform_is_finite(&next.bone) && pt_transform_is_finite(&next.stretch.scaling)) {
        *result = next;
    }
}

pt_affine pt_reparented_locals_matrix(const pt_reparented_locals *transferred)
{
    const pt_affine stretch = pt_stretch_matrix(&transferred->stretch);
    const pt_affine bone = pt_affine_from_transform(&transferred->bone);
    return pt_affine_mul(&stretch, &bone);
}

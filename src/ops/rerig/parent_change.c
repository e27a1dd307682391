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

void pt_parent_change_mark_inputs(const pt_parent_change *change, bool *flags)
{
    const pt_bone *bones = change->armature->bones;
    for (int bone = bones[change->bone].parent; bone != change->ancestor; bone = bones[bone].parent) {
        flags[bone] = true;
    }
    for (int bone = change->new_parent; bone != change->ancestor; bone = bones[bone].parent) {
        flags[bone] = true;
    }
}

/* Multiplies a matrix on the left by the inverse of the divisor. False if the divisor has no inverse. */
static bool divide(pt_affine *matrix, const pt_affine *divisor)
{
    pt_affine inverse;
    if (!pt_affine_invert(divisor, &inverse)) {
        return false;
    }
    *matrix = pt_affine_mul(&inverse, matrix);
    return true;
}

void pt_parent_change_apply(const pt_parent_change *change, const pt_transform *locals,
                            pt_reparented_locals *result)
{
    const pt_armature *armature = change->armature;
    const pt_bone *bone = &armature->bones[change->bone];
    const pt_affine parent = pt_armature_between(armature, locals, change->new_parent, change->ancestor);
    pt_affine old_to_new = pt_armature_between(armature, locals, bone->parent, change->ancestor);
    if (!divide(&old_to_new, &parent)) {
        return;
    }
    pt_reparented_locals next = {.stretch = {PT_TRANSFORM_IDENTITY, PT_TRANSFORM_IDENTITY}};
    if (change->has_stretch) {
        const pt_stretch stretch = pt_stretch_of(&old_to_new, result->stretch.scaling.rotation);
        const pt_affine stretching = pt_stretch_matrix(&stretch);
        next.stretch = divide(&old_to_new, &stretching) ? stretch : result->stretch;
    }

    /* The bone's own scale is kept out of the decomposition, since it may be zero. */
    const pt_transform *local = locals ? &locals[change->bone] : &bone->rest;
    const pt_affine unscaled =
        pt_affine_from_transform(&(pt_transform){local->translation, local->rotation, {1, 1, 1}});
    const pt_affine reparented = pt_affine_mul(&old_to_new, &unscaled);
    next.bone = pt_affine_decompose(&reparented);
    next.bone.scale = pt_vec3_mul(next.bone.scale, local->scale);
    if (pt_quat_dot(next.bone.rotation, result->bone.rotation) < 0) {
        next.bone.rotation = pt_quat_negate(next.bone.rotation);
    }
    if (pt_transform_is_finite(&next.bone) && pt_transform_is_finite(&next.stretch.scaling)) {
        *result = next;
    }
}

pt_affine pt_reparented_locals_matrix(const pt_reparented_locals *locals)
{
    const pt_affine stretch = pt_stretch_matrix(&locals->stretch);
    const pt_affine bone = pt_affine_from_transform(&locals->bone);
    return pt_affine_mul(&stretch, &bone);
}

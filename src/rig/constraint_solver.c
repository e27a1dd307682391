#include "rig/constraint_solver.h"

pt_affine pt_constraint_target_matrix(const pt_constraint_target *target, float along)
{
    if (target->bone == PT_NO_BONE) {
        return pt_skeleton_model_space(target->skeleton);
    }
    pt_affine matrix = target->skeleton->world[target->bone];
    if (along > 0) {
        matrix.origin = pt_vec3_lerp(matrix.origin, pt_skeleton_tail(target->skeleton, target->bone), along);
    }
    return matrix;
}

static float ratio(float numerator, float denominator)
{
    return denominator != 0 ? numerator / denominator : 1;
}

static pt_vec3 ratios(pt_vec3 numerator, pt_vec3 denominator)
{
    return (pt_vec3){ratio(numerator.x, denominator.x), ratio(numerator.y, denominator.y),
                     ratio(numerator.z, denominator.z)};
}

/* The offset is along the bone's own axes at rest, so that it means the same on another bone. */
static pt_transform change_from_rest(const pt_skeleton *skeleton, int bone)
{
    const pt_transform *rest = &skeleton->armature->bones[bone].rest;
    const pt_transform *local = &skeleton->locals[bone];
    const pt_quat inverse_rest = pt_quat_inverse(rest->rotation);
    return (pt_transform){pt_quat_rotate(inverse_rest, pt_vec3_sub(local->translation, rest->translation)),
                          pt_quat_mul(inverse_rest, local->rotation), ratios(local->scale, rest->scale)};
}

static pt_transform transform_in_space(pt_space space, const pt_constraint_target *target, float along)
{
    if (space == PT_SPACE_LOCAL && target->bone != PT_NO_BONE) {
        return change_from_rest(target->skeleton, target->bone);
    }
    pt_affine matrix = pt_constraint_target_matrix(target, along);
    const pt_affine model = pt_skeleton_model_space(target->skeleton);
    pt_affine into_model;
    if (space == PT_SPACE_POSE && target->bone != PT_NO_BONE && pt_affine_invert(&model, &into_model)) {
        matrix = pt_affine_mul(&into_model, &matrix);
    }
    pt_transform parts = pt_affine_decompose(&matrix);
    parts.scale.x = fabsf(parts.scale.x);
    return parts;
}

/* One bone's current and wanted transforms in a space. */
typedef struct copy_job {
    pt_space space;
    pt_skeleton *skeleton;
    int bone;
    pt_transform own, wanted;
} copy_job;

static void write_local(const copy_job *job, pt_property property)
{
    const pt_transform *rest = &job->skeleton->armature->bones[job->bone].rest;
    pt_transform *local = &job->skeleton->locals[job->bone];
    if (property == PT_TRANSLATION) {
        local->translation =
            pt_vec3_add(rest->translation, pt_quat_rotate(rest->rotation, job->wanted.translation));
    } else if (property == PT_ROTATION) {
        local->rotation = pt_quat_normalize(pt_quat_mul(rest->rotation, job->wanted.rotation));
    } else {
        local->scale = pt_vec3_mul(rest->scale, job->wanted.scale);
    }
}

static void write_property(const copy_job *job, pt_property property)
{
    const pt_affine frame =
        job->space == PT_SPACE_POSE ? pt_skeleton_model_space(job->skeleton) : PT_AFFINE_IDENTITY;
    pt_vec3 *scale = &job->skeleton->locals[job->bone].scale;
    if (job->space == PT_SPACE_LOCAL) {
        write_local(job, property);
    } else if (property == PT_TRANSLATION) {
        pt_skeleton_move(job->skeleton, job->bone, pt_affine_point(&frame, job->wanted.translation));
    } else if (property == PT_ROTATION) {
        pt_skeleton_orient(job->skeleton, job->bone,
                           pt_quat_mul(pt_affine_decompose(&frame).rotation, job->wanted.rotation));
    } else {
        *scale = pt_vec3_mul(*scale, ratios(job->wanted.scale, job->own.scale));
    }
}

/* `chosen` on the axes in the set, and `otherwise` on the rest. */
static pt_vec3 select_axes(int axes, pt_vec3 chosen, pt_vec3 otherwise)
{
    return (pt_vec3){axes & 1 ? chosen.x : otherwise.x, axes & 2 ? chosen.y : otherwise.y,
                     axes & 4 ? chosen.z : otherwise.z};
}

/* The target's values on the chosen axes, and the fallback's on the others. */
static pt_transform filter_axes(const pt_constraint *constraint, pt_transform target,
                                const pt_transform *fallback)
{
    if (constraint->axes == PT_ALL_AXES && constraint->inverted == 0) {
        return target;
    }
    const pt_vec3 ones = {1, 1, 1};
    const pt_vec3 signs = select_axes(constraint->inverted, pt_vec3_scale(ones, -1), ones);
    const pt_vec3 angles = pt_vec3_mul(pt_quat_to_euler(target.rotation), signs);
    const pt_vec3 scale = select_axes(constraint->inverted, ratios(ones, target.scale), target.scale);
    return (pt_transform){
        select_axes(constraint->axes, pt_vec3_mul(target.translation, signs), fallback->translation),
        pt_quat_from_euler(select_axes(constraint->axes, angles, pt_quat_to_euler(fallback->rotation))),
        select_axes(constraint->axes, scale, fallback->scale),
    };
}

/* A whole transform also rotates and scales the inner location; a location alone is added. */
static pt_transform compose(const pt_transform *outer, const pt_transform *inner, bool is_whole_transform)
{
    const pt_vec3 offset =
        is_whole_transform ? pt_quat_rotate(outer->rotation, pt_vec3_mul(outer->scale, inner->translation))
                           : inner->translation;
    return (pt_transform){pt_vec3_add(outer->translation, offset),
                          pt_quat_mul(outer->rotation, inner->rotation),
                          pt_vec3_mul(outer->scale, inner->scale)};
}

static void copy(const pt_constraint *constraint, const pt_constraint_target *target, pt_skeleton *skeleton,
                 int bone)
{
    static const pt_property COPIED[] = {
        [PT_COPY_LOCATION] = PT_TRANSLATION, [PT_COPY_ROTATION] = PT_ROTATION, [PT_COPY_SCALE] = PT_SCALE};
    const bool is_whole_transform = constraint->kind == PT_COPY_TRANSFORMS;
    const pt_constraint_target owner = {skeleton, bone};
    copy_job job = {constraint->space, skeleton, bone,
                    .own = transform_in_space(constraint->space, &owner, 0)};
    const pt_transform copied =
        filter_axes(constraint, transform_in_space(constraint->space, target, constraint->along),
                    constraint->mix == PT_MIX_REPLACE ? &job.own : &PT_TRANSFORM_IDENTITY);
    job.wanted = copied;
    if (constraint->mix != PT_MIX_REPLACE) {
        job.wanted = constraint->mix == PT_MIX_BEFORE ? compose(&copied, &job.own, is_whole_transform)
                                                      : compose(&job.own, &copied, is_whole_transform);
    }
    for (pt_property property = PT_TRANSLATION; property <= PT_SCALE; property++) {
        if (is_whole_transform || property == COPIED[constraint->kind]) {
            write_property(&job, property);
        }
    }
}

/* In the bone's own space. */
static pt_vec3 aim_of(const pt_armature *armature, int bone, int aim)
{
    if (aim == PT_AIM_BONE) {
        return armature->bones[bone].tail;
    }
    if (aim == PT_AIM_FORWARD) {
        return pt_armature_forward_in(armature, bone);
    }
    return pt_vec3_scale(pt_vec3_axis((aim - 1) % 3), aim <= 3 ? 1 : -1);
}

/* By the shortest swing, computed in the parent's space so that the parent's scale does not distort it. */
static void track(const pt_constraint *constraint, const pt_constraint_target *target, pt_skeleton *skeleton,
                  int bone)
{
    pt_affine into_parent;
    if (!pt_affine_invert(pt_skeleton_parent_space(skeleton, bone), &into_parent)) {
        return;
    }
    const pt_vec3 aim = aim_of(skeleton->armature, bone, constraint->aim);
    pt_transform *local = &skeleton->locals[bone];
    const pt_vec3 point =
        pt_affine_point(&into_parent, pt_constraint_target_matrix(target, constraint->along).origin);
    const pt_quat swing = pt_quat_from_to(pt_quat_rotate(local->rotation, pt_vec3_mul(local->scale, aim)),
                                          pt_vec3_sub(point, local->translation));
    local->rotation = pt_quat_normalize(pt_quat_mul(swing, local->rotation));
}

static void limit_rotation(const pt_constraint *constraint, pt_skeleton *skeleton, int bone)
{
    const float radians = (float)pt_radians(1);
    const pt_vec3 angles = pt_quat_to_euler(change_from_rest(skeleton, bone).rotation);
    const pt_vec3 clamped = pt_vec3_min(pt_vec3_max(angles, pt_vec3_scale(constraint->low, radians)),
                                        pt_vec3_scale(constraint->high, radians));
    const pt_vec3 allowed = select_axes(constraint->axes, clamped, angles);
    if (!pt_vec3_equal(allowed, angles)) {
        const copy_job job = {
            .skeleton = skeleton, .bone = bone, .wanted.rotation = pt_quat_from_euler(allowed)};
        write_local(&job, PT_ROTATION);
    }
}

/* The target replaces the owner's object, so moving an object that has both moves the owner once. */
static void apply_child_of(const pt_constraint *constraint, const pt_constraint_target *target,
                           pt_skeleton *skeleton, int bone)
{
    pt_affine into_object;
    pt_affine into_parent;
    if (!pt_affine_invert(&skeleton->placement, &into_object) ||
        !pt_affine_invert(pt_skeleton_parent_space(skeleton, bone), &into_parent)) {
        return;
    }
    const pt_affine target_matrix = pt_constraint_target_matrix(target, constraint->along);
    pt_affine matrix = pt_affine_mul(&into_object, &skeleton->world[bone]);
    matrix = pt_affine_mul(&constraint->inverse, &matrix);
    matrix = pt_affine_mul(&target_matrix, &matrix);
    matrix = pt_affine_mul(&into_parent, &matrix);
    skeleton->locals[bone] = pt_affine_decompose_like(&matrix, skeleton->locals[bone].scale);
}

void pt_constraint_apply(const pt_constraint *constraint, float influence, const pt_constraint_target *target,
                         pt_skeleton *skeleton, int bone)
{
    if (influence <= 0 || constraint->kind == PT_IK) {
        return;
    }
    pt_transform *local = &skeleton->locals[bone];
    const pt_transform before = *local;
    if (constraint->kind == PT_TRACK) {
        track(constraint, target, skeleton, bone);
    } else if (constraint->kind == PT_LIMIT_ROTATION) {
        limit_rotation(constraint, skeleton, bone);
    } else if (constraint->kind == PT_CHILD_OF) {
        apply_child_of(constraint, target, skeleton, bone);
    } else {
        copy(constraint, target, skeleton, bone);
    }
    if (!pt_transform_is_finite(local)) {
        *local = before;
    } else if (influence < 1) {
        *local = pt_transform_blend(&before, local, influence);
    }
    pt_skeleton_update_bone(skeleton, bone);
}

#include "ops/rerig/bone_remap.h"
#include "base/arena.h"

/* Fractions of an axis's length. A matrix that a transform misses by more than SHEAR_TOLERANCE is sheared. */
static const float SHEAR_TOLERANCE = 1e-4F;
static const float SCALE_ROUNDING = 2e-6F;

/* Orders the bones depth first, with children in their old order. Returns how many are not deleted; -1 if
 * memory runs out. */
static int sort_depth_first(const pt_rig_edit *edit, pt_arena *arena, int *order)
{
    const int count = pt_count(edit->bones);
    int *first_children =
        pt_arena_allocate_zeroed(arena, count + 1, sizeof(int)); /* both arrays hold an index plus one */
    int *next_siblings = pt_arena_allocate_zeroed(arena, count, sizeof(int));
    if (!first_children || !next_siblings) {
        return -1;
    }
    for (int bone = count - 1; bone >= 0; bone--) {
        if (!edit->bones[bone].deleted) {
            next_siblings[bone] = first_children[edit->bones[bone].bone.parent + 1];
            first_children[edit->bones[bone].bone.parent + 1] = bone + 1;
        }
    }
    int sorted_count = 0;
    for (int bone = first_children[0] - 1; bone != PT_NO_BONE;) {
        order[sorted_count++] = bone;
        int next = first_children[bone + 1];
        for (; !next && bone != PT_NO_BONE; bone = edit->bones[bone].bone.parent) {
            next = next_siblings[bone];
        }
        bone = next - 1;
    }
    return sorted_count;
}

static bool is_near(pt_vec3 a, pt_vec3 b, float tolerance)
{
    return pt_vec3_distance(a, b) <= tolerance * pt_vec3_length(b);
}

/* Gives a bone the rest transform that comes nearest to its matrix in the edit without shear. */
static pt_status compute_rest(const pt_rig_edit *edit, int index, pt_bone_remap *remaps, pt_bone *bone,
                              pt_error *error)
{
    const pt_edit_bone *own = &edit->bones[index];
    const int above = own->bone.parent;
    const pt_affine parent = above == PT_NO_BONE ? PT_AFFINE_IDENTITY : remaps[above].matrix;
    pt_affine local;
    if (!pt_affine_invert(&parent, &local)) {
        return pt_fail(error, PT_BAD_INPUT, "\"%s\" would hang from a bone that is scaled flat", bone->name);
    }
    local = pt_affine_mul(&local, &own->matrix);
    bone->rest = pt_affine_decompose_like(&local, own->bone.rest.scale);
    if (is_near(bone->rest.scale, own->bone.rest.scale, SCALE_ROUNDING)) {
        bone->rest.scale = own->bone.rest.scale;
    }
    if (!pt_transform_is_finite(&bone->rest) || !pt_vec3_is_finite(bone->tail)) {
        return pt_fail(error, PT_BAD_INPUT, "that would take \"%s\" beyond what numbers can hold",
                       bone->name);
    }
    const pt_affine reached = pt_affine_from_transform(&bone->rest);
    pt_affine inverse;
    if (!is_near(reached.x, local.x, SHEAR_TOLERANCE) || !is_near(reached.y, local.y, SHEAR_TOLERANCE) ||
        !is_near(reached.z, local.z, SHEAR_TOLERANCE)) {
        remaps[index].displaced = true;
        remaps[index].matrix = pt_affine_mul(&parent, &reached);
        if (pt_affine_invert(&remaps[index].matrix, &inverse)) {
            bone->tail = pt_affine_point(&inverse, pt_rig_edit_tail(edit, index));
        }
    }
    if (index < pt_count(edit->before->bones)) {
        const int old_above = edit->before->bones[index].parent;
        const pt_affine old_parent =
            old_above == PT_NO_BONE ? PT_AFFINE_IDENTITY : remaps[old_above].old_matrix;
        remaps[index].conversion =
            pt_rest_conversion_between(&old_parent, &own->bone.rest, &parent, &bone->rest);
    }
    return PT_OK;
}

static pt_status make_bone(const pt_rig_edit *edit, int index, pt_bone_remap *remaps, pt_bone *bone,
                           pt_error *error)
{
    const pt_edit_bone *own = &edit->bones[index];
    const int above = own->bone.parent;
    *bone = own->bone;
    bone->parent = above == PT_NO_BONE ? PT_NO_BONE : remaps[above].bone;
    pt_block_retain(bone->name);
    if (own->moved && bone->is_joint && pt_vec3_length(bone->tail) == 0) {
        return pt_fail(error, PT_BAD_INPUT, "\"%s\" would have no length", bone->name);
    }
    const bool stays = !own->moved && above == edit->before->bones[index].parent &&
                       (above == PT_NO_BONE || !remaps[above].displaced);
    return stays ? PT_OK : compute_rest(edit, index, remaps, bone, error);
}

static void init_remaps(const pt_rig_edit *edit, pt_bone_remap *remaps)
{
    for (int i = 0; i < pt_count(edit->bones); i++) {
        const pt_edit_bone *own = &edit->bones[i];
        remaps[i] = (pt_bone_remap){PT_NO_BONE, own->moved, own->matrix, own->matrix, {0}};
        if (own->moved && i < pt_count(edit->before->bones)) {
            const pt_bone *old = &edit->before->bones[i];
            const pt_affine local = pt_affine_from_transform(&old->rest);
            remaps[i].old_matrix =
                old->parent == PT_NO_BONE ? local : pt_affine_mul(&remaps[old->parent].old_matrix, &local);
        }
    }
}

/* A bone keeps its roll if it keeps its tail, and it and all its ancestors keep their rest transforms. */
static void find_kept_rolls(const pt_rig_change *change, bool *keeps_matrix, bool *keeps_roll)
{
    for (int index = 0; index < pt_count(change->before->bones); index++) {
        const pt_bone *old = &change->before->bones[index];
        const int bone = change->remaps[index].bone;
        if (bone == PT_NO_BONE) {
            continue;
        }
        const pt_bone *now = &change->after->bones[bone];
        const bool keeps_parent =
            old->parent == PT_NO_BONE || now->parent == PT_NO_BONE
                ? old->parent == now->parent
                : now->parent == change->remaps[old->parent].bone && keeps_matrix[now->parent];
        keeps_matrix[bone] = keeps_parent && pt_transform_equal(&old->rest, &now->rest);
        keeps_roll[bone] =
            keeps_matrix[bone] && old->is_joint == now->is_joint && pt_vec3_equal(old->tail, now->tail);
    }
}

/* A bone that keeps its roll keeps its axes too, if it had no role, and has no child joint before or after.
 */
static void find_kept_axes(const pt_rig_change *change, const bool *keeps_roll, bool *keeps_axes)
{
    const pt_bone *bones = change->after->bones;
    for (int bone = 0; bone < pt_count(bones); bone++) {
        keeps_axes[bone] = keeps_roll[bone];
        if (bones[bone].parent_joint != PT_NO_BONE) {
            keeps_axes[bones[bone].parent_joint] = false;
        }
    }
    for (int index = 0; index < pt_count(change->before->bones); index++) {
        const pt_bone *old = &change->before->bones[index];
        if (old->role != PT_ROLE_NONE && change->remaps[index].bone != PT_NO_BONE) {
            keeps_axes[change->remaps[index].bone] = false;
        }
        if (old->parent_joint != PT_NO_BONE && change->remaps[old->parent_joint].bone != PT_NO_BONE) {
            keeps_axes[change->remaps[old->parent_joint].bone] = false;
        }
    }
}

static pt_status find_known_shape(pt_rig_change *change, pt_arena *arena, pt_error *error)
{
    const int count = pt_count(change->after->bones);
    bool *keeps_matrix = pt_arena_allocate_zeroed(arena, count, sizeof *keeps_matrix);
    bool *keeps_roll = pt_arena_allocate_zeroed(arena, count, sizeof *keeps_roll);
    bool *keeps_axes = pt_arena_allocate(arena, count, sizeof *keeps_axes);
    if (!keeps_matrix || !keeps_roll || !keeps_axes) {
        return pt_fail_memory(error);
    }
    find_kept_rolls(change, keeps_matrix, keeps_roll);
    find_kept_axes(change, keeps_roll, keeps_axes);
    change->known = (pt_known_shape){keeps_roll, keeps_axes};
    return PT_OK;
}

pt_status pt_rig_edit_finish(const pt_rig_edit *edit, pt_arena *arena, pt_rig_change *change, pt_error *error)
{
    pt_bone_remap *remaps = pt_arena_allocate(arena, pt_count(edit->bones), sizeof *remaps);
    int *order = pt_arena_allocate(arena, pt_count(edit->bones), sizeof *order);
    const int count = remaps && order ? sort_depth_first(edit, arena, order) : -1;
    pt_bone *bones = count >= 0 ? pt_block_create(&pt_bones_type, count) : NULL;
    if (!bones) {
        return pt_fail_memory(error);
    }
    init_remaps(edit, remaps);
    for (int bone = 0; bone < count; bone++) {
        remaps[order[bone]].bone = bone;
        if (make_bone(edit, order[bone], remaps, &bones[bone], error) != PT_OK) {
            pt_block_release(bones);
            return error->status;
        }
    }
    *change = (pt_rig_change){.before = edit->before, .remaps = remaps};
    if (pt_armature_create(bones, &change->after, error) != PT_OK) {
        return error->status;
    }
    change->after->z_up = edit->before->z_up;
    change->after->facing = edit->before->facing;
    change->after->map_is_given = edit->before->map_is_given;
    change->after->passthrough = pt_block_retain(edit->before->passthrough);
    return find_known_shape(change, arena, error);
}

pt_affine pt_rig_change_between(const pt_rig_change *change, int from, int to)
{
    pt_affine inverse = PT_AFFINE_IDENTITY;
    if (to != PT_NO_BONE) {
        pt_affine_invert(&change->remaps[to].matrix, &inverse);
    }
    return from == to && !change->remaps[to].displaced
               ? PT_AFFINE_IDENTITY
               : pt_affine_mul(&inverse, &change->remaps[from].old_matrix);
}

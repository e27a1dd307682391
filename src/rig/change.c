#include "rig/change.h"

/* Shares of an axis's length. A matrix that a transform misses by more is sheared. */
static const float SHEAR_TOLERANCE = 1e-4F;
static const float SCALE_ROUNDING = 2e-6F;

static pt_vec3 convert_scale(const pt_conversion *conversion, pt_vec3 scale)
{
    const pt_vec3 from = conversion->from.scale;
    const pt_vec3 to = conversion->to.scale;
    return (pt_vec3){from.x != 0 ? scale.x * (to.x / from.x) : scale.x,
                     from.y != 0 ? scale.y * (to.y / from.y) : scale.y,
                     from.z != 0 ? scale.z * (to.z / from.z) : scale.z};
}

/* A turn in the old bone's own space, as one in the new bone's. */
static pt_quat convert_turn(const pt_conversion *conversion, pt_quat turn)
{
    return pt_quat_mul(pt_quat_inverse(conversion->turn), pt_quat_mul(turn, conversion->turn));
}

void pt_conversion_apply_to_slope(const pt_conversion *conversion, pt_property property, pt_transform *slope)
{
    if (property == PT_TRANSLATION) {
        slope->translation = pt_affine_direction(&conversion->carry, slope->translation);
    } else if (property == PT_ROTATION) {
        const pt_quat change = pt_quat_mul(pt_quat_inverse(conversion->from.rotation), slope->rotation);
        slope->rotation = pt_quat_mul(conversion->to.rotation, convert_turn(conversion, change));
    } else {
        slope->scale = convert_scale(conversion, slope->scale);
    }
}

void pt_conversion_apply(const pt_conversion *conversion, pt_property property, pt_transform *value)
{
    if (property == PT_TRANSLATION) {
        value->translation = pt_vec3_sub(value->translation, conversion->from.translation);
    }
    pt_conversion_apply_to_slope(conversion, property, value);
    if (property == PT_TRANSLATION) {
        value->translation = pt_vec3_add(value->translation, conversion->to.translation);
    } else if (property == PT_ROTATION) {
        value->rotation = pt_quat_normalize(value->rotation);
    }
}

pt_channel pt_conversion_of_channel(const pt_conversion *conversion, const pt_channel *channel)
{
    pt_channel converted = *channel;
    pt_block_share(channel->constraints);
    if (!conversion->needed) {
        return converted;
    }
    if (channel->edited[PT_TRANSLATION]) {
        converted.change.translation = pt_affine_direction(&conversion->carry, channel->change.translation);
    }
    if (channel->edited[PT_ROTATION]) {
        converted.change.rotation = pt_quat_normalize(convert_turn(conversion, channel->change.rotation));
    }
    if (channel->frozen) {
        pt_transform frozen = {.rotation = channel->frozen_rotation};
        pt_conversion_apply(conversion, PT_ROTATION, &frozen);
        converted.frozen_rotation = frozen.rotation;
    }
    if (channel->limits.limited) {
        converted.limits.axes =
            pt_quat_normalize(pt_quat_mul(pt_quat_inverse(conversion->turn), channel->limits.axes));
    }
    if (channel->pin.has_rotation) {
        converted.pin.rotation = pt_quat_normalize(pt_quat_mul(channel->pin.rotation, conversion->turn));
    }
    return converted;
}

/* Depth first, with children in their old order. Returns how many bones are left; -1 if memory runs out. */
static int put_in_order(const pt_rig_edit *edit, pt_arena *arena, int *order)
{
    const int count = pt_count(edit->bones);
    int *first_children = pt_arena_zeroed(arena, count + 1, sizeof(int)); /* both hold an index plus one */
    int *next_siblings = pt_arena_zeroed(arena, count, sizeof(int));
    if (!first_children || !next_siblings) {
        return -1;
    }
    for (int bone = count - 1; bone >= 0; bone--) {
        if (!edit->bones[bone].deleted) {
            next_siblings[bone] = first_children[edit->bones[bone].bone.parent + 1];
            first_children[edit->bones[bone].bone.parent + 1] = bone + 1;
        }
    }
    int placed = 0;
    for (int bone = first_children[0] - 1; bone != PT_NO_BONE;) {
        order[placed++] = bone;
        int next = first_children[bone + 1];
        for (; !next && bone != PT_NO_BONE; bone = edit->bones[bone].bone.parent) {
            next = next_siblings[bone];
        }
        bone = next - 1;
    }
    return placed;
}

static bool is_near(pt_vec3 a, pt_vec3 b, float share)
{
    return pt_vec3_distance(a, b) <= share * pt_vec3_length(b);
}

/* A bone's axes before its own scale. */
static pt_affine unscaled_axes(const pt_affine *parent, pt_quat rotation)
{
    const pt_affine turn =
        pt_affine_from_transform(&(pt_transform){.rotation = rotation, .scale = {1, 1, 1}});
    return pt_affine_mul(parent, &turn);
}

/* A rotation looks the same through a mirror as through its opposite, which is no mirror. */
static pt_conversion find_conversion(const pt_affine *old_parent, const pt_transform *from,
                                     const pt_affine *parent, const pt_transform *to)
{
    pt_conversion conversion = {true, *from, *to, PT_QUAT_IDENTITY, PT_AFFINE_IDENTITY};
    const pt_affine old_axes = unscaled_axes(old_parent, from->rotation);
    const pt_affine axes = unscaled_axes(parent, to->rotation);
    pt_affine inverse;
    if (pt_affine_invert(&old_axes, &inverse)) {
        const pt_affine between = pt_affine_mul(&inverse, &axes);
        const float sign = pt_affine_mirrors(&between) ? -1 : 1;
        conversion.turn = pt_affine_decompose_like(&between, (pt_vec3){sign, sign, sign}).rotation;
    }
    if (pt_affine_invert(parent, &inverse)) {
        conversion.carry = pt_affine_mul(&inverse, old_parent);
    }
    return conversion;
}

/* Gives a bone the rest that puts it where the edit has it, as nearly as one can without shear. */
static pt_status settle(const pt_rig_edit *edit, int index, pt_fate *fates, pt_bone *bone, pt_error *error)
{
    const pt_edit_bone *own = &edit->bones[index];
    const int above = own->bone.parent;
    const pt_affine parent = above == PT_NO_BONE ? PT_AFFINE_IDENTITY : fates[above].matrix;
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
        fates[index].displaced = true;
        fates[index].matrix = pt_affine_mul(&parent, &reached);
        if (pt_affine_invert(&fates[index].matrix, &inverse)) {
            bone->tail = pt_affine_point(&inverse, pt_rig_edit_tail(edit, index));
        }
    }
    if (index < pt_count(edit->before->bones)) {
        const int old_above = edit->before->bones[index].parent;
        const pt_affine old_parent =
            old_above == PT_NO_BONE ? PT_AFFINE_IDENTITY : fates[old_above].old_matrix;
        fates[index].conversion = find_conversion(&old_parent, &own->bone.rest, &parent, &bone->rest);
    }
    return PT_OK;
}

static pt_status make_bone(const pt_rig_edit *edit, int index, pt_fate *fates, pt_bone *bone, pt_error *error)
{
    const pt_edit_bone *own = &edit->bones[index];
    const int above = own->bone.parent;
    *bone = own->bone;
    bone->parent = above == PT_NO_BONE ? PT_NO_BONE : fates[above].bone;
    pt_block_share(bone->name);
    if (own->moved && bone->is_joint && pt_vec3_length(bone->tail) == 0) {
        return pt_fail(error, PT_BAD_INPUT, "\"%s\" would have no length", bone->name);
    }
    const bool stays = !own->moved && above == edit->before->bones[index].parent &&
                       (above == PT_NO_BONE || !fates[above].displaced);
    return stays ? PT_OK : settle(edit, index, fates, bone, error);
}

static void start_fates(const pt_rig_edit *edit, pt_fate *fates)
{
    for (int i = 0; i < pt_count(edit->bones); i++) {
        const pt_edit_bone *own = &edit->bones[i];
        fates[i] = (pt_fate){PT_NO_BONE, own->moved, own->matrix, own->matrix, {0}};
        if (i < pt_count(edit->before->bones)) {
            const pt_bone *old = &edit->before->bones[i];
            const pt_affine local = pt_affine_from_transform(&old->rest);
            fates[i].old_matrix =
                old->parent == PT_NO_BONE ? local : pt_affine_mul(&fates[old->parent].old_matrix, &local);
        }
    }
}

pt_status pt_rig_edit_finish(const pt_rig_edit *edit, pt_arena *arena, pt_rig_change *change, pt_error *error)
{
    pt_fate *fates = pt_arena_take(arena, pt_count(edit->bones), sizeof *fates);
    int *order = pt_arena_take(arena, pt_count(edit->bones), sizeof *order);
    const int count = fates && order ? put_in_order(edit, arena, order) : -1;
    pt_bone *bones = count >= 0 ? pt_block_create(&pt_bones_type, count) : NULL;
    if (!bones) {
        return pt_fail_memory(error);
    }
    start_fates(edit, fates);
    for (int bone = 0; bone < count; bone++) {
        fates[order[bone]].bone = bone;
        if (make_bone(edit, order[bone], fates, &bones[bone], error) != PT_OK) {
            pt_block_release(bones);
            return error->status;
        }
    }
    *change = (pt_rig_change){.before = edit->before, .fates = fates};
    if (pt_armature_create(bones, &change->after, error) != PT_OK) {
        return error->status;
    }
    change->after->z_up = edit->before->z_up;
    return PT_OK;
}

pt_affine pt_rig_change_between(const pt_rig_change *change, int from, int to)
{
    pt_affine inverse = PT_AFFINE_IDENTITY;
    if (to != PT_NO_BONE) {
        pt_affine_invert(&change->fates[to].matrix, &inverse);
    }
    return from == to && !change->fates[to].displaced
               ? PT_AFFINE_IDENTITY
               : pt_affine_mul(&inverse, &change->fates[from].old_matrix);
}

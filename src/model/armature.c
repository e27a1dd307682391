#include "model/armature.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "base/text.h"
#include "base/unused_name.h"

#define LIMB_PART_NAMES "none|top|elbow|knee|hand|foot|floating|segment|curve|head|tip"

#define BONE_FIELDS(ROW, T)                                                                     \
    ROW(T, TEXT, name, "name", .required = true)                                                \
    ROW(T, INT, parent, "parent", .initial = {PT_NO_BONE})                                      \
    ROW(T, FLOATS, bind_rotation, "to_bind")                                                    \
    ROW(T, FLAG, is_joint, "joint")                                                             \
    ROW(T, CHOICE, use, "use", .choices = PT_USE_NAMES)                                         \
    ROW(T, CHOICE, role, "role", .choices = PT_ROLE_NAMES)                                      \
    ROW(T, INT, bbone.segments, "segments", PT_RANGE(0, PT_MAX_SEGMENTS))                       \
    ROW(T, FLOATS, bbone.ease_in, "ease_in", PT_RANGE(0, PT_MAX_EASE))                          \
    ROW(T, FLOATS, bbone.ease_out, "ease_out", PT_RANGE(0, PT_MAX_EASE))                        \
    ROW(T, FLOATS, bbone.roll_in, "roll_in", PT_RANGE(-PT_MAX_BBONE_ROLL, PT_MAX_BBONE_ROLL))   \
    ROW(T, FLOATS, bbone.roll_out, "roll_out", PT_RANGE(-PT_MAX_BBONE_ROLL, PT_MAX_BBONE_ROLL)) \
    ROW(T, FLAG, tail_is_given, "placed")                                                       \
    ROW(T, FLAG, was_weighted, "was_weighted")                                                  \
    ROW(T, FLAG, deforms, "deforms")                                                            \
    ROW(T, FLAG, connected, "connected")                                                        \
    ROW(T, FLOATS, tail, "tail")                                                                \
    ROW(T, FLOATS, roll, "roll")                                                                \
    ROW(T, FLOATS, axes, "axes", .initial = {0, 0, 0, 1})                                       \
    ROW(T, FLAG, is_fork, "forks")                                                              \
    ROW(T, FLAG, is_tip, "tip")                                                                 \
    ROW(T, CHOICE, limb_part, "limb", .choices = LIMB_PART_NAMES)                               \
    ROW(T, INT, source_bone, "source_bone")

PT_DEFINE_SCHEMA(pt_bones_type, pt_bones_schema, pt_bone, BONE_FIELDS, PT_OWNER_BONE);

#define ARMATURE_FIELDS(ROW, T)                                                \
    ROW(T, LINK, bones, "bones", .linked = &pt_bones_schema, .required = true) \
    ROW(T, UNSAVED, name_table.slots, "name_table")                            \
    ROW(T, INT, root, "root", .initial = {PT_NO_BONE})                         \
    ROW(T, FLAG, z_up, "z_up")                                                 \
    ROW(T, FLOATS, facing, "facing")                                           \
    ROW(T, FLAG, map_is_given, "map_given")                                    \
    ROW(T, LINK, passthrough, "passthrough", .linked = &pt_passthrough_schema)

PT_DEFINE_SCHEMA(pt_armature_type, pt_armature_schema, pt_armature, ARMATURE_FIELDS, PT_OWNER_NONE);

static uint64_t hash_name(const char *name)
{
    return pt_hash_bytes(PT_HASH_START, name, strlen(name));
}

static int find_hashed(const pt_armature *armature, const char *name, uint64_t hash)
{
    pt_hash_search search = pt_hash_table_search(&armature->name_table, hash);
    while (pt_hash_search_next(&search)) {
        if (strcmp(armature->bones[search.index].name, name) == 0) {
            return search.index;
        }
    }
    return PT_NO_BONE;
}

int pt_armature_find(const pt_armature *armature, const char *name)
{
    return name ? find_hashed(armature, name, hash_name(name)) : PT_NO_BONE;
}

static bool is_bone_name(const void *armature, const char *name)
{
    return pt_armature_find(armature, name) != PT_NO_BONE;
}

static bool has_name(const pt_bone *bone)
{
    return bone->name && *bone->name;
}

/* Adds a bone's name to the table, unless another bone has that name. Returns the bone that owns the name.
 * The table has room for all bones. */
static int register_name(pt_armature *armature, int bone)
{
    const char *name = armature->bones[bone].name;
    const uint64_t hash = hash_name(name);
    const int owner = find_hashed(armature, name, hash);
    if (owner != PT_NO_BONE) {
        return owner;
    }
    (void)pt_hash_table_add(&armature->name_table, hash, bone);
    return bone;
}

static bool replace_name(pt_bone *bone, const char *block)
{
    pt_block_release(bone->name);
    bone->name = block;
    return block != NULL;
}

/* "joint_7" for a missing name and "Arm.001" for a repeated one. `repeats` counts by the name's first owner.
 */
static bool generate_name(pt_armature *armature, pt_bone *bones, int *repeats, int bone)
{
    if (!has_name(&bones[bone])) {
        char name[32];
        snprintf(name, sizeof name, "%s_%d", bones[bone].is_joint ? "joint" : "node", bone);
        if (!replace_name(&bones[bone], pt_block_from_text(name))) {
            return false;
        }
    }
    const int owner = register_name(armature, bone);
    if (owner == bone) {
        return true;
    }
    const char *numbered =
        pt_unused_name_after(bones[owner].name, &repeats[owner], (pt_name_test){is_bone_name, armature});
    return replace_name(&bones[bone], numbered) && register_name(armature, bone) == bone;
}

/* Fills the armature's name table. `bones` are the armature's own. False if memory runs out. */
static bool make_names_unique(pt_armature *armature, pt_bone *bones)
{
    const int count = pt_count(bones);
    if (!pt_hash_table_reserve(&armature->name_table, count)) {
        return false;
    }
    for (int joints = 1; joints >= 0; joints--) {
        for (int bone = 0; bone < count; bone++) {
            if (bones[bone].is_joint == joints && has_name(&bones[bone])) {
                register_name(armature, bone);
            }
        }
    }
    if (armature->name_table.count == count) {
        return true;
    }
    int *repeats = calloc((size_t)count + 1, sizeof *repeats);
    bool good = repeats != NULL;
    for (int bone = 0; good && bone < count; bone++) {
        good = generate_name(armature, bones, repeats, bone);
    }
    free(repeats);
    return good;
}

static pt_status link_joints(pt_bone *bones, pt_error *error)
{
    for (int bone = 0; bone < pt_count(bones); bone++) {
        const int parent = bones[bone].parent;
        if (parent == PT_NO_BONE) {
            bones[bone].parent_joint = PT_NO_BONE;
        } else if (parent >= 0 && parent < bone) {
            bones[bone].parent_joint = bones[parent].is_joint ? parent : bones[parent].parent_joint;
        } else {
            return pt_fail(error, PT_BAD_INPUT, "bone %d: parent %d is not an earlier bone", bone, parent);
        }
    }
    return PT_OK;
}

pt_status pt_armature_create(pt_bone *bones, pt_armature **armature, pt_error *error)
{
    pt_armature *created = pt_block_create(&pt_armature_type, 1);
    if (!created) {
        pt_block_release(bones);
        return pt_fail_memory(error);
    }
    *created = (pt_armature){.bones = bones, .root = PT_NO_BONE};
    const pt_status status =
        make_names_unique(created, bones) ? link_joints(bones, error) : pt_fail_memory(error);
    if (status != PT_OK) {
        pt_block_release(created);
        return status;
    }
    *armature = created;
    return PT_OK;
}

pt_bone *pt_armature_edit_bones(pt_armature *armature)
{
    pt_bone *bones = pt_block_edit(armature->bones);
    if (bones) {
        armature->bones = bones;
    }
    return bones;
}

int pt_armature_find_role(const pt_armature *armature, pt_role role)
{
    for (int bone = 0; role != PT_ROLE_NONE && bone < pt_count(armature->bones); bone++) {
        if (armature->bones[bone].role == role) {
            return bone;
        }
    }
    return PT_NO_BONE;
}

int pt_armature_body(const pt_armature *armature)
{
    const int hips = pt_armature_find_role(armature, PT_ROLE_HIPS);
    return hips == PT_NO_BONE ? armature->root : hips;
}

static pt_status find_by_role(const pt_armature *armature, const char *name, int *joint, pt_error *error)
{
    pt_role role = PT_ROLE_NONE;
    if (pt_role_find(name, &role, error) != PT_OK) {
        return error->status;
    }
    *joint = pt_armature_find_role(armature, role);
    return *joint != PT_NO_BONE
               ? PT_OK
               : pt_fail(error, PT_BAD_INPUT,
                         "no joint is the %s of this rig; `humanoid set %s JOINT` makes one so",
                         pt_role_name(role).text, pt_role_name(role).text);
}

static pt_status fail_with_nearest_joint(const pt_armature *armature, const char *name, pt_error *error)
{
    pt_suggestion suggestion = {.typed = name};
    for (int bone = 0; bone < pt_count(armature->bones); bone++) {
        if (armature->bones[bone].is_joint) {
            pt_suggestion_offer(&suggestion, armature->bones[bone].name);
        }
    }
    pt_choice_name names[PT_ROLE_COUNT];
    for (int bone = 0; bone < pt_count(armature->bones); bone++) {
        const pt_role own = armature->bones[bone].role;
        if (own != PT_ROLE_NONE) {
            names[own] = pt_role_name(own);
            pt_suggestion_offer(&suggestion, names[own].text);
        }
    }
    const char *hint =
        pt_armature_joint_count(armature) ? "; `posetty info` lists them" : "; this model has none";
    return pt_fail(error, PT_BAD_INPUT, "no joint is called \"%s\"%s", name,
                   pt_suggestion_phrase(&suggestion, hint));
}

pt_status pt_armature_find_joint(const pt_armature *armature, const char *name, int *joint, pt_error *error)
{
    const int found = pt_armature_find(armature, name);
    const bool is_role = *name == '@' && pt_role_named(name + 1) != PT_ROLE_NONE;
    if (!is_role && found != PT_NO_BONE && armature->bones[found].is_joint) {
        *joint = found;
        return PT_OK;
    }
    const pt_role role = pt_role_named(name);
    if (*name == '@' ||
        (strcmp(name, pt_role_name(role).text) == 0 && pt_armature_find_role(armature, role) != PT_NO_BONE)) {
        return find_by_role(armature, name + (*name == '@'), joint, error);
    }
    return fail_with_nearest_joint(armature, name, error);
}

int pt_nearest_joint(const pt_armature *armature, int bone)
{
    return armature->bones[bone].is_joint ? bone : armature->bones[bone].parent_joint;
}

int pt_armature_joint_count(const pt_armature *armature)
{
    int count = 0;
    for (int bone = 0; bone < pt_count(armature->bones); bone++) {
        count += armature->bones[bone].is_joint;
    }
    return count;
}

bool pt_armature_is_above(const pt_armature *armature, int upper, int lower)
{
    while (lower > upper) {
        lower = armature->bones[lower].parent;
    }
    return lower == upper;
}

pt_transform pt_armature_upright(const pt_armature *armature)
{
    pt_transform upright = PT_TRANSFORM_IDENTITY;
    if (armature->z_up) {
        upright.rotation = pt_quat_from_axis_angle(pt_vec3_axis(0), -PT_PI / 2);
    }
    return upright;
}

pt_quat pt_armature_facing(const pt_armature *armature)
{
    return pt_quat_from_axis_angle(pt_vec3_axis(1), pt_radians((double)armature->facing));
}

pt_transform pt_armature_into_body(const pt_armature *armature)
{
    pt_transform into_body = pt_armature_upright(armature);
    into_body.rotation = pt_quat_mul(pt_quat_inverse(pt_armature_facing(armature)), into_body.rotation);
    return into_body;
}

pt_affine pt_armature_between(const pt_armature *armature, const pt_transform *locals, int lower, int upper)
{
    pt_affine matrix = PT_AFFINE_IDENTITY;
    for (int bone = lower; bone != upper; bone = armature->bones[bone].parent) {
        const pt_affine local =
            pt_affine_from_transform(locals ? &locals[bone] : &armature->bones[bone].rest);
        matrix = pt_affine_mul(&local, &matrix);
    }
    return matrix;
}

pt_affine pt_armature_rest_of(const pt_armature *armature, int bone)
{
    return pt_armature_between(armature, NULL, bone, PT_NO_BONE);
}

pt_quat pt_armature_bind_rotation(const pt_armature *armature, int bone)
{
    for (; bone != PT_NO_BONE; bone = armature->bones[bone].parent) {
        const pt_quat rotation = armature->bones[bone].bind_rotation;
        if (pt_quat_dot(rotation, rotation) > 0) {
            return pt_quat_normalize(rotation);
        }
    }
    return PT_QUAT_IDENTITY;
}

pt_vec3 pt_armature_bind_head(const pt_armature *armature, int bone)
{
    pt_vec3 head = pt_armature_rest_of(armature, bone).origin;
    for (; bone != PT_NO_BONE; bone = armature->bones[bone].parent) {
        const pt_quat own = armature->bones[bone].bind_rotation;
        if (pt_quat_dot(own, own) > 0) {
            const pt_quat above = pt_armature_bind_rotation(armature, armature->bones[bone].parent);
            const pt_quat rotation = pt_quat_mul(pt_quat_inverse(above), pt_quat_normalize(own));
            const pt_vec3 pivot = pt_armature_rest_of(armature, bone).origin;
            head = pt_vec3_add(pivot, pt_quat_rotate(rotation, pt_vec3_sub(head, pivot)));
        }
    }
    return head;
}

pt_vec3 pt_armature_forward_in(const pt_armature *armature, int bone)
{
    const pt_affine rest = pt_armature_rest_of(armature, bone);
    const pt_quat out_of_body = pt_quat_inverse(
        pt_quat_mul(pt_armature_into_body(armature).rotation, pt_armature_bind_rotation(armature, bone)));
    pt_affine into_bone = PT_AFFINE_IDENTITY;
    pt_affine_invert(&rest, &into_bone);
    return pt_affine_direction(&into_bone, pt_quat_rotate(out_of_body, pt_vec3_axis(2)));
}

int pt_joint_ancestor(const pt_armature *armature, int joint, int steps)
{
    for (int step = 0; step < steps && joint != PT_NO_BONE; step++) {
        joint = armature->bones[joint].parent_joint;
    }
    return joint;
}

int pt_chain_longest(const pt_armature *armature, int joint)
{
    int count = 0;
    while ((joint = armature->bones[joint].parent_joint) != PT_NO_BONE) {
        count++;
    }
    return count;
}

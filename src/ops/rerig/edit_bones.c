#include "ops/rerig/edit_bones.h"

#include <string.h>

#include "base/buffer.h"
#include "base/hash.h"
#include "base/limits.h"
#include "base/text.h"
#include "base/unused_name.h"
#include "rig/armature_analysis.h"

/* Room to add a bone and its twin without copying the block. */
enum { SPARE_BONES = 2 };

static const pt_block_type edit_bones_type = {.element_size = sizeof(pt_edit_bone)};

pt_status pt_rig_edit_begin(pt_rig_edit *edit, const pt_armature *armature, pt_error *error)
{
    pt_edit_bone *bones = pt_block_create(&edit_bones_type, pt_count(armature->bones) + SPARE_BONES);
    if (!bones) {
        return pt_fail_memory(error);
    }
    bones = pt_block_resize(bones, &edit_bones_type, pt_count(armature->bones)); /* shrinks in place */
    for (int i = 0; i < pt_count(bones); i++) {
        const pt_bone *bone = &armature->bones[i];
        const pt_affine local = pt_affine_from_transform(&bone->rest);
        bones[i].bone = *bone;
        bones[i].matrix =
            bone->parent == PT_NO_BONE ? local : pt_affine_mul(&bones[bone->parent].matrix, &local);
    }
    *edit = (pt_rig_edit){.before = pt_block_retain(armature), .bones = bones};
    return PT_OK;
}

void pt_rig_edit_release(pt_rig_edit *edit)
{
    pt_block_release(edit->before);
    pt_block_release(edit->bones);
    pt_block_release(edit->new_names);
    pt_hash_table_release(&edit->new_name_table);
    *edit = (pt_rig_edit){0};
}

/* Whether a bone is one of the old armature's, under its old name. */
static bool keeps_name(const pt_rig_edit *edit, int bone)
{
    return bone < pt_count(edit->before->bones) &&
           edit->bones[bone].bone.name == edit->before->bones[bone].name;
}

static uint64_t hash_name(const char *name)
{
    return pt_hash_bytes(PT_HASH_START, name, strlen(name));
}

int pt_rig_edit_find(const pt_rig_edit *edit, const char *name)
{
    const int old = pt_armature_find(edit->before, name);
    if (old != PT_NO_BONE && !edit->bones[old].deleted && keeps_name(edit, old)) {
        return old;
    }
    pt_hash_search search = pt_hash_table_search(&edit->new_name_table, hash_name(name));
    while (pt_hash_search_next(&search)) {
        const pt_edit_bone *own = &edit->bones[search.index];
        if (!own->deleted && strcmp(own->bone.name, name) == 0) {
            return search.index;
        }
    }
    return PT_NO_BONE;
}

int pt_rig_edit_parent_joint(const pt_rig_edit *edit, int bone)
{
    do {
        bone = edit->bones[bone].bone.parent;
    } while (bone != PT_NO_BONE && (!edit->bones[bone].bone.is_joint || edit->bones[bone].deleted));
    return bone;
}

static const char *bone_name_at(const void *context, int index)
{
    const pt_edit_bone *bones = context;
    return bones[index].deleted ? NULL : bones[index].bone.name;
}

pt_name_list pt_rig_edit_names(const pt_rig_edit *edit)
{
    return (pt_name_list){pt_count(edit->bones), bone_name_at, edit->bones};
}

/* A new block, or NULL if memory runs out. */
static const char *unused_name(const pt_rig_edit *edit, const char *name)
{
    if (pt_rig_edit_find(edit, name) == PT_NO_BONE) {
        return pt_block_from_text(name);
    }
    const pt_name_list used = pt_rig_edit_names(edit);
    return pt_unused_name(name, &used);
}

/* Takes over a name's block for as long as the edit lasts, and returns it. Makes room for it in the table of
 * new names. NULL if the name is NULL or memory runs out. */
static const char *adopt_name(pt_rig_edit *edit, const char *name)
{
    const int count = pt_count(edit->new_names);
    const bool has_room = name && pt_hash_table_reserve(&edit->new_name_table, count + 1);
    const char **names = has_room ? pt_block_resize(edit->new_names, &pt_links_type, count + 1) : NULL;
    if (!names) {
        pt_block_release(name);
        return NULL;
    }
    names[count] = name;
    edit->new_names = names;
    return name;
}

pt_status pt_rig_edit_add_node(pt_rig_edit *edit, const char *name, int parent, const pt_affine *matrix,
                               int *added, pt_error *error)
{
    const int count = pt_count(edit->bones);
    if (count >= PT_MAX_NODES) {
        return pt_fail(error, PT_BAD_INPUT, "an armature has at most %d bones", PT_MAX_NODES);
    }
    const pt_edit_bone node = {
        .bone = {.name = adopt_name(edit, unused_name(edit, name)),
                 .parent = parent,
                 .rest = PT_TRANSFORM_IDENTITY},
        .matrix = *matrix,
        .moved = true,
    };
    pt_edit_bone *grown = node.bone.name ? pt_block_resize(edit->bones, &edit_bones_type, count + 1) : NULL;
    if (!grown) {
        return pt_fail_memory(error);
    }
    grown[count] = node;
    edit->bones = grown;
    (void)pt_hash_table_add(&edit->new_name_table, hash_name(node.bone.name), count);
    *added = count;
    return PT_OK;
}

/* The parent node of the first tree of joints, which often gives a file its units; or PT_NO_BONE. */
static int find_armature_node(const pt_rig_edit *edit)
{
    for (int bone = 0; bone < pt_count(edit->bones); bone++) {
        const pt_edit_bone *own = &edit->bones[bone];
        if (own->bone.is_joint && !own->deleted && pt_rig_edit_parent_joint(edit, bone) == PT_NO_BONE) {
            return own->bone.parent;
        }
    }
    return PT_NO_BONE;
}

pt_status pt_rig_edit_add(pt_rig_edit *edit, const char *name, int parent, pt_vec3 head, pt_vec3 tail,
                          int *added, pt_error *error)
{
    const int above = parent == PT_NO_BONE ? find_armature_node(edit) : parent;
    const float inherited = above == PT_NO_BONE ? 1 : pt_vec3_length(edit->bones[above].matrix.y);
    const float size = inherited > 0 ? inherited : 1;
    const pt_quat upright = pt_armature_upright(edit->before).rotation;
    const pt_quat swing = pt_quat_from_to(pt_vec3_axis(1), pt_quat_rotate(upright, pt_vec3_sub(tail, head)));
    const pt_affine matrix = pt_affine_from_transform(
        &(pt_transform){head, pt_quat_mul(pt_quat_inverse(upright), swing), {size, size, size}});
    if (pt_rig_edit_add_node(edit, name, above, &matrix, added, error) != PT_OK) {
        return error->status;
    }
    pt_bone *bone = &edit->bones[*added].bone;
    bone->is_joint = true;
    bone->use = PT_USE_DEFORM;
    bone->tail = (pt_vec3){0, pt_vec3_distance(head, tail) / size, 0};
    bone->tail_is_given = true;
    return PT_OK;
}

pt_status pt_rig_edit_check_name(const pt_rig_edit *edit, const char *name, pt_error *error)
{
    if (pt_text_check_name(name, error) != PT_OK) {
        return error->status;
    }
    const int owner = pt_rig_edit_find(edit, name);
    if (owner != PT_NO_BONE) {
        return pt_fail(error, PT_BAD_INPUT, "there is already a %s called \"%s\"",
                       edit->bones[owner].bone.is_joint ? "joint" : "node", name);
    }
    return PT_OK;
}

pt_status pt_rig_edit_rename(pt_rig_edit *edit, int bone, const char *name, pt_error *error)
{
    if (pt_rig_edit_check_name(edit, name, error) != PT_OK) {
        return error->status;
    }
    const char *block = adopt_name(edit, pt_block_from_text(name));
    if (!block) {
        return pt_fail_memory(error);
    }
    edit->bones[bone].bone.name = block;
    (void)pt_hash_table_add(&edit->new_name_table, hash_name(block), bone);
    return PT_OK;
}

static void rotate_axes(pt_edit_bone *own, pt_quat rotation)
{
    own->matrix.x = pt_quat_rotate(rotation, own->matrix.x);
    own->matrix.y = pt_quat_rotate(rotation, own->matrix.y);
    own->matrix.z = pt_quat_rotate(rotation, own->matrix.z);
    own->moved = true;
}

/* Moves this bone alone. A bone that is left with no length keeps its axes, since a later move may lengthen
 * it. */
static void set_head_and_tail(pt_rig_edit *edit, int joint, pt_vec3 head, pt_vec3 tail)
{
    pt_edit_bone *own = &edit->bones[joint];
    if (pt_vec3_equal(head, own->matrix.origin) && pt_vec3_equal(tail, pt_rig_edit_tail(edit, joint))) {
        return;
    }
    const pt_vec3 before = pt_affine_direction(&own->matrix, own->bone.tail);
    const pt_vec3 after = pt_vec3_sub(tail, head);
    rotate_axes(own, pt_quat_from_to(before, after));
    own->matrix.origin = head;
    pt_affine inverse;
    if (pt_vec3_length(before) > 0) {
        own->bone.tail = pt_vec3_scale(own->bone.tail, pt_vec3_length(after) / pt_vec3_length(before));
    } else if (pt_affine_invert(&own->matrix, &inverse)) {
        own->bone.tail = pt_affine_direction(&inverse, after);
    }
}

/* Moves the heads of a joint's connected children, except `other_than`, to the joint's tail. */
static void move_connected_children(pt_rig_edit *edit, int parent, pt_vec3 tail, int other_than)
{
    for (int child = 0; child < pt_count(edit->bones); child++) {
        const pt_edit_bone *own = &edit->bones[child];
        if (own->bone.connected && !own->deleted && child != other_than &&
            pt_rig_edit_parent_joint(edit, child) == parent) {
            set_head_and_tail(edit, child, tail, pt_rig_edit_tail(edit, child));
        }
    }
}

void pt_rig_edit_set_ends(pt_rig_edit *edit, int joint, pt_vec3 head, pt_vec3 tail)
{
    const bool head_moves = !pt_vec3_equal(head, pt_rig_edit_head(edit, joint));
    const bool tail_moves = !pt_vec3_equal(tail, pt_rig_edit_tail(edit, joint));
    const int parent = pt_rig_edit_parent_joint(edit, joint);
    set_head_and_tail(edit, joint, head, tail);
    if (head_moves && edit->bones[joint].bone.connected && parent != PT_NO_BONE) {
        set_head_and_tail(edit, parent, pt_rig_edit_head(edit, parent), head);
        move_connected_children(edit, parent, head, joint);
    }
    if (tail_moves) {
        edit->bones[joint].bone.tail_is_given = true;
        move_connected_children(edit, joint, tail, PT_NO_BONE);
    }
}

float pt_rig_edit_roll(const pt_rig_edit *edit, int joint)
{
    const pt_transform rotation = pt_armature_upright(edit->before);
    const pt_affine upright = pt_affine_from_transform(&rotation);
    const pt_affine matrix = pt_affine_mul(&upright, &edit->bones[joint].matrix);
    return pt_bone_roll(&matrix, edit->bones[joint].bone.tail);
}

void pt_rig_edit_twist(pt_rig_edit *edit, int joint, float angle)
{
    pt_edit_bone *own = &edit->bones[joint];
    const pt_vec3 along = pt_vec3_normalize(pt_affine_direction(&own->matrix, own->bone.tail));
    rotate_axes(own, pt_quat_normalize(pt_quat_from_axis_angle(along, (double)angle)));
}

static pt_status refuse_loop(const pt_rig_edit *edit, int joint, int parent, pt_error *error)
{
    pt_buffer loop = {0};
    int above = parent;
    for (; above != PT_NO_BONE && above != joint; above = pt_rig_edit_parent_joint(edit, above)) {
        pt_buffer_printf(&loop, " -> %s", edit->bones[above].bone.name);
    }
    if (above == joint) {
        const char *name = edit->bones[joint].bone.name;
        pt_error_set(error, PT_BAD_INPUT,
                     "a loop is not allowed, and here each would hang from the next: %s%s -> %s", name,
                     pt_buffer_text(&loop), name);
    }
    pt_buffer_release(&loop);
    return above == joint ? PT_BAD_INPUT : PT_OK;
}

pt_status pt_rig_edit_set_parent(pt_rig_edit *edit, int joint, int parent, bool connected, pt_error *error)
{
    if (refuse_loop(edit, joint, parent, error) != PT_OK) {
        return error->status;
    }
    pt_bone *bone = &edit->bones[joint].bone;
    if (parent != pt_rig_edit_parent_joint(edit, joint)) {
        int top = joint;
        while (pt_rig_edit_parent_joint(edit, top) != PT_NO_BONE) {
            top = pt_rig_edit_parent_joint(edit, top);
        }
        bone->parent = parent == PT_NO_BONE ? edit->bones[top].bone.parent : parent;
    }
    bone->connected = connected && parent != PT_NO_BONE;
    if (bone->connected) {
        set_head_and_tail(edit, joint, pt_rig_edit_tail(edit, parent), pt_rig_edit_tail(edit, joint));
    }
    return PT_OK;
}

static bool is_or_holds_child_joint(const pt_rig_edit *edit, int bone, int joint)
{
    for (int below = 0; below < pt_count(edit->bones); below++) {
        if (!edit->bones[below].bone.is_joint || pt_rig_edit_parent_joint(edit, below) != joint) {
            continue;
        }
        for (int at = below; at != joint; at = edit->bones[at].bone.parent) {
            if (at == bone) {
                return true;
            }
        }
    }
    return false;
}

static pt_bbone bbone_of_piece(pt_bbone whole, int piece, int pieces)
{
    const float roll = (whole.roll_out - whole.roll_in) / (float)pieces;
    whole.roll_in += roll * (float)piece;
    whole.roll_out = whole.roll_in + roll;
    return whole;
}

pt_status pt_rig_edit_subdivide(pt_rig_edit *edit, int joint, int pieces, pt_error *error)
{
    const int old_count = pt_count(edit->bones);
    const pt_edit_bone whole = edit->bones[joint];
    const pt_vec3 tail = pt_vec3_scale(whole.bone.tail, 1 / (float)pieces);
    edit->bones[joint].bone.tail = tail;
    edit->bones[joint].bone.tail_is_given = true;
    edit->bones[joint].bone.bbone = bbone_of_piece(whole.bone.bbone, 0, pieces);
    int last = joint;
    for (int piece = 1; piece < pieces; piece++) {
        pt_affine matrix = whole.matrix;
        matrix.origin = pt_rig_edit_tail(edit, last);
        const int before = last;
        if (pt_rig_edit_add_node(edit, whole.bone.name, before, &matrix, &last, error) != PT_OK) {
            return error->status;
        }
        edit->bones[before].next_piece = last;
        pt_bone *bone = &edit->bones[last].bone;
        bone->is_joint = true;
        bone->use = whole.bone.use == PT_USE_CONTROL ? PT_USE_CONTROL : PT_USE_DEFORM;
        bone->bbone = bbone_of_piece(whole.bone.bbone, piece, pieces);
        bone->connected = true;
        bone->tail = tail;
        bone->tail_is_given = true;
    }
    for (int child = 0; child < old_count; child++) {
        if (edit->bones[child].bone.parent == joint && is_or_holds_child_joint(edit, child, joint)) {
            edit->bones[child].bone.parent = last;
        }
    }
    return PT_OK;
}

void pt_rig_edit_delete(pt_rig_edit *edit, int joint)
{
    for (int child = 0; child < pt_count(edit->bones); child++) {
        pt_bone *bone = &edit->bones[child].bone;
        bone->connected &= pt_rig_edit_parent_joint(edit, child) != joint;
    }
    for (int child = 0; child < pt_count(edit->bones); child++) {
        pt_bone *bone = &edit->bones[child].bone;
        bone->parent = bone->parent == joint ? edit->bones[joint].bone.parent : bone->parent;
    }
    edit->bones[joint].deleted = true;
}

/* Converts the nodes to bones. */
#include "base/limits.h"
#include "io/common/animated_joints.h"
#include "io/fbx/reader.h"

/* Gives the nodes bone indices from `first` on, and returns the number of bones. */
static int number_bones(pt_fbx_reader *reader, int first)
{
    int count = first;
    for (pt_fbx_node *node = reader->nodes; node < reader->nodes + reader->node_count; node++) {
        count += node->is_omitted ? 0 : 1 + node->has_helper;
        node->bone = node->is_omitted ? PT_NO_BONE : count - 1;
    }
    if (count > PT_MAX_NODES) {
        pt_fbx_fail(reader->file, "the nodes are past the limit of %d", PT_MAX_NODES);
    }
    return count;
}

static const char *helper_name(pt_fbx_file *file, const char *name)
{
    pt_buffer text = {0};
    pt_buffer_printf(&text, "%s_unscale", name ? name : "");
    const char *whole = pt_buffer_text(&text);
    const char *block = text.failed ? NULL : pt_block_from_text(whole);
    pt_buffer_release(&text);
    pt_fbx_check_memory(file, block != NULL);
    return block;
}

static void fill_bones(pt_fbx_reader *reader, const pt_fbx_node *node, int top, pt_bone *bones)
{
    const pt_fbx_local *rest = &node->rest;
    pt_bone *bone = &bones[node->bone];
    *bone = (pt_bone){pt_fbx_copy_name(reader->file, node->model->name),
                      node->parent == PT_FBX_NO_NODE ? top : reader->nodes[node->parent].bone,
                      pt_fbx_local_transform(rest), .is_joint = node->is_joint};
    if (!pt_transform_is_finite(&bone->rest)) {
        pt_fbx_fail(reader->file, "the transform of \"%.*s\" is too large to work with",
                    PT_TOKEN_QUOTED(node->model->name));
    }
    if (node->has_helper) {
        bone[-1] = (pt_bone){helper_name(reader->file, bone->name), bone->parent,
                             .rest = {rest->translation, PT_QUAT_IDENTITY, rest->compensation}};
        bone->parent = node->bone - 1;
        bone->rest = (pt_transform){{0, 0, 0}, rest->rotation, rest->scales.whole};
    }
}

/* A character may be made of rigid parts, with no bones at all or with a few that hang from those parts. */
static void mark_rigid_joints(pt_fbx_reader *reader, pt_bone *bones)
{
    pt_node_traits *traits = pt_fbx_allocate(reader->file, &reader->scratch, pt_count(bones), sizeof *traits);
    bool has_skeleton = false;
    bool hangs_from_part = false;
    for (const pt_fbx_node *node = reader->nodes; traits && node < reader->nodes + reader->node_count;
         node++) {
        const pt_fbx_node *parent = pt_fbx_parent(reader, node);
        has_skeleton |= node->is_joint;
        hangs_from_part |=
            node->is_joint && parent && !parent->is_joint && parent->geometry && parent->is_keyed;
        if (!node->is_omitted) {
            traits[node->bone] =
                (pt_node_traits){.animated = node->is_keyed, .has_mesh = node->geometry != NULL};
        }
    }
    if (traits && (!has_skeleton || hangs_from_part) && reader->keyed_take_count > 0) {
        pt_fbx_check_memory(reader->file, pt_bones_mark_animated_joints(bones, traits));
    }
}

void pt_fbx_make_armature(pt_fbx_reader *reader, const pt_transform *axes)
{
    pt_fbx_file *file = reader->file;
    const bool has_root = !pt_transform_equal(axes, &PT_TRANSFORM_IDENTITY);
    const int count = file->failed ? 0 : number_bones(reader, has_root);
    pt_bone *bones = file->failed ? NULL : pt_block_create(&pt_bones_type, count);
    if (pt_fbx_check_memory(file, bones != NULL) != PT_OK) {
        return;
    }
    if (has_root) {
        bones[0] = (pt_bone){pt_fbx_copy_name(file, pt_fbx_token("RootNode")), PT_NO_BONE, .rest = *axes};
    }
    for (const pt_fbx_node *node = reader->nodes; node < reader->nodes + reader->node_count; node++) {
        if (!node->is_omitted) {
            fill_bones(reader, node, has_root ? 0 : PT_NO_BONE, bones);
        }
    }
    mark_rigid_joints(reader, bones);
    if (file->failed) {
        pt_block_release(bones);
        return;
    }
    pt_fbx_check(file, pt_armature_create(bones, &reader->model->armature, file->error));
}

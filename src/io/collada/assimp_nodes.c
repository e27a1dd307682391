/* The scene as a whole, and its nodes as bones. */
#include <assimp/postprocess.h>
#include <stdlib.h>
#include <string.h>

#include "base/limits.h"
#include "base/text.h"
#include "io/collada/assimp_reader.h"

static int compare_names(const void *a, const void *b)
{
    const pt_assimp_node *first = *(pt_assimp_node *const *)a;
    const pt_assimp_node *second = *(pt_assimp_node *const *)b;
    const int order = strcmp(first->node->mName.data, second->node->mName.data);
    return order ? order : (first > second) - (first < second);
}

pt_assimp_node *pt_assimp_find(const pt_assimp *reader, const char *name)
{
    int low = 0;
    for (int high = reader->node_count; low < high;) {
        const int middle = (low + high) / 2;
        const bool is_later = strcmp(reader->by_name[middle]->node->mName.data, name) < 0;
        low = is_later ? middle + 1 : low;
        high = is_later ? high : middle;
    }
    const bool found = low < reader->node_count && strcmp(reader->by_name[low]->node->mName.data, name) == 0;
    return found ? reader->by_name[low] : NULL;
}

static bool is_helper(const struct aiNode *node)
{
    return strstr(node->mName.data, "_$AssimpFbx$_") && node->mNumMeshes == 0;
}

/* Returns how many bones there are to be. */
static int list_nodes(const pt_assimp *reader, pt_buffer *list)
{
    pt_buffer stack = {0};
    pt_assimp_node next = {reader->scene->mRootNode, .parent = -1};
    pt_buffer_append(&stack, &next, sizeof next);
    int bones = 0;
    for (int index = 0; stack.size > 0 && !stack.failed && index <= PT_MAX_NODES; index++) {
        stack.size -= sizeof next;
        memcpy(&next, stack.bytes + stack.size, sizeof next);
        next.bone = is_helper(next.node) ? PT_NO_BONE : bones++;
        pt_buffer_append(list, &next, sizeof next);
        for (unsigned child = next.node->mNumChildren; child-- > 0;) {
            pt_buffer_append(&stack, &(pt_assimp_node){next.node->mChildren[child], .parent = index},
                             sizeof next);
        }
    }
    list->failed |= stack.failed;
    pt_buffer_release(&stack);
    return bones;
}

static pt_status index_nodes(pt_assimp *reader, int *bones)
{
    pt_buffer list = {0};
    *bones = list_nodes(reader, &list);
    reader->nodes = (void *)list.bytes;
    reader->node_count = (int)(list.size / sizeof *reader->nodes);
    if (reader->node_count > PT_MAX_NODES) {
        return pt_fail(reader->error, PT_BAD_INPUT, "the nodes are past the limit of %d", PT_MAX_NODES);
    }
    reader->by_name = pt_arena_take(&reader->arena, reader->node_count, sizeof(void *));
    if (list.failed || !reader->by_name) {
        return pt_fail_memory(reader->error);
    }
    for (int i = 0; i < reader->node_count; i++) {
        reader->by_name[i] = &reader->nodes[i];
    }
    qsort(reader->by_name, (size_t)reader->node_count, sizeof(void *), compare_names);
    return PT_OK;
}

static pt_transform own_local(const pt_assimp_node *node, float time)
{
    const pt_affine rest = pt_assimp_affine(&node->node->mTransformation);
    pt_transform local = pt_affine_decompose(&rest);
    for (pt_property property = PT_TRANSLATION; property <= PT_SCALE; property++) {
        if (node->curves[property].times) {
            float value[4];
            pt_curve_sample(&node->curves[property], time, value);
            pt_property_write(&local, property, value);
        }
    }
    return local;
}

pt_transform pt_assimp_local(const pt_assimp *reader, const pt_assimp_node *node, float time)
{
    const pt_transform own = own_local(node, time);
    pt_affine whole = pt_affine_from_transform(&own);
    for (const pt_assimp_node *above = pt_assimp_helper(reader, node); above;
         above = pt_assimp_helper(reader, above)) {
        const pt_transform local = own_local(above, time);
        const pt_affine matrix = pt_affine_from_transform(&local);
        whole = pt_affine_mul(&matrix, &whole);
    }
    return pt_assimp_helper(reader, node) ? pt_affine_decompose(&whole) : own;
}

static int parent_bone(const pt_assimp *reader, const pt_assimp_node *node)
{
    while (pt_assimp_helper(reader, node)) {
        node = pt_assimp_helper(reader, node);
    }
    return node->parent < 0 ? PT_NO_BONE : reader->nodes[node->parent].bone;
}

/* A helper stands for the bone that it leads to. */
static void mark_joint(const pt_assimp *reader, const struct aiString *name, pt_bone *bones)
{
    const pt_assimp_node *node = pt_assimp_find(reader, name->data);
    while (node && node->bone == PT_NO_BONE) {
        node = node->node->mNumChildren > 0 ? node + 1 : NULL;
    }
    if (node) {
        bones[node->bone].is_joint = true;
    }
}

/* What a skin names or, in a file of motion alone, what is animated. */
static void mark_joints(const pt_assimp *reader, pt_bone *bones)
{
    const struct aiScene *scene = reader->scene;
    for (unsigned mesh = 0; mesh < scene->mNumMeshes; mesh++) {
        for (unsigned i = 0; i < scene->mMeshes[mesh]->mNumBones; i++) {
            mark_joint(reader, &scene->mMeshes[mesh]->mBones[i]->mName, bones);
        }
    }
    for (unsigned clip = 0; scene->mNumMeshes == 0 && clip < scene->mNumAnimations; clip++) {
        for (unsigned i = 0; i < scene->mAnimations[clip]->mNumChannels; i++) {
            mark_joint(reader, &scene->mAnimations[clip]->mChannels[i]->mNodeName, bones);
        }
    }
}

/* An empty node below a joint is one too, such as the end of a finger. */
static pt_status make_armature(pt_assimp *reader, int count)
{
    pt_bone *bones = pt_block_create(&pt_bones_type, count);
    if (!bones) {
        return pt_fail_memory(reader->error);
    }
    mark_joints(reader, bones);
    for (const pt_assimp_node *node = reader->nodes; node < reader->nodes + reader->node_count; node++) {
        if (node->bone != PT_NO_BONE) {
            const struct aiString *name = &node->node->mName;
            pt_bone *bone = &bones[node->bone];
            bone->name = pt_text_printable_block(name->data, (int)name->length);
            bone->parent = parent_bone(reader, node);
            bone->rest = pt_assimp_local(reader, node, 0);
            bone->is_joint |=
                bone->parent != PT_NO_BONE && bones[bone->parent].is_joint && node->node->mNumMeshes == 0;
        }
    }
    return pt_armature_create(bones, &reader->model.armature, reader->error);
}

static pt_status make_bindings(pt_assimp *reader)
{
    pt_binding *bindings = pt_block_create(&pt_bindings_type, reader->node_count);
    reader->materials =
        pt_arena_zeroed(&reader->arena, (int)reader->scene->mNumMaterials + 1, sizeof(void *));
    reader->embedded = pt_arena_zeroed(&reader->arena, (int)reader->scene->mNumTextures + 1, sizeof(void *));
    reader->surfaces = pt_arena_zeroed(&reader->arena, (int)reader->scene->mNumMeshes + 1, sizeof(void *));
    if (!bindings || !reader->materials || !reader->embedded || !reader->surfaces) {
        return pt_fail_memory(reader->error);
    }
    int count = 0;
    for (const pt_assimp_node *node = reader->nodes; node < reader->nodes + reader->node_count; node++) {
        pt_binding binding = {0};
        if (node->node->mNumMeshes > 0 && pt_assimp_bind(reader, node, &binding) != PT_OK) {
            return reader->error->status;
        }
        if (binding.mesh && pt_count(binding.mesh->surfaces) > 0) {
            bindings[count++] = binding;
        }
    }
    reader->model.bindings = pt_block_resize(bindings, &pt_bindings_type, count);
    return PT_OK;
}

static double read_setting(const struct aiScene *scene, const char *key, double fallback)
{
    const struct aiMetadata *all = scene->mMetaData;
    for (unsigned i = 0; all && i < all->mNumProperties; i++) {
        const struct aiMetadataEntry *entry = &all->mValues[i];
        if (strcmp(all->mKeys[i].data, key) != 0) {
            continue;
        }
        switch (entry->mType) {
        case AI_INT32:
            return *(const int32_t *)entry->mData;
        case AI_FLOAT:
            return (double)*(const float *)entry->mData;
        case AI_DOUBLE:
            return *(const double *)entry->mData;
        default:
            break;
        }
    }
    return fallback;
}

/* Assimp has turned a Collada file upright and scaled it to metres. An FBX counts its unit in centimetres. */
pt_status pt_assimp_convert(const pt_source *source, const char *extension, const pt_document **document,
                            pt_error *error)
{
    const unsigned steps = aiProcess_Triangulate | aiProcess_JoinIdenticalVertices;
    pt_assimp reader = {
        .source = source, .scene = pt_assimp_import(source, extension, steps, error), .error = error};
    int bones = 0;
    if (!reader.scene || index_nodes(&reader, &bones) != PT_OK || make_armature(&reader, bones) != PT_OK ||
        make_bindings(&reader) != PT_OK) {
        return error->status;
    }
    if (pt_count(reader.model.bindings) == 0 && pt_armature_joint_count(reader.model.armature) == 0) {
        return pt_fail(error, PT_BAD_INPUT, "it has no joints and no faces, so there is nothing to show");
    }
    reader.model.z_up = read_setting(reader.scene, "UpAxis", 1) == 2;
    const double unit = read_setting(reader.scene, "UnitScaleFactor", 100) / 100;
    reader.model.unit = unit > 1e-9 && unit < 1e9 ? (float)unit : 0;
    if (pt_source_document(source, &reader.model, document, error) != PT_OK ||
        pt_assimp_add_actions(&reader, document) != PT_OK) {
        return error->status;
    }
    return PT_OK;
}
